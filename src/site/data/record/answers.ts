import { capitalize, count } from "../../../../schema/wording.ts";
import { formatCitation } from "../../../catalogue/model/cite.ts";
import { defectSites } from "../../../catalogue/model/evidence.ts";
import { groupBy } from "../../../catalogue/model/group.ts";
import type { CatalogueRecord, Finding } from "../../../catalogue/model/model.ts";
import { isFixed, isOpenAnywhere } from "../../../catalogue/model/status.ts";
import type { DriftState } from "../../../code/tracing/trace.ts";
import type { Verdict } from "../../../proof/verdicts.ts";
import type { Site } from "../../site.ts";
import { citationLink } from "./evidence.ts";
import type { Value } from "./facts.ts";
import { isRetired } from "./head.ts";
import { relationsOf } from "./links.ts";
import { type FixPart, fixParts, type RuntimeLine, runtimeLines } from "./runtimes.ts";
import { judgementOf, testLists } from "./tests.ts";

interface Answers {
  /** What changes a decision in part, or is about to, and the other parts of a finding that was split. */
  changes?: { label: string; records: CatalogueRecord[] }[];
  howBad?: string;
  places: Place[];
  runtimes?: RuntimeLine[];
  fix?: FixPart[];
  proof?: ProofSummary;
  resolution?: string;
}

/** The first defect site in a file. */
export interface Place extends Value {
  state?: DriftState;
  morePlaces: number;
  moreFiles: number;
}

export interface ProofSummary {
  tests: { opening: string; names: string[] }[];
  /** What no listed test shows. */
  gap: string;
  /** The evidence that tells of something which was run, where no test is listed. */
  instead: Value[];
  verdict?: Verdict;
}

const MOST_LINES = 3;

/** A resolution such as `15 cells` tells of the proof, and not of the fix. */
const COUNT_OF_TESTS = /^\d+ (?:cell|test)s?\.?$/i;

export function answersOf(site: Site, record: CatalogueRecord): Answers {
  const places = firstPlaces(site, record);
  const changes = closelyRelated(site, record);
  if (record.type === "decision") return { places, changes };

  const { resolution = "" } = record;
  return {
    changes,
    howBad: site.catalogue.config.severities.find(({ name }) => name === record.severity)?.meaning,
    places,
    runtimes: runtimeLines(site, record),
    fix: fixParts(site, record).map((part, index) => (index > 0 ? part : { ...part, label: capitalize(part.label) })),
    proof: isRetired(record) ? undefined : summarizeProof(site, record),
    resolution: isRetired(record) || COUNT_OF_TESTS.test(resolution) ? undefined : resolution,
  };
}

function closelyRelated({ catalogue }: Site, record: CatalogueRecord): Answers["changes"] {
  const changes = relationsOf(catalogue, record).filter(
    ({ type, unadopted }) =>
      type === "splitFrom" ||
      type === "splitInto" ||
      (type === "amendedBy" && !unadopted) ||
      (type === "supersededBy" && unadopted === "proposed"),
  );
  return [...groupBy(changes, ({ label }) => label)].map(([label, own]) => ({
    label,
    records: own.slice(0, MOST_LINES).map(({ other }) => other),
  }));
}

function firstPlaces(site: Site, record: CatalogueRecord): Place[] {
  const files = [...groupBy(defectSites(record), ({ citation }) => citation.path).values()];
  return files.slice(0, MOST_LINES).flatMap(([first, ...others], index) => {
    if (!first) return [];
    const snippet = site.citedLines.snippetsOf.get(first.item)?.find(({ drift }) => drift.citation === first.citation);
    return {
      text: formatCitation(first.citation),
      href: citationLink(site, { record, ...first }),
      state: snippet?.state === "intact" ? undefined : snippet?.state,
      morePlaces: others.length,
      moreFiles: index === MOST_LINES - 1 ? files.length - MOST_LINES : 0,
    };
  });
}

function summarizeProof(site: Site, finding: Finding): ProofSummary {
  const { config } = site.catalogue;
  const lists = testLists(site, finding);
  const namesThat = (wanted: string): string[] => [
    ...new Set(lists.flatMap(({ role, names }) => (role === wanted ? names : []))),
  ];
  const hasFix = [finding, ...Object.values(finding.byRuntime)].some(({ status }) => isFixed(config, status ?? ""));
  const proofs = hasFix ? namesThat("proves") : [];
  const witnesses = isOpenAnywhere(config, finding) ? namesThat("witnesses") : [];
  const isUnlisted = (hasFix ? proofs : witnesses).length === 0;
  const claim = COUNT_OF_TESTS.test(finding.resolution ?? "") && finding.resolution?.replace(/\.$/, "");
  const gaps = [
    claim && `Its resolution counts ${claim}.`,
    isUnlisted && `No test is listed as ${hasFix ? "proof of the fix" : "showing it"}.`,
  ];
  return {
    tests: [
      { opening: "The fix is checked by", names: proofs },
      { opening: "The defect is shown by", names: witnesses },
    ].filter(({ names }) => names.length > 0),
    gap: gaps.filter(Boolean).join(" "),
    instead: isUnlisted ? observations(finding) : [],
    verdict: judgementOf(site, finding)?.verdict,
  };
}

function observations({ evidence }: Finding): Value[] {
  return Object.entries({ conformance: "conformance note", live: "live observation" }).flatMap(([kind, noun]) => {
    const items = evidence.filter((item) => item.kind === kind);
    return items[0] ? { text: count(items.length, noun), href: `#${items[0].anchor}` } : [];
  });
}
