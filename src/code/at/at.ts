/** What is known about a place in the code: open findings, fixes that an edit could undo, and decisions. */

import { posix } from "node:path";
import { type Diagnostic, isError } from "../../base/text/diagnostic.ts";
import { UsageError } from "../../base/text/errors.ts";
import type { Loaded } from "../../catalogue/load/load.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue, CatalogueRecord, Finding } from "../../catalogue/model/model.ts";
import { runtimeNames } from "../../catalogue/model/runtimes.ts";
import { effectiveFields, severityRank } from "../../catalogue/model/status.ts";
import { requireUsable } from "../../catalogue/query/find.ts";
import { findCheckoutsOrFolder } from "../tracing/checkout.ts";
import { citationsThatMatter, isLive } from "../tracing/drift.ts";
import type { DriftState } from "../tracing/trace.ts";
import { type Located, locateCitations } from "./locate.ts";
import { type Place, parsePlace, requireValidLines } from "./place.ts";
import { openSubject, pathsLeadingTo, type Subject } from "./subject.ts";

export { type Place, parsePlace };

export interface AtOptions {
  /** An unsaved buffer, which stands in for the file on disk. */
  text?: string;
  /** Clones of the cited code, each as `DIR` or `NAME=DIR`. */
  repos?: readonly string[];
}

/** The path is from the top of the repository, and the lines are the working tree's. None: a whole file or folder. */
export interface CitationAt extends Place {
  /** `changed` and `gone` give what is in the lines' place. `unknown` gives the numbers as they are written. */
  state: DriftState;
  /** Only for those three. */
  reason?: string;
  /** As the record has it. */
  cited: string;
  anchor: string;
}

export interface DecisionAt {
  id: string;
  title: string;
  status: string;
  /** The record's file, from the working folder. */
  file: string;
  citations: CitationAt[];
}

export interface FindingAt extends DecisionAt {
  severity: string;
  /** False when it is fixed, as a whole or on the runtime that this code belongs to. */
  open: boolean;
  /** Its status on each of its runtimes. */
  runtimes: Record<string, string>;
}

export interface AtResult extends Place {
  exists: boolean;
  /** Open before fixed, and then the most severe first. */
  findings: FindingAt[];
  decisions: DecisionAt[];
  /** The ids of records that cite only other lines of the file. */
  elsewhere: string[];
}

/** The path is absolute, or from the working folder. */
export function findingsAt(catalogue: Catalogue, request: Place & AtOptions): AtResult {
  const checkouts = findCheckoutsOrFolder(catalogue, request.repos);
  return answer(catalogue, openSubject(checkouts, request.path, request.text), request);
}

/** The same for a catalogue that may have errors. Only a record that could cite the place stops the answer. */
export function findingsAtOrFail(loaded: Loaded, request: Place & AtOptions): AtResult {
  const { catalogue, diagnostics } = requireUsable(loaded, { allowInvalidRecords: true });
  const subject = openSubject(findCheckoutsOrFolder(catalogue, request.repos), request.path, request.text);
  const result = answer(catalogue, subject, request);

  const errors = diagnostics.filter(isError);
  if (errors.length === 0) return result;
  const names = [...pathsLeadingTo(subject)].map((path) => posix.basename(path));
  const listed = new Set([...result.findings, ...result.decisions].map(({ file }) => file));
  const mayCite = ({ file }: Diagnostic): boolean => {
    const text = catalogue.files.find((each) => each.file === file)?.text;
    return listed.has(file) || text === undefined || names.some((name) => text.includes(name));
  };
  requireUsable({ catalogue, diagnostics: errors.filter(mayCite) });
  return result;
}

function answer(catalogue: Catalogue, subject: Subject, place: Place): AtResult {
  requireValidLines(place);
  const { start, end = start } = place;
  if (subject.kind === "folder" && start !== undefined)
    throw new UsageError(`${place.path} is a folder, which has no lines. Name a file, or leave the lines out.`);

  const located = locateCitations(subject, citationsThatMatter(catalogue, subject.checkout.repository));
  // One whose history is missing may be on any line of its file by now.
  const isAsked = ({ now, lacks }: Located): boolean =>
    !start || !end || !now.start || lacks !== undefined || (now.start <= end && (now.end ?? now.start) >= start);
  const byRecord = groupBy(located.filter(isAsked), ({ record }) => record);

  const findings: FindingAt[] = [];
  const decisions: DecisionAt[] = [];
  for (const [record, citations] of byRecord) {
    if (record.type === "finding") findings.push(describeFinding(catalogue, record, citations));
    else decisions.push(describeRecord(record, citations));
  }
  const rank = ({ severity }: FindingAt): number => severityRank(catalogue.config, severity);
  findings.sort((a, b) => Number(b.open) - Number(a.open) || rank(a) - rank(b));
  const elsewhere = [...new Set(located.filter(({ record }) => !byRecord.has(record)).map(({ record }) => record.id))];
  return { path: subject.path || ".", start, end, exists: subject.kind !== "missing", findings, decisions, elsewhere };
}

function describeFinding(catalogue: Catalogue, finding: Finding, located: Located[]): FindingAt {
  const { id, title, ...rest } = describeRecord(finding, located);
  const open = located.some((cited) => isLive(catalogue, cited));
  return { id, title, severity: finding.severity, open, runtimes: statusByRuntime(catalogue, finding), ...rest };
}

export function statusByRuntime({ runtimes }: Catalogue, finding: Finding): Record<string, string> {
  return Object.fromEntries(
    runtimeNames(finding, runtimes).map((name) => [name, effectiveFields(finding, name).status]),
  );
}

function describeRecord({ id, title, status, source }: CatalogueRecord, located: Located[]): DecisionAt {
  const citations = located.map(({ now, state, reason, citation, item }) => ({
    ...now,
    state,
    reason: state === "intact" || state === "moved" ? undefined : reason,
    cited: formatCitation(citation),
    anchor: item.anchor,
  }));
  return { id, title, status, file: source.file, citations };
}
