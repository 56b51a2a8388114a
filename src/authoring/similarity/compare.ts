/** What findings share with their nearest neighbours: words, files, lines and tests. */
import { rememberEach } from "../../base/cache/cache.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { isDefectSite } from "../../catalogue/model/evidence.ts";
import type { Catalogue, Evidence, Finding } from "../../catalogue/model/model.ts";
import type { Drift } from "../../code/tracing/drift.ts";
import { neighbourIndex } from "./neighbours.ts";
import { type PlacedSite, sharedLines, sitePlacer } from "./sites.ts";
import { testsOf, wordCounter } from "./terms.ts";
import { cosine, toFrequencies, type Vector, weighByRarity } from "./vectors.ts";

/** A finding, or a draft of one. `readEvidence` makes a draft's evidence. */
export type Report = Pick<Finding, "title"> &
  Partial<
    Pick<Finding, "body" | "evidence" | "commit" | "witnessedBy" | "provenBy" | "relations" | "links" | "backlinks">
  >;

export interface Search<Subject extends Report> {
  /** What to compare. */
  of: readonly Subject[];
  /** Where to look. By default, in every finding. */
  among?: readonly Finding[];
  /** Where citations are today. Without them, lines are compared only under the same pin. */
  drifts?: readonly Drift[];
}

/** Each from 0 to 1. */
export type Signals = Record<"words" | "files" | "lines" | "tests" | "mention", number>;

export interface Comparison {
  finding: Finding;
  signals: Signals;
  /** What the two share, as plain text with backticks for code. */
  describe(): string;
}

const KINDS = ["words", "files", "tests"] as const;

interface Profile extends Record<(typeof KINDS)[number], Vector> {
  sites: PlacedSite[];
  testNames: string[];
}

/** Gives a function that compares one of the subjects. A pair with a stated relation is settled, and left out. */
export function createComparer<Subject extends Report>(
  catalogue: Catalogue,
  { of, among = catalogue.findings, drifts = [] }: Search<Subject>,
): (subject: Subject) => Comparison[] {
  const profiles = buildProfiles(catalogue, [...new Set([...catalogue.findings, ...of])], drifts);
  const pool = among.map((finding) => ({ finding, ...(profiles.get(finding) as Profile) }));
  const subjects = of.map((subject) => profiles.get(subject) as Profile);
  const indexes = KINDS.map((kind) => {
    const vectorsOf = (some: Profile[]): Vector[] => some.map((profile) => profile[kind]);
    return { kind, neighbours: neighbourIndex(vectorsOf(pool), vectorsOf(subjects)) };
  });

  return (subject) => {
    const { relations = [], links = [], backlinks = [] } = subject;
    const ours = profiles.get(subject) as Profile;
    const candidates = new Set(indexes.flatMap(({ kind, neighbours }) => neighbours(ours[kind])));
    return [...candidates]
      .flatMap((position) => pool[position] ?? [])
      .filter(({ finding }) => !relations.some(({ id }) => id === finding.id))
      .map((theirs) => {
        const { finding } = theirs;
        const mention = Number(links.includes(finding.id) || backlinks.includes(finding.id));
        return {
          finding,
          signals: { ...measure(ours, theirs), mention },
          describe: () => describeShared(ours, theirs),
        };
      });
  };
}

/** From 0 to 1, and no probability. A weight is how much of the remaining doubt that signal can settle. */
export function combine(signals: Signals, weights: Partial<Signals>): number {
  let doubt = 1;
  for (const name in weights) doubt *= 1 - signals[name as keyof Signals] * (weights[name as keyof Signals] ?? 0);
  return 1 - doubt;
}

function buildProfiles(
  { config, cache }: Catalogue,
  reports: Report[],
  drifts: readonly Drift[],
): Map<Report, Profile> {
  const whole = reports.map((report) => ({ body: "", evidence: [], witnessedBy: [], provenBy: [], ...report }));
  const once = (terms: string[]): Vector => toFrequencies(new Map(terms.map((term) => [term, 1])));
  const sites = whole.map(sitePlacer(config, drifts));
  const countWords = wordCounter();
  const frequencies = rememberEach(cache, whole, {
    name: "words",
    inputs: [],
    keyOf: ({ title, body, evidence }) => [title, body, ...evidence.map(({ kind, text }) => kind + text)].join("\0"),
    compute: (missing) =>
      missing.map(({ title, body, evidence }) =>
        toFrequencies(countWords({ title, body, evidence: describeSites(evidence) })),
      ),
  });
  const words = weighByRarity(frequencies);
  const files = weighByRarity(sites.map((each) => once(each.map(({ file }) => file))));
  const testNames = whole.map(testsOf);
  const tests = weighByRarity(testNames.map(once));
  return new Map(
    reports.map((report, at) => [
      report,
      { sites: sites[at], testNames: testNames[at], words: words[at], files: files[at], tests: tests[at] } as Profile,
    ]),
  );
}

function measure(a: Profile, b: Profile): Omit<Signals, "mention"> {
  const files = cosine(a.files, b.files);
  const overlapping = files && sharedLines(a.sites, b.sites).length + sharedLines(b.sites, a.sites).length;
  const lines = overlapping && overlapping / (a.sites.length + b.sites.length);
  return { words: cosine(a.words, b.words), files, lines, tests: cosine(a.tests, b.tests) };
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

/** What the defect sites say besides their citations. */
function describeSites(evidence: Evidence[]): string {
  const withoutCitations = ({ text, citations }: Evidence): string =>
    citations.reduceRight((rest, { span }) => rest.slice(0, span.from) + rest.slice(span.to), text);
  return evidence.filter(isDefectSite).map(withoutCitations).join("\n");
}
