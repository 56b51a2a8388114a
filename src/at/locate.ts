import type { Catalogue } from "../catalogue/model/model.ts";
import type { TreeChange } from "../git/trees.ts";
import { eachText } from "../tracing/checkout.ts";
import { entriesOf } from "./cache.ts";
import { type Entry, followToHead, matchAmong, type Position } from "./committed.ts";
import { isWithin } from "./place.ts";
import { pathsLeadingTo, type Subject } from "./subject.ts";
import { followEdits } from "./uncommitted.ts";

export interface Located extends Entry, Pick<Position, "state" | "reason"> {
  now: { path: string; start?: number; end?: number };
}

export function locateCitations(catalogue: Catalogue, subject: Subject): Located[] {
  const { clone, path, changes, unsaved } = subject;
  const { committed } = clone;
  const concerns = (other: string): boolean => isWithin(other, path) || isWithin(path, other);
  const entries = entriesOf(catalogue, clone);

  const pending = entries.filter(({ key }) => !committed?.positions.has(key));
  if (committed && pending.length > 0) {
    const filesMeant = matchAmong(pathsLeadingTo(subject));
    const candidates = pending.filter((entry) => concerns(entry.path) || filesMeant(entry).length > 0);
    followToHead(committed, candidates);
  }

  const edited = new Set(changes.flatMap(({ before }) => before?.path ?? []));
  const asSubject = matchAmong([path]);
  const followed = new Map<Entry, Position>();
  const asWritten = new Map<Entry, Position>();
  for (const entry of entries) {
    const position = committed ? committed.positions.get(entry.key) : NO_HISTORY;
    if (position?.range) {
      if (concerns(position.range.path) || edited.has(position.range.path)) followed.set(entry, position);
    } else if (position) {
      const isElsewhere = committed?.target.files.has(entry.path);
      const [file = entry.path] = isElsewhere ? [] : asSubject(entry);
      const { start, end } = entry.citation;
      const range = { path: file, blob: unsaved?.before?.blob ?? "", start, end };
      if (concerns(file)) asWritten.set(entry, { ...position, range });
    }
  }

  const checkout = { ...clone.checkout, texts: new Map([...subject.texts, ...textsAtHead(subject)]) };
  const follow = (positions: Map<Entry, Position>, edits: TreeChange[]): [Entry, Position][] => {
    const moved = followEdits(checkout, edits, [...positions.values()]);
    return [...positions.keys()].map((entry, index) => [entry, moved[index] as Position]);
  };
  const found = new Map([...follow(followed, changes), ...follow(asWritten, unsaved ? [unsaved] : [])]);
  return entries.flatMap((entry) => {
    const { range, state, reason } = found.get(entry) ?? NO_HISTORY;
    if (!range || !concerns(range.path)) return [];
    return [{ ...entry, state, reason, now: { path: range.path, start: range.start, end: range.end } }];
  });
}

const NO_HISTORY: Position = { state: "unknown", reason: "The code is in no commit, so its lines can't be followed." };

/** The committed texts of the edited files, read once for as long as HEAD stays. */
function textsAtHead({ clone: { committed }, changes }: Subject): Map<string, string> {
  const texts = committed?.target.checkout.texts ?? new Map<string, string>();
  const blobs = changes.flatMap(({ before }) => before?.blob ?? []);
  if (committed) for (const [blob, text] of eachText(committed.target.checkout, blobs)) texts.set(blob, text);
  return texts;
}
