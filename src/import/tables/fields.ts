/** The cells that each fill a field by themselves. */
import { fieldsOfKind, fieldsWith } from "../../../schema/fields.ts";
import { commit, ID_PATTERN } from "../../../schema/values.ts";
import { fold } from "../../../schema/wording.ts";
import { type Fields, type Link, quoted } from "../pipeline/draft.ts";
import type { Role } from "./names.ts";
import type { Cell, RowReader } from "./run.ts";
import { readDay } from "./words/date.ts";
import { bulletedItems, readEvidenceCell } from "./words/evidence.ts";
import { undecorated } from "./words/phrases.ts";

type FieldReader = (reader: RowReader, cell: Cell) => void;
type FieldOf<Value> = { [Key in keyof Fields]-?: Value extends Fields[Key] ? Key : never }[keyof Fields];

export function listIn(text: string): string[] {
  const items = bulletedItems(text) ?? text.split(/[,;\n]/).map((item) => item.trim());
  return items.filter(Boolean);
}

/** A field with one value. A cell that gives none, or a second one, is kept in `extra`. */
function single(
  field: FieldOf<string>,
  read: (cell: Cell, reader: RowReader) => string | undefined = ({ text }) => text,
): FieldReader {
  return (reader, cell) => {
    const { stated, derived } = reader.draft;
    if (!cell.text) {
      derived[field] = undefined;
      return;
    }
    const value = read(cell, reader);
    stated[field] ??= value;
    if (value === undefined || stated[field] !== value) reader.keep(cell.label, cell.text);
  };
}

function list(field: FieldOf<string[]>): FieldReader {
  return ({ draft: { stated } }, { text }) => {
    stated[field] = [...new Set([...(stated[field] ?? []), ...listIn(text)])];
  };
}

function relation(field: Link["field"], inverse?: true): FieldReader {
  return ({ draft, keep }, { label, text }) => {
    const items = listIn(text);
    const ids = items.filter((id) => ID_PATTERN.test(id));
    draft.links.push(...ids.map((id) => ({ field, inverse, id, keepAs: label })));
    if (ids.length < items.length) keep(label, text);
  };
}

function day({ label, text }: Cell, { draft, options, doubt }: RowReader): string | undefined {
  const date = readDay(text, draft.origin, options.dateOrder);
  if (!date) doubt(`${quoted(text)} is not a date, so it was kept in extra as "${label}".`);
  return date;
}

function verification({ text }: Cell, { catalogue }: RowReader): string | undefined {
  const answer = /^(?:(yes|true|confirmed|✅)|no|false)$/i.exec(text);
  const word = answer ? `${answer[1] ? "" : "un"}verified` : undecorated(text);
  return catalogue.config.verifications.find(({ name }) => fold(name) === fold(word))?.name;
}

/** `12`, `L3-9, 40` or `Lines 4–7`. A spreadsheet may have turned 12 into 12.0. */
function readLines(cell: string): string | undefined {
  const lines = cell.normalize("NFKC").replace(/^lines? |`|\.0+$/gi, "");
  return lines.split(/, ?/).every((each) => /^~?L?[1-9]\d*(?:[-–]L?\d+|\+)?$/.test(each)) ? lines : undefined;
}

const evidence: FieldReader = ({ draft, cells, keep, doubt }, { text }) => {
  if (!text) {
    draft.derived.evidence ??= [];
    return;
  }
  const [line] = draft.stated.evidence ? [] : cells("line");
  const lines = line && /^\S+$/.test(text) ? readLines(line.text) : undefined;
  if (line && !lines) keep(line.label, line.text);
  if (line && !readLines(line.text))
    doubt(`${quoted(line.text)} is no line number, so it was kept in extra as "${line.label}".`);
  if (lines && /^\d{1,2},\d{3}$/.test(lines))
    doubt(`"${lines}" was read as two lines. If it is one, save "${line?.label}" with no thousands separator.`);
  const { items, links } = readEvidenceCell(lines ? `${text.replaceAll("`", "")}:${lines}` : text);
  const earlier = draft.stated.evidence ?? [];
  draft.stated.evidence = [...earlier, ...items.filter((item) => !earlier.some((each) => each.text === item.text))];
  draft.links.push(...links);
};

const keepAsIs: FieldReader = ({ keep }, { label, text }) => keep(label.replace(/^extra\./, ""), text);

const READERS: Partial<Record<Role, FieldReader>> = {
  ...Object.fromEntries(fieldsOfKind("name").map((name) => [name, single(name)])),
  ...Object.fromEntries(fieldsOfKind("date").map((name) => [name, single(name, day)])),
  ...Object.fromEntries(fieldsOfKind("names", "tests", "ids", "provenances").map((name) => [name, list(name)])),
  ...Object.fromEntries(fieldsWith("inverse").map((name) => [name, relation(name)])),
  evidence,
  line: (reader, cell) => (reader.cells("evidence").length === 0 ? keepAsIs(reader, cell) : undefined),
  verification: single("verification", verification),
  commit: single("commit", ({ text }) => commit.safeParse(text.replaceAll("`", "")).data),
  date: (reader, cell) => single(reader.draft.type === "finding" ? "opened" : "date", day)(reader, cell),
  blocks: relation("blockedBy", true),
  supersededBy: relation("supersedes", true),
  statusCategory: keepAsIs,
  confidential: keepAsIs,
  extra: keepAsIs,
};

export function readFields(reader: RowReader): void {
  for (const cell of reader.row.cells) READERS[cell.role]?.(reader, cell);
}
