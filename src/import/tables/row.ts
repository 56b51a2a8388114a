/** One row as a draft. A cell that can't fill its field is kept in `extra`, so no word is lost. */
import { runtimeName, UNRATED } from "../../../schema/config.ts";
import type { DateOrder } from "../../../schema/date.ts";
import { commit, ID_PATTERN } from "../../../schema/values.ts";
import { isOpen } from "../../catalogue/model/status.ts";
import { NONE } from "../../catalogue/query/filter.ts";
import { markdownText } from "../../text/markdown-text.ts";
import { bodyFromJira } from "../formats/markdown/jira.ts";
import { bodyFromCell, bodyFromPlain, plainText } from "../formats/markdown/text.ts";
import { type Context, type Draft, type Link, type Note, quoted, type RecordType, unsure } from "../pipeline/draft.ts";
import type { Column } from "./columns.ts";
import { splitId } from "./id.ts";
import { nameKey, type Role } from "./names.ts";
import { rateDecision, rateFinding } from "./ratings.ts";
import type { SourceRow, Table } from "./table.ts";
import { readDay } from "./words/date.ts";
import { bulletedItems, citedIn, readEvidenceCell } from "./words/evidence.ts";
import { decisionLinks } from "./words/relations.ts";
import { deriveTitle, LONGEST_TITLE } from "./words/title.ts";

export interface Layout {
  table: Table;
  type: RecordType;
  columns: Column[];
  dateOrder?: DateOrder;
  notes: Note[];
  /** Doubts that were raised already, so that a word used in a hundred rows is reported once. */
  said: Set<string>;
}

export interface LabelledCell {
  name: string;
  role: Role;
  typed: string;
  /** Plain text. */
  text: string;
}

/** A draft in the making. */
export interface RowReader {
  draft: Omit<Draft, "id"> & { links: Link[] };
  cell(role: Role): LabelledCell | undefined;
  /** `undefined` drops what an earlier import kept under that key. */
  keep(key: string, value: string | undefined): void;
  doubt(message: string): void;
}

const NOTHING = /^(?:[-–—]|n\/a)?$/i;

export function readRow(layout: Layout, row: SourceRow, { catalogue: { config } }: Context): Omit<Draft, "id"> {
  const { table, type, columns, notes, said } = layout;
  const origin = { file: table.origin.file, line: row.line };
  const headings = row.group ? [row.group, ...table.headings] : table.headings;
  const cells = columns.flatMap(({ name, role }, index): LabelledCell[] => {
    const typed = row.cells[index] ?? "";
    const isBlank = ["title", "description", "resolution", "extra"].includes(role) ? !typed : NOTHING.test(typed);
    return isBlank ? [] : [{ name, role, typed, text: table.isMarkdown ? plainText(typed) : typed }];
  });

  const extra = new Map<string, unknown>();
  const reader: RowReader = {
    draft: { origin, type, stated: {}, assumed: { imported: true }, links: [] },
    cell: (role) => cells.find((cell) => cell.role === role),
    keep: (key, value) => extra.set(key, extra.get(key) ? [extra.get(key), value].flat() : value),
    doubt(message) {
      if (!said.has(message)) notes.push(unsure(origin, message));
      said.add(message);
    },
  };
  const { draft } = reader;
  readWords(reader, cells, layout);
  if (type === "finding") {
    Object.assign(draft.assumed, { severity: UNRATED, verification: "unverified" });
    rateFinding(reader, headings, config);
  } else rateDecision(reader, headings, config);
  for (const cell of cells) readField(reader, cell, layout);
  // Only a closed finding may be a duplicate.
  if (type === "finding" && isOpen(config, draft.stated.status ?? draft.assumed.status ?? ""))
    for (const link of draft.links) if (link.field === "duplicateOf") link.field = "related";
  if (extra.size > 0) draft.stated.extra = Object.fromEntries(extra);
  return draft;
}

