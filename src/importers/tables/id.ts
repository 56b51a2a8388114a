import { ID_PATTERN } from "../../../schema/values.ts";
import { plainText } from "../markdown/text.ts";
import { undecorated } from "../words/severity.ts";

/** The id in a cell, without bold, link or code. A number stays bare, and `SEC_01` or `A.1` gets a hyphen. */
export function readId(cell: string): string | undefined {
  if (cell.length > 1000) return undefined;
  const words = plainText(cell, { addresses: false }).replace(/<\/?a\b[^>]*>|[`~[\]]/g, "");
  const typed = undecorated(words).replace(/^#(?=\d)|[.:]$/g, "");
  const id = typed.replace(/(?<=[A-Za-z\d])[._‐‑–](?=[A-Za-z\d])|(?<=^[A-Z]{1,8}) (?=\d)/g, "-");
  return ID_PATTERN.test(id) || isBareNumber(id) ? id : undefined;
}

export function isBareNumber(id: string): boolean {
  return /^\d+(?:-\d+)*[a-z]?$/.test(id);
}
