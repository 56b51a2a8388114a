/** `verify`: someone has read the code, and the defect is still there. */
import { count } from "../../../schema/wording.ts";
import { CatalogueError, type Spell, UsageError } from "../../base/text/errors.ts";
import type { Loaded } from "../../catalogue/load/load.ts";
import { findCitations, formatCitation } from "../../catalogue/model/cite.ts";
import { isDefectSite } from "../../catalogue/model/evidence.ts";
import type { Finding } from "../../catalogue/model/model.ts";
import { defaultRepository } from "../../catalogue/model/repositories.ts";
import { requireRecord } from "../../catalogue/query/find.ts";
import type { YamlEdit } from "../../catalogue/write/edit-record.ts";
import type { FileChange } from "../../catalogue/write/write.ts";
import { findCheckouts, shortHash } from "../tracing/checkout.ts";
import { asCited, type Drift, findDrift, isClosedFinding, isLive } from "../tracing/drift.ts";
import { isBroken } from "../tracing/trace.ts";
import { describeShallow } from "./gate.ts";
import { readNewPlaces } from "./new-places.ts";
import { repoint } from "./repoint.ts";

export interface VerifyRequest {
  ids: readonly string[];
  /** The day, as YYYY-MM-DD. */
  today: string;
  note?: string;
  /** Where changed lines are now, each as `OLD=NEW`, such as `a.ts:84-85=a.ts:93-94`. */
  places?: readonly string[];
  /** Clones of the cited code, each as `DIR` or `NAME=DIR`. */
  repos?: readonly string[];
}

export interface Verified {
  id: string;
  verifiedOn: string;
  /** `to` is where a citation is on its new pin. One that could not be re-pinned has the `reason` instead. */
  citations: { cited: string; to?: string; reason?: string }[];
}

/** Writes nothing. Throws unless every finding can be verified. */
export function planVerify(loaded: Loaded, request: VerifyRequest): { files: FileChange[]; verified: Verified[] } {
  const { catalogue } = loaded;
  const findings = [...new Set(request.ids.map((id) => requireOpenFinding(loaded, id)))];
  const checkouts = findCheckouts(catalogue, request.repos).filter(({ head }) => head);
  const found = findDrift(catalogue, findings, checkouts);

  const sites = found.filter((drift) => isDefectSite(drift.item) && isLive(catalogue, drift));
  const broken = sites.filter(isBroken);
  const places = readNewPlaces(found, broken, request.places ?? []);
  const blindSpot = describeShallow(sites.filter((drift) => !places.has(drift)));
  if (blindSpot) throw new UsageError(`Nothing was verified. ${blindSpot}`);
  refuseUnplaced(broken.filter((drift) => !places.has(drift)));
  const drifts = found.map((drift) => ({ ...drift, to: places.get(drift) ?? drift.to, isPlaced: places.has(drift) }));
  const isOnHead = ({ state, pin, target }: Drift): boolean => state === "intact" && pin?.commit === target?.commit;
  const due = new Set<Drift>(drifts.filter((drift) => drift.isPlaced || (drift.to && !isOnHead(drift))));
  const head = checkouts.find(({ repository }) => repository === defaultRepository(catalogue.config))?.head;
  const edits = new Map(findings.map((finding) => [finding, verificationEdits(finding, request, head)]));
  const { changes, left } = repoint(catalogue, drifts, (drift) => due.has(drift), edits);
  const stuck = drifts.find((drift) => drift.isPlaced && left.has(drift));
  if (stuck) throw new CatalogueError(`${nameOf(stuck)} can't be moved. ${left.get(stuck)}`);

  const verified = findings.map((finding) => ({
    id: finding.id,
    verifiedOn: request.today,
    citations: drifts.filter(({ record }) => record === finding).map((drift) => reportCitation(drift, left.get(drift))),
  }));
  return { files: changes, verified };
}

function requireOpenFinding(loaded: Loaded, id: string): Finding {
  const record = requireRecord(loaded, id);
  if (record.type !== "finding") throw new UsageError(`${record.id} is a decision, and only findings are verified.`);
  if (!isClosedFinding(loaded.catalogue, record)) return record;
  throw new UsageError(`${record.id} is closed. If the defect is still there, reopen it with \`findings set\` first.`);
}

function nameOf({ record, citation }: Drift): string {
  return `${record.id}'s ${formatCitation(citation)}`;
}

function refuseUnplaced(drifts: readonly Drift[]): void {
  if (drifts.length === 0) return;
  const describe = (drift: Drift, spell: Spell): string => {
    const { citation, repository, state, near } = drift;
    const hint = state === "changed" && near ? formatCitation(asCited(repository, near)) : "PATH:LINES";
    return `  ${nameOf(drift)} ${state === "gone" ? "is gone" : "has changed"}: ${spell("at", `${formatCitation(citation)}=${hint}`)}`;
  };
  const advice = "`findings drift` shows the edits. Read the code, and say where the defect is now:";
  throw new CatalogueError((spell) =>
    [
      `Nothing was verified, since ${count(drifts.length, "citation")} can't be re-pinned. ${advice}`,
      ...drifts.map((drift) => describe(drift, spell)),
    ].join("\n"),
  );
}

/** The note becomes an evidence item. Lines that it cites are today's, whatever pin the record has. */
function verificationEdits(finding: Finding, { today, note }: VerifyRequest, head?: string): YamlEdit[] {
  const edits: YamlEdit[] = [
    { path: ["verifiedOn"], value: today },
    { path: ["maybeFixedIn"], value: undefined },
  ];
  const text = note?.trim() && `Verified on ${today}: ${note.trim()}`;
  if (text && !finding.evidence.some((item) => item.text === text)) {
    const commit = head && findCitations(text).length > 0 ? { commit: shortHash(head) } : {};
    edits.push({ path: ["evidence", finding.evidence.length], value: { note: text, ...commit } });
  }
  return edits;
}

function reportCitation(drift: Drift, whyLeft?: string): Verified["citations"][number] {
  const { citation, repository, to, reason, closedOn } = drift;
  const cited = formatCitation(citation);
  if (to && !whyLeft) return { cited, to: formatCitation(asCited(repository, to)) };
  return { cited, reason: closedOn ? `The finding is closed on ${closedOn.join(" and ")}.` : (whyLeft ?? reason) };
}
