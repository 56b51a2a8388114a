/** YAML as people type it in records and catalogue.yaml, with the position of every value. */

import { type Document, isMap, isNode, isSeq, Lexer, type Node, parseDocument, type YAMLError } from "yaml";
import { CONFLICT_MESSAGE, findConflictMarker } from "../text/conflict-markers.ts";
import type { Span } from "../text/diagnostic.ts";
import { LIMITS } from "../text/limits.ts";
import { LOSSLESS_SCALARS, mask, unmask } from "./dialect.ts";
import { findCause, QUOTE_IT, type YamlProblem } from "./find-cause.ts";
import { readQuickly } from "./read-quickly.ts";

export type Path = readonly (string | number)[];

export type YamlReading = { data: unknown } | { problems: YamlProblem[] };

export function parseYaml(text: string, { tokens = false } = {}): Document.Parsed {
  return parseDocument(mask(text), {
    schema: "failsafe",
    customTags: ["null", ...LOSSLESS_SCALARS.map((scalar) => ({ ...scalar, default: true }))],
    keepSourceTokens: tokens,
    prettyErrors: false,
    // A silent parser would drop a second document without a word.
    logLevel: "error",
  });
}

const ADVICE: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: `A colon and a space inside a value start a new key. ${QUOTE_IT}`,
  BAD_SCALAR_START: `A value can't start with this character. ${QUOTE_IT}`,
  TAG_RESOLVE_FAILED: `YAML takes a leading "!" as a tag, and would drop it. ${QUOTE_IT}`,
  DUPLICATE_KEY: "This key is already set above. Keep one of the two.",
  MULTIPLE_DOCS: "YAML ends at a line of three dashes or dots, so this would not be read. Remove that line.",
  TAB_AS_INDENT: "YAML can't be indented with tabs. Use spaces.",
};

export const OLD_LINE_ENDS = "The lines here end in a carriage return alone. Save the file with LF or CRLF line ends.";

/** Causes that the parser's own error would hide. */
const NOT_YAML = [
  { sign: /^[^\r\n]*\r[^\n]*$/, message: OLD_LINE_ENDS },
  { sign: /^\s*```/, message: "This is markdown's code fence. Remove it, and the one that closes it." },
];

export function readYaml(text: string): YamlReading {
  const conflict = findConflictMarker(text);
  if (conflict) return { problems: [{ span: conflict, message: CONFLICT_MESSAGE }] };
  return readQuickly(text) ?? readCarefully(text);
}

export function readCarefully(text: string): YamlReading {
  const document = parseYaml(text);
  const lostTags = document.warnings.filter(({ code }) => code === "TAG_RESOLVE_FAILED");
  // Errors after the first are mostly its echoes.
  const [first, ...later] = errorsOf(text, document);
  const errors = [...(first ? [first] : []), ...later.filter(({ code }) => code === "DUPLICATE_KEY"), ...lostTags];
  if (errors.length > 0) {
    const notYaml = NOT_YAML.find(({ sign }) => sign.test(text));
    if (notYaml) return { problems: [{ span: { from: 0, to: 1 }, message: notYaml.message }] };
    const isUnclear = first && (first.code === "BLOCK_AS_IMPLICIT_KEY" || !ADVICE[first.code]);
    const cause = isUnclear && findCause(text, (each) => errorsOf(each)[0]?.pos[0] ?? Infinity);
    if (cause) return { problems: [cause] };
    return {
      problems: errors.slice(0, LIMITS.problems).map(({ pos: [from, to], code, message }) => ({
        span: { from, to },
        message: ADVICE[code] ?? `This is not valid YAML. ${unmask(message)}.`,
      })),
    };
  }
  try {
    return { data: unmask(document.toJS({ maxAliasCount: LIMITS.yamlAliases })) };
  } catch (error) {
    const unknown = /Unresolved alias.*: (.*)/.exec((error as Error).message)?.[1];
    const from = unknown ? text.indexOf(`*${unknown}`) : Math.max(0, text.indexOf("*"));
    const message = unknown
      ? `YAML takes a leading "*" as an alias, and nothing has that name. ${QUOTE_IT}`
      : `The aliases here contain themselves, or expand to more than ${LIMITS.yamlAliases} values. Write the values out.`;
    return { problems: [{ span: { from, to: from + 1 }, message }] };
  }
}

/** A last line of dashes starts a second document that holds nothing. */
function errorsOf(text: string, document = parseYaml(text)): YAMLError[] {
  const isEmpty = (from: number): boolean => !text.slice(from).replace(/^(?:---|\.\.\.)|#.*|\s/gm, "");
  return document.errors.filter(({ code, pos }) => code !== "MULTIPLE_DOCS" || !isEmpty(pos[0]));
}

/** The comments of a text, or its aliases. */
export function findTokens(text: string, mark: "#" | "*"): string[] {
  return [...new Lexer().lex(mask(text))].filter((token) => token.startsWith(mark)).map(unmask);
}

/** Where the value at `path` stands, or its key, or the nearest thing above it that exists. */
export function locateInYaml(document: Document.Parsed, path: Path, part: "key" | "value" = "value"): Span | undefined {
  let node: unknown = document.contents;
  let found: Node | undefined;
  for (const [depth, key] of path.entries()) {
    const pair = isMap<Node>(node) ? node.items.find((each) => unmask(String(each.key)) === String(key)) : undefined;
    node = isSeq(node) ? node.items[Number(key)] : pair?.value;
    const child = isNode(node) ? node : undefined;
    const isEmpty = child?.range?.[0] === child?.range?.[1];
    found = (pair && (isEmpty || (part === "key" && depth === path.length - 1)) ? pair.key : child) ?? found;
  }
  return found?.range ? { from: found.range[0], to: found.range[1] } : undefined;
}
