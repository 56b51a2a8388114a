/** What a legend says that catalogue.yaml has a place for. */
import type { Legend } from "../../pipeline/draft.ts";
import { splitTopLevel } from "../../tables/words/brackets.ts";
import { undecorated } from "../../tables/words/phrases.ts";
import { isKnownSeverity } from "../../tables/words/severity.ts";

/** `Runtimes: Edge Workers / EW = …`. The label, if there is one, goes on over the definitions after it. */
const DEFINITION = /^(?:[-*+] )?(?:([^=]{1,200}): )?([A-Z][\w /.-]{0,40}?) ?= ?(.+)$/;

/** `text` is plain. A term is explained as `CAS = compare-and-set; …`, or on a line of its own as `P0: …`. */
export function readLegend(text: string): Pick<Legend, "terms" | "root" | "runtimes"> {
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
  const runtimes: Legend["runtimes"] = [];
  let subject = "";
  for (const clause of splitTopLevel(flowing, /; |\. (?=[A-Z-])|(?<=\))\.(?=[A-Z])|\n/g)) {
    const [, label, names = "", meaning = ""] = DEFINITION.exec(clause) ?? [];
    subject = label ?? (names ? subject : "");
    const [term = ""] = names.split(/ ?\/ ?/).slice(-1);
    if (/^[A-Z]\w{1,14}$/.test(term)) terms.set(term, sentence(meaning));
    if (names && /\b(?:runtimes?|platforms?)\b/i.test(subject))
      runtimes.push({ names: names.split(/ ?\/ ?/), meaning });
  }
  const root = /\bpaths are relative to\s+`?(\w[\w./-]{0,100})\/(?!\.?\w)/i.exec(text)?.[1];
  return { terms: Object.fromEntries(terms), root, runtimes };
}
