/** The three-way merge of a record's evidence and its `commit`. Line numbers never leave the pin that they were read at. */

import { compactEvidence, evidenceItem } from "../../../schema/evidence.ts";
import { mapVersions, mergeByKey, type Side, type Versions, winningSide } from "../../base/text/three-way.ts";
import { isSameData } from "../../base/yaml/diff.ts";
import { mergeWhole, type Settle } from "../../base/yaml/merge-data.ts";
import { isPlaceholder, readEvidence } from "../../catalogue/model/evidence.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Evidence } from "../../catalogue/model/model.ts";
import type { Fields } from "../edit/edit.ts";
import { readCitedCode } from "../evidence/cited-lines.ts";
import type { Code } from "../evidence/code.ts";
import { citesLines, fieldsOf, keepCitedPaths, replaceCitations } from "../evidence/move-evidence.ts";

/** An item whose `commit` is the pin in force for it. */
interface Item extends Evidence {
  typed: unknown;
}

/** Undefined where the two fields can be merged like any other: one side left them alone, or an item is not valid. */
export function mergeEvidence(
  records: Versions<Fields>,
  settle: Settle,
  code: Code,
): { commit: unknown; evidence: unknown } | undefined {
  const typed = mapVersions(records, ({ commit, evidence }) => ({ commit, evidence }));
  const { base, ours, theirs } = mapVersions(typed, readItems);
  if (winningSide(typed, isSameData) || !base || !ours || !theirs) return undefined;

  const keyOfNew = (item: Item): string =>
    item.id ?? `${item.kind} ${item.text} ${readCitedCode(code, item) ?? item.commit}`;
  const keyed = mapVersions({ base, ours, theirs }, (side) => {
    const places = matchItems(base, side);
    return new Map(side.map((item) => [places.get(item) ?? `new ${keyOfNew(item)}`, item]));
  });
  const merged = mergeByKey(keyed, (versions, key) => {
    const path = ["evidence", versions.base ? key : String(versions.ours?.id)];
    const values = mapVersions(versions, (item) => item?.typed);
    return mergeItem(versions, code, () => settle(path, values));
  });
  const items = [...merged.values()].filter((item, _, all) => all.length === 1 || !isPlaceholder(item));

  // Each item knows its own pin, so either side's `commit` will do, unless an item must have none.
  const cited = items.filter(citesLines);
  const commits = mapVersions(typed, ({ commit }) => commit);
  const stated = mergeWhole(commits, ["commit"], cited.length > 0 ? () => "ours" : settle);
  const commit = cited.some((item) => !item.commit) ? undefined : stated;
  const evidence = keepCitedPaths(items).map(({ typed: _, ...fields }: Partial<Item>, index) => {
    const { typed } = items[index] as Item;
    const asTyped = evidenceItem.parse(typed);
    const needsNoPin = fields.commit === String(commit) && !asTyped.commit;
    const wanted = evidenceItem.parse({ ...fields, commit: needsNoPin ? undefined : fields.commit });
    return isSameData(asTyped, wanted) ? typed : compactEvidence(wanted);
  });
  return { commit, evidence: evidence.length > 0 ? evidence : undefined };
}

function readItems({ commit, evidence }: { commit: unknown; evidence: unknown }): Item[] | undefined {
  const typed = [evidence ?? []].flat();
  const { data } = evidenceItem.array().safeParse(typed);
  const pinOf = (item: Evidence): string | undefined => (commit && citesLines(item) ? String(commit) : undefined);
  return (
    data && readEvidence(data).map((item, at) => ({ ...item, commit: item.commit ?? pinOf(item), typed: typed[at] }))
  );
}

function citationsOf({ text, citations }: Evidence): string[] {
  return citations.map(({ span }) => text.slice(span.from, span.to));
}

