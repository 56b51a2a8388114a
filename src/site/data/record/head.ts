/** A record's title and state, and whether the reader should be looking at another one. */
import { isInForce, supersededBy } from "../../../catalogue/model/decisions.ts";
import { type CatalogueRecord, type Decision, type Finding, findRecord } from "../../../catalogue/model/model.ts";
import type { Site } from "../../site.ts";
import { badgeHtml, escapeHtml, statusHtml } from "../../text/html.ts";
import { plainHtml } from "../../text/plain.ts";
import { entryOf, lineOf } from "../entries.ts";
import { judgementOf, testsSayHtml } from "./tests.ts";

export interface Head {
  titleHtml: string;
  stateHtml: string;
  onward?: Onward;
}

/** This record no longer counts, and these do. */
interface Onward {
  heading: string;
  /** As HTML. */
  lines: string[];
  noteHtml?: string;
}

const RETIRED = ["withdrawn", "superseded", "deprecated", "rejected"];

export function headOf(site: Site, record: CatalogueRecord): Head {
  const { catalogue, table } = site;
  const { severity, status, progress } = entryOf(catalogue, record);
  const [stress, aside] =
    record.type === "finding"
      ? [progress, verificationOf(record)]
      : [isInForce(catalogue, record) ? "in force" : undefined, record.date];
  const state = [
    severity && badgeHtml(table.tones, "severity", severity),
    `<span>${statusHtml(table.tones, [status], stress, "strong")}</span>`,
    contradiction(site, record),
    aside && `<span class="muted">${escapeHtml(aside)}</span>`,
  ];
  return {
    titleHtml: plainHtml(site, record.title, record.id),
    stateHtml: state.filter(Boolean).join(" "),
    onward: record.type === "finding" ? onwardFromFinding(site, record) : onwardFromDecision(site, record),
  };
}

/** A test run that disputes the status belongs beside it. */
function contradiction(site: Site, record: CatalogueRecord): string | undefined {
  const verdict = judgementOf(site, record)?.verdict;
  return verdict === "regressed" || verdict === "maybe-fixed" ? testsSayHtml(verdict) : undefined;
}

function verificationOf({ verification, verifiedOn }: Finding): string {
  return verifiedOn ? `${verification}, last confirmed against the code on ${verifiedOn}` : verification;
}

/** Whether the notice at the top gives the finding's resolution. */
export function isRetired({ status, duplicateOf }: Finding): boolean {
  return duplicateOf !== undefined || RETIRED.includes(status.toLowerCase());
}

function onwardFromFinding(site: Site, finding: Finding): Onward | undefined {
  if (!isRetired(finding)) return undefined;
  const original = findRecord(site.catalogue, finding.duplicateOf ?? "");
  return {
    heading: original ? "Duplicate of" : `This finding is ${finding.status}.`,
    lines: original ? [lineOf(site, original)] : [],
    noteHtml: finding.resolution && plainHtml(site, finding.resolution, finding.id),
  };
}

function onwardFromDecision(site: Site, decision: Decision): Onward | undefined {
  const { catalogue } = site;
  // Its successors, and theirs, so that the list ends with what is in force now.
  const successors = new Set(supersededBy(catalogue, decision));
  for (const each of successors) for (const newer of supersededBy(catalogue, each)) successors.add(newer);
  successors.delete(decision);
  if (successors.size === 0)
    return RETIRED.includes(decision.status.toLowerCase())
      ? { heading: `This decision is ${decision.status}.`, lines: [] }
      : undefined;

  const isStale = entryOf(catalogue, decision).status !== decision.status;
  return {
    heading: "Superseded by",
    lines: [...successors].map((newer) => lineOf(site, newer)),
    noteHtml: isStale
      ? `The file of ${decision.id} still says <code>status: ${escapeHtml(decision.status)}</code>.`
      : undefined,
  };
}
