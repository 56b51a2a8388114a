/** One row as a draft. A cell that can't fill its field is kept in `extra`, so no word is lost. */
import { markdownText } from "../../base/text/write-markdown.ts";
import { isFixed, isOpen } from "../../catalogue/model/status.ts";
import { firstProse } from "../formats/markdown/text.ts";
import { type Context, type Draft, type Link, type Note, unsure } from "../pipeline/draft.ts";
import { readDecisionStatusOf } from "./decision-status.ts";
import { readFields } from "./fields.ts";
import { isBareNumber, splitId } from "./id.ts";
import type { Unknown } from "./questions.ts";
import { cellsOf, partsOf, type Row, type RowReader, readConfidentiality } from "./run.ts";
import { readRuntimeCells } from "./runtimes.ts";
import { readSeverityOf } from "./severity.ts";
import { readStatusOf } from "./status.ts";
import { citedIn } from "./words/evidence.ts";
import { decisionLinks } from "./words/relations.ts";
import { fixesIn, openRequestsIn, testsIn } from "./words/tests.ts";
import { deriveTitle, LONGEST_TITLE } from "./words/title.ts";

export function readRow(row: Row, context: Context): { draft: Draft; notes: Note[]; unknowns: Unknown[] } {
  const { origin, shape, id } = row;
  const { type } = shape;
  const isNumbered = id !== undefined && isBareNumber(id);
  const prefix = context.options.prefix ?? (type === "decision" ? "ADR" : "F");
  const draft: RowReader["draft"] = {
    origin,
    type,
    id: isNumbered ? `${prefix}-${id}` : id,
    prefix,
    isOrdinal:
      isNumbered && row.cells.some(({ label, markup }) => markup === "markdown" || /^(?:#|n[or]\.?)$/i.test(label)),
    isJoined: row.repeats !== undefined,
    author: row.shape.isExported ? "export" : undefined,
    confidentiality: readConfidentiality(row),
    stated: {},
    derived: {},
    defaults: { imported: true },
    links: [],
    guesses: partsOf(row).flatMap(({ guess }) => guess ?? []),
  };
  const notes: Note[] = [];
  const unknowns: Unknown[] = [];
  const extra = new Map<string, string[]>();
  const reader: RowReader = {
    ...context,
    row,
    draft,
    cells: (...roles) => cellsOf(row, ...roles),
    keep: (key, value) => extra.set(key, [...new Set([...(extra.get(key) ?? []), ...(value ? [value] : [])])]),
    doubt: (message) => notes.push(unsure(origin, message)),
    ask: (field, text) => unknowns.push({ field, text, type }),
  };

  readIdCells(reader);
  readTitleAndBody(reader);
  readFields(reader);
  if (type === "finding") {
    readSeverityOf(reader);
    readStatusOf(reader);
    learnFromEvidence(reader);
    readRuntimeCells(reader);
  } else readDecisionStatusOf(reader);
  draft.stated.extra = Object.fromEntries([...extra].map(([key, values]) => [key, values[1] ? values : values[0]]));
  return { draft, notes, unknowns };
}

function readIdCells({ row, draft, cells, keep }: RowReader): void {
  for (const { typed, text } of cells("id")) {
    const address = /\]\(([^()\s]+)\)/.exec(typed)?.[1];
    if (address && !address.startsWith("#")) keep("Link", address);
    if (!row.id || splitId(typed)?.remark) keep("Original id", text);
  }
  draft.defaults.title = draft.id;
}

function readTitleAndBody({ row, draft, cells, keep }: RowReader): void {
  const [first, ...others] = cells("title");
  const isTooLong =
    first && !row.shape.isExported && (first.text.includes(" ", LONGEST_TITLE) || first.text.includes("\n"));
  const descriptions = [...(isTooLong ? [first] : []), ...cells("description")];
  if (first && !isTooLong) draft.stated.title = first.text;
  else if (descriptions[0]) {
    const { title, isCut } = deriveTitle(firstProse(descriptions[0]));
    draft.derived.title = title || undefined;
    if (isCut) draft.guesses.push({ kind: "cut-title" });
  }
  for (const { text } of [...others, ...cells("otherTitle")])
    if (text.toLowerCase() !== draft.stated.title?.toLowerCase()) keep("Also titled", text);

  const sections = cells("section");
  const isHeaded = draft.type === "decision" && sections.length > 0;
  const parts = [...descriptions, ...sections].flatMap((cell, index, all) => {
    if (all.slice(0, index).some(({ label, typed }) => label === cell.label && typed === cell.typed)) return [];
    const needsHeading = (isHeaded || cell.role === "section") && all[index - 1]?.label !== cell.label;
    return [...(needsHeading ? [`## ${markdownText(cell.label)}`] : []), cell.markdown];
  });
  if (parts.length > 0) draft.body = parts.join("\n\n");

  if (draft.type === "decision") {
    draft.links.push(...decisionLinks([...descriptions, ...sections].map(({ text }) => text).join("\n")));
  } else if (!row.shape.isExported && cells("evidence").length === 0) {
    draft.derived.evidence = citedIn([first, ...descriptions].map((cell) => cell?.text).join("\n"));
  }
}

function learnFromEvidence({ row, draft, catalogue: { config } }: RowReader): void {
  const { stated, derived, links, guesses } = draft;
  const status = stated.status ?? derived.status ?? draft.defaults.status ?? "";
  const hasFix = isFixed(config, status);
  // Only a closed finding may be a duplicate.
  const asRelated = (link: Link): Link => (link.field === "duplicateOf" ? { ...link, field: "related" } : link);
  if (isOpen(config, status)) draft.links = links.map(asRelated);
  else if (!hasFix) return;
  if (row.shape.isExported) return;

  const field = hasFix ? "provenBy" : "witnessedBy";
  const tests = stated[field]?.length ? [] : testsIn(stated.evidence ?? [], hasFix);
  if (tests.length > 0) {
    derived[field] = tests;
    guesses.push({ kind: hasFix ? "derived-proof" : "derived-witness" });
  }
  const requests = hasFix || stated.inProgress?.length ? [] : openRequestsIn(stated.evidence ?? []);
  if (requests.length > 0) derived.inProgress = requests;
  const fixes = hasFix && !stated.fixedIn?.length ? fixesIn(stated.evidence ?? []) : [];
  if (fixes.length > 0) {
    derived.fixedIn = fixes;
    guesses.push({ kind: "derived-fix" });
  }
}
