/** What findings share with their nearest neighbours: words, files, lines and tests. */
import { rememberEach } from "../../base/cache/cache.ts";
import { parseCell } from "../../catalogue/model/cells.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { isDefectSite } from "../../catalogue/model/evidence.ts";
import type { Catalogue, Finding } from "../../catalogue/model/model.ts";
import type { Drift } from "../../code/tracing/drift.ts";
import { replaceCitations } from "../evidence/move-evidence.ts";
import { type PlacedSite, sharedLines, sitePlacer } from "./sites.ts";
import { wordCounter } from "./terms.ts";
import { createIndex, toFrequencies, type Vector } from "./vectors.ts";

export interface Search {
  /** What to compare. They need not be in the catalogue yet. */
  of: readonly Finding[];
  /** Where to look. By default, in every finding. */
  among?: readonly Finding[];
  /** Where citations are today. Without them, lines are compared only under the same pin. */
  drifts?: readonly Drift[];
}

/** Each from 0 to 1. */
type Signals = Record<"words" | "files" | "lines" | "tests" | "mention", number>;

export interface Comparison {
  finding: Finding;
  signals: Signals;
  /** What the two share, as plain text with backticks for code. */
  describe(): string;
}

interface Profile {
  finding: Finding;
  sites: PlacedSite[];
  tests: string[];
}

/** Gives a function that compares one of the subjects. A pair with a stated relation is settled, and left out. */
export function createComparer(
  catalogue: Catalogue,
  { of, among = catalogue.findings, drifts = [] }: Search,
): (subject: Finding) => Comparison[] {
  const findings = [...new Set([...catalogue.findings, ...of])];
  const positions = new Map(findings.map((finding, position) => [finding, position]));
  const placeSites = sitePlacer(catalogue.config, drifts);
  const profiles = findings.map(
    (finding): Profile => ({ finding, sites: placeSites(finding), tests: testsOf(finding) }),
  );
  const searchable = among.map((finding) => positions.get(finding) as number);
  const eachOnce = (terms: string[]): Vector => toFrequencies(new Map(terms.map((term) => [term, 1])));
  const indexes = [
    countWords(catalogue, findings),
    profiles.map(({ sites }) => eachOnce(sites.map(({ file }) => file))),
    profiles.map(({ tests }) => eachOnce(tests)),
  ].map((frequencies) => createIndex(frequencies, searchable));

  return (subject) => {
    const position = positions.get(subject) as number;
    const ours = profiles[position] as Profile;
    const candidates = [...new Set(indexes.flatMap((index) => index.nearest(position)))].filter((other) =>
      subject.relations.every(({ id }) => id !== findings[other]?.id),
    );
    const cosines = indexes.map((index) => index.compare(position, candidates));
    return candidates.map((other, at) => {
      const theirs = profiles[other] as Profile;
      const { finding } = theirs;
      const [words = 0, files = 0, tests = 0] = cosines.map((each) => each[at]);
      const overlaps =
        files && sharedLines(ours.sites, theirs.sites).length + sharedLines(theirs.sites, ours.sites).length;
      const lines = overlaps && overlaps / (ours.sites.length + theirs.sites.length);
      const mention = Number(subject.links.includes(finding.id) || subject.backlinks.includes(finding.id));
      return {
        finding,
        signals: { words, files, lines, tests, mention },
        describe: () => describeShared(ours, theirs, words),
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

/** Of the evidence, only what the defect sites say besides their citations counts. */
function countWords({ cache }: Catalogue, findings: Finding[]): Vector[] {
  const count = wordCounter();
  return rememberEach(cache, findings, {
    name: "words",
    inputs: [],
    keyOf: ({ title, body, evidence }) => [title, body, ...evidence.map(({ kind, text }) => kind + text)].join("\0"),
    compute: (missing) =>
      missing.map(({ title, body, evidence }) => {
        const remarks = evidence.filter(isDefectSite).map((item) => replaceCitations(item));
        return toFrequencies(count({ title, body, evidence: remarks.join("\n") }));
      }),
  });
}

/** A cell counts by its scenario and assertion, since one defect can show on several backends. */
function testsOf({ witnessedBy, provenBy }: Finding): string[] {
  return [...witnessedBy, ...provenBy].map((name) => {
    const cell = parseCell(name);
    return cell ? [cell.scenario, cell.assertion].filter(Boolean).join("#") : name;
  });
}

function describeShared(a: Profile, b: Profile, words: number): string {
  const [lines] = sharedLines(a.sites, b.sites);
  const place = lines
    ? formatCitation(lines)
    : a.sites.find(({ file }) => b.sites.some((site) => site.file === file))?.path;
  const test = a.tests.find((name) => b.tests.includes(name));
  const parts = [
    `${Math.round(100 * words)}% alike in words`,
    place && `both cite \`${place}\``,
    test && `both name the test \`${test}\``,
  ];
  return parts.filter(Boolean).join(", ");
}
