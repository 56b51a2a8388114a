/**
 * What each source said when it was last imported. It is the base of the three-way merge: only with it can a change in
 * the source be told from an edit by the team. It lies in the catalogue, a file to a source, to be committed with it.
 */
import { hash } from "node:crypto";
import { existsSync, lstatSync, readFileSync } from "node:fs";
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

export type Base = Omit<z.output<typeof baseFile>, "records"> & { records: Record<string, Snapshot> };

/** A file or folder by its path from the catalogue. A scanner's log has a new name each time, so it goes by the tool. */
export function sourceOf({ author, stated, folder, origin }: Draft, dir: string): string {
  if (author === "scan") return `scans by ${stated.extra?.tool}`;
  return relative(dir, resolve(folder ?? origin.file))
    .split(sep)
    .join("/");
}

export function sourceExists({ source }: Base, dir: string): boolean {
  return existsSync(resolve(dir, source));
}

export function readBases(dir: string): Map<string, Base & { path: string }> {
  // A message would quote whatever JSON the link leads to.
  if (lstatSync(join(dir, FOLDER), { throwIfNoEntry: false })?.isSymbolicLink())
    throw new UsageError(`${join(dir, FOLDER)} is a symbolic link, which is not followed. Replace it with the folder.`);
  const bases = fastGlob
    .sync(`${FOLDER}/*.json`, { cwd: dir, dot: true, followSymbolicLinks: false })
    .sort()
    .map((path) => {
      const file = catalogueFile(dir, path, readFileSync(join(dir, path), "utf8"));
      return { ...parseJson(file, baseFile, "the record of an earlier import"), path };
    });
  return new Map(bases.map((base) => [base.source, base]));
}

export function basePath(source: string): string {
  const name = basename(source)
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .replace(/^-|-$/g, "")
    .slice(0, 60);
  return `${FOLDER}/${name}-${hash("sha1", source).slice(0, 6)}.json`;
}

/** No change, if the file says the same already. */
export function writeBase(base: Base, path: string, stored: Base = { ...base, records: {} }): FileChange[] {
  const textOf = ({ source, continues, reader, answers, records }: Base): string =>
    `${JSON.stringify({ source, continues, reader, answers, records }, null, 2)}\n`;
  return textOf(base) === textOf(stored) ? [] : [{ path, bytes: Buffer.from(textOf(base)) }];
}
