/** `drift --fix`: points moved citations at their new place, and moves their pins along. */

import { isDeepStrictEqual } from "node:util";
import { isMapping } from "../../schema/values.ts";
import { type RecordParser, recordParser } from "../catalogue/load/parse-record.ts";
import { locate } from "../catalogue/load/place.ts";
import type { Citation } from "../catalogue/model/cite.ts";
import { withSameAnchors } from "../catalogue/model/evidence.ts";
import { addTo } from "../catalogue/model/group.ts";
import type { Catalogue, CatalogueRecord, Evidence } from "../catalogue/model/model.ts";
import { defaultRepository, toCitedPath, toRepositoryPath } from "../catalogue/model/repositories.ts";
import { type Edit, editRecord, evidenceEdits } from "../catalogue/write/edit-record.ts";
import type { FileChange } from "../catalogue/write/write.ts";
import { applySplices, type Splice } from "../text/splice.ts";
import { shortHash } from "../tracing/checkout.ts";
import { type Drift, isHistory } from "../tracing/drift.ts";
import { filesMeant } from "../tracing/target.ts";
import { type Path, readYaml } from "../yaml/read.ts";
import { type Intended, type Rewording, reword } from "./reword.ts";

export interface Repointing {
  changes: FileChange[];
  /** The moved citations that were left as they are, each with the reason. */
  left: Map<Drift, string>;
}

/** An item whose citations can all go to one new pin. */
interface Move {
  drifts: Drift[];
  pin: string;
  intended: [Citation, Intended][];
}

export function repoint(catalogue: Catalogue, drifts: readonly Drift[]): Repointing {
  const byItem = new Map<Evidence, Drift[]>();
  for (const drift of drifts) addTo(byItem, drift.item, drift);
  const parse = recordParser(catalogue.config);
  const left = new Map<Drift, string>();
  const leave = (item: Evidence, reason: string): void => {
    for (const drift of byItem.get(item) ?? []) if (drift.state === "moved") left.set(drift, reason);
  };

  const changes: FileChange[] = [];
  for (const record of new Set(drifts.filter(({ state }) => state === "moved").map((drift) => drift.record))) {
    const moves = new Map<Evidence, Move>();
    for (const item of record.evidence.filter((each) => byItem.has(each))) {
      const move = isHistory(catalogue, record) ? "The finding is closed." : planMove(byItem.get(item) ?? []);
      if (typeof move === "string") leave(item, move);
      else moves.set(item, move);
    }

    while ([...moves.values()].some(hasMoved)) {
      const onRecordPin = record.evidence.filter((item) => record.commit && !item.commit && byItem.has(item));
      const rewordings = reword(record.evidence, new Map([...moves.values()].flatMap(({ intended }) => intended)));
      const text =
        typeof rewordings === "number"
          ? undefined
          : rewrite(record, rewordings, newPins(catalogue, onRecordPin, moves), parse);
      if (text !== undefined) {
        changes.push({ path: record.source.path, text });
        break;
      }
      const suspects = typeof rewordings === "number" ? record.evidence.slice(0, rewordings + 1) : record.evidence;
      const culprit = suspects.findLast((item) => moves.has(item)) ?? [...moves.keys()][0];
      if (!culprit) break;
      moves.delete(culprit);
      leave(culprit, "The record would not read back as intended. Edit it by hand.");
    }
  }
  return { changes, left };
}

function hasMoved({ drifts }: Move): boolean {
  return drifts.some(({ state }) => state === "moved");
}

/** An item has one pin, so all its citations move or none does. Returns the reason when none does. */
function planMove(drifts: Drift[]): Move | string {
  const intended: Move["intended"] = [];
  for (const { citation, state, from, to, target, repository } of drifts) {
    // A word that only looked like a path has no numbers that a new pin could falsify.
    if (state === "unknown" && citation.start === undefined && !from && target) continue;
    if (!to || !target) return `Its item also holds a citation that is ${state}, so the item stays on its pin.`;

    const meant = filesMeant(target, target.commit, citation.path);
    const isStillRight = meant.length === 1 ? meant[0]?.path === to.path : meant.length === 0 && state === "intact";
    const path = isStillRight ? citation.path : toCitedPath(repository, to.path);
    if (!isStillRight && toRepositoryPath(repository, path) !== to.path)
      return `${to.path} lies outside the repository's root. Add its folder to \`topLevel\` in catalogue.yaml.`;
    intended.push([citation, { path, start: to.start, end: to.end }]);
  }
  return { drifts, intended, pin: shortHash(drifts[0]?.target?.commit ?? "") };
}

interface Pins {
  record?: string;
  items: Map<Evidence, string>;
}

/**
 * The record's own pin moves if every item that leans on it can come along. Otherwise a moved item gets its own.
 * A record that has none is given none, since it would also claim the items that people add later.
 */
function newPins({ config }: Catalogue, onRecordPin: readonly Evidence[], moves: Map<Evidence, Move>): Pins {
  const leaning = onRecordPin.map((item) => moves.get(item));
  const canFollow = (move?: Move): boolean => move?.drifts[0]?.repository === defaultRepository(config);
  const record = leaning.every(canFollow) ? leaning.find((move) => move && hasMoved(move))?.pin : undefined;

  const items = new Map<Evidence, string>();
  for (const [item, move] of moves) {
    const isRewritten = move.intended.some(([old, { path, start }]) => old.path !== path || old.start !== start);
    if ((hasMoved(move) || isRewritten) && (item.commit || !record)) items.set(item, move.pin);
  }
  return { record, items };
}

/** The record's new text, or undefined unless it reads back with exactly these items and all else as it was. */
function rewrite(
  record: CatalogueRecord,
  rewordings: Rewording[],
  pins: Pins,
  parse: RecordParser,
): string | undefined {
  const items = withSameAnchors(
    record.evidence,
    rewordings.map(({ fields }, index) => {
      const pin = pins.items.get(record.evidence[index] as Evidence);
      return pin ? { ...fields, commit: pin } : fields;
    }),
  );
  const { source, frontmatter } = record;
  const reading = readYaml(source.text.slice(frontmatter.yaml.from, frontmatter.yaml.to));
  const typed = "data" in reading && isMapping(reading.data) ? reading.data.evidence : undefined;

  const inFile: Splice[] = [];
  const edits: Edit[] = pins.record ? [{ path: ["commit"], value: pins.record }] : [];
  for (const [index, old] of record.evidence.entries()) {
    const [path, form] = Array.isArray(typed) ? [["evidence", index], typed[index]] : [["evidence"], typed];
    inFile.push(...placeInFile(record, path, form, old.text, rewordings[index]?.splices ?? []));
    edits.push(...evidenceEdits(path, form, old, items[index] ?? old));
  }

  const reworded = parse({ ...source, text: applySplices(source.text, inFile) }).record;
  const text = reworded && editRecord(reworded, edits).text;
  const result = text === undefined ? undefined : parse({ ...source, text }).record;
  const expected = { ...record.fields, evidence: items, ...(pins.record && { commit: pins.record }) };
  return isDeepStrictEqual(result?.fields, expected) ? text : undefined;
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
