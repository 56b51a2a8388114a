/**
 * What each source said when it was last imported. It is the base of the three-way merge: only with it can a change in
 * the source be told from an edit by the team. It lies in the catalogue, a file to a source, to be committed with it.
 */
import { hash } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import fastGlob from "fast-glob";
import { z } from "zod";
import { UsageError } from "../../base/text/errors.ts";
import { catalogueFile } from "../../catalogue/load/read-files.ts";
import type { Snapshot } from "../../catalogue/snapshot.ts";
import type { FileChange } from "../../catalogue/write/write.ts";
import { parseJson } from "../formats/parse-json.ts";
import { answersSchema } from "../tables/answers.ts";
import type { Draft } from "./draft.ts";

const FOLDER = ".imports";
/** Goes up whenever an unchanged source may be read in a new way. */
export const READER = 2;
/** In a base, for a value of which nothing shows what the source said before. */
export const UNKNOWN = "sha1:unknown";

const baseFile = z.object({
  source: z.string(),
  /** The source that this is a later version of, under another name. */
  continues: z.string().optional(),
  reader: z.number().optional(),
  answers: answersSchema.optional(),
  records: z.record(z.string(), z.record(z.string(), z.union([z.string(), z.array(z.string())]))),
});

export interface Base extends Omit<z.output<typeof baseFile>, "records"> {
  records: Record<string, Snapshot>;
  path: string;
  /** What its file says, if it has one. */
  saved?: string;
}

/** By source. An import changes them as it goes, and saves them last. */
export type Bases = Map<string, Base>;

export function sourceAt(path: string, dir: string): string {
  return relative(dir, resolve(path)).split(sep).join("/");
}

/** A scanner's log has a new name each time, so it goes by the tool. */
export function sourceOf({ author, stated, folder, origin }: Draft, dir: string): string {
  return author === "scan" ? `scans by ${stated.extra?.tool}` : sourceAt(folder ?? origin.file, dir);
}

export function newBase(source: string): Base {
  const words = basename(source).match(/[a-z\d]+/gi) ?? [];
  const name = words.join("-").toLowerCase().slice(0, 60);
  return { source, reader: READER, records: {}, path: `${FOLDER}/${name}-${hash("sha1", source).slice(0, 6)}.json` };
}

export function readBases(dir: string): Bases {
  // A message would quote whatever JSON the link leads to.
  if (lstatSync(join(dir, FOLDER), { throwIfNoEntry: false })?.isSymbolicLink())
    throw new UsageError(`${join(dir, FOLDER)} is a symbolic link, which is not followed. Replace it with the folder.`);
  const bases: Bases = new Map();
  for (const path of fastGlob.sync(`${FOLDER}/*.json`, { cwd: dir, dot: true, followSymbolicLinks: false }).sort()) {
    const file = catalogueFile(dir, path, readFileSync(join(dir, path), "utf8"));
    const base = { ...parseJson(file, baseFile, "the record of an earlier import"), path };
    bases.set(base.source, { ...base, saved: formatBase(base) });
  }
  return bases;
}

/** A base with no records has no file. */
export function planBase(base: Base): FileChange[] {
  const text = Object.keys(base.records).length > 0 ? formatBase(base) : undefined;
  return text === base.saved ? [] : [{ path: base.path, bytes: text ? Buffer.from(text) : undefined }];
}

function formatBase({ source, continues, reader, answers, records }: Base): string {
  return `${JSON.stringify({ source, continues, reader, answers, records }, null, 2)}\n`;
}
