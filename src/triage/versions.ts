/** Reads a record as some commit had it, when the catalogue's words may have been others. */
import type { RecordFields } from "../../schema/record.ts";
import { cleanBody } from "../catalogue/edit-record.ts";
import { type Frontmatter, splitFrontmatter } from "../catalogue/frontmatter.ts";
import { refuseLargeFile } from "../catalogue/limits.ts";
import type { Catalogue, ParsedRecord } from "../catalogue/model.ts";
import { recordParser } from "../catalogue/parse-record.ts";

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
  const evidenceByYaml = new Map(
    sound.map(({ source, frontmatter, fields }) => [cut(source.text, frontmatter).evidence, fields.evidence]),
  );
  const withTodaysWords = recordParser(config);
  const withAnyWords = recordParser();

  /** Evidence is most of a record's YAML and seldom what changed, so it is parsed once, and the markdown never. */
  function readSound(path: string, text: string): Version | undefined {
    const frontmatter = splitFrontmatter(text);
    if ("problem" in frontmatter) return undefined;
    const { head, evidence, body } = cut(text, frontmatter);
    const known = evidence ? evidenceByYaml.get(evidence) : undefined;
    const { record, diagnostics } = withTodaysWords({
      path,
      file: path,
      text: known ? head.replace(evidence, "") : head,
    });
    if (!record || diagnostics.length > 0) return undefined;
    if (!known) evidenceByYaml.set(evidence, record.fields.evidence);
    return { ...record.fields, evidence: known ?? record.fields.evidence, body: cleanBody(body) };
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

/** The key's own line, and those below it up to the next key. */
const EVIDENCE_YAML = /^evidence:[^\n]*\n(?:(?:[ \t#\r-][^\n]*)?\n)*/m;

function cut(text: string, { yaml, bodyFrom }: Frontmatter): { head: string; evidence: string; body: string } {
  const evidence = EVIDENCE_YAML.exec(text.slice(yaml.from, yaml.to))?.[0] ?? "";
  return { head: text.slice(0, bodyFrom), evidence, body: text.slice(bodyFrom) };
}

function versionOf({ fields, body }: ParsedRecord): Version {
  return { ...fields, body: cleanBody(body) };
}

function pick(fields: Record<string, unknown> | undefined, names: string[]): Record<string, unknown> {
  return fields ? Object.fromEntries(names.filter((name) => name in fields).map((name) => [name, fields[name]])) : {};
}
