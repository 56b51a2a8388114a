import { CST, Lexer } from "yaml";
import { withoutFencedCode, withoutIndentedCode } from "./code-blocks.ts";
import { type Diagnostic, diagnose, diagnoseFile, type Source } from "./diagnostic.ts";

/** Bounds far above real use. Past them a file is refused before a parser can exhaust the stack or the heap. */
export const LIMITS = {
  /** A record, README.md or catalogue.yaml. */
  fileBytes: 1_000_000,
  /** A file given to `import` or `prove`. */
  inputBytes: 50_000_000,
  /** Rows or scan results in an imported file. */
  importedRows: 20_000,
  /** Its rows times its columns. */
  importedCells: 1_000_000,
  /** Values in an imported JSON file, at any depth. */
  jsonValues: 3_000_000,
  /** The XML in an imported workbook. */
  unpackedBytes: 100_000_000,
  /** Lines of an imported markdown file. */
  importedLines: 200_000,
  /** Tests in one report. */
  tests: 500_000,
  /** A file of cited code. Lines in a larger one are not followed. */
  sourceBytes: 5_000_000,
  /** Brackets within brackets, or keys, quotes, lists and emphasis within each other. */
  nesting: 200,
  /** As the `yaml` package counts them: each use, weighted by what it expands to. */
  yamlAliases: 100,
  /** How many problems of one rule are reported in one file. Placing each takes a pass over the file. */
  problems: 200,
} as const;

function megabytes(bytes: number): string {
  return `${Number((bytes / 1_000_000).toFixed(1))} MB`;
}

/** One error if a file of this size is past the limit, else none. */
export function refuseLargeFile(file: string, bytes: number, limit: number = LIMITS.fileBytes): Diagnostic[] {
  if (bytes <= limit) return [];
  const message = `This file is ${megabytes(bytes)}, and the limit is ${megabytes(limit)}. Split it, or link to the bulky part.`;
  return [diagnoseFile(file, "error", "limit", message)];
}

/** One error if a file of the catalogue is too large or too deep to parse, else none. */
export function refusePastLimits(source: Source): Diagnostic[] {
  const tooLarge = refuseLargeFile(source.file, Buffer.byteLength(source.text));
  return tooLarge.length > 0 ? tooLarge : refuseDeepNesting(source);
}

const OPENS_A_BLOCK = /[ \t]*(?:>|[-+*?:][ \t]|\d{1,9}[.)][ \t])/y;

/** One error if the YAML or markdown nests deeper than the limit, else none. It looks at the text before any parser. */
export function refuseDeepNesting(source: Source): Diagnostic[] {
  const findIn = (text: string): number | undefined => findDeepBrackets(text) ?? findDeepBlocks(text);
  // The first look is cheap, and nearly always enough.
  return findIn(source.text) === undefined ? [] : refuseNestingAt(source, findIn(markupOf(source)));
}

/** The text without what is only quoted, such as a pasted log. Every offset holds. */
function markupOf({ file, text }: Source): string {
  const [frontmatter = ""] = /^\s*---[\s\S]*?\n---/.exec(text) ?? [];
  const yaml = /\.ya?ml$/i.test(file) ? text : frontmatter;
  const markdown = withoutIndentedCode(withoutFencedCode(text.slice(yaml.length)));
  // Brackets that many lines leave open are prose, and don't add up.
  const withoutShallow = (line: string): string => (findDeepBrackets(line) ? line : line.replace(/[[\]{}]/g, "x"));
  return withoutScalars(yaml) + markdown.replace(/.+/g, withoutShallow);
}

function withoutScalars(yaml: string): string {
  let markup = "";
  let isScalar = false;
  for (const token of new Lexer().lex(yaml)) {
    if (![CST.SCALAR, CST.DOCUMENT, CST.FLOW_END].includes(token))
      markup += isScalar || /^["'#]/.test(token) ? token.replace(/./g, "x") : token;
    isScalar = token === CST.SCALAR;
  }
  return markup;
}

/** The same for a place that is known to lie too deep, if there is one. */
export function refuseNestingAt(source: Source, from: number | undefined): Diagnostic[] {
  if (from === undefined) return [];
  const message = `This nests more than ${LIMITS.nesting} levels deep. Flatten it.`;
  return [diagnose(source, { from, to: from + 1 }, "error", "limit", message)];
}

function findDeepBrackets(text: string): number | undefined {
  let depth = 0;
  for (const { 0: character, index } of text.matchAll(/[[\]{}]/g)) {
    if (character === "[" || character === "{") depth++;
    // An escape sequence in a pasted log opens a bracket that it never closes.
    if ((character === "]" || character === "}" || text[index - 1] === "\u001b") && depth > 0) depth--;
    if (depth > LIMITS.nesting) return index;
  }
  return undefined;
}

/** A line lies within each earlier one that is indented less, and within the quotes and lists that it opens. */
function findDeepBlocks(text: string): number | undefined {
  const indents: number[] = [];
  let lineStart = 0;
  for (const line of text.split("\n")) {
    const indent = line.search(/\S/);
    if (indent >= 0) {
      while ((indents.at(-1) ?? -1) >= indent) indents.pop();
      if (indents.length + blocksOpenedBy(line) > LIMITS.nesting) return lineStart;
      indents.push(indent);
    }
    lineStart += line.length + 1;
  }
  return undefined;
}

function blocksOpenedBy(line: string): number {
  OPENS_A_BLOCK.lastIndex = 0;
  let blocks = 0;
  while (blocks <= LIMITS.nesting && OPENS_A_BLOCK.test(line)) blocks++;
  return blocks;
}
