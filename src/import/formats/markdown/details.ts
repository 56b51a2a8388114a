/** What stands under a finding's heading or bullet: the labelled lines that fill its fields, and the rest as its body. */
import { findCitations } from "../../../catalogue/model/cite.ts";
import type { Context } from "../../pipeline/draft.ts";
import { readId } from "../../tables/id.ts";
import { LAST_SURE_ID, type Role, roleNamed } from "../../tables/names.ts";
import { type Entry, type LabelledText, MARKDOWN_BODY } from "../../tables/table.ts";
import { mentionsClosing } from "../../tables/words/closing.ts";
import { isOnlyCitations } from "../../tables/words/evidence.ts";
import { isSentence } from "../../tables/words/sections.ts";
import { isRating } from "../../tables/words/severity.ts";
import { asksIfFixed, deniesAFix } from "../../tables/words/status.ts";
import { type Block, BULLET, lastLineOf, readBlocks } from "./blocks.ts";
import type { Headline } from "./headline.ts";
import { splitRow } from "./pipes.ts";
import { bodyFromCell, bodyFromPlain, plainText } from "./text.ts";

const LINE_MARK = /^\s*(?:[-*+>] +)?(?:\p{Extended_Pictographic}\uFE0F? *)?/u;
/** `**Severity:** High`, `Severity: High` or `**Severity** High`. */
const LABELLED =
  /^(?:(?:\*\*|__)([^*_:：]{1,30}?) ?[:：]?(?:\*\*|__) *(?:[:：]|[—–-] )?|\**(\p{L}[\p{L} ()/?-]{0,29})[:：](?!\/\/))(.*)$/u;
/** Between the halves of `**Severity:** High | **Status:** Open`. */
const NEXT_LABEL = / *[|·•] +(?=\**\p{Lu}[\p{L} ]{1,20}\**:)|[,;.]? +(?=\*\*\p{Lu}[\p{L} ]{1,20}(?::\*\*|\*\*:))/u;
/** The others stay in the body, where they read best. "Commit" is among them: it may be the fix, or the cited version. */
const SHORT_FIELDS = /^(?:verification|line|runtimes|owner|tags|milestone|fixedIn|blockedBy|duplicateOf|confidential)$/;

export interface Details {
  fields: LabelledText[];
  /** The labelled lines that stay in the body. */
  remarks: LabelledText[];
  body: string;
}

/** A line for which `isOwn` is false may be about another finding, and so fills no field of this one. */
export function readDetails(lines: readonly string[], isOwn: (index: number) => boolean, context: Context): Details {
  const blocks = readBlocks(["", ...lines].join("\n"), false).map((block) => ({ ...block, line: block.line - 1 }));
  const details: Details = { fields: [], remarks: [], body: "" };
  const kept: (string | undefined)[] = [...lines];

  for (const [index, block] of blocks.entries()) {
    if (kept[block.line - 1] === undefined) continue;
    const following = blocks.slice(index + 1, index + 40);
    const below = block.kind === "table" ? [] : valueBelow(block, following);
    const wrapped = below.length > 0 ? [] : restOfStatus(block, following);
    const pairs = pairsIn({ ...block, text: [block.text, ...wrapped.map(({ text }) => text.trim())].join(" ") }, below);
    const isRead = isOwn(block.line - 1);
    const fields = isRead ? pairs.map((pair) => asField(pair, context)) : [];
    const others = pairs.filter(([, value], at) => !fields[at] && (isRead || deniesAFix(value)));
    details.remarks.push(...others);
    if (!fields.some(Boolean)) continue;

    details.fields.push(...fields.filter((field) => field !== undefined));
    kept.fill(undefined, block.line - 1, lastLineOf(below.at(-1) ?? wrapped.at(-1) ?? block));
    const rewritten = others.map(([label, value]) => `**${label}:** ${bodyFromCell(value)}`);
    if (others.length > 0) kept[block.line - 1] = `\n${rewritten.join("\n\n")}\n`;
  }
  const text = kept.filter((line) => line !== undefined).join("\n");
  return {
    ...details,
    body: text
      .replace(/^\s*\n/, "")
      .replace(/(?:^|\n)\s*(?:-{3,}|\*{3,})\s*$/, "")
      .trimEnd(),
  };
}

export function splitLabel(text: string): LabelledText | undefined {
  const [, bold, bare, value = ""] = LABELLED.exec(text.replace(LINE_MARK, "")) ?? [];
  const label = bold ?? bare;
  // In `**Status: Fixed**` the bold closes after the value.
  const words = bare && /^\W*\*\*/.test(text) ? value.replace("**", "") : value;
  return label === undefined ? undefined : [label.trim(), words.replace(/(?:\\|<br ?\/?>)\s*$/, "").trim()];
}

/** A label with nothing after it has its value below: a list, or one line. */
function valueBelow(block: Block, following: readonly Block[]): Block[] {
  const isBare = block.kind === "heading" ? !/: *\S/.test(block.text) : splitLabel(block.text)?.[1] === "";
  const [next] = following;
  if (!isBare || next?.kind !== "prose" || next.text.includes("\n")) return [];
  const indentOf = ({ text }: Block): number => BULLET.exec(text)?.[1]?.length ?? -1;
  if (indentOf(next) < 0) return /^\s*\*\*[^*]+(?::\*\*|\*\*:)/.test(next.text) ? [] : [next];
  const end = following.findIndex((each) => each.kind !== "prose" || indentOf(each) <= indentOf(block));
  return following.slice(0, end < 0 ? undefined : end);
}

