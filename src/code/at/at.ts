/** What is known about a place in the code: open findings, fixes that an edit could undo, and decisions. */

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, isError } from "../../base/text/diagnostic.ts";
import { UsageError } from "../../base/text/errors.ts";
import type { Loaded } from "../../catalogue/load/load.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue, CatalogueRecord, Finding } from "../../catalogue/model/model.ts";
import { toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { runtimeNames } from "../../catalogue/model/runtimes.ts";
import { effectiveFields, severityRank } from "../../catalogue/model/status.ts";
import { requireUsable } from "../../catalogue/query/find.ts";
import { findCheckoutsOrFolder } from "../tracing/checkout.ts";
import { citationsThatMatter, isLive } from "../tracing/drift.ts";
import type { Place } from "../tracing/source-text.ts";
import { endsInPath, fileName, openHead, type Target } from "../tracing/target.ts";
import type { DriftState } from "../tracing/trace.ts";
import { followEdits, type Located, locateAtHead } from "./locate.ts";
import { findOrigins } from "./origins.ts";
import { findInCheckouts, isWithin, overlap } from "./place.ts";
import { type Edits, readEdits } from "./working-tree.ts";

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

/** The file or folder that is asked about. Its path is from the top of the repository. */
interface Subject extends Place {
  head: Target;
  edits: Edits;
  exists: boolean;
  /** By their last segment, the paths that a citation could name and still lie in the subject. */
  sources: Map<string, string[]>;
}

/** The path is absolute, or from the working folder. */
export function findingsAt(catalogue: Catalogue, request: Place & AtOptions): AtResult {
  return answer(catalogue, openSubject(catalogue, request));
}

/** The same for a catalogue that may have errors. Only a record that could cite the place stops the answer. */
export function findingsAtOrFail(loaded: Loaded, request: Place & AtOptions): AtResult {
  const { catalogue, diagnostics } = requireUsable(loaded, { allowInvalidRecords: true });
  const subject = openSubject(catalogue, request);
  const result = answer(catalogue, subject);
  const listed = new Set([...result.findings, ...result.decisions].map(({ file }) => file));
  const mayCite = ({ file }: Diagnostic): boolean => {
    const text = catalogue.files.find((each) => each.file === file)?.text.normalize();
    return listed.has(file) || text === undefined || [...subject.sources.keys()].some((name) => text.includes(name));
  };
  requireUsable({ catalogue, diagnostics: diagnostics.filter(isError).filter(mayCite) });
  return result;
}

function openSubject(
  catalogue: Catalogue,
  { path: typed, start, end = start, text, repos }: Place & AtOptions,
): Subject {
  const { checkout, path } = findInCheckouts(findCheckoutsOrFolder(catalogue, repos), typed);
  const stats = existsSync(join(checkout.top, path)) ? statSync(join(checkout.top, path)) : undefined;
  const head = openHead(checkout);
  const edits = readEdits(head, [path], { text, untracked: stats?.isDirectory() });
  const edited = edits.changes.flatMap(({ before }) => before?.path ?? []);
  // What is not on the disk, and was not deleted from it, lies outside a sparse checkout.
  const leftOut = stats
    ? undefined
    : [...head.files.keys()].find((file) => isWithin(file, path) && !edited.includes(file));

  if (start !== undefined && end !== undefined) {
    if (start < 1) throw new UsageError(`${typed}:${start} is no line. Lines count from 1.`);
    if (end < start) throw new UsageError(`${typed}:${start}-${end} ends before it starts. Write ${end}-${start}.`);
    if (stats?.isDirectory() || (leftOut && leftOut !== path))
      throw new UsageError(`${typed} is a folder, which has no lines. Name a file, or leave the lines out.`);
  }
  // Code may have come from any other file with uncommitted changes.
  const sources = groupBy(findOrigins(head, [...new Set([path, ...edited])]), fileName);
  return { path, start, end, head, edits, sources, exists: (stats ?? text ?? leftOut) !== undefined };
}

/** The citations that lie in the subject, on any of its lines. */
function locateIn(catalogue: Catalogue, { path, head, edits, sources }: Subject): Located[] {
  const { repository } = head.checkout;
  const candidates = citationsThatMatter(catalogue, repository).filter(
    ({ citation }) =>
      overlap({ path }, { path: toRepositoryPath(repository, citation.path) }) ||
      sources.get(fileName(citation.path))?.some((source) => endsInPath(source, citation.path)),
  );
  const atHead = locateAtHead(head, candidates).map((each) => {
    const isShortForSubject =
      each.isAsWritten && !head.files.has(each.now.path) && endsInPath(path, each.citation.path);
    return isShortForSubject ? { ...each, now: { ...each.now, path } } : each;
  });
  return followEdits(head, atHead, edits).filter(({ now }) => overlap({ path }, now));
}

function answer(catalogue: Catalogue, subject: Subject): AtResult {
  const { path, start, end, exists } = subject;
  const located = locateIn(catalogue, subject);
  // One whose history is missing may be on any line of its file by now.
  const asked = located.filter(({ now, lacks }) => lacks || overlap(subject, now));
  const byRecord = groupBy(asked, ({ record }) => record);

  const findings: FindingAt[] = [];
  const decisions: DecisionAt[] = [];
  for (const [record, citations] of byRecord) {
    if (record.type === "finding") findings.push(describeFinding(catalogue, record, citations));
    else decisions.push(describeRecord(record, citations));
  }
  const rank = ({ severity }: FindingAt): number => severityRank(catalogue.config, severity);
  findings.sort((a, b) => Number(b.open) - Number(a.open) || rank(a) - rank(b));
  const elsewhere = [...new Set(located.filter(({ record }) => !byRecord.has(record)).map(({ record }) => record.id))];
  return { path: path || ".", start, end, exists, findings, decisions, elsewhere };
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
