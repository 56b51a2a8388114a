/** Many registers are a table of one-liners, and then a section for each, headed by its id. */
import { findIds } from "../../../catalogue/model/ids.ts";
import type { Draft } from "../../pipeline/draft.ts";
import { citedIn } from "../../tables/words/evidence.ts";
import type { Block, Section } from "./blocks.ts";
import { bodyFromPlain, plainText } from "./text.ts";

/** The id that a heading opens with, after any emoji, brackets, section number or word such as "Finding". */
export function idInHeading(name: string): string | undefined {
  const words = name.replace(/^[^\p{L}]*(?:(?:finding|issue|bug|decision) )?/iu, "");
  const [first] = findIds(words);
  return first?.from === 0 ? first.id : undefined;
}

interface Document {
  lines: string[];
  isPlain: boolean;
  isRegister(block: Block): boolean;
}

/** Adds each such section, with those under it, to its record's body, and returns the sections that it took. */
export function attachDetails(
  sections: readonly Section[],
  drafts: readonly Draft[],
  document: Document,
): Set<Section> {
  const { lines, isPlain, isRegister } = document;
  const byId = new Map(drafts.map((draft) => [draft.id.toLowerCase(), draft]));
  const idOf = ({ heading }: Section): string | undefined =>
    idInHeading(plainText(heading?.text ?? "", { addresses: false }))?.toLowerCase();
  const taken = new Set<Section>();
  const headed = new Set(sections.map(idOf).filter((id) => byId.has(id ?? "")));
  const isTheRule = headed.size >= drafts.length / 2;

  for (const [index, section] of sections.entries()) {
    const { heading, blocks } = section;
    const draft = byId.get(idOf(section) ?? "");
    if (!draft || !heading || heading.depth === 1 || blocks.some(isRegister)) continue;
    if (!isTheRule && !agrees(heading.text, draft)) continue;
    const belongs = (other?: Section): boolean =>
      Boolean(other && (other.heading?.depth ?? 0) > heading.depth && !byId.has(idOf(other) ?? "")) &&
      !other?.blocks.some(isRegister);
    let end = index + 1;
    while (belongs(sections[end])) end++;
    for (const each of sections.slice(index, end)) taken.add(each);

    const until = sections[end]?.heading?.line ?? lines.length + 1;
    const typed = lines
      .slice(heading.line, until - 1)
      .join("\n")
      .trim()
      .replace(/(?:^|\n\n)-{3,}$/, "");
    if (!typed) continue;
    const title = draft.stated.title ?? draft.assumed.title ?? "";
    const repeatsTitle = plainText(heading.text).endsWith(title);
    const parts = [draft.body, repeatsTitle ? "" : `## ${heading.text}`, isPlain ? bodyFromPlain(typed) : typed];
    draft.body = parts.filter(Boolean).join("\n\n");
    if (draft.type === "finding" && !draft.assumed.evidence?.length) draft.assumed.evidence = citedIn(typed);
  }
  return taken;
}

/** A long-lived log may use an id twice, so a stray section's heading must also be in its row's words. */
function agrees(heading: string, { id, stated, assumed, body }: Draft): boolean {
  const row = [id, stated.title, assumed.title, body].join(" ").toLowerCase();
  const words = heading.toLowerCase().match(/\p{L}{4,}/gu) ?? [];
  return words.every((word) => row.includes(word));
}
