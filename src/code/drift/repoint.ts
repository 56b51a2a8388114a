/** `drift --fix`: points moved citations at their new place, and moves their pins along. */
import { isDeepStrictEqual } from "node:util";
import { compactEvidence } from "../../../schema/evidence.ts";
import { isMapping } from "../../../schema/values.ts";
import { hasLanded } from "../../base/git/refs.ts";
import { applySplices, type Splice } from "../../base/text/splice.ts";
import { type RecordParser, recordParser } from "../../catalogue/load/parse-record.ts";
import { locator } from "../../catalogue/load/place.ts";
import type { Citation } from "../../catalogue/model/cite.ts";
import { withSameAnchors } from "../../catalogue/model/evidence.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue, CatalogueRecord, Evidence, ParsedRecord } from "../../catalogue/model/model.ts";
import { defaultRepository, toCitedPath, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { typedFields } from "../../catalogue/query/find.ts";
import { editRecord, evidenceEdits, type YamlEdit } from "../../catalogue/write/edit-record.ts";
import { readSources, type Sources, shortHash } from "../tracing/checkout.ts";
import { type Drift, isClosedFinding } from "../tracing/drift.ts";
import { fingerprintItem } from "../tracing/fingerprint.ts";
import type { Place, SourceText } from "../tracing/source-text.ts";
import { filesMeant, type Target } from "../tracing/target.ts";
import { reword } from "./reword.ts";

export interface Repointing {
  changes: { path: string; text: string }[];
  /** The ids of the records in which a citation was rewritten. */
  repointed: string[];
  /** The due citations that were left as they are, each with the reason. */
  left: Map<Drift, string>;
}

/** An item whose citations can all go to one new pin. */
interface Move {
  isDue: boolean;
  target?: Target;
  places: Map<Citation, Place>;
  /** Only for a pin that is not on the default branch. */
  fingerprint?: string;
}

type Moves = Map<Evidence, Move>;

/** Each citation that `isDue` goes to its `to`, and takes the others of its item along. `edits` are made as well. */
export function repoint(
  catalogue: Catalogue,
  drifts: readonly Drift[],
  isDue: (drift: Drift) => boolean,
  edits: Map<CatalogueRecord, YamlEdit[]>,
): Repointing {
  const parse = recordParser(catalogue.config);
  const result: Repointing = { changes: [], repointed: [], left: new Map() };
  const due = new Set(drifts.filter(isDue).map(({ record }) => record));
  const concerned = drifts.filter(({ record }) => due.has(record));
  const [byRecord, unlanded] = [groupBy(concerned, ({ record }) => record), readUnlanded(concerned)];

  for (const record of catalogue.records.filter((each) => due.has(each) || edits.has(each))) {
    const byItem = groupBy(byRecord.get(record) ?? [], ({ item }) => item);
    const moves: Moves = new Map();
    const leave = (item: Evidence, reason: string): void => {
      moves.delete(item);
      for (const drift of byItem.get(item)?.filter(isDue) ?? []) result.left.set(drift, reason);
    };
    for (const [item, cited] of byItem) {
      const move = isClosedFinding(catalogue, record) ? "The finding is closed." : planMove(cited, unlanded);
      if (typeof move === "string") leave(item, move);
      else moves.set(item, { ...move, isDue: cited.some(isDue) });
    }

    // Items are dropped one by one, until the rest can be written.
    let rewritten: ParsedRecord | undefined;
    while (!rewritten && [...moves.values()].some((move) => move.isDue)) {
      const outcome = rewrite(record, moves, newRecordPin(catalogue, record, [...byItem.keys()], moves), parse);
      if ("frontmatter" in outcome) rewritten = outcome;
      else leave(outcome, "The record would not read back as intended. Edit it by hand.");
    }
    if (rewritten) result.repointed.push(record.id);
    const file = edits.has(record) ? editRecord(rewritten ?? record, edits.get(record) ?? []) : rewritten?.source;
    if (file && file.text !== record.source.text) result.changes.push({ path: file.path, text: file.text });
  }
  return result;
}

/** The files that the citations now lie in, for each target that a squash or a rebase could still take away. */
function readUnlanded(drifts: readonly Drift[]): Map<Target, Sources> {
  const texts = new Map<Target, Sources>();
  for (const [target, own] of groupBy(drifts, (drift) => drift.target)) {
    const files = own.map(({ to }) => (to?.start ? to : undefined));
    if (target && !hasLanded(target.checkout.top, target.commit))
      texts.set(target, readSources(target.checkout, files));
  }
  return texts;
}

/** An item has one pin, so all its citations move or none does. Returns the reason when none does. */
function planMove(drifts: Drift[], unlanded: Map<Target, Sources>): Omit<Move, "isDue"> | string {
  const places = new Map<Citation, Place>();
  const texts: [Place, SourceText | undefined][] = [];
  for (const { citation, state, from, to, target, repository } of drifts) {
    // A word that only looked like a path has no numbers that a new pin could falsify.
    if (state === "unknown" && citation.start === undefined && !from && target) continue;
    if (!to || !target) return `Its item also holds a citation that is ${state}, so the item stays on its pin.`;

    const meant = filesMeant(target, target.commit, citation.path);
    const isStillRight = meant.length === 1 ? meant[0]?.path === to.path : meant.length === 0 && state === "intact";
    const path = isStillRight ? citation.path : toCitedPath(repository, to.path);
    if (!isStillRight && toRepositoryPath(repository, path) !== to.path)
      return `${to.path} lies outside the repository's root. Add its folder to \`topLevel\` in catalogue.yaml.`;
    const place = { path, start: to.start, end: to.end };
    places.set(citation, place);
    texts.push([place, unlanded.get(target)?.(to)]);
  }
  return { target: drifts[0]?.target, places, fingerprint: fingerprintItem(texts) };
}

const pinOf = (move?: Move): string | undefined => move?.target && shortHash(move.target.commit);

/**
 * The record's own pin moves if every item that uses it can move. Otherwise a moved item gets its own.
 * A record that has none is given none, since it would also claim the items that people add later.
 */
function newRecordPin(
  { config }: Catalogue,
  record: CatalogueRecord,
  cited: Evidence[],
  moves: Moves,
): string | undefined {
  const onRecordPin = cited.filter((item) => record.commit && !item.commit).map((item) => moves.get(item));
  const canAllMove = onRecordPin.every((move) => move?.target?.checkout.repository === defaultRepository(config));
  return canAllMove ? pinOf(onRecordPin.find((move) => move?.isDue)) : undefined;
}

/** The new record, if it reads back as intended with all else as it was. Otherwise an item to leave out. */
function rewrite(
  record: CatalogueRecord,
  moves: Moves,
  recordPin: string | undefined,
  parse: RecordParser,
): ParsedRecord | Evidence {
  const { source, evidence } = record;
  const lastMovedOf = (items: Evidence[]) =>
    (items.findLast((item) => moves.has(item)) ?? [...moves.keys()][0]) as Evidence;
  const rewordings = reword(evidence, new Map([...moves.values()].flatMap(({ places }) => [...places])));
  if (typeof rewordings === "number") return lastMovedOf(evidence.slice(0, rewordings + 1));

  const repinned = rewordings.map(({ fields }, index) => {
    const move = moves.get(evidence[index] as Evidence);
    const isOnRecordPin = recordPin && !fields.commit;
    const isRewritten = move?.isDue || [...(move?.places ?? [])].some(([old, { path }]) => old.path !== path);
    if (!isOnRecordPin && !isRewritten) return fields;
    const { fingerprint: _, ...kept } = fields;
    const fingerprint = move?.fingerprint;
    return { ...kept, ...(!isOnRecordPin && { commit: pinOf(move) }), ...(fingerprint && { fingerprint }) };
  });
  const items = withSameAnchors(evidence, repinned);

  const typed = typedFields(record).evidence;
  const locate = locator(record);
  const splices: Splice[] = [];
  const edits: YamlEdit[] = recordPin ? [{ path: ["commit"], value: recordPin }] : [];
  for (const [index, old] of evidence.entries()) {
    const [path, form] = Array.isArray(typed) ? [["evidence", index], typed[index]] : [["evidence"], typed];
    const key = isMapping(form) ? Object.keys(form).find((each) => String(form[each]).trim() === old.text) : undefined;
    for (const splice of rewordings[index]?.splices ?? [])
      splices.push(placeInFile(splice, old.text, source.text, locate({ field: key ? [...path, key] : path }).from));
    const item = items[index] ?? old;
    const isPlainAgain = old.fingerprint && Object.keys(item).length === 2;
    edits.push(...(isPlainAgain ? [{ path, value: compactEvidence(item) }] : evidenceEdits(path, form, old, item)));
  }

  const reworded = parse({ ...source, text: applySplices(source.text, splices) }).record;
  const result = reworded && parse({ ...source, text: editRecord(reworded, edits).text }).record;
  const expected = { ...record.fields, evidence: items, ...(recordPin && { commit: recordPin }) };
  return result && isDeepStrictEqual(result.fields, expected) ? result : lastMovedOf(evidence);
}

/**
 * Moves a splice of an item's text to the file, where that item begins at `start`. Quotes, escapes and folding shift
 * the offsets, but the third `84` in the text is the third in the file.
 */
function placeInFile(splice: Splice, text: string, file: string, start: number): Splice {
  const typed = text.slice(splice.from, splice.to);
  let at = start - 1;
  for (let seen = text.indexOf(typed); seen >= 0 && seen <= splice.from; seen = text.indexOf(typed, seen + 1))
    at = file.indexOf(typed, at + 1);
  return { from: at, to: at + typed.length, text: splice.text };
}
