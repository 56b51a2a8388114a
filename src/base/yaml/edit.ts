/**
 * Changes values of a YAML text in place. Comments, quoting, key order and all other bytes stay as typed.
 * The edits are made to the data; the text is then patched where old and new data differ, and read back as proof.
 */
import { isMapping } from "../../../schema/values.ts";
import { CatalogueError } from "../text/errors.ts";
import { applySplices, lineEndOf, type Splice } from "../text/splice.ts";
import { isSameData } from "./diff.ts";
import { formatYaml } from "./format.ts";
import { patchCollection } from "./patch.ts";
import { findTokens, type Path, parseYaml, readYaml } from "./read.ts";

/** Sets the value at `path`, or removes it when `value` is undefined. An index past a list's end appends. */
export interface YamlEdit {
  path: Path;
  value: unknown;
}

/** Puts the keys of the edited data in order, which decides where the new ones are written. */
export type Arrange = (edited: unknown, old: unknown) => unknown;

/** Each edit sees the result of those before it. `file` names the text in an error. New keys go last by default. */
export function editYaml(text: string, edits: readonly YamlEdit[], file = "This YAML", arrange?: Arrange): string {
  const before = readYaml(text);
  if ("problems" in before) throw new CatalogueError(`${file} can't be changed. ${before.problems[0]?.message}`);
  const wanted = edits.reduce((data, { path, value }) => withValue(data, path, value), before.data);
  if (isSameData(before.data, wanted)) return text;

  const edited = patchText(text, before.data, arrange?.(wanted, before.data) ?? wanted);
  const after = readYaml(edited);
  if ("data" in after && isSameData(after.data, wanted)) return edited;
  const cause =
    findTokens(text, "*").length > 0
      ? "another field repeats the value through an anchor (&name)"
      : "the field is written in a layout that this program can't edit";
  throw new CatalogueError(
    `${file} can't be changed without changing more than was asked, because ${cause}. Edit it by hand.`,
  );
}

/** The data after one edit. The original is left alone. */
export function withValue(data: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value;
  const isBlank = data === undefined || data === null;
  if (isBlank && value === undefined) return data;

  if (typeof key === "number") {
    // One value may stand for a list of it, and stays in that form for as long as it is alone.
    const items: unknown[] = isBlank ? [] : [data].flat();
    const item = withValue(items[key], rest, value);
    items.splice(key, 1, ...(item === undefined ? [] : [item]));
    return !isBlank && !Array.isArray(data) && items.length === 1 ? items[0] : items;
  }

  if (!isBlank && !isMapping(data)) {
    if (value === undefined) return data;
    throw new TypeError(`Setting "${key}" would overwrite ${JSON.stringify(data)}, which has no keys.`);
  }
  const entries = new Map(Object.entries(data ?? {}));
  const child = withValue(entries.get(key), rest, value);
  if (child === undefined) entries.delete(key);
  else entries.set(key, child);
  return Object.fromEntries(entries);
}

function patchText(text: string, old: unknown, wanted: unknown): string {
  const lineEnd = lineEndOf(text);
  // Patches work on whole lines, so the last line borrows an end if it has none.
  const borrowed = /[^\n\ufeff]$/.test(text) ? lineEnd : "";
  const source = text + borrowed;
  const root = parseYaml(source, { tokens: true }).contents;

  const [from, to] = old === null || !root ? [source.length, source.length] : root.range;
  const splices: Splice[] = patchCollection(source, root, old, wanted) ?? [{ from, to, text: formatYaml(wanted) }];
  const patched = applySplices(
    source,
    splices.map((splice) => ({ ...splice, text: splice.text.replace(/\r?\n/g, lineEnd) })),
  );
  return borrowed ? patched.replace(/\r?\n$/, "") : patched;
}

/** The value under these keys, if each is a mapping's own. */
export function valueAt(data: unknown, path: readonly string[]): unknown {
  return path.reduce((above, key) => (isMapping(above) && Object.hasOwn(above, key) ? above[key] : undefined), data);
}
