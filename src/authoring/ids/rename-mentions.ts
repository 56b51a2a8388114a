/** Follows a renumbered record through the text of the others: its id in prose and relations, and links to its file. */

import { posix } from "node:path";
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { FIELDS, fieldsOfKind, fieldsWith, RUNTIME_FIELDS } from "../../../schema/fields.ts";
import type { RecordFields } from "../../../schema/record.ts";
import { isMapping } from "../../../schema/values.ts";
import type { Span } from "../../base/text/diagnostic.ts";
import { readBody, resolveRelative } from "../../base/text/markdown.ts";
import { splitCode } from "../../base/text/plain-text.ts";
import { applySplices, type Splice } from "../../base/text/splice.ts";
import { isSameData } from "../../base/yaml/diff.ts";
import { recordParser } from "../../catalogue/load/parse-record.ts";
import { isRecordPath } from "../../catalogue/load/read-files.ts";
import { readEvidence, withSameAnchors } from "../../catalogue/model/evidence.ts";
import { findIds, isSameId } from "../../catalogue/model/ids.ts";
import type { Meeting, ParsedRecord } from "../../catalogue/model/model.ts";
import { encodePath } from "../../catalogue/model/repositories.ts";
import { typedFields } from "../../catalogue/query/find.ts";
import { editRecord, evidenceEdits, type YamlEdit } from "../../catalogue/write/edit-record.ts";

export interface Renaming {
  from: string;
  to: string;
  /** Mentions of the old id stay, because it still reaches the record or could mean another. */
  keepsMentions?: boolean;
  /** Paths in the catalogue. */
  path: { from: string; to: string };
}

const FIELDS_WITH_MENTIONS = [...fieldsOfKind("prose", "byRuntime", "evidence", "extra"), ...fieldsWith("inverse")];
/** Keys within those fields whose values are names, and not prose. */
const NAMES = ["id", "path", "repo", "commit", ...RUNTIME_FIELDS.filter((name) => FIELDS[name].kind !== "prose")];

/** What an import said of each record when it last ran. */
export function isImportBase(path: string): boolean {
  return /^\.imports\/[^/]+\.json$/.test(path);
}

/** Any file of one branch, on which the old id means only the record that is renamed. It keeps no alias. */
export function renameInFile(path: string, text: string, renaming: Renaming): [path: string, text: string] {
  const { from, to } = renaming;
  if (!text.toLowerCase().includes(from.toLowerCase())) return [path, text];
  // Only a record's id opens an object at that depth.
  if (isImportBase(path)) return [path, text.replace(`\n    "${from}": {`, `\n    "${to}": {`)];
  if (!isRecordPath(path)) return [path, rewriteMarkdown(path, text, renaming)];

  const { record, meeting } = recordParser()({ path, text, file: path });
  if (!record) return [path, meeting ? rewriteMinutes(meeting, renaming) : text];
  const isMoved = isSameId(record.fields.id, from) && renaming.path.from !== renaming.path.to;
  const aliases = record.fields.aliases.filter((alias) => !isSameId(alias, from));
  const moved = path === renaming.path.from ? renaming.path.to : posix.join(posix.dirname(path), `${to}.md`);
  return [isMoved ? moved : path, rewriteRecord(record, renaming, { id: isMoved ? to : record.fields.id, aliases })];
}

/** Plain text, such as a commit's message. */
export function renameInText(text: string, renaming: Renaming): string {
  return applySplices(text, renameMentions(text, [{ from: 0, to: text.length }], renaming));
}

