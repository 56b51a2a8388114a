/** What a legend says that catalogue.yaml has a place for. */
import type { Legend } from "../../pipeline/draft.ts";
import { splitTopLevel } from "../../tables/words/brackets.ts";
import { isKnownSeverity, undecorated } from "../../tables/words/severity.ts";

/** `text` is plain. A term is explained as `CAS = compare-and-set; …`, or on a line of its own as `P0: …`. */
export function readLegend(text: string): Pick<Legend, "terms" | "root"> {
  const terms = new Map<string, string>();
  const sentence = (words: string): string =>
    `${words.replace(/^\p{Ll}(?=\p{Ll}*(?: |$))/u, (letter) => letter.toUpperCase()).replace(/\.$/, "")}.`;

  for (const line of text.split("\n")) {
    const [, term, meaning] = /^(?:[-*+] |\| ?)([^:=|—–]{1,30}?)(?:: | [—–=-] | ?\| ?)([^|]+)/.exec(line) ?? [];
    const name = undecorated(term ?? "") || term?.trim();
    if (name && meaning?.trim() && (isKnownSeverity(name) || /^[A-Z][A-Z\d]+$/.test(name)))
      terms.set(name, meaning.trim());
  }
  const flowing = text.replace(/\n(?![-*+] )/g, " ");
  for (const clause of splitTopLevel(flowing, /; |\. (?=[A-Z-])|(?<=\))\.(?=[A-Z])|\n/g)) {
    const [, term, meaning] = /(?:^|: |\/ |^[-*+] )([A-Z]\w{1,14}) ?= ?(.+)$/.exec(clause) ?? [];
    if (term && meaning) terms.set(term, sentence(meaning.trim()));
  }
  const root = /\bpaths are relative to\s+`?(\w[\w./-]{0,100})\/(?!\.?\w)/i.exec(text)?.[1];
  return { terms: Object.fromEntries(terms), root };
}
