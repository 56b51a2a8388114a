/** The CI configuration that `init --ci` writes. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fastGlob from "fast-glob";
import { UsageError } from "../../base/text/errors.ts";
import { editYaml } from "../../base/yaml/edit.ts";
import { github } from "./github.ts";
import { gitlab } from "./gitlab.ts";
import { OPTIONAL_JOBS, type PipelineChoices } from "./host.ts";
import { findPackageManager, NPM } from "./package-manager.ts";
import { template } from "./template.ts";

const HOSTS = { gitlab, github };
export type CiHost = keyof typeof HOSTS;
export const CI_HOSTS = Object.keys(HOSTS) as CiHost[];

export interface Pipeline {
  /** From the top of the repository. */
  path: string;
  text: string;
  /** What is left for a person to do. */
  advice: string[];
}

const PUBLISHING =
  "The pipeline publishes every record on Pages, which can be public even when the project is private. Check who can read Pages before you push.";
const NOT_PUBLISHING = "The pipeline does not publish the site. To publish it on Pages, add --pages.";

/** `dir` is the catalogue's folder, from `top`. */
export function pipelineFor(name: CiHost, top: string, dir: string, choices: PipelineChoices): Pipeline {
  const host = HOSTS[name];
  const read = (path: string): string => (existsSync(join(top, path)) ? readFileSync(join(top, path), "utf8") : "");
  const files = new Map(fastGlob.sync(host.files, { cwd: top, dot: true }).map((path) => [path, read(path)]));
  const { path, templates = [], edits, advice } = host.plan(files, choices);

  const [publisher] = [...files].find(([each, text]) => each !== path && host.publishes(text)) ?? [];
  if (choices.pages && publisher) {
    throw new UsageError(
      (spell) =>
        `${publisher} already publishes to Pages. A project has one site there, so ${spell("pages")} would replace it. ` +
        "Leave the flag out, and run `findings build --out FOLDER/findings --site URL/findings` in that job.",
    );
  }

  const { install, run, variables } = findPackageManager(top);
  const jobs = [name, ...OPTIONAL_JOBS.filter((job) => choices[job]).map((job) => `${name}-${job}`)];
  const general = [...jobs, ...templates].map((each) => template(`${each}.yml`)).join("\n");
  const text = editYaml(general.replaceAll(NPM.install, install).replaceAll(NPM.run.join(" "), run.join(" ")), [
    ...edits,
    ...Object.entries({ FINDINGS_DIR: dir, ...variables }).map(([name, value]) => ({
      path: [...host.variables, name],
      value,
    })),
  ]);

  if (files.has(path) && files.get(path) !== text)
    return { path, text, advice: [`${path} is unchanged. To get these jobs, move it away and run this again.`] };
  if (!read("package.json").includes('"findings-catalogue"'))
    advice.push("The pipeline runs the version in package.json. Add findings-catalogue to its devDependencies.");
  return { path, text, advice: [...advice, choices.pages ? PUBLISHING : NOT_PUBLISHING] };
}