/** The record's text with the renaming applied, and with this id and these aliases. */
export function rewriteRecord(
  record: ParsedRecord,
  renaming: Renaming,
  { id, aliases }: Pick<RecordFields, "id" | "aliases"> = record.fields,
): string {
  const { source, frontmatter, body, fields } = record;
  const typed = typedFields(record);
  const edits: YamlEdit[] = FIELDS_WITH_MENTIONS.filter((field) => field in typed).map((field) => ({
    path: [field],
    value: renameIn(typed[field], renaming, field === "extra" ? [] : NAMES),
  }));
  edits.push(...anchorEdits(record, typed.evidence, renaming), { path: ["id"], value: id });
  if (!isSameData(aliases, fields.aliases))
    edits.push({ path: ["aliases"], value: aliases.length > 0 ? aliases : undefined });
  // Given the whole record, this would also settle what an import guessed for those fields.
  const { text } = editRecord({ source, frontmatter, body }, edits);
  return text.slice(0, text.length - body.length) + rewriteMarkdown(source.path, body, renaming);
}

/** Minutes follow too, since the old id may not stay as an alias. */
export function rewriteMinutes(meeting: Meeting, renaming: Renaming): string {
  const value = renameIn(meeting.decisions, renaming, ["field", "runtime"]);
  const body = rewriteMarkdown(meeting.source.path, meeting.body, renaming);
  return editRecord(meeting, isSameData(value, meeting.decisions) ? [] : [{ path: ["decisions"], value }], body).text;
}

/** Keeps links to an evidence item alive when the id in its words changes. */
function anchorEdits({ fields }: ParsedRecord, typed: unknown, renaming: Renaming): YamlEdit[] {
  const items = renameIn(fields.evidence, renaming, NAMES) as EvidenceFields[];
  return withSameAnchors(readEvidence(fields.evidence), items).flatMap((item, index) => {
    const [path, form] = Array.isArray(typed) ? [["evidence", index], typed[index]] : [["evidence"], typed];
    return evidenceEdits(path, form, items[index] ?? item, item);
  });
}

function renameIn(value: unknown, renaming: Renaming, names: string[]): unknown {
  if (typeof value === "string") {
    const prose = splitCode(value).filter(({ code }) => !code);
    return applySplices(value, renameMentions(value, prose, renaming));
  }
  if (Array.isArray(value)) return value.map((item) => renameIn(item, renaming, names));
  if (!isMapping(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [
      // YAML makes a key of an unquoted sentence that holds a colon.
      key.includes(" ") ? renameIn(key, renaming, names) : key,
      names.includes(key) ? each : renameIn(each, renaming, names),
    ]),
  );
}

/** `path` is where the markdown is now. */
export function rewriteMarkdown(path: string, markdown: string, renaming: Renaming): string {
  const { prose, targets } = readBody(markdown);
  const moved = (each: string): string => (each === renaming.path.from ? renaming.path.to : each);

  const links = targets.flatMap(({ url, from, to }): Splice[] => {
    const target = resolveRelative(path, url)?.path;
    if (target === undefined || resolveRelative(moved(path), url)?.path === moved(target)) return [];
    const [file = ""] = url.split(/[?#]/);
    const typed = markdown.slice(from, to);
    const at = typed.indexOf(file, Math.max(typed.lastIndexOf("]("), typed.lastIndexOf("]:")));
    const text = encodePath(posix.relative(posix.dirname(moved(path)), moved(target)));
    return at < 0 ? [] : [{ from: from + at, to: from + at + file.length, text }];
  });
  return applySplices(markdown, [...links, ...renameMentions(markdown, prose, renaming)]);
}

function renameMentions(text: string, prose: readonly Span[], { from, to, keepsMentions }: Renaming): Splice[] {
  return keepsMentions ? [] : findMentions(text, prose, from).map((span) => ({ ...span, text: to }));
}

/** An id inside a web address is none: that page may not be ours, and if it is, the alias keeps it alive. */
export function findMentions(text: string, prose: readonly Span[], id: string): Span[] {
  return prose.flatMap(({ from: start, to: end }) => {
    const words = text.slice(start, end).replace(/:\/\/\S+/g, (address) => " ".repeat(address.length));
    const found = findIds(words).filter((each) => isSameId(each.id, id));
    return found.map(({ from, to }) => ({ from: start + from, to: start + to }));
  });
}
