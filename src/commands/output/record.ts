/** One record, with all that is derived about it. */
import { FIELDS, type FieldName, fieldNames, fieldPhrase, fieldsOfKind } from "../../../schema/fields.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import {
  type Catalogue,
  type CatalogueRecord,
  duplicateChain,
  type Finding,
  findRecord,
} from "../../catalogue/model/model.ts";
import { RELATION_LABELS } from "../../catalogue/model/relations.ts";
import { fixProgress } from "../../catalogue/model/status.ts";
import { cleanBody } from "../../catalogue/write/edit-record.ts";
import type { RecordCode } from "../../code/at/cited-code.ts";
import type { Located } from "../../code/at/locate.ts";
import { recordLine } from "./record-line.ts";
import { columns, paint, section } from "./style.ts";

type Fact = [label: string, value: unknown];

const TESTS = fieldsOfKind("tests");

/** These have a place of their own, as relations do. */
const NO_FACTS: FieldName[] = ["id", "title", "status", "runtimes", "byRuntime", "evidence", "extra", ...TESTS];

export function recordText(catalogue: Catalogue, record: CatalogueRecord, code: RecordCode): string {
  const fields = fieldNames(record.type).filter((name) => !NO_FACTS.includes(name) && !FIELDS[name].inverse);
  const facts: Fact[] = [
    ...(record.type === "finding" ? statusFacts(catalogue, record) : [["Decision", record.status] as Fact]),
    ...fields.map((name): Fact => [FIELDS[name].label, Reflect.get(record, name)]),
    ...Object.entries(record.extra ?? {}),
    ["File", record.source.file],
  ];
  const evidence = record.evidence.map(({ kind, text }) => [paint("dim", kind), text]);
  const decisions = code.decisions.map((each) => [recordLine(catalogue, each)]);
  const testRows = (field: string): string[][] => (Reflect.get(record, field) ?? []).map((test: string) => [test]);
  const parts = [
    `${paint("bold", record.id)}  ${record.title}`,
    columns(facts.map(([label, value]) => [paint("dim", label), factText(value)]).filter(([, text]) => text)),
    cleanBody(record.body),
    section("Evidence", evidence),
    section("Its lines today", code.citations.map(todayRow)),
    section("Links", linkRows(catalogue, record)),
    section("Decisions on the same code", decisions),
    ...TESTS.map((field) => section(FIELDS[field].label, testRows(field))),
  ];
  return parts.filter(Boolean).join("\n\n");
}

/** Its status, and where that holds. */
function statusFacts(catalogue: Catalogue, finding: Finding): Fact[] {
  const progress = fixProgress(catalogue, finding);
  const overrides = Object.entries(finding.byRuntime).map(([runtime, { status = finding.status, ...own }]): Fact => {
    const details = Object.entries(own).map(([name, value]) => `${fieldPhrase(name)}: ${factText(value) || "none"}`);
    return [`  on ${runtime}`, [status, ...details].join("; ")];
  });
  const named = factText(finding.runtimes);
  const runtimes = named && finding.inSharedCode ? `${named}, shared code` : named || "none: shared code";
  return [
    ["Status", progress ? `${finding.status} (${progress})` : finding.status],
    ...overrides,
    ["Runtimes", finding.runtimesDerived ? `${runtimes} (derived)` : runtimes],
    ["Components", finding.components],
  ];
}

function factText(value: unknown): string {
  if (value === undefined || value === null) return "";
  if (Array.isArray(value)) return value.map(factText).join(", ");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

function linkRows(catalogue: Catalogue, record: CatalogueRecord): string[][] {
  const related = new Set(record.relations.map(({ id }) => id));
  // The end of a chain of duplicates, where that is not the finding that the record itself names.
  const trackers = record.type === "finding" ? duplicateChain(catalogue, record).slice(1).slice(-1) : [];
  const links = [
    ...record.relations.map(({ type, id }) => ({ label: RELATION_LABELS[type], id })),
    ...trackers.map(({ id }) => ({ label: "Tracked as", id })),
    ...record.backlinks.filter((id) => !related.has(id)).map((id) => ({ label: "Mentioned by", id })),
  ];
  return links.map(({ label, id }) => {
    const other = findRecord(catalogue, id);
    return [paint("dim", label), other ? recordLine(catalogue, other) : id];
  });
}

function todayRow({ item, citation, now, state, reason }: Located): string[] {
  const [cited, today] = [formatCitation(citation), formatCitation(now)];
  const unchanged = today.endsWith(cited) ? "unchanged" : `unchanged, cited as ${cited}`;
  return [paint("dim", item.kind), today, state === "intact" || state === "moved" ? unchanged : `${state}: ${reason}`];
}

export function todayJson({ citations, decisions }: RecordCode) {
  return {
    citations: citations.map(({ item: { kind, anchor }, citation, now, state, reason }) => {
      return { ...now, state, reason, kind, anchor, cited: formatCitation(citation) };
    }),
    decisions: decisions.map(({ id }) => id),
  };
}
