/**
 * A base holds what the reader of its day made of a source. Where today's reader differs from an older one, the source
 * need not have changed. So against such a base, a difference counts only where the words themselves show it.
 */
import { isDeepStrictEqual } from "node:util";
import { valueAt } from "../../base/yaml/edit.ts";
import { areaOf } from "../../catalogue/model/ids.ts";
import { type Snapshot, shorten, snapshotOf } from "../../catalogue/snapshot.ts";
import { READER, UNKNOWN } from "./base.ts";
import { type Draft, fieldsOf, type ImportOptions, type Run, skipped, type Value } from "./draft.ts";
import type { Register } from "./find-bases.ts";
import type { Identified } from "./identify.ts";

const STATUS_WORDS = ["extra.Original status", "resolution"];
const WITH_STATUS = ["status", ...STATUS_WORDS, "duplicateOf", "fixedIn"];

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
  return (
    String(value ?? "")
      .toLowerCase()
      .replaceAll("\\", "")
      .match(/https?:[^\s)>]+|\[x\]|[\p{L}\p{N}]+|\p{So}/gu) ?? []
  );
}

function addsWords(these: unknown, those: unknown): boolean {
  const known = new Set(wordsIn(those));
  return wordsIn(these).some((word) => !known.has(word) && !word.startsWith("http"));
}

/** The source's own words for a status. Of a stock resolution, that is only the quotation. */
function statusWords(read: (key: string) => unknown): unknown[] {
  const texts = STATUS_WORDS.flatMap((key) => read(key) ?? []).map(String);
  return texts.length > 0
    ? texts.map((text) => /^(?:Marked|Listed under) "(.*)"/.exec(text)?.[1] ?? text)
    : [read("status")];
}

/** The entry as today's reader would have left it, as far as that can be told. `ours` is the record. */
export function reread(entry: Snapshot, ours: object, values: readonly Value[], draft: Draft): Snapshot {
  const byKey = new Map(values.map((each) => [each.key, each]));
  const ownValue = (key: string): unknown => valueAt(ours, byKey.get(key)?.path ?? key.split("."));
  const isUntouched = (key: string): boolean => isDeepStrictEqual(shorten(key, ownValue(key)), entry[key]);
  const before = (key: string): unknown => (isUntouched(key) ? ownValue(key) : entry[key]);
  const now = (key: string): unknown => byKey.get(key)?.value;

  const hasChanged = (key: string): boolean => {
    const [was, is] = WITH_STATUS.includes(key) ? [statusWords(before), statusWords(now)] : [before(key), now(key)];
    if (WITH_STATUS.includes(key))
      return (
        !byKey.get("status")?.isWeak && addsWords(was, is) && addsWords(is, isDocument(draft) ? [entry, ours] : was)
      );
    if (byKey.get(key)?.isWeak && is) return hasChanged("body");
    if (isDocument(draft)) return addsWords(is, [entry, ours]) && addsWords(was, [fieldsOf(draft), draft.body]);
    const isConverted = key === "extra.fingerprint" || (draft.isFromJira && ["body", "extra.Attachment"].includes(key));
    return !isConverted && (addsWords(is, was) || addsWords(was, is));
  };
  // Only a difference that a person could want is named.
  const isWorthNaming = (key: string): boolean =>
    draft.author !== "scan" &&
    isUntouched(key) &&
    (key === "status" || !WITH_STATUS.includes(key)) &&
    !isDeepStrictEqual(wordsIn(before(key)), wordsIn(now(key)));

  const doubtful = values.filter(
    ({ key, value }) =>
      entry[key] !== UNKNOWN && !isDeepStrictEqual(shorten(key, value), entry[key]) && !hasChanged(key),
  );
  return {
    ...entry,
    ...Object.fromEntries(doubtful.map(({ key, value }) => [key, isWorthNaming(key) ? UNKNOWN : shorten(key, value)])),
  };
}

/** A register's items, without the new ones that an old reader may only have passed over, or known by other words. */
export function withoutUnread({ options, notes }: Run, register: Register, all: readonly Identified[]): Identified[] {
  const items = all.filter((item) => item.register === register);
  if (!hasOldReading(register, options) || options.prefer === "source") return items;
  const known = items.filter(({ entry }) => entry);
  const areAllKnown = known.length === Object.keys(register.base.records).length;
  const areReadAlike =
    areAllKnown && known.every(({ draft, entry }) => snapshotOf({}, draft.body).body === entry?.body);
  const last = known.reduce((line, { draft }) => Math.max(line, draft.origin.line), 0);
  const series = new Set(known.map(({ id }) => areaOf(id)));
  return items.filter(({ id, draft, record }) => {
    const isAppended = areReadAlike && draft.id && series.has(areaOf(id)) && draft.origin.line > last;
    if (record || draft.folder || draft.author || (isDocument(draft) ? isAppended : areAllKnown || draft.id))
      return true;
    register.hasUnread = true;
    notes.push(
      skipped(
        draft.origin,
        "An earlier release made no record of this, or it is new. --update --prefer source adds it.",
      ),
    );
    return false;
  });
}
