import { eachText } from "../tracing/checkout.ts";
import { type Entry, followToHead, matchAmong, type Position } from "./committed.ts";
import { isWithin } from "./place.ts";
import { pathsLeadingTo, type Subject } from "./subject.ts";
import { followEdits } from "./uncommitted.ts";

export interface Located extends Entry, Pick<Position, "state" | "reason"> {
  now: { path: string; start?: number; end?: number };
}

const NO_HISTORY: Position = { state: "unknown", reason: "The code is in no commit, so its lines can't be followed." };

/** Those of `entries` that lie in the subject, with their lines there. */
export function locateCitations(subject: Subject, entries: readonly Entry[]): Located[] {
  const { clone, changes, unsaved } = subject;
  followCandidates(subject, entries);
  const { atHead, onDisk } = startingPositions(subject, entries);

  const checkout = { ...clone.checkout, texts: new Map([...subject.texts, ...textsAtHead(subject)]) };
  const found = new Map([
    ...followEdits(checkout, changes, atHead),
    ...followEdits(checkout, unsaved ? [unsaved] : [], onDisk),
  ]);
  return entries
    .filter((entry) => found.has(entry))
    .flatMap((entry) => {
      const { range, state, reason } = found.get(entry) ?? NO_HISTORY;
      if (!range || !overlaps(subject, range.path)) return [];
      return [{ ...entry, state, reason, now: { path: range.path, start: range.start, end: range.end } }];
    });
}

/** Either may be a folder that holds the other. */
function overlaps({ path }: Subject, other: string): boolean {
  return isWithin(other, path) || isWithin(path, other);
}

/** Follows to HEAD those that may lead to the subject, unless that was done before. */
function followCandidates(subject: Subject, entries: readonly Entry[]): void {
  const { committed } = subject.clone;
  const pending = entries.filter(({ key }) => !committed?.positions.has(key));
  if (!committed || pending.length === 0) return;
  const filesMeant = matchAmong(pathsLeadingTo(subject));
  const candidates = pending.filter((entry) => overlaps(subject, entry.path) || filesMeant(entry).length > 0);
  followToHead(committed, candidates);
}

/** A citation that could not be followed to HEAD starts from its own numbers, in the file on disk. */
function startingPositions(subject: Subject, entries: readonly Entry[]) {
  const { clone, path, changes, unsaved } = subject;
  const edited = new Set(changes.map(({ before }) => before?.path));
  const asSubject = matchAmong([path]);
  const [atHead, onDisk] = [new Map<Entry, Position>(), new Map<Entry, Position>()];
  for (const entry of entries) {
    const position = clone.committed ? clone.committed.positions.get(entry.key) : NO_HISTORY;
    if (!position) continue;
    if (position.range) {
      if (overlaps(subject, position.range.path) || edited.has(position.range.path)) atHead.set(entry, position);
      continue;
    }
    const file = clone.committed?.target.files.has(entry.path) ? entry.path : (asSubject(entry)[0] ?? entry.path);
    const { start, end } = entry.citation;
    const range = { path: file, blob: unsaved?.before?.blob ?? "", start, end };
    if (overlaps(subject, file)) onDisk.set(entry, { ...position, range });
  }
  return { atHead, onDisk };
}

/** The committed texts of the edited files, read once for as long as HEAD stays. */
function textsAtHead({ clone: { committed }, changes }: Subject): Map<string, string> {
  const texts = committed?.target.checkout.texts ?? new Map<string, string>();
  const blobs = changes.flatMap(({ before }) => before?.blob ?? []);
  if (committed) for (const [blob, text] of eachText(committed.target.checkout, blobs)) texts.set(blob, text);
  return texts;
}
