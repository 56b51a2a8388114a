/** What a legend says: the meanings of signs, and what catalogue.yaml has a place for. */
import { groupBy } from "../../../catalogue/model/group.ts";
import type { Context, Legend } from "../../pipeline/draft.ts";
import { Cell, type Run, UNLABELLED } from "../../tables/run.ts";

import { splitTopLevel } from "../../tables/words/brackets.ts";
import { undecorated } from "../../tables/words/phrases.ts";
import { isKnownSeverity } from "../../tables/words/severity.ts";
import { readStatus } from "../../tables/words/status.ts";

/** `🟢 Fixed`, `🟢 = fixed` or `| 🟢 | Fixed |`, up to the next sign or mark. */
const SIGN_MEANING =
  /(\p{Extended_Pictographic})\uFE0F?[ *`|=:—–-]+(\p{L}[\p{L}' ]{1,25}?)(?= *(?:$|[^\p{L}\d' ]|\p{Extended_Pictographic}))/gmu;

/** Where a legend gives a sign a status, that sign says so in a status cell and before a title. */
export function spellOutSigns(text: string, runs: readonly Run[], { catalogue: { config } }: Context): void {
  const paragraphs = text.split(/\n\s*\n|^#.*/m).map((paragraph) => [...paragraph.matchAll(SIGN_MEANING)]);
  // A register uses its signs again and again, where a legend has each once.
  const legends = paragraphs.filter((uses) => uses[1] && new Set(uses.map(([, sign]) => sign)).size === uses.length);
  const meanings = groupBy(legends.flat(), ([, sign]) => sign);
  for (const row of runs.flatMap(({ rows }) => rows)) {
    const sign = row.cells.find(({ role, label }) => role === "status" || label === UNLABELLED.sign)?.typed ?? "";
    const words = meanings.get(sign.replace("\uFE0F", ""))?.map(([, , meaning = ""]) => meaning) ?? [];
    const [status, other] = new Set(words.map((each) => readStatus(config, each)?.status ?? ""));
    if (!status || other !== undefined) continue;
    const cell = new Cell({ label: UNLABELLED.legend, role: "status", rank: 0 }, `${sign} ${words[0]}`, "markdown");
    row.cells = [...row.cells.filter(({ typed, role }) => typed !== sign || role === "extra"), cell];
  }
}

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
