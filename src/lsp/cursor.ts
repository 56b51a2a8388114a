/** Where the cursor is in a record's frontmatter. `yaml` builds a tree even from text that is half typed. */
import { isPair, parseDocument, visit } from "yaml";

export interface FieldCursor {
  type?: string;
  /** The keys that lead to the cursor. */
  path: string[];
  /** What is typed of the value or key. */
  typed: string;
  isQuoted: boolean;
  mayBeKey: boolean;
  /** The keys that the record has at the top, when the cursor is there. */
  siblings: string[];
}

/** Stands in the text for the cursor, so that an empty value is a node too. */
const MARK = "\uFDD0";
const FRONTMATTER = /^\s*---[^\n]*\n(.*?)(?:(?<=\n)---|$)/s;

/** Undefined outside the frontmatter, in a comment, and before the space that follows a key. */
export function readCursor(text: string, offset: number): FieldCursor | undefined {
  const [, yaml = ""] = FRONTMATTER.exec(text.slice(0, offset) + MARK + text.slice(offset)) ?? [];
  // Only the field under the cursor is parsed, since a mistake in one swallows the next.
  const fields = yaml.split(/^(?=[^\s#-])/m);
  const [before] = fields.find((field) => field.includes(MARK))?.split(MARK) ?? [];
  if (before === undefined || before.endsWith(":")) return undefined;

  let cursor: FieldCursor | undefined;
  visit(parseDocument(before + MARK), {
    Scalar(role, node, ancestors) {
      const [from = 0, to = 0] = node.range ?? [];
      if (to <= before.length) return;
      // A list may be typed as `a, b`.
      const typed = before.slice(from).replace(/^(?:.*[\n,] *|["'])/s, "");
      const path = ancestors.flatMap((each) => (isPair(each) && each.key !== node ? String(each.key) : []));
      const type = /^type:\W*(\w+)/m.exec(yaml)?.[1]?.toLowerCase();
      const mayBeKey = role === "key" || /(?:^|\n) *(?:- +)?[\w-]*$/.test(before);
      const siblings = path.length === 0 ? fields.map((field) => field.replace(/:.*/s, "")) : [];
      cursor = { type, path, typed, isQuoted: node.type !== "PLAIN", mayBeKey, siblings };
    },
  });
  return cursor;
}
