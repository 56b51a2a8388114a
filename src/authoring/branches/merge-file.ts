/** The three-way merge of one file of a catalogue. `resolve` and the merge driver both call it. */

import { posix } from "node:path";
import { ID_PATTERN, isMapping } from "../../../schema/values.ts";
import { readBlobs } from "../../base/git/objects.ts";
import type { Folder } from "../../base/git/repository.ts";
import { CatalogueError } from "../../base/text/errors.ts";
import { lineEndOf } from "../../base/text/splice.ts";
import { mapVersions, markDifferences, mergeLines, type Side, type Versions } from "../../base/text/three-way.ts";
import { withValue } from "../../base/yaml/edit.ts";
import { mergeData, type Settle } from "../../base/yaml/merge-data.ts";
import { writeMerged } from "../../base/yaml/merge-text.ts";
import { type Path, readYaml } from "../../base/yaml/read.ts";
import { splitFrontmatter } from "../../catalogue/load/frontmatter.ts";
import { assembleCatalogue } from "../../catalogue/load/load.ts";
import { CONFIG_FILE } from "../../catalogue/load/parse-config.ts";
import { catalogueFile, isLoadedPath, isRecordPath } from "../../catalogue/load/read-files.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { runtimeNames } from "../../catalogue/model/runtimes.ts";
import type { Fields } from "../edit/edit.ts";
import { openCode } from "../evidence/code.ts";
import { isImportBase } from "../ids/rename-mentions.ts";
import { mergeRecord } from "./merge-record.ts";

export interface Conflict {
  /** The record's id, or the path of another file. */
  id: string;
  /** Such as `owner`, `byRuntime.dbos.status`, `evidence.2` or `body`. */
  field: string;
  /** Null for an absent value. */
  ours: unknown;
  theirs: unknown;
}

export interface MergedFile {
  /** With markers around each conflict. */
  text: string;
  /** The same with our side of each conflict. */
  ours: string;
  conflicts: Conflict[];
}

export function isMergeable(path: string): boolean {
  return isLoadedPath(path) || isImportBase(path);
}

/** A record's id, or the path of any other file. */
export function nameOf(path: string): string {
  const { name } = posix.parse(path);
  return isRecordPath(path) && ID_PATTERN.test(name) ? name : path;
}

/** A catalogue that holds only the catalogue.yaml of HEAD, since the one on the disk may be in conflict. */
export function readSettings(dir: string, { top, prefix }: Folder): Catalogue {
  const [text = ""] = readBlobs(top, [`HEAD:${prefix}${CONFIG_FILE}`]).values();
  return assembleCatalogue(dir, [catalogueFile(dir, CONFIG_FILE, text)]).catalogue;
}

/** Settles each conflict for one side, and takes note of it. */
interface Judge {
  side: Side;
  settle: Settle;
  disputes: (Record<Side, unknown> & { path: Path })[];
}

function judgeFor(side: Side): Judge {
  const disputes: Judge["disputes"] = [];
  const settle: Settle = (path, { ours = null, theirs = null }) => {
    disputes.push({ path, ours, theirs });
    return side;
  };
  return { side, settle, disputes };
}

/** A file that both sides added has an empty base. */
export function mergeFile(settings: Catalogue, path: string, versions: Versions<string>): MergedFile {
  const texts = mapVersions(versions, (text) => text.replaceAll("\r\n", "\n"));
  const mergeFor = (side: Side): Judge & { text: string } => {
    const [judge, ofLines] = [judgeFor(side), judgeFor(side)];
    const text = mergeStructure(settings, path, texts, judge);
    if (text !== undefined) return { ...judge, text };
    return { ...ofLines, text: mergeLines(texts, (parts) => parts[ofLines.settle(["text"], parts)]) };
  };

  const { text: ours, disputes } = mergeFor("ours");
  const conflicts = disputes.map(({ path: field, ...values }) => ({
    id: nameOf(path),
    field: field.join("."),
    ...values,
  }));
  const text = conflicts.length > 0 ? markDifferences(ours, mergeFor("theirs").text) : ours;
  const lineEnd = lineEndOf(versions.ours);
  return { text: text.replaceAll("\n", lineEnd), ours: ours.replaceAll("\n", lineEnd), conflicts };
}

