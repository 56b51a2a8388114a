/** Reads a record as some commit had it, when the catalogue's words may have been others. */
import type { RecordFields } from "../../schema/record.ts";
import { splitFrontmatter } from "../catalogue/load/frontmatter.ts";
import { recordParser } from "../catalogue/load/parse-record.ts";
import type { Catalogue, ParsedRecord } from "../catalogue/model/model.ts";
import { cleanBody } from "../catalogue/write/edit-record.ts";
import { refuseLargeFile } from "../text/limits.ts";

/** A record at one time, in the clean form. */
export type Version = RecordFields & { body: string };

export interface VersionReading {
  /** Absent when the file is too broken to have an id. */
  version?: Version;
  /** Why the file, or some field of it, could not be read. */
  problem?: string;
}

/** A field that can't be read keeps its value from `previous`, so that a slip and its repair are no change. */
export type VersionReader = (path: string, text: string, previous?: Version) => VersionReading;

export function versionReader({ config, records }: Catalogue): VersionReader {
  const sound = records.filter(({ invalid }) => invalid.length === 0);
  const byText = new Map(sound.map((record) => [record.source.text, record]));
  const withTodaysWords = recordParser(config);
  const withAnyWords = recordParser();

  function readSound(path: string, text: string): Version | undefined {
    const frontmatter = splitFrontmatter(text);
    if ("problem" in frontmatter) return undefined;
    // History only compares the body, so the parser is spared the markdown.
    const { record, diagnostics } = withTodaysWords({ path, file: path, text: text.slice(0, frontmatter.bodyFrom) });
    if (!record || diagnostics.length > 0) return undefined;
    return versionOf({ fields: record.fields, body: text.slice(frontmatter.bodyFrom) });
  }

  function readFlawed(path: string, text: string, previous?: Version): VersionReading {
    const source = { path, file: path, text };
    const { record, diagnostics } = withTodaysWords(source);
    if (!record) return { problem: diagnostics[0]?.message };
    const version = versionOf(record);
    // A key that the format lacks is among the invalid ones too, but it hides no field's value.
    const doubtful = record.invalid.filter((field) => field in version);
    if (doubtful.length === 0) return { version };

    const lenient = withAnyWords(source);
    const unread = doubtful.filter((field) => lenient.record?.invalid.includes(field));
    const mended = { ...version, ...pick(lenient.record?.fields, doubtful), ...pick(previous, unread) };
    return { version: mended, problem: unread.length > 0 ? lenient.diagnostics[0]?.message : undefined };
  }

  return (path, text, previous) => {
    const [tooLarge] = refuseLargeFile(path, Buffer.byteLength(text));
    if (tooLarge) return { problem: tooLarge.message };
    const current = byText.get(text);
    const version = current ? versionOf(current) : readSound(path, text);
    return version ? { version } : readFlawed(path, text, previous);
  };
}

export function versionOf({ fields, body }: Pick<ParsedRecord, "fields" | "body">): Version {
  return { ...fields, body: cleanBody(body) };
}

function pick(fields: Record<string, unknown> | undefined, names: string[]): Record<string, unknown> {
  return fields ? Object.fromEntries(names.filter((name) => name in fields).map((name) => [name, fields[name]])) : {};
}
