/**
 * A base holds what the reader of its day made of a source. Where today's reader differs from an older one, the source
 * need not have changed. So against such a base, a difference counts only where the words themselves show it.
 */
import { isDeepStrictEqual } from "node:util";
import { areaOf } from "../../catalogue/model/ids.ts";
import { type Snapshot, shorten, snapshotOf } from "../../catalogue/snapshot.ts";
import { READER, UNKNOWN } from "./base.ts";
import { type Draft, fieldsOf, type ImportOptions, LISTED_UNDER, type Run, skipped } from "./draft.ts";
import type { Identified } from "./identify.ts";
import type { Register } from "./registers.ts";

/** Values by a snapshot's keys. */
type Values = Record<string, unknown>;

const STATUS_WORDS = ["extra.Original status", "resolution"];
const WITH_STATUS = ["status", ...STATUS_WORDS, "duplicateOf", "fixedIn"];
const WORD = /https?:[^\s)>]+|\[x\]|[\p{L}\p{N}]+|\p{So}/gu;
const UNREAD = "An earlier release made no record of this, or it is new. --update --prefer source adds it.";

/** Whoever gives an answer that only today's reader takes wants today's reading. */
export function hasOldReading({ base }: Register, options: ImportOptions): boolean {
  const answers = [options.unit, options.includeSection, options.excludeSection, options.status, options.severity];
  return base.reader !== READER && answers.every((answer) => Object.keys(answer ?? {}).length === 0);
}

/** In a document, the reader also decides where a finding starts and ends, and which of its lines are fields. */
function isDocument({ origin }: Draft): boolean {
  return !/\.(?:[ct]sv|xlsx|json|sarif)$/i.test(origin.file);
}

function wordsIn(value: unknown): string[] {
  if (typeof value === "object" && value) return Object.values(value).flatMap(wordsIn);
  return `${value ?? ""}`.toLowerCase().replaceAll("\\", "").match(WORD) ?? [];
}

function addsWords(these: unknown, those: unknown): boolean {
  const known = new Set(wordsIn(those));
  return wordsIn(these).some((word) => !known.has(word) && !word.startsWith("http"));
}

/** The source's own words for a status. Of a stock resolution, that is only the quotation. */
function statusWords(values: Values): unknown {
  const texts = STATUS_WORDS.flatMap((key) => values[key] ?? []).map(String);
  return texts[0] ? texts.map((text) => /^(?:Marked|Listed under) "(.*)"/.exec(text)?.[1] ?? text) : values.status;
}

/** The entry as today's reader would have left it, as far as that can be told. `weak` are the keys that were derived. */
export function reread(entry: Snapshot, ours: Values, now: Values, weak: ReadonlySet<string>, draft: Draft): Snapshot {
  // An entry keeps only a hash of a long value, whose words are known if the record still has them.
  const isUntouched = (key: string): boolean => isDeepStrictEqual(shorten(key, ours[key]), entry[key]);
  const before = Object.fromEntries(Object.keys(entry).map((key) => [key, (isUntouched(key) ? ours : entry)[key]]));

  // Another title under another heading is another passage with the same id, such as a plan that names it.
  const isElsewhere = isDocument(draft) && ["title", `extra.${LISTED_UNDER}`].every((key) => before[key] !== now[key]);
  const hasChanged = (key: string): boolean => {
    // The older reader may have seen only one of the places that are now joined.
    if (isElsewhere || draft.isJoined) return false;
    if (key === `extra.${LISTED_UNDER}` && isDocument(draft)) return hasChanged("status");
    const isOfStatus = WITH_STATUS.includes(key);
    const [was, is] = [before, now].map((values) => (isOfStatus ? statusWords(values) : values[key]));
    const isGained = addsWords(is, isDocument(draft) ? [entry, ours] : was);
    if (isOfStatus) return !weak.has("status") && isGained && addsWords(was, is);
    if (weak.has(key) && is) return hasChanged("body");
    if (isDocument(draft)) return isGained && addsWords(was, [fieldsOf(draft), draft.body]);
    const isConverted = key === "extra.fingerprint" || (draft.isFromJira && ["body", "extra.Attachment"].includes(key));
    return !isConverted && (isGained || addsWords(was, is));
  };
  // Only a difference that a person could want is named.
  const isWorthNaming = (key: string): boolean =>
    draft.author !== "scan" &&
    isUntouched(key) &&
    (key === "status" || !WITH_STATUS.includes(key)) &&
    !isDeepStrictEqual(wordsIn(before[key]), wordsIn(now[key]));

  const base = { ...entry };
  for (const [key, value] of Object.entries(now)) {
    const isDoubtful =
      entry[key] !== UNKNOWN && !isDeepStrictEqual(shorten(key, value), entry[key]) && !hasChanged(key);
    if (isDoubtful) base[key] = isWorthNaming(key) ? UNKNOWN : shorten(key, value);
  }
  return base;
}

/** A register's new items that an old reader may only have passed over, or known by other words. */
export function findUnread({ options, notes }: Run, register: Register, all: readonly Identified[]): Identified[] {
  if (!hasOldReading(register, options) || options.prefer === "source") return [];
  const items = all.filter((item) => item.register === register);
  const known = items.filter(({ entry }) => entry);
  const areAllKnown = known.length === Object.keys(register.base.records).length;
  const areReadAlike =
    areAllKnown && known.every(({ draft, entry }) => snapshotOf({}, draft.body).body === entry?.body);
  const last = known.reduce((line, { draft }) => Math.max(line, draft.origin.line), 0);
  const series = new Set(known.map(({ id }) => areaOf(id)));
  const isSurelyNew = ({ id, draft }: Identified): unknown =>
    isDocument(draft)
      ? areReadAlike && draft.id && series.has(areaOf(id)) && draft.origin.line > last
      : areAllKnown || draft.id;

  const unread = items.filter((item) => !(item.record || item.draft.folder || item.draft.author || isSurelyNew(item)));
  for (const { draft } of unread) notes.push(skipped(draft.origin, UNREAD));
  return unread;
}
