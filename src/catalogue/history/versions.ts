/** Reads a record as some commit had it, when the catalogue's words may have been others. */
import { hash } from "node:crypto";
import type { Config } from "../../../schema/config.ts";
import type { RecordFields } from "../../../schema/record.ts";
import { rememberEach } from "../../base/cache/cache.ts";
import { readBlobs } from "../../base/git/objects.ts";
import type { GitRepository } from "../../base/git/repository.ts";
import { fieldsReader } from "../load/read-fields.ts";
import { isRecordPath } from "../load/read-files.ts";
import type { Catalogue } from "../model/model.ts";
import { cleanBody } from "../write/edit-record.ts";

/** A record at one time, in the clean form. */
export type Version = RecordFields & { body: string };

/** The blob of each file, by its path. Undefined is a deleted file. */
export type Blobs = Map<string, string | undefined>;

export interface VersionReading {
  /** Absent when the file is too broken to have an id. */
  version?: Version;
  /** The fields that hold placeholders. */
  unread?: string[];
  /** Why the file, or some field of it, could not be read. */
  problem?: string;
}

/** The blobs that the catalogue's files would be if they were committed. A repository's hashes are all of one kind. */
export function hashFiles({ files }: Catalogue, { head = "" }: GitRepository): Blobs {
  const algorithm = head.length === 64 ? "sha256" : "sha1";
  return new Map(files.map(({ path, text }) => [path, hash(algorithm, `blob ${Buffer.byteLength(text)}\0${text}`)]));
}

/** What each blob of a record says. Git is asked only for those that neither the catalogue nor the cache has. */
export function readVersions(
  { config, files, records, cache }: Catalogue,
  { top, overrides }: GitRepository,
  loaded: Blobs,
  wanted: Blobs[],
): Map<string | undefined, VersionReading> {
  const sound = new Map(records.filter(({ invalid }) => invalid.length === 0).map((each) => [each.source, each]));
  const atHand = new Map(files.map((file) => [loaded.get(file.path), { ...file, record: sound.get(file) }]));
  const readings = new Map<string | undefined, VersionReading>();
  const others = new Set<string>();
  for (const [path, blob] of wanted.flatMap((blobs) => [...blobs])) {
    const record = atHand.get(blob)?.record;
    if (record) readings.set(blob, { version: { ...record.fields, body: cleanBody(record.body) } });
    else if (blob && isRecordPath(path)) others.add(blob);
  }

  const compute = (blobs: string[]): VersionReading[] => {
    const inGit = blobs.filter((blob) => !atHand.has(blob));
    const texts = readBlobs(top, inGit);
    return blobs.map((blob) => atHand.get(blob)?.text ?? texts.get(blob) ?? "").map(versionReader(config));
  };
  const kept = rememberEach(cache, [...others], {
    name: "versions",
    inputs: [config, overrides],
    keyOf: String,
    compute,
  });
  return new Map([...readings, ...Array.from(others, (blob, index) => [blob, kept[index] ?? {}] as const)]);
}

/** A word that catalogue.yaml has since lost is kept as it was typed. */
function versionReader(config: Config): (text: string) => VersionReading {
  const [withTodaysWords, withAnyWords] = [fieldsReader(config), fieldsReader()];
  return (text) => {
    const { head, diagnostics } = withTodaysWords({ file: "", text });
    if (!head || head.fields.type === "meeting") return { problem: diagnostics[0]?.message };
    const version = { ...head.fields, body: cleanBody(text.slice(head.frontmatter.bodyFrom)) };
    // A key that the format lacks is among the invalid ones too, but it hides no field's value.
    const doubtful = head.invalid.filter((field) => field in version);
    if (doubtful.length === 0) return { version };

    const lenient = withAnyWords({ file: "", text });
    const unread = doubtful.filter((field) => lenient.head?.invalid.includes(field));
    const problem = unread.length > 0 ? lenient.diagnostics[0]?.message : undefined;
    return { version: withFieldsOf(version, lenient.head?.fields, doubtful), unread, problem };
  };
}

export function withFieldsOf(version: Version, other: object | undefined, names: string[]): Version {
  return { ...version, ...Object.fromEntries(Object.entries(other ?? {}).filter(([name]) => names.includes(name))) };
}
