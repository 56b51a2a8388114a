/** One record, with all that is derived about it. */

import { FIELDS, fieldsOfKind } from "../../../schema/fields.ts";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import {
  type Catalogue,
  type CatalogueRecord,
  type Decision,
  duplicateChain,
  type Finding,
  findRecord,
} from "../../catalogue/model/model.ts";
import { RELATION_LABELS } from "../../catalogue/model/relations.ts";
import { effectiveFields, fixProgress } from "../../catalogue/model/status.ts";
import { cleanBody } from "../../catalogue/write/edit-record.ts";
import type { Located } from "../../code/at/locate.ts";
import type { RecordCode } from "../../code/at/record-code.ts";
import type { Answer } from "../define.ts";
import { brief, diagnosticLine, recordLine } from "./brief.ts";
import { columns, paint, section } from "./style.ts";

type Fact = [label: string, value: unknown];

interface Shown {
  catalogue: Catalogue;
  record: CatalogueRecord;
  problems: Diagnostic[];
  code: RecordCode;
}

export function recordText({ catalogue, record, code }: Shown): string {
  const relations = Object.entries(RELATION_LABELS).map(
    ([type, label]): Fact => [label, record.relations.filter((each) => each.type === type).map(({ id }) => id)],
  );
  const related = new Set(record.relations.map(({ id }) => id));
  const placed: Fact[] = [
    ...(record.type === "finding" ? findingFacts(catalogue, record) : decisionFacts(record)),
    ["Tags", record.tags],
    ["Commit", record.commit],
  ];
  const facts: Fact[] = [
    ...placed,
    ...otherFacts(record, placed),
    ...Object.entries(record.extra ?? {}),
    ...relations,
    ["Tracked as", findTracker(catalogue, record)?.id],
    ["Mentioned by", record.backlinks.filter((id) => !related.has(id))],
    ["Formerly", record.aliases],
    ["File", record.source.file],
  ];
  const tests = (names: string[]): string[][] => names.map((name) => [name]);

  return [
    `${paint("bold", record.id)}  ${record.title}`,
    columns(facts.map(([label, value]) => [paint("dim", label), factText(value)]).filter(([, text]) => text)),
    cleanBody(record.body),
    section(
      "Evidence",
      record.evidence.map(({ kind, text }) => [paint("dim", kind), text]),
    ),
    section("Its lines today", code.citations.map(todayRow)),
    section(
      "Decisions on the same code",
      code.decisions.map((each) => [recordLine(catalogue, each)]),
    ),
    record.type === "finding" && section("Witnessed by", tests(record.witnessedBy)),
    record.type === "finding" && section("Expected to fail", tests(record.expectedToFail)),
    record.type === "finding" && section("Proven by", tests(record.provenBy)),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function todayRow({ item, citation, now, state, reason }: Located): string[] {
  const [cited, today] = [formatCitation(citation), formatCitation(now)];
  const isSame = state === "intact" || state === "moved";
  const remark = isSame
    ? today.endsWith(cited)
      ? "unchanged"
      : `unchanged, cited as ${cited}`
    : `${state}: ${reason}`;
  return [paint("dim", item.kind), today, remark];
}

export function todayJson({ citations, decisions }: RecordCode) {
  return {
    citations: citations.map(({ item: { kind, anchor }, citation, now, state, reason }) => {
      return { ...now, state, reason, kind, anchor, cited: formatCitation(citation) };
    }),
    decisions: decisions.map(({ id }) => id),
  };
}

function findingFacts(catalogue: Catalogue, finding: Finding): Fact[] {
  const progress = fixProgress(catalogue, finding);
  const runtimes = runtimesText(finding) || "none: shared code";
  const overrides = Object.entries(finding.byRuntime).map(([runtime, own]): Fact => {
    const plans = [own.milestone && `milestone ${own.milestone}`, own.inProgress?.map((each) => `in progress ${each}`)];
    const expected = own.expectedToFail?.map((test) => `expected to fail: ${test}`);
    const details = [
      effectiveFields(finding, runtime).status,
      own.fixedIn,
      own.provenBy,
      expected,
      own.resolution,
      ...plans,
    ];
    return [`  on ${runtime}`, details.map(factText).filter(Boolean).join("; ")];
  });
  return [
    ["Status", progress ? `${finding.status} (${progress})` : finding.status],
    ...overrides,
    ["Resolution", finding.resolution],
    ["Fixed in", finding.fixedIn],
    ["In progress", finding.inProgress],
    ["Milestone", finding.milestone],
    ["Severity", finding.severity],
    ["Verification", finding.verification],
    ["Provenance", finding.provenance],
    ["Runtimes", finding.runtimesDerived ? `${runtimes} (derived)` : runtimes],
    ["Components", finding.components],
    ["Owner", finding.owner],
    ["Opened", finding.opened],
    ["Reviewed", finding.reviewed],
    ["Verified on", finding.verifiedOn],
    ["Deferred until", finding.deferUntil],
  ];
}

function runtimesText({ runtimes, inSharedCode }: Finding): string {
  const named = factText(runtimes);
  return named && inSharedCode ? `${named}, shared code` : named;
}

/** The plain fields that have no place of their own above. */
function otherFacts(record: CatalogueRecord, placed: Fact[]): Fact[] {
  return fieldsOfKind("name", "date", "names")
    .filter((name) => !placed.some(([label]) => label === FIELDS[name].label))
    .map((name) => [FIELDS[name].label, Reflect.get(record, name)]);
}

function decisionFacts({ status, date }: Decision): Fact[] {
  return [
    ["Decision", status],
    ["Date", date],
  ];
}

function factText(value: unknown): string {
  if (value === undefined || value === null) return "";
  if (Array.isArray(value)) return value.map(factText).join(", ");
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

/** A longer line goes on in the next, so that any line fits a page. */
const LINE = /.{1,1000}|^$/gmu;

/** The end of a chain of duplicates, where that is not the finding that the record itself names. */
function findTracker(catalogue: Catalogue, record: CatalogueRecord): Finding | undefined {
  return record.type === "finding" ? duplicateChain(catalogue, record).slice(1).at(-1) : undefined;
}

/** An agent gets the file as it is, and then what the file doesn't say. */
export function recordAnswer({ catalogue, record, problems, code }: Shown): Answer {
  const related = new Set(record.relations.map(({ id }) => id));
  const links = [
    { label: "Tracked as", id: findTracker(catalogue, record)?.id ?? "" },
    ...record.relations.map(({ type, id }) => ({ label: RELATION_LABELS[type], id })),
    ...record.backlinks.filter((id) => !related.has(id)).map((id) => ({ label: "Mentioned by", id })),
  ];
  const derived = links.flatMap(({ label, id }) => {
    const other = findRecord(catalogue, id);
    return other ? `${label}: ${recordLine(catalogue, other)}` : [];
  });
  if (record.type === "finding" && record.runtimesDerived && catalogue.runtimes.length > 0)
    derived.unshift(`Runtimes, by its cited paths: ${runtimesText(record) || "none (shared code)"}`);

  derived.push(...code.decisions.map((each) => `Cites the same code: ${recordLine(catalogue, each)}`));
  const today = code.citations.map((located) => `  ${brief(todayRow(located).join(" "), 400)}`);

  const { file, text } = record.source;
  const own = text.trim().replaceAll("\r\n", "\n").match(LINE) ?? [];
  return {
    head: [file],
    items: [
      ...problems.map(diagnosticLine),
      ...(today.length > 0 ? ["Its lines today (the file below has them as they were):", ...today] : []),
      ...own,
      ...(derived.length > 0 ? ["", ...derived] : []),
    ],
  };
}