/** The title and the body. */
function readWords({ draft, cell }: RowReader, cells: readonly LabelledCell[], { table, columns }: Layout): void {
  // GitLab's export holds markdown, and ours says that it does.
  const keys = columns.map(({ name }) => nameKey(name));
  const isGitLab = keys.includes("url") && (keys.includes("issueid") || keys.includes("iid"));
  const markdownOf = ({ name, typed }: LabelledCell): string => {
    if (table.isMarkdown) return bodyFromCell(typed);
    if (keys.includes("issuekey")) return bodyFromJira(typed);
    return isGitLab || /markdown/i.test(name) ? typed : bodyFromPlain(typed);
  };

  const title = cell("title");
  const standsAlone = !columns.some(({ role }) => role === "description");
  const isTooLong = title && standsAlone && (title.text.length > 2 * LONGEST_TITLE || title.text.includes("\n"));
  const description = isTooLong ? title : cell("description");
  if (title && !isTooLong) draft.stated.title = title.text;
  else if (description) {
    const words = table.isMarkdown ? plainText(description.typed, { addresses: false }) : description.text;
    draft.assumed.title = deriveTitle(words) || undefined;
  }

  const sections = cells.filter(({ role }) => role === "section");
  const isHeaded = draft.type === "decision" && sections.length > 0;
  const parts = [...(description ? [description] : []), ...sections].flatMap((part, index, all) => {
    const needsHeading = (isHeaded || part !== description) && all[index - 1]?.name !== part.name;
    return [...(needsHeading ? [`## ${markdownText(part.name)}`] : []), markdownOf(part)];
  });
  if (parts.length > 0) draft.body = parts.join("\n\n");

  if (draft.type === "finding") {
    if (!columns.some(({ role }) => role === "evidence"))
      draft.assumed.evidence = citedIn((description ?? title)?.text ?? "");
    return;
  }
  const prose = [description, ...sections].map((part) => part?.text ?? "").join("\n");
  draft.links.push(...decisionLinks(prose));
  if (draft.links.some(({ field, inverse }) => field === "supersedes" && inverse)) draft.stated.status = "superseded";
}

function listIn(text: string): string[] {
  return (
    bulletedItems(text) ??
    text
      .split(/[,;\n]/)
      .map((item) => item.trim())
      .filter(Boolean)
  );
}

/** `12`, `L3-9, 40` or `Lines 4–7`. A spreadsheet may have turned 12 into 12.0. */
function readLines(cell: string): string | undefined {
  const lines = cell.normalize("NFKC").replace(/^lines? |`|\.0+$/gi, "");
  return lines.split(/, ?/).every((each) => /^~?L?[1-9]\d*(?:[-–]L?\d+|\+)?$/.test(each)) ? lines : undefined;
}

function readField({ draft, cell: cellFor, keep, doubt }: RowReader, cell: LabelledCell, { dateOrder }: Layout): void {
  const { name, role, text, typed } = cell;
  const { stated, links } = draft;
  switch (role) {
    case "id": {
      const address = /\]\(([^()\s]+)\)/.exec(typed)?.[1];
      if (address && !address.startsWith("#")) keep("Link", address);
      if (splitId(typed)?.remark) keep("Original id", text);
      return;
    }
    case "evidence": {
      const line = stated.evidence ? undefined : cellFor("line");
      const lines = line && /^\S+$/.test(text) ? readLines(line.text) : undefined;
      if (line && !lines) keep(line.name, line.text);
      if (lines && /^\d{1,2},\d{3}$/.test(lines))
        doubt(`"${lines}" was read as two lines. If it is one, save "${line?.name}" with no thousands separator.`);
      const evidence = readEvidenceCell(lines ? `${text.replaceAll("`", "")}:${lines}` : text);
      stated.evidence = [...(stated.evidence ?? []), ...evidence.items];
      links.push(...evidence.links);
      return;
    }
    case "line":
      if (!cellFor("evidence")) keep(name, text);
      return;
    case "owner":
      stated.owner = text;
      return;
    case "commit":
      stated.commit = commit.safeParse(text.replaceAll("`", "")).data;
      if (!stated.commit) {
        delete stated.commit;
        keep(name, text);
      }
      return;
    case "tags":
    case "provenance":
    case "fixedIn":
    case "provenBy":
    case "witnessedBy":
    case "aliases":
      stated[role] = [...(stated[role] ?? []), ...listIn(text)];
      return;
    case "runtimes":
      if (text.endsWith("(derived)")) return;
      if (text === NONE) stated.runtimes = [];
      else if (/^all$/i.test(text)) stated.runtimes = "all";
      else if (listIn(text).every((each) => runtimeName.safeParse(each).success)) stated.runtimes = listIn(text);
      else keep(name, text);
      return;
    case "date":
    case "reviewed":
    case "deferUntil": {
      const date = readDay(text, draft.origin, dateOrder);
      if (date) stated[role === "date" && draft.type === "finding" ? "opened" : role] = date;
      else {
        keep(name, text);
        doubt(`${quoted(text)} is not a date, so it was kept in extra as "${name}".`);
      }
      return;
    }
    case "related":
    case "blockedBy":
    case "duplicateOf":
    case "splitFrom":
    case "supersedes":
    case "supersededBy":
    case "amends": {
      const relation = role === "supersededBy" ? ({ field: "supersedes", inverse: true } as const) : { field: role };
      const items = listIn(text);
      links.push(...items.filter((id) => ID_PATTERN.test(id)).map((id) => ({ ...relation, id, keepAs: name })));
      if (!items.every((id) => ID_PATTERN.test(id))) keep(name, text);
      return;
    }
    case "statusCategory":
    case "extra":
      keep(name.replace(/^extra\./, ""), text);
  }
}
