/** Starts a catalogue, or adds what one lacks. Only the generated schemas are ever overwritten. */

import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { findOrigin } from "../../base/git/origin.ts";
import { findRepository, type GitRepository } from "../../base/git/repository.ts";
import { tryGit } from "../../base/git/run.ts";
import { UsageError, type Wording } from "../../base/text/errors.ts";
import { lineEndOf } from "../../base/text/splice.ts";
import { formatYaml } from "../../base/yaml/format.ts";
import type { SaveFiles } from "../../catalogue/change-catalogue.ts";
import { CONFIG_FILE } from "../../catalogue/load/parse-config.ts";
import { isRecordPath } from "../../catalogue/load/read-files.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { ATTRIBUTES, registerDriver } from "../branches/driver.ts";
import { agentFiles } from "./agent-settings.ts";
import { schemaFiles, vscodeFiles } from "./editor-settings.ts";
import { type FileUpdate, type Outcome, template, updateFiles } from "./files.ts";
import { findPackageManager } from "./package-manager.ts";
import { type CiHost, OPTIONAL_JOBS, type PipelineChoices, pipelineFor } from "./pipeline.ts";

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

export function initialise(
  { dir, out, ci, example, agents, dryRun, ...jobs }: InitOptions,
  catalogue: Catalogue,
  save: SaveFiles,
): { outcomes: Outcome[]; advice: Wording[] } {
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

  const { run } = findPackageManager(top);
  const inProject = [
    ...(isInProject ? vscodeFiles(fromTop, run) : []),
    ...(pipeline ? [pipeline.file] : []),
    ...(agents ? agentFiles(top, fromTop, run) : []),
  ];
  const created = starters.map(({ path }): Outcome => ({ file: relative(".", join(folder, path)), action: "created" }));
  const schemas = updateFiles(folder, schemaFiles(config), dryRun);
  const settings = updateFiles(top, inProject, dryRun);
  const ofGit =
    repository && isInProject ? [...setUpMerging(repository, folder, dryRun), ...ignoreOutput(out, dryRun)] : [];
  return {
    outcomes: [...created, ...schemas.outcomes, ...settings.outcomes, ...ofGit],
    advice: [...(pipeline?.advice ?? []), ...settings.advice],
  };
}

/** The attributes are committed, but each clone has to define the driver for itself. */
function setUpMerging({ top, sharedFolder }: GitRepository, folder: string, dryRun?: boolean): Outcome[] {
  const { outcomes } = updateFiles(folder, [addLines(".gitattributes", ATTRIBUTES, "merge=findings")], dryRun);
  const config: Outcome = { file: relative(".", join(sharedFolder, "config")), action: "updated" };
  return registerDriver(top, dryRun) ? [...outcomes, config] : outcomes;
}

/** A folder of that name that is committed is the team's own. */
function ignoreOutput(out: string, dryRun?: boolean): Outcome[] {
  const [parent, name] = [dirname(out), `${basename(out)}/`];
  if (tryGit(parent, ["--no-literal-pathspecs", "check-ignore", name]) || tryGit(parent, ["ls-files", name])) return [];
  return updateFiles(parent, [addLines(".gitignore", [`/${name}`], `!/${name}`)], dryRun).outcomes;
}

/** Leaves alone a file that holds `unless`. */
function addLines(path: string, lines: string[], unless: string): FileUpdate {
  const update = (old = ""): string => {
    const end = lineEndOf(old);
    return old.includes(unless) ? old : old.replace(/[^\n]$/, `$&${end}`) + lines.join(end) + end;
  };
  return { path, update };
}

function startingConfig(top: string | undefined): string {
  const origin = top && findOrigin(top);
  const repositories = formatYaml({ repositories: { code: origin || { url: "https://gitlab.com/GROUP/PROJECT" } } });
  return template(CONFIG_FILE) + (origin ? repositories : repositories.replace(/^(?=.)/gm, "# "));
}
