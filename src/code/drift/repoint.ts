/** `drift --fix`: points moved citations at their new place, and moves their pins along. */

import { isDeepStrictEqual } from "node:util";
import { compactEvidence } from "../../../schema/evidence.ts";
import { isMapping } from "../../../schema/values.ts";
import { hasLanded } from "../../base/git/refs.ts";
import { applySplices, type Splice } from "../../base/text/splice.ts";
import type { Path } from "../../base/yaml/read.ts";
import { type RecordParser, recordParser } from "../../catalogue/load/parse-record.ts";
import { locate } from "../../catalogue/load/place.ts";
import type { Citation } from "../../catalogue/model/cite.ts";
import { withSameAnchors } from "../../catalogue/model/evidence.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue, CatalogueRecord, Evidence } from "../../catalogue/model/model.ts";
import { defaultRepository, toCitedPath, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { typedFields } from "../../catalogue/query/find.ts";
import { editRecord, evidenceEdits, type YamlEdit } from "../../catalogue/write/edit-record.ts";
import { readSources, shortHash } from "../tracing/checkout.ts";
import { type Drift, isClosedFinding } from "../tracing/drift.ts";
import { fingerprintItem } from "../tracing/fingerprint.ts";
import type { SourceText } from "../tracing/source-text.ts";
import { filesMeant } from "../tracing/target.ts";
import { type Intended, reword } from "./reword.ts";

export interface Repointing {
  changes: { path: string; text: string }[];
  /** The due citations that were left as they are, each with the reason. */
  left: Map<Drift, string>;
}

/** An item whose citations can all go to one new pin. */
interface Move {
  drifts: Drift[];
  isDue: boolean;
  pin: string;
  intended: [Citation, Intended][];
  /** Only for a pin that is not on the default branch. */
  fingerprint?: string;
}

const isMoved = ({ state }: Drift): boolean => state === "moved";

/** Each citation that `isDue` goes to its `to`, and takes the others of its item along. */
export function repoint(catalogue: Catalogue, drifts: readonly Drift[], isDue = isMoved): Repointing {
  const parse = recordParser(catalogue.config);
  const result: Repointing = { changes: [], left: new Map() };
  const records = new Set(drifts.filter(isDue).map(({ record }) => record));
  const texts = readUnlanded(drifts.filter(({ record }) => records.has(record)));
  for (const [record, own] of groupBy(drifts, (drift) => drift.record)) {
    const byItem = groupBy(own, ({ item }) => item);
    const leave = (item: Evidence, reason: string): void => {
      for (const drift of byItem.get(item)?.filter(isDue) ?? []) result.left.set(drift, reason);
    };
    if (!records.has(record)) continue;

    const moves = new Map<Evidence, Move>();
    for (const [item, cited] of byItem) {
      const move = isClosedFinding(catalogue, record)
        ? "The finding is closed."
        : planMove(cited, cited.some(isDue), texts);
      if (typeof move === "string") leave(item, move);
      else moves.set(item, move);
    }

    // Items are dropped one by one, until the rest can be written.
    while ([...moves.values()].some((move) => move.isDue)) {
      const written = rewrite(record, moves, newPins(catalogue, record, [...byItem.keys()], moves), parse);
      if (typeof written === "string") {
        result.changes.push({ path: record.source.path, text: written });
        break;
      }
      moves.delete(written);
      leave(written, "The record would not read back as intended. Edit it by hand.");
    }
  }
  return result;
}

/** The files that the citations now lie in, where the new pin could be lost to a squash or a rebase. */
function readUnlanded(drifts: readonly Drift[]): Map<Drift, SourceText | undefined> {
  return new Map(
    [...groupBy(drifts, ({ target }) => target)].flatMap(([target, own]) => {
      if (!target || hasLanded(target.checkout.top, target.commit)) return [];
      const texts = readSources(
        target.checkout,
        own.flatMap(({ to }) => (to?.start ? to : [])),
      );
      return own.map((drift) => [drift, texts(drift.to)] as const);
    }),
  );
}

/** An item has one pin, so all its citations move or none does. Returns the reason when none does. */
function planMove(drifts: Drift[], isDue: boolean, texts: Map<Drift, SourceText | undefined>): Move | string {
  const intended: Move["intended"] = [];
  const places: [Intended, SourceText | undefined][] = [];
  for (const drift of drifts) {
    const { citation, state, from, to, target, repository } = drift;
    // A word that only looked like a path has no numbers that a new pin could falsify.
    if (state === "unknown" && citation.start === undefined && !from && target) continue;
    if (!to || !target) return `Its item also holds a citation that is ${state}, so the item stays on its pin.`;

    const meant = filesMeant(target, target.commit, citation.path);
    const isStillRight = meant.length === 1 ? meant[0]?.path === to.path : meant.length === 0 && state === "intact";
    const path = isStillRight ? citation.path : toCitedPath(repository, to.path);
    if (!isStillRight && toRepositoryPath(repository, path) !== to.path)
      return `${to.path} lies outside the repository's root. Add its folder to \`topLevel\` in catalogue.yaml.`;
    const place = { path, start: to.start, end: to.end };
    intended.push([citation, place]);
    places.push([place, texts.get(drift)]);
  }
  return {
    drifts,
    isDue,
    intended,
    fingerprint: fingerprintItem(places),
    pin: shortHash(drifts[0]?.target?.commit ?? ""),
  };
}

interface Pins {
  record?: string;
  items: Map<Evidence, string>;
}

/**
 * The record's own pin moves if every item that uses it can move. Otherwise a moved item gets its own.
 * A record that has none is given none, since it would also claim the items that people add later.
 */
function newPins({ config }: Catalogue, record: CatalogueRecord, cited: Evidence[], moves: Map<Evidence, Move>): Pins {
  const onRecordPin = cited.filter((item) => record.commit && !item.commit).map((item) => moves.get(item));
  const canAllMove = onRecordPin.every((move) => move?.drifts[0]?.repository === defaultRepository(config));
  const recordPin = canAllMove ? onRecordPin.find((move) => move?.isDue)?.pin : undefined;

  const items = new Map<Evidence, string>();
  for (const [item, { isDue, intended, pin }] of moves) {
    const isRewritten = intended.some(([old, { path }]) => old.path !== path);
    if ((isDue || isRewritten) && (item.commit || !recordPin)) items.set(item, pin);
  }
  return { record: recordPin, items };
}

/** The record's new text, if it reads back as intended with all else as it was. Otherwise an item to leave out. */
function rewrite(record: CatalogueRecord, moves: Map<Evidence, Move>, pins: Pins, parse: RecordParser) {
  const { source, evidence } = record;
  const lastMovedOf = (items: Evidence[]) =>
    (items.findLast((item) => moves.has(item)) ?? [...moves.keys()][0]) as Evidence;
  const rewordings = reword(evidence, new Map([...moves.values()].flatMap(({ intended }) => intended)));
  if (typeof rewordings === "number") return lastMovedOf(evidence.slice(0, rewordings + 1));

  const repinned = rewordings.map(({ fields }, index) => {
    const item = evidence[index] as Evidence;
    const commit = pins.items.get(item);
    if (!commit && !(pins.record && !item.commit)) return fields;
    const { fingerprint: _, ...kept } = fields;
    const { fingerprint } = moves.get(item) ?? {};
    return { ...kept, ...(commit && { commit }), ...(fingerprint && { fingerprint }) };
  });
  const items = withSameAnchors(evidence, repinned);
  const typed = typedFields(record).evidence;

  const splices: Splice[] = [];
  const edits: YamlEdit[] = pins.record ? [{ path: ["commit"], value: pins.record }] : [];
  for (const [index, old] of evidence.entries()) {
    const [path, form] = Array.isArray(typed) ? [["evidence", index], typed[index]] : [["evidence"], typed];
    splices.push(...placeInFile(record, path, form, old.text, rewordings[index]?.splices ?? []));
    const item = items[index] ?? old;
    const isPlainAgain = old.fingerprint && Object.keys(item).length === 2;
    edits.push(...(isPlainAgain ? [{ path, value: compactEvidence(item) }] : evidenceEdits(path, form, old, item)));
  }

  const reworded = parse({ ...source, text: applySplices(source.text, splices) }).record;
  if (!reworded) return lastMovedOf(evidence);
  const { text } = editRecord(reworded, edits);
  const expected = { ...record.fields, evidence: items, ...(pins.record && { commit: pins.record }) };
  return isDeepStrictEqual(parse({ ...source, text }).record?.fields, expected) ? text : lastMovedOf(evidence);
}

/** Quotes, escapes and folding shift a text's offsets, but the third `84` in the text is the third in the file. */
function placeInFile(
  record: CatalogueRecord,
  path: Path,
  form: unknown,
  text: string,
  splices: readonly Splice[],
): Splice[] {
  if (splices.length === 0) return [];
  const key = isMapping(form) ? Object.keys(form).find((each) => String(form[each]).trim() === text) : undefined;
  const { from } = locate(record, { field: key ? [...path, key] : path });
  return splices.map((splice) => {
    const typed = text.slice(splice.from, splice.to);
    let at = from - 1;
    for (let seen = text.indexOf(typed); seen >= 0 && seen <= splice.from; seen = text.indexOf(typed, seen + 1))
      at = record.source.text.indexOf(typed, at + 1);
    return { from: at, to: at + typed.length, text: splice.text };
  });
}
