/** The CI configuration that `init --ci` writes. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import fastGlob from "fast-glob";
import { UsageError, type Wording } from "../../base/text/errors.ts";
import { editYaml } from "../../base/yaml/edit.ts";
import { type FileUpdate, starterFile, template } from "./files.ts";
import { GITLAB_FILES, planForGitLab, publishesGitLabPages } from "./gitlab.ts";
import { findPackageManager, NPM } from "./package-manager.ts";

/** Each has a template for each host. */
export const OPTIONAL_JOBS = ["comment", "sync", "pages"] as const;
export type PipelineChoices = Partial<Record<(typeof OPTIONAL_JOBS)[number], boolean>>;

export const CI_HOSTS = ["gitlab", "github"] as const;
export type CiHost = (typeof CI_HOSTS)[number];

interface Host {
  /** Globs for its CI files. */
  files: string[];
  publishesPages(text: string): boolean;
  /** Where the templates keep their variables. */
  variables: string[];
  plan(files: Map<string, string>, choices: PipelineChoices): ReturnType<typeof planForGitLab>;
  /** What each job leaves for a person to do. */
  advice: { [Job in keyof PipelineChoices]: string };
}

/** Triage goes by the week, so the site is rebuilt even when nothing was pushed. */
const PAGES_EVENTS = { push: null, schedule: [{ cron: "17 5 * * 1" }], workflow_dispatch: null };

const HOSTS: Record<CiHost, Host> = {
  gitlab: {
    files: GITLAB_FILES,
    publishesPages: publishesGitLabPages,
    variables: [".findings", "variables"],
    plan: planForGitLab,
    advice: {
      pages: "For a weekly rebuild, add a schedule under Build > Pipeline schedules.",
      comment: "For the comment, add a masked CI/CD variable FINDINGS_TOKEN: a token with the scope `api`.",
      sync: "For sync, fill in FINDINGS_JUNIT in its job, and add FINDINGS_TOKEN with the role and scopes that it names.",
    },
  },
  github: {
    files: [".github/workflows/*.{yml,yaml}"],
    publishesPages: (text) => /^[^#\n]*(?:deploy-pages|gh-pages|gh-deploy|github-pages)/m.test(text),
    variables: ["env"],
    plan(_files, { pages, sync }) {
      const events = Object.entries({ ...(sync && { push: null }), ...(pages && PAGES_EVENTS) });
      const edits = events.map(([event, value]) => ({ path: ["on", event], value }));
      return { path: ".github/workflows/findings.yml", edits };
    },
    advice: {
      pages: "Under Settings > Pages, choose GitHub Actions as the source.",
      sync: "For sync, fill in FINDINGS_TEST and FINDINGS_JUNIT in the workflow, and under Settings > Actions, let workflows create pull requests.",
    },
  },
};

const PUBLISHING =
  "The pipeline publishes every record on Pages, which can be public even when the project is private. Check who can read Pages before you push.";
const NOT_PUBLISHING: Wording = (spell) =>
  `The pipeline does not publish the site. To publish it on Pages, add ${spell("pages")}.`;

/** `dir` is the catalogue's folder, from `top`. */
export function pipelineFor(
  name: CiHost,
  top: string,
  dir: string,
  choices: PipelineChoices,
): { file: FileUpdate; advice: Wording[] } {
  const host = HOSTS[name];
  const read = (globs: string[]): Map<string, string> =>
    new Map(fastGlob.sync(globs, { cwd: top, dot: true }).map((path) => [path, readFileSync(join(top, path), "utf8")]));
  const files = read(host.files);
  const { path, templates = [], edits, advice = [] } = host.plan(files, choices);

  const [publisher] = [...files].find(([each, text]) => each !== path && host.publishesPages(text)) ?? [];
  if (choices.pages && publisher) {
    throw new UsageError(
      (spell) =>
        `${publisher} already publishes to Pages. A project has one site there, so ${spell("pages")} would replace it. ` +
        "Leave it out, and run `findings build --out FOLDER/findings --site URL/findings` in that job.",
    );
  }

  const { install, run, variables } = findPackageManager(top);
  const jobs = OPTIONAL_JOBS.filter((job) => choices[job]);
  // Every job on GitHub starts with the same steps, for which its template has the item `SETUP`.
  const general = [name, ...jobs.map((job) => `${name}-${job}`), ...templates]
    .map((each) => template(`${each}.yml`).replace(/^ *- SETUP\n/m, () => template("github-setup.yml")))
    .join("\n");
  for (const [variable, value] of Object.entries({ FINDINGS_DIR: dir, ...variables }))
    edits.push({ path: [...host.variables, variable], value });
  const text = editYaml(general.replaceAll(NPM.install, install).replaceAll(NPM.run.join(" "), run.join(" ")), edits);

  const file = starterFile(path, text);
  if (files.has(path) && files.get(path) !== text)
    return { file, advice: [`${path} is unchanged. To get these jobs, move it away and run this again.`] };
  advice.push(...jobs.flatMap((job) => host.advice[job] ?? []));
  if (!read(["package.json"]).get("package.json")?.includes('"findings-catalogue"'))
    advice.push("The pipeline runs the version in package.json. Add findings-catalogue to its devDependencies.");
  return { file, advice: [...advice, choices.pages ? PUBLISHING : NOT_PUBLISHING] };
}
