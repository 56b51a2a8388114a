import { ID_PATTERN } from "../../../schema/values.ts";
import { areaOf } from "../../catalogue/model/ids.ts";
import { plainText } from "../formats/markdown/text.ts";
import { undecorated } from "./words/phrases.ts";

/** The id in a cell, without bold, link or code. A number stays bare, and `SEC_01` or `A.1` gets a hyphen. */
export function readId(cell: string): string | undefined {
  return splitId(cell)?.id;
}

/** `remark` is what stands beside the id, as in `QU-5 (new)`, `QU-5 ✅` or `QU-5 / OLD-9`. */
export function splitId(cell: string): { id: string; remark: string } | undefined {
  if (cell.length > 1000) return undefined;
  const words = plainText(cell, { addresses: false }).replace(/<\/?a\b[^>]*>|[`~[\]]/g, "");
  const [aside = ""] = /\([^()]*\)$| \/ \S+$/.exec(words) ?? [];
  const bare = undecorated(words.slice(0, words.length - aside.length));
  const typed = bare.replace(/^#(?=\d)|[.:]$/g, "");
  const id = typed.replace(/(?<=[A-Za-z\d])[._‐‑–](?=[A-Za-z\d])|(?<=\d)\/(?=\d)|(?<=^[A-Z]{1,8}) (?=\d)/g, "-");
  return ID_PATTERN.test(id) || isBareNumber(id) ? { id, remark: words.replace(bare, "").trim() } : undefined;
}

export function isBareNumber(id: string): boolean {
  return /^\d+(?:-\d+)*[a-z]?$/.test(id);
}

/** `QU-5` names a finding, where `5` may only count rows. */
export function isRealId(id: string | undefined): boolean {
  return id !== undefined && !isBareNumber(id);
}

/** `QU-07`, `qu-7` and `QU7` are one id. */
export function idKey(id = ""): string {
  return id.toLowerCase().replace(/(?<!\d)0+(?=\d)|(?<=[a-z])-(?=\d)/g, "");
}

/** `QU-7` and `SEC-12` have one form, and `B1` has another. */
export function formOf(id: string): string {
  return id.replace(/[a-z]+/gi, "A").replace(/\d+/g, "1");
}

/** `QU-7` and `QU-12` are of one series, and `QU1` is not. */
export function seriesOf(id = ""): string {
  return `${areaOf(id)} ${formOf(id)}`;
}

/** The id that opens a title, as in `W4: …` or `**[H-01]** …`, and the markdown after it. */
export function splitLeadingId(cell: string): { id: string; rest: string } | undefined {
  const [lead, bold, id, close] =
    /^(\*\*)?\[?([A-Z][A-Z\d]*(?:-[A-Z\d]+)*)\]?[:.]?(\*\*)?[:.]? (?:[—–-] )?/.exec(cell) ?? [];
  if (!lead || !id || !ID_PATTERN.test(id)) return undefined;
  return { id, rest: (bold && !close ? bold : "") + cell.slice(lead.length) };
}
