/** Findings that probably describe one defect, judged by their words, files and tests together. */
import { formatCitation } from "../../catalogue/model/cite.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import type { Drift } from "../../code/tracing/drift.ts";
import { neighbourIndex } from "./neighbours.ts";
import { type PlacedSite, sharedLines, sitePlacer } from "./sites.ts";
import { type Counts, testsOf, wordCounter } from "./terms.ts";
import { cosine, toVectors, type Vector } from "./vectors.ts";

/** A finding, or a draft of one. `readEvidence` makes a draft's evidence. */
export type Report = Pick<Finding, "title"> &
  Partial<
    Pick<Finding, "body" | "evidence" | "commit" | "witnessedBy" | "provenBy" | "relations" | "links" | "backlinks">
  >;

export interface Match {
  finding: Finding;
  /** From 0 to 1. It orders matches, and is no probability. */
  score: number;
  /** What the two share, as plain text with backticks for code. */
  reason: string;
}

export interface Search<Subject extends Report> {
  /** What to find duplicates of. */
  of: readonly Subject[];
  /** Where to look. By default, in every finding. */
  among?: readonly Finding[];
  /** Where citations are today. Without them, lines are compared only under the same pin. */
  drifts?: readonly Drift[];
  /** The least score of a match. */
  least?: number;
}

/** How much of what the words leave in doubt each other signal can settle. None makes a match by itself. */
const SIGNAL_WEIGHTS = { files: 0.1, lines: 0.15, tests: 0.25 };

/** A queue must be mostly right, while a hint to an author costs a glance. */
export const THRESHOLDS = { queue: 0.4, hint: 0.28 };

const MOST_MATCHES = 3;

const KINDS = ["words", "files", "tests"] as const;

interface Profile extends Record<(typeof KINDS)[number], Vector> {
  sites: PlacedSite[];
  testNames: string[];
}

/** The likely duplicates of each subject that has any, best first. */
export function findDuplicates<Subject extends Report>(
  catalogue: Catalogue,
  { of, among = catalogue.findings, drifts = [], least = THRESHOLDS.queue }: Search<Subject>,
): Map<Subject, Match[]> {
  const profiles = buildProfiles(catalogue, [...new Set([...catalogue.findings, ...of])], drifts);
  const pool = among.map((finding) => ({ finding, ...(profiles.get(finding) as Profile) }));
  const indexes = KINDS.map((kind) => ({ kind, neighbours: neighbourIndex(pool.map((profile) => profile[kind])) }));

  const found = new Map<Subject, Match[]>();
  for (const subject of of) {
    const ours = profiles.get(subject) as Profile;
    const candidates = new Set(indexes.flatMap(({ kind, neighbours }) => neighbours(ours[kind])));
    const matches = [...candidates]
      .flatMap((position) => pool[position] ?? [])
      .map((theirs) => ({ theirs, score: similarity(ours, theirs) * discountIfLinked(subject, theirs.finding) }))
      .filter(({ score }) => score >= least)
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_MATCHES)
      .map(({ theirs, score }) => ({ finding: theirs.finding, score, reason: describeShared(ours, theirs) }));
    if (matches.length > 0) found.set(subject, matches);
  }
  return found;
}

function buildProfiles({ config }: Catalogue, reports: Report[], drifts: readonly Drift[]): Map<Report, Profile> {
  const whole = reports.map((report) => ({ body: "", evidence: [], witnessedBy: [], provenBy: [], ...report }));
  const once = (terms: string[]): Counts => new Map(terms.map((term) => [term, 1]));
  const sites = whole.map(sitePlacer(config, drifts));
  const words = toVectors(whole, wordCounter());
  const files = toVectors(sites, (each) => once(each.map(({ file }) => file)));
  const testNames = whole.map(testsOf);
  const tests = toVectors(testNames, once);
  return new Map(
    reports.map((report, at) => [
      report,
      { sites: sites[at], testNames: testNames[at], words: words[at], files: files[at], tests: tests[at] } as Profile,
    ]),
  );
}

/** A stated relation settles a pair. An author who only mentions the other has seen it, and may mean another defect. */
function discountIfLinked({ relations = [], links = [], backlinks = [] }: Report, { id }: Finding): number {
  if (relations.some((relation) => relation.id === id)) return 0;
  return links.includes(id) || backlinks.includes(id) ? 0.85 : 1;
}

function similarity(a: Profile, b: Profile): number {
  const files = cosine(a.files, b.files);
  const overlapping = files && sharedLines(a.sites, b.sites).length + sharedLines(b.sites, a.sites).length;
  const signals = [
    cosine(a.words, b.words),
    SIGNAL_WEIGHTS.files * files,
    SIGNAL_WEIGHTS.lines * (overlapping && overlapping / (a.sites.length + b.sites.length)),
    SIGNAL_WEIGHTS.tests * cosine(a.tests, b.tests),
  ];
  return 1 - signals.reduce((doubt, signal) => doubt * (1 - signal), 1);
}

function describeShared(a: Profile, b: Profile): string {
  const [lines] = sharedLines(a.sites, b.sites);
  const place = lines
    ? formatCitation(lines)
    : a.sites.find(({ file }) => b.sites.some((site) => site.file === file))?.path;
  const test = a.testNames.find((name) => b.testNames.includes(name));
  const words = `${Math.round(100 * cosine(a.words, b.words))}% alike in words`;
  return [words, place && `both cite \`${place}\``, test && `both name the test \`${test}\``]
    .filter(Boolean)
    .join(", ");
}
