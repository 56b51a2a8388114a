/** Labelled values, on a line or in a small table. */
import { readId } from "../../tables/id.ts";
import type { LabelledText } from "../../tables/table.ts";
import { splitRow } from "./pipes.ts";
import { plainText } from "./text.ts";

const LINE_MARK = /^\s*(?:[-*+>] +)?(?:\p{Extended_Pictographic}\uFE0F? *)?/u;
/** `**Severity:** High`, `Severity: High` or `**Severity** High`. */
const LABELLED =
  /^(?:(?:\*\*|__)([^*_:：]{1,30}?) ?[:：]?(?:\*\*|__) *(?:[:：]|[—–-] )?|\**(\p{L}[\p{L} ()/?-]{0,29})[:：](?!\/\/))(.*)$/u;
/** Between the halves of `**Severity:** High | **Status:** Open`. */
const NEXT_LABEL = / *[|·•] +(?=\**\p{Lu}[\p{L} ]{1,20}\**:)|[,;.]? +(?=\*\*\p{Lu}[\p{L} ]{1,20}(?::\*\*|\*\*:))/u;

export function splitLabel(text: string): LabelledText | undefined {
  const [, bold, bare, value = ""] = LABELLED.exec(text.replace(LINE_MARK, "")) ?? [];
  const label = bold ?? bare;
  // In `**Status: Fixed**` the bold closes after the value.
  const words = bare && /^\W*\*\*/.test(text) ? value.replace("**", "") : value;
  return label === undefined ? undefined : [label.trim(), words.replace(/(?:\\|<br ?\/?>)\s*$/, "").trim()];
}

export function labelsInLine(text: string): LabelledText[] {
  const pairs = text.replace(LINE_MARK, "").split(NEXT_LABEL).map(splitLabel);
  return pairs.every((pair) => pair !== undefined) ? pairs : [];
}

/** A label and its value to a row, or one row of values under its header. */
export function labelsInTable(lines: readonly string[]): LabelledText[] {
  const rows = lines.map((line) => splitRow(line, 2).map((cell) => cell.trim()));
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
