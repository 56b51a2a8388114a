/** Markdown for the browser, where remark is too large, and the joining of cells that are markdown already. */
import { mapProse } from "./plain-text.ts";

/** An address links by itself, and would show a backslash. An underscore within a word is never emphasis. */
const INLINE_MARKUP =
  /(?<address>\bhttps?:\/\/[\w./~?&=#%+:@-]*[a-z\d/])|[\\`*[\]<~|$]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/giu;
const BLOCK_MARKUP = /^( *)(?:([#>+=:-])|(\d+)([.)])(?= |$))/gm;

/** Markdown that shows as typed, except that `code` stays code. */
export function markdownText(plain: string): string {
  return mapProse(plain, (prose, index) => escapeProse(prose, index === 0));
}

function escapeProse(prose: string, startsALine: boolean): string {
  return prose
    .replace(INLINE_MARKUP, (found, address) => address ?? `\\${found}`)
    .replace(BLOCK_MARKUP, (found, indent, mark, number = "", stop, at) =>
      at === 0 && !startsALine ? found : `${indent}${number}\\${mark ?? stop}`,
    );
}

/** The first row is the header. Cells are markdown already; their pipes and line breaks are made safe here. */
export function markdownTable(rows: string[][]): string {
  const [header = [], ...body] = rows;
  const line = (cells: string[]): string => `| ${cells.map(tableCell).join(" | ")} |`;
  return [header, header.map(() => "---"), ...body].map(line).join("\n");
}

/**
 * What markdown takes literally, and a search for markup must step over.
 * Each length of backticks that never closes costs a search to the end, so the bound on it keeps the whole linear.
 */
export const ESCAPE_OR_CODE = /\\.|(?<!`)(`{1,16})(?!`).*?(?<!`)\1(?!`)/gs;
const ESCAPE_CODE_OR_PIPE = new RegExp(`${ESCAPE_OR_CODE.source}|\\|`, "gs");

/** A table ends a cell at a pipe even within code. */
export function tableCell(markdown: string): string {
  return markdown
    .replace(ESCAPE_CODE_OR_PIPE, (found) => (found.startsWith("\\") ? found : found.replaceAll("|", "\\|")))
    .replace(/\r\n?|\n/g, "<br>");
}