/** The lines that a status's sentence is wrapped over. The last of them may take "Fixed" back. */
function restOfStatus(block: Block, following: readonly Block[]): Block[] {
  if (!/\bstatus\W{0,2}:\W*\w/i.test(block.text) || block.kind !== "prose") return [];
  if (!/:\W*\w+(?: \S+){3}/.test(block.text) && !/^\s*\p{Ll}/u.test(following[0]?.text ?? "")) return [];
  const end = following.findIndex(
    ({ kind, line, text }, at) =>
      kind !== "prose" || line !== block.line + at + 1 || /^\s*(?:[-*+>] |-{3})|\n/.test(text) || splitLabel(text),
  );
  return following.slice(0, end < 0 ? undefined : end);
}

function pairsIn(block: Block, below: readonly Block[]): LabelledText[] {
  if (block.kind === "table")
    return pairsInTable(block.rows.map(({ text }) => splitRow(text, 2).map((cell) => cell.trim())));
  if (block.text.includes("\n")) return [];
  if (below.length > 0) {
    const label = splitLabel(block.text)?.[0] ?? plainText(block.text);
    return [[label, below.map(({ text }) => text.replace(BULLET, "").trim()).join("<br>")]];
  }
  const pairs = block.text.replace(LINE_MARK, "").split(NEXT_LABEL).map(splitLabel);
  return pairs.every((pair) => pair !== undefined) ? pairs : [];
}

/** A label and its value to a row, or one row of values under its header. */
function pairsInTable(rows: string[][]): LabelledText[] {
  const labelOf = (cell = ""): string => plainText(cell).replace(/:$/, "");
  const [header = [], values = []] = rows;
  // A table with its own ids or titles lists findings, and describes none.
  const isForm = rows.length === 2 && !/\b(?:id|title|finding|issue)\b|#/i.test(header.join(" "));
  if (header.length > 2) return isForm ? header.map((label, at) => [labelOf(label), values[at] ?? ""]) : [];
  if (/^id$/i.test(labelOf(header[0])) && !readId(header[1] ?? "")) return [];
  const isHeader = /^(?:field|attribute|property|key|item|aspect|)$/i.test(labelOf(header[0]));
  return rows
    .slice(isHeader ? 1 : 0)
    .map(([label, ...value]) => [labelOf(label), value.join("|").replaceAll("\\|", "|")]);
}

function asField([label, value]: LabelledText, context: Context): LabelledText | undefined {
  // "Resolved: —" is a form's field that nobody has filled in.
  if (/^[-–—_*\s]*$/.test(value) && (!value || asksIfFixed(label))) return undefined;
  if (asksIfFixed(label)) return ["Status", `${label}: ${value}`];
  const { role = "extra", rank = 0 } = roleNamed(label, context) ?? {};
  const text = plainText(value);
  if (/^(?:risk|impact)$/i.test(label) && text.length < 15 && isRating(text)) return ["Rating", value];

  const tests: Partial<Record<Role, () => boolean>> = {
    id: () => rank <= LAST_SURE_ID && Boolean(readId(text)),
    // "Current state" may describe the defect.
    status: () => rank === 0 || !isSentence(text, 5) || mentionsClosing(text.slice(0, 30)) || deniesAFix(text),
    resolution: () => !text.includes("\n"),
    severity: () => text.length < 25 || isRating(text.slice(0, 25)),
    evidence: () => findCitations(text).length > 0 || /\/blob\/\S+#L\d/.test(text),
    date: () => text.length < 30 && /\d{4}/.test(text),
  };
  const fits = rank < 0 || (tests[role]?.() ?? (SHORT_FIELDS.test(role) && text.length < 100));
  return fits ? [label, value] : undefined;
}

/** All the cells of a finding that is a headline with details under it. */
export function toCells(
  { id, tags, title, rest, remarks }: Headline,
  details: Details,
  context: Context & { isPlain: boolean },
): Pick<Entry, "cells" | "remarks"> {
  const text = [rest, details.body].filter(Boolean).join("\n\n");
  const roleOf = ([label]: LabelledText): Role | undefined => roleNamed(label, context)?.role;
  const ownId = details.fields.find((field) => roleOf(field) === "id")?.[1] ?? id;
  // In any language, a label with only paths after it says where the defect is.
  const place = details.fields.some((field) => roleOf(field) === "evidence")
    ? undefined
    : details.remarks.find((remark) => !roleOf(remark) && isOnlyCitations(remark[1]));
  const cells: (LabelledText | undefined)[] = [
    ownId ? ["ID", ownId] : undefined,
    ["Title", title],
    ...tags,
    ...details.fields.filter((field) => roleOf(field) !== "id"),
    place && ["Location", place[1]],
    [MARKDOWN_BODY, context.isPlain ? bodyFromPlain(text) : text],
  ];
  return { cells: cells.filter((cell) => cell !== undefined), remarks: [...remarks, ...details.remarks] };
}
