/** YAML as people type it in records and catalogue.yaml, with the position of every value. */
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  parseDocument,
  type ScalarTag,
} from "yaml";
import type { Span } from "./diagnostic.ts";
import { LIMITS } from "./limits.ts";

export type Path = readonly (string | number)[];

export type YamlReading = { data: unknown } | { problems: { span: Span; message: string }[] };

/** A scalar is a number or a boolean only if it prints back as typed, so the commit `0123456` stays itself. */
const LOSSLESS_SCALARS: ScalarTag[] = [
  {
    tag: "tag:yaml.org,2002:float",
    default: true,
    test: /^(?:0|-?[1-9]\d{0,8}|-?(?:0|[1-9]\d{0,8})\.\d{0,4}[1-9])$/,
    resolve: Number,
  },
  { tag: "tag:yaml.org,2002:bool", default: true, test: /^(?:true|false)$/, resolve: (typed) => typed === "true" },
];

/**
 * To YAML, `!257` is a tag and `#12` a comment, and both would vanish. They are references here, so their first
 * character is swapped for a Unicode noncharacter while parsing, which also keeps every offset.
 */
const REFERENCE = /(?<=[ \t[,])[!#](?=\d)/g;
const MASKS = { "!": "\uFDD0", "#": "\uFDD1" };

/** A line's indent, dash and key, where text pasted from a page has no-break spaces that YAML takes as letters. */
const LINE_OPENING = /^[ \u00A0]*(?:-[ \u00A0]+)?(?:[\w-]+:\u00A0)?/gm;

export function parseYaml(text: string, { tokens = false } = {}): Document.Parsed {
  const spaced = text.includes("\u00A0")
    ? text.replace(LINE_OPENING, (opening) => opening.replaceAll("\u00A0", " "))
    : text;
  const masked = spaced.replace(REFERENCE, (mark) => MASKS[mark as keyof typeof MASKS]);
  return parseDocument(masked, {
    schema: "failsafe",
    customTags: ["null", ...LOSSLESS_SCALARS],
    keepSourceTokens: tokens,
    prettyErrors: false,
    logLevel: "silent",
  });
}

export function unmask<Value>(value: Value): Value {
  if (typeof value === "string") return value.replaceAll(MASKS["!"], "!").replaceAll(MASKS["#"], "#") as Value;
  if (Array.isArray(value)) return value.map(unmask) as Value;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [unmask(key), unmask(each)])) as Value;
}

const QUOTE_IT = "Put the whole value in double quotes.";
const ADVICE: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: `A colon and a space inside a value start a new key. ${QUOTE_IT}`,
  BAD_SCALAR_START: `A value can't start with this character. ${QUOTE_IT}`,
  TAG_RESOLVE_FAILED: `YAML takes a leading "!" as a tag, and would drop it. ${QUOTE_IT}`,
  DUPLICATE_KEY: "This key is already set above. Keep one of the two.",
  TAB_AS_INDENT: "YAML can't be indented with tabs. Use spaces.",
};

export function readYaml(text: string): YamlReading {
  const document = parseYaml(text);
  const lostTags = document.warnings.filter(({ code }) => code === "TAG_RESOLVE_FAILED");
  // Errors after the first are mostly its echoes.
  const errors = [...document.errors.filter(({ code }, index) => index === 0 || code === "DUPLICATE_KEY"), ...lostTags];
  if (errors.length > 0) {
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

export function findPair(node: unknown, key: string | number): Pair<Node, Node | null> | undefined {
  if (!isMap<Node, Node | null>(node)) return undefined;
  return node.items.find((pair) => isScalar(pair.key) && unmask(String(pair.key.value)) === String(key));
}

export function childOf(node: unknown, key: string | number): Node | undefined {
  const child = isSeq(node) ? node.items[Number(key)] : findPair(node, key)?.value;
  return isNode(child) ? child : undefined;
}

/** Where the value at `path` stands, or its key, or the nearest thing above it that exists. */
export function locateInYaml(document: Document.Parsed, path: Path, part: "key" | "value" = "value"): Span | undefined {
  let node: Node | null = document.contents;
  let found: Node | undefined;
  for (const [depth, key] of path.entries()) {
    const [pair, child] = [findPair(node, key), childOf(node, key)];
    if (!pair && !child) break;
    const isEmpty = child?.range?.[0] === child?.range?.[1];
    found = pair && (isEmpty || (part === "key" && depth === path.length - 1)) ? pair.key : child;
    node = child ?? null;
  }
  return found?.range ? { from: found.range[0], to: found.range[1] } : undefined;
}
