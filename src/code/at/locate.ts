import type { Cited } from "../tracing/pins.ts";
import { isWithin } from "./place.ts";
import { type Entry, matchAmong, type Position, positionsAt, toEntry } from "./positions.ts";
import { pathsLeadingTo, type Subject } from "./subject.ts";
import { followEdits } from "./uncommitted.ts";

export interface Located extends Entry, Pick<Position, "state" | "reason" | "lacks"> {
  now: { path: string; start?: number; end?: number };
}

const NO_HISTORY: Position = { state: "unknown", reason: "The code is in no commit, so its lines can't be followed." };

/** Those of the citations that lie in the subject, with their lines there. */
export function locateCitations(subject: Subject, citations: readonly Cited[]): Located[] {
  const entries = citations.map((cited) => toEntry(cited, subject.checkout.repository));
  const { changes, unsaved, texts } = subject;
  const { atHead, onDisk } = startingPositions(subject, entries);
  const checkout = { ...subject.checkout, texts };
  const found = new Map([
    ...followEdits(checkout, changes, atHead),
    ...followEdits(checkout, unsaved ? [unsaved] : [], onDisk),
  ]);
  return entries
    .filter((entry) => found.has(entry))
    .flatMap((entry) => {
      const { range, state, reason, lacks } = found.get(entry) ?? NO_HISTORY;
      if (!range || !overlaps(subject, range.path)) return [];
      return [{ ...entry, state, reason, lacks, now: { path: range.path, start: range.start, end: range.end } }];
    });
}

/** Either may be a folder that holds the other. */
function overlaps({ path }: Subject, other: string): boolean {
  return isWithin(other, path) || isWithin(path, other);
}

/** A citation that could not be followed to HEAD starts from its own numbers, in the file on disk. */
function startingPositions(subject: Subject, entries: readonly Entry[]) {
  const { head, path, changes, unsaved } = subject;
  const filesMeant = matchAmong(pathsLeadingTo(subject));
  const candidates = entries.filter((entry) => overlaps(subject, entry.path) || filesMeant(entry).length > 0);
  const positions = head ? positionsAt(head, candidates) : [];

  const edited = new Set(changes.map(({ before }) => before?.path));
  const asSubject = matchAmong([path]);
  const [atHead, onDisk] = [new Map<Entry, Position>(), new Map<Entry, Position>()];
  for (const [index, entry] of candidates.entries()) {
    const position = positions[index] ?? NO_HISTORY;
    if (position.range) {
      if (overlaps(subject, position.range.path) || edited.has(position.range.path)) atHead.set(entry, position);
      continue;
    }
    const file = head?.files.has(entry.path) ? entry.path : (asSubject(entry)[0] ?? entry.path);
    const { start, end } = entry.citation;
    const range = { path: file, blob: unsaved?.before?.blob ?? "", start, end };
    if (overlaps(subject, file)) onDisk.set(entry, { ...position, range });
  }
  return { atHead, onDisk };
}
