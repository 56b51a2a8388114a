/** Likely duplicates of a draft. It weighs words as `findings new` does, against the titles alone to keep the download small. */
import { wordCounter } from "../../authoring/similarity/terms.ts";
import { createIndex, toFrequencies } from "../../authoring/similarity/vectors.ts";
import { recordLineHtml } from "../text/record-line.ts";
import type { Directory } from "./directory.ts";
import { at, fetchData } from "./dom.ts";

const LEAST_SCORE = 0.2;
const MOST_MATCHES = 3;

/** The function gives each as a line of HTML. */
export async function loadDuplicateFinder(): Promise<(draft: { title: string; body: string }) => string[]> {
  const { entries, tones } = await fetchData<Directory>("directory");
  const countWords = wordCounter();
  const findings = entries.filter(({ severity }) => severity);
  const titles = findings.map(({ title }) => toFrequencies(countWords({ title })));
  return ({ title, body }) => {
    const index = createIndex([...titles, toFrequencies(countWords({ title, body }))]);
    const scores = index.compare(titles.length, [...titles.keys()]);
    return findings
      .map((entry, position) => ({ entry, score: scores[position] ?? 0 }))
      .filter(({ score }) => score >= LEAST_SCORE)
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_MATCHES)
      .map(({ entry }) => recordLineHtml(tones, entry, at.record(entry.id)));
  };
}
