/** Reads a record as some commit had it, when the catalogue's words may have been others. */
import { hash } from "node:crypto";
import type { Config } from "../../../schema/config.ts";
import type { RecordFields } from "../../../schema/record.ts";
import { rememberEach } from "../../base/cache/cache.ts";
import { readBlobs } from "../../base/git/objects.ts";
import type { GitRepository } from "../../base/git/repository.ts";
import { fieldsReader } from "../load/read-fields.ts";
import { isRecordPath } from "../load/read-files.ts";
import type { Catalogue, CatalogueFile } from "../model/model.ts";
import { cleanBody } from "../write/edit-record.ts";

/** A record at one time, with its fields and body normalised, so that a change of layout is no change. */
export type Version = RecordFields & { body: string };

/** The blob of each file, by its path. Undefined is a deleted file. */
export type Blobs = Map<string, string | undefined>;

export interface VersionReading {
  /** Absent when the file is too broken to have an id. */
  version?: Version;
  /** The fields that could not be read, and hold placeholders. */
  unread?: string[];
  /** Why the file, or some field of it, could not be read. */
  problem?: string;
}

/** The records that a repository's blobs hold. */
export interface Past {
  catalogue: Catalogue;
  repository: GitRepository;
  /** The blobs that the catalogue's files would be if they were committed. */
  loaded: Blobs;
  /** Gives every record read so far, by blob. Git runs at most once a call, for blobs that are neither loaded nor cached. */
  read(wanted: Blobs[]): Map<string, VersionReading>;
}

export function openPast(catalogue: Catalogue, repository: GitRepository): Past {
  const { config, files, records, cache } = catalogue;
  const algorithm = repository.head?.length === 64 ? "sha256" : "sha1";
  const blobOf = (text: string): string => hash(algorithm, `blob ${Buffer.byteLength(text)}\0${text}`);
  const loaded = new Map(files.map(({ path, text }) => [path, blobOf(text)]));
  const atHand = new Map(files.map((file) => [loaded.get(file.path), file]));
  const sound = new Map(records.filter(({ invalid }) => invalid.length === 0).map((each) => [each.source, each]));
  const readings = new Map<string, VersionReading>();

  function compute(blobs: string[]): VersionReading[] {
    const inGit = blobs.filter((blob) => !atHand.has(blob));
    const texts = readBlobs(repository.top, inGit);
    return blobs.map((blob) => atHand.get(blob)?.text ?? texts.get(blob) ?? "").map(versionReader(config));
  }

  function read(wanted: Blobs[]): Map<string, VersionReading> {
    const others: string[] = [];
    for (const [path, blob] of wanted.flatMap((blobs) => [...blobs])) {
      if (!blob || readings.has(blob) || !isRecordPath(path)) continue;
      const record = sound.get(atHand.get(blob) as CatalogueFile);
      if (record) readings.set(blob, { version: { ...record.fields, body: cleanBody(record.body) } });
      else others.push(blob);
    }
    const inputs = [config, repository.overrides];
    const kept = rememberEach(cache, others, { name: "versions", inputs, keyOf: String, compute });
    for (const [index, blob] of others.entries()) readings.set(blob, kept[index] as VersionReading);
    return readings;
  }

  return { catalogue, repository, loaded, read };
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