/** Undefined if a version can't be read as what the file is, or the result can't be written in its layout. */
function mergeStructure(settings: Catalogue, path: string, texts: Versions<string>, judge: Judge): string | undefined {
  const { settle } = judge;
  if (isImportBase(path)) return mergeImportBase(texts);
  if (path === CONFIG_FILE) return mergeYaml(texts, judge, (data) => mergeData(data, [], settle));
  if (!isRecordPath(path)) return mergeProse(texts, settle);

  const { base, ours, theirs } = mapVersions(texts, splitRecord);
  if (!base || !ours || !theirs) return undefined;
  const part = (name: "yaml" | "body") => mapVersions({ base, ours, theirs }, (parts) => parts[name]);
  const baseRuntimes = (): string[] => {
    const { dir, files } = settings;
    const all = mapVersions(texts, (text) => catalogueFile(dir, path, text));
    // Without runtimes in catalogue.yaml, `all` means those that the records name.
    const { findings, runtimes } = assembleCatalogue(dir, [...files, all.base, all.ours, all.theirs]).catalogue;
    return findings.filter(({ source }) => source === all.base).flatMap((each) => runtimeNames(each, runtimes));
  };
  const yaml = mergeYaml(part("yaml"), judge, (data) =>
    data.ours.type === "meeting"
      ? mergeData(data, [], settle)
      : mergeRecord(data, { settle, baseRuntimes, code: openCode(settings) }),
  );
  return yaml === undefined ? undefined : ours.opening + yaml + ours.closing + mergeProse(part("body"), settle);
}

function splitRecord(text: string): Record<"opening" | "yaml" | "closing" | "body", string> | undefined {
  if (text === "") return { opening: "", yaml: "", closing: "", body: "" };
  const frontmatter = splitFrontmatter(text);
  if ("problem" in frontmatter) return undefined;
  const { from, to } = frontmatter.yaml;
  const closing = withLastLineEnd(text.slice(to, frontmatter.bodyFrom));
  return { opening: text.slice(0, from), yaml: text.slice(from, to), closing, body: text.slice(frontmatter.bodyFrom) };
}

function readMappings(texts: Versions<string>): Versions<Fields> | undefined {
  const data = mapVersions(mapVersions(texts, readYaml), (reading) => "data" in reading && (reading.data ?? {}));
  return Object.values(data).every(isMapping) ? (data as Versions<Fields>) : undefined;
}

function mergeYaml(
  texts: Versions<string>,
  judge: Judge,
  merge: (data: Versions<Fields>) => unknown,
): string | undefined {
  const data = readMappings(texts);
  if (!data) return undefined;
  const merged = { ...(merge(data) as object) };
  const disputed = new Set(judge.disputes.map(({ path }) => path[0]));
  try {
    return writeMerged(mapVersions(texts, withLastLineEnd), merged, judge.side, disputed);
  } catch (error) {
    if (error instanceof CatalogueError) return undefined;
    throw error;
  }
}

/** Whole paragraphs or list items, which can stand beside others that were added at the same place. */
const STANDS_ALONE = /^\n|\n\n$|^ *(?:[-*+]|\d+\.) /;

function mergeProse(texts: Versions<string>, settle: Settle): string {
  return mergeLines(mapVersions(texts, withLastLineEnd), (parts) => {
    const { base, ours, theirs } = parts;
    if (base !== "" || !STANDS_ALONE.test(ours) || !STANDS_ALONE.test(theirs)) return parts[settle(["body"], parts)];
    return [ours, theirs].find((text) => text.includes(ours) && text.includes(theirs)) ?? ours + theirs;
  });
}

/** Where the sides imported different values, none is kept, so that the next import asks before it changes that field. */
function mergeImportBase(texts: Versions<string>): string | undefined {
  const data = readMappings(texts);
  if (!data) return undefined;
  const { settle, disputes } = judgeFor("ours");
  let merged = mergeData(data, [], settle);
  for (const { path } of disputes) merged = withValue(merged, path, undefined);
  return `${JSON.stringify(merged, null, 2)}\n`;
}

function withLastLineEnd(text: string): string {
  return text.replace(/[^\n]$/, "$&\n");
}
