/** Starts a catalogue, or adds what one lacks. Only the generated schemas are ever overwritten. */

import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { gitFile } from "../../base/git/conflicts.ts";
import { findOrigin } from "../../base/git/origin.ts";
import { findRepository } from "../../base/git/repository.ts";
import { tryGit } from "../../base/git/run.ts";
import { UsageError } from "../../base/text/errors.ts";
import { lineEndOf } from "../../base/text/splice.ts";
import { formatYaml } from "../../base/yaml/format.ts";
import { isRecordPath } from "../../catalogue/load/load.ts";
import { CONFIG_FILE } from "../../catalogue/load/parse-config.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { replaceFiles } from "../../catalogue/write/replace-files.ts";
import type { FileChange } from "../../catalogue/write/write.ts";
import { ATTRIBUTES, isDriverRegistered, registerDriver } from "../branches/driver.ts";
import { agentSettings } from "./agent-settings.ts";
import { schemaFiles, vscodeFiles } from "./editor-settings.ts";
import { OPTIONAL_JOBS, type PipelineChoices } from "./host.ts";
import { findPackageManager } from "./package-manager.ts";
import { type CiHost, pipelineFor } from "./pipeline.ts";
import { template } from "./template.ts";

export interface InitOptions extends PipelineChoices {
  dir: string;
  /** The folder that `build` writes by default. */
  out: string;
  ci?: CiHost;
  example: boolean;
  /** Also tells coding agents about the catalogue. */
  agents?: boolean;
  dryRun?: boolean;
}

export interface Outcome {
  /** Relative to the working folder. */
  file: string;
  action: "created" | "updated" | "kept";
}

export function initialise(
  { dir, out, ci, example, agents, dryRun, ...jobs }: InitOptions,
  catalogue: Catalogue,
  save: (files: readonly FileChange[]) => Catalogue,
): { outcomes: Outcome[]; advice: string[] } {
  const folder = resolve(dir);
  const repository = findRepository(".");
  const top = repository?.top ?? resolve(".");
  const fromTop = relative(top, folder).split(sep).join("/") || ".";
  const isInProject = !isAbsolute(fromTop) && fromTop.split("/")[0] !== "..";
  if (ci && !isInProject) throw new UsageError(`A pipeline can't reach ${dir}, which lies outside ${top}.`);
  if (agents && !isInProject) throw new UsageError(`An agent can't reach ${dir}, which lies outside ${top}.`);
  const [job] = OPTIONAL_JOBS.filter((name) => jobs[name]);
  if (!ci && job) throw new UsageError((spell) => `${spell(job)} adds a job to a pipeline. Give ${spell("ci")} too.`);
  const pipeline = ci && pipelineFor(ci, top, fromTop, jobs);

  const paths = catalogue.files.map(({ path }) => path);
  const isNew = !paths.includes(CONFIG_FILE);
  const starters = isNew ? [{ path: CONFIG_FILE, text: startingConfig(repository?.top) }] : [];
  if (isNew && example && !paths.some(isRecordPath))
    starters.push({ path: "EX/EX-01.md", text: template("example.md") });
  const { config } = save(starters);

  const settings = {
    ...(isInProject && vscodeFiles(fromTop, findPackageManager(top).run)),
    ...(pipeline && { [pipeline.path]: pipeline.text }),
  };
  const forAgents = agents ? agentSettings(top, fromTop, findPackageManager(top).run) : { texts: {}, advice: [] };
  const outcomes: Outcome[] = [
    ...starters.map(({ path }): Outcome => ({ file: relative(".", join(folder, path)), action: "created" })),
    ...writeFiles(folder, schemaFiles(config), { overwrite: true, dryRun }),
    ...writeFiles(top, settings, { overwrite: false, dryRun }),
    ...writeFiles(top, forAgents.texts, { overwrite: true, dryRun }),
    ...(repository && isInProject ? [...setUpMerging(top, folder, dryRun), ...ignoreOutput(out, dryRun)] : []),
  ];
  return { outcomes, advice: [...(pipeline?.advice ?? []), ...forAgents.advice] };
}

/** The attributes are committed, but each clone has to define the driver for itself. */
function setUpMerging(top: string, folder: string, dryRun?: boolean): Outcome[] {
  const outcomes = addLines(join(folder, ".gitattributes"), ATTRIBUTES, "merge=findings", dryRun);
  if (isDriverRegistered(top)) return outcomes;
  if (!dryRun) registerDriver(top);
  return [...outcomes, { file: relative(".", gitFile(top, "config")), action: "updated" }];
}

/** A folder of that name that is committed is the team's own. */
function ignoreOutput(out: string, dryRun?: boolean): Outcome[] {
  const [parent, name] = [dirname(out), `${basename(out)}/`];
  if (tryGit(parent, ["--no-literal-pathspecs", "check-ignore", name]) || tryGit(parent, ["ls-files", name])) return [];
  return addLines(join(parent, ".gitignore"), [`/${name}`], `!/${name}`, dryRun);
}

/** Leaves alone a file that holds `unless`, or that is not UTF-8 and so would be damaged. */
function addLines(file: string, lines: string[], unless: string, dryRun?: boolean): Outcome[] {
  const old = existsSync(file) ? readFileSync(file, "utf8") : "";
  if (old.includes(unless) || old.includes("\uFFFD")) return [];
  const end = lineEndOf(old);
  const text = old.replace(/[^\n]$/, `$&${end}`) + lines.map((line) => line + end).join("");
  return writeFiles(dirname(file), { [basename(file)]: text }, { overwrite: true, dryRun });
}

function startingConfig(top: string | undefined): string {
  const origin = top && findOrigin(top);
  const repositories = formatYaml({ repositories: { code: origin || { url: "https://gitlab.com/GROUP/PROJECT" } } });
  return template(CONFIG_FILE) + (origin ? repositories : repositories.replace(/^(?=.)/gm, "# "));
}

/** A file that already has its text is not worth a mention. */
function writeFiles(
  folder: string,
  texts: Record<string, string>,
  { overwrite, dryRun }: { overwrite: boolean; dryRun?: boolean },
): Outcome[] {
  const files = Object.entries(texts).flatMap(([path, text]) => {
    const file = relative(".", join(folder, path));
    if (existsSync(file) && readFileSync(file, "utf8") === text) return [];
    const ifPresent = overwrite ? "updated" : "kept";
    const action: Outcome["action"] = existsSync(file) ? ifPresent : "created";
    return [{ path, text, file, action }];
  });
  const wanted = files.filter(({ action }) => action !== "kept");
  if (!dryRun) replaceFiles(folder, wanted);
  return files.map(({ file, action }) => ({ file, action }));
}
