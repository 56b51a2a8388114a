/** The words of a report, each with how often it counts. Also runs in the browser. */
import { stemmer } from "stemmer";

export type Counts = Map<string, number>;

/** A title says what is wrong. Evidence says where, in the words of the code around it. */
const WEIGHTS = { title: 3, body: 1, evidence: 0.3 };

/** A pasted log would drown the description. */
const LONGEST_TEXT = 2000;

const STOP_WORDS = new Set(
  `a an and are as at be because been but by can could do does for from had has have i if in into is it its may no not of
  on one or our s so t than that the their them then there these they this to was we were what when where which while
  who will with would`.split(/\s+/),
);

const WORD = /[\p{L}\p{M}\p{N}_]+/gu;

/** The joints of an identifier, and each character of a script that has no spaces. */
const BREAK = /_|(?<=\p{Ll})(?=\p{Lu})|(?=[\p{sc=Han}\p{sc=Katakana}])|(?<=[\p{sc=Han}\p{sc=Katakana}])/u;

/** Most words recur, so a counter remembers their stems. */
export function wordCounter(): (report: { title: string; body?: string; evidence?: string }) => Counts {
  const known = new Map<string, string[]>();
  return ({ title, body = "", evidence = "" }) => {
    const counts: Counts = new Map();
    const add = (text: string, weight: number): void => {
      for (const word of text.slice(0, LONGEST_TEXT).match(WORD) ?? []) {
        const stems = known.get(word) ?? stemsOf(word);
        known.set(word, stems);
        for (const stem of stems) counts.set(stem, (counts.get(stem) ?? 0) + weight);
      }
    };
    add(title, WEIGHTS.title);
    add(body, WEIGHTS.body);
    add(evidence, WEIGHTS.evidence);
    return counts;
  };
}

/** An identifier counts whole and in parts, so that `maxSteps` meets both itself and "max steps". */
function stemsOf(word: string): string[] {
  const parts = word.split(BREAK).filter(Boolean);
  return [...parts, ...(parts.length > 1 ? [parts.join("")] : [])]
    .map((part) => part.toLowerCase())
    .filter((part) => !STOP_WORDS.has(part))
    .map(stemmer);
}
