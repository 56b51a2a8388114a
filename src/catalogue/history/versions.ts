/** Reads a record as some commit had it, when the catalogue's words may have been others. */

import type { RecordFields } from "../../../schema/record.ts";
import { rememberEach } from "../../base/cache/cache.ts";
import { refuseLargeFile } from "../../base/text/limits.ts";
import { splitFrontmatter } from "../load/frontmatter.ts";
import { recordParser } from "../load/parse-record.ts";
import type { Catalogue, ParsedRecord } from "../model/model.ts";
import { cleanBody } from "../write/edit-record.ts";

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

/** What is kept of a file whose every field is valid. */
type Sound = Pick<ParsedRecord, "fields" | "frontmatter">;

/** `expected` are texts that it will be asked for. They are read at once, so that the cache can keep them. */
export function versionReader({ config, records, cache }: Catalogue, expected: readonly string[] = []): VersionReader {
  const sound = records.filter(({ invalid }) => invalid.length === 0);
  const byText = new Map<string, Sound | undefined>(sound.map((record) => [record.source.text, record]));
  const withTodaysWords = recordParser(config);
  const withAnyWords = recordParser();

  function readSound(text: string): Sound | undefined {
    const frontmatter = splitFrontmatter(text);
    if ("problem" in frontmatter) return undefined;
    // History only compares the body, so the parser is spared the markdown.
    const { record, diagnostics } = withTodaysWords({ path: "", file: "", text: text.slice(0, frontmatter.bodyFrom) });
    return record && diagnostics.length === 0 ? { fields: record.fields, frontmatter } : undefined;
  }

  const older = [...new Set(expected)].filter((text) => !byText.has(text) && !tooLargeIn("", text));
  const compute = (texts: string[]) => texts.map(readSound);
  const readings = rememberEach(cache, older, { name: "versions", inputs: config, keyOf: String, compute });
  for (const [index, text] of older.entries()) byText.set(text, readings[index]);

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
    const problem = tooLargeIn(path, text);
    if (problem) return { problem };
    const known = byText.has(text) ? byText.get(text) : readSound(text);
    if (!known) return readFlawed(path, text, previous);
    return { version: versionOf({ fields: known.fields, body: text.slice(known.frontmatter.bodyFrom) }) };
  };
}

function tooLargeIn(path: string, text: string): string | undefined {
  return refuseLargeFile(path, Buffer.byteLength(text))[0]?.message;
}

export function versionOf({ fields, body }: Pick<ParsedRecord, "fields" | "body">): Version {
  return { ...fields, body: cleanBody(body) };
}

function pick(fields: Record<string, unknown> | undefined, names: string[]): Record<string, unknown> {
  return fields ? Object.fromEntries(names.filter((name) => name in fields).map((name) => [name, fields[name]])) : {};
}