/** What may show two versions to be one item, surest first. */
const SIGNS: ((item: Item) => unknown)[] = [
  ({ kind, text, commit }) => [kind, text, commit],
  ({ anchor }) => anchor,
  (item) => [item.kind, replaceCitations(item), item.citations.map(({ path }) => path)],
  ({ text }) => text,
  (item) => (item.citations.length > 0 ? citationsOf(item) : undefined),
  ({ citations }) => citations[0]?.path,
  (item) => (item.citations.length > 0 ? replaceCitations(item).trim() || undefined : undefined),
  (item) => (item.citations.length > 0 || isPlaceholder(item) ? undefined : [item.kind, item.text.split(" ", 2)]),
];

/** For each item of a side that the base has too, its number there. Items that share a sign pair up in order. */
function matchItems(base: Item[], side: Item[]): Map<Item, string> {
  const numbers = new Map<Item, string>();
  const unmatched = new Set(base);
  for (const sign of SIGNS) {
    const keyOf = (item: Item): string => JSON.stringify(sign(item)) ?? "";
    const olds = groupBy([...unmatched], keyOf);
    const left = side.filter((item) => !numbers.has(item));
    for (const [key, items] of groupBy(left, keyOf)) {
      const candidates = olds.get(key) ?? [];
      if (!key || candidates.length !== items.length) continue;
      for (const [index, old] of candidates.entries()) {
        numbers.set(items[index] as Item, String(base.indexOf(old) + 1));
        unmatched.delete(old);
      }
    }
  }
  return numbers;
}

function mergeItem(items: Versions<Item | undefined>, code: Code, settle: () => Side): Item | undefined {
  const { base, ours, theirs } = items;
  const contents = mapVersions(items, (item) => item && { ...fieldsOf(item), typed: null });
  const side = winningSide(contents, isSameData);
  if (side) return items[side];
  if (!base) return ours?.text === theirs?.text ? ours : items[settle()];
  if (ours && theirs) return combine({ base, ours, theirs }, code) ?? items[settle()];
  // One side removed it. That the other has followed its lines is no reason to keep it.
  const kept = (ours ?? theirs) as Item;
  const [was, is] = [readCitedCode(code, base), readCitedCode(code, kept)];
  return isOnlyRepinned(base, kept) && (was === is || !was || !is) ? undefined : items[settle()];
}

function isOnlyRepinned(base: Item, item: Item): boolean {
  return item.commit !== base.commit && item.kind === base.kind && replaceCitations(item) === replaceCitations(base);
}

/** One side's citations with their pin, in either side's words. Undefined for a conflict. */
function combine(items: Versions<Item>, code: Code): Item | undefined {
  const placeSide = choosePlace(items, code);
  const wordSide = winningSide(mapVersions(items, replaceCitations));
  const kindSide = winningSide(mapVersions(items, ({ kind }) => kind));
  if (!placeSide || !wordSide || !kindSide) return undefined;
  const [place, words] = [items[placeSide], items[wordSide]];
  const id = items[winningSide(mapVersions(items, (item) => item.id)) ?? "ours"].id;
  const merged = { ...place, kind: items[kindSide].kind, id };
  if (replaceCitations(words) === replaceCitations(place)) return merged;
  if (words.citations.length !== place.citations.length) return undefined;
  // Its citations are read afresh.
  return { ...merged, text: replaceCitations(words, citationsOf(place)), citations: [] };
}

/** Following the same code to new numbers is no change, so it gives way to citing other code. */
function choosePlace(items: Versions<Item>, code: Code): Side | undefined {
  const places = mapVersions(items, (item) => [citationsOf(item), item.commit, item.repo, item.path]);
  const side = winningSide(places, isSameData);
  if (side) return side;
  const lines = mapVersions(items, (item) => readCitedCode(code, item));
  if (lines.ours !== undefined && lines.theirs !== undefined) return winningSide(lines);
  if (isOnlyRepinned(items.base, items.theirs)) return "ours";
  return isOnlyRepinned(items.base, items.ours) ? "theirs" : undefined;
}
