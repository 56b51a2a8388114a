/** The minutes of one day. They are also how `apply` knows what it has done before. */
import type { Choice, MinutesEntry, Outcome, RecordedChange } from "../../schema/meeting.ts";
import { CatalogueError } from "../base/text/errors.ts";
import { catalogueFile } from "../catalogue/load/load.ts";
import { type Catalogue, findRecord, type Meeting } from "../catalogue/model/model.ts";
import { cleanBody, editRecord, formatRecord } from "../catalogue/write/edit-record.ts";
import { isSameChange, isSameValue } from "./choice.ts";

/** A choice with what came of each of its changes. */
export interface ChoiceResult {
  choice: Choice;
  changes: RecordedChange[];
}

function currentId(catalogue: Catalogue, id: string): string {
  return findRecord(catalogue, id)?.id ?? id;
}

function isAbout(catalogue: Catalogue, { id, runtime }: Choice, entry: MinutesEntry): boolean {
  return currentId(catalogue, entry.id) === currentId(catalogue, id) && entry.runtime === runtime;
}

/** What the minutes of a day have said on a choice's subject since it was made, oldest first. */
function recordedSince(catalogue: Catalogue, date: string, choice: Choice): RecordedChange[] {
  return catalogue.meetings
    .filter((meeting) => meeting.date === date)
    .flatMap(({ decisions }) => decisions.slice(choice.minutesSeen))
    .filter((entry) => isAbout(catalogue, choice, entry))
    .flatMap(({ changes = [] }) => changes);
}

/** Whether the last that the day's meeting did to this field was to put back the value that the change starts from. */
export function wasUndone(catalogue: Catalogue, date: string, choice: Choice, change: RecordedChange): boolean {
  const last = recordedSince(catalogue, date, choice).findLast(
    ({ field, notApplied }) => field === change.field && !notApplied,
  );
  return last !== undefined && !isSameValue(last.to, change.to) && isSameValue(last.to, change.from);
}

/** What the minutes of a day already say of a change. */
export function findRecorded(
  catalogue: Catalogue,
  date: string,
  choice: Choice,
  change: RecordedChange,
): RecordedChange | undefined {
  // The survivor of a merge may have been renumbered since.
  const current = (each: RecordedChange): RecordedChange =>
    each.field === "merge" ? { ...each, to: currentId(catalogue, String(each.to)) } : each;
  return recordedSince(catalogue, date, choice).find((each) => isSameChange(current(each), current(change)));
}

/** The day's file with all that it doesn't tell yet. A second outcome of the same day adds to the same minutes. */
export function minutesFile(
  catalogue: Catalogue,
  { date, notes = "" }: Outcome,
  settled: readonly ChoiceResult[],
): { path: string; text: string } | undefined {
  const meeting = catalogue.meetings.find((each) => each.date === date);
  const decisions = settled.reduce(
    (entries, each) => addToEntries(catalogue, date, entries, each),
    meeting?.decisions ?? [],
  );
  if (meeting) return editRecord(meeting, [{ path: ["decisions"], value: decisions }], withNotes(meeting, notes));
  if (decisions.length === 0 && !notes) return undefined;

  const path = `meetings/${date}.md`;
  if (catalogue.files.some((file) => file.path === path)) {
    const { file } = catalogueFile(catalogue.dir, path, "");
    throw new CatalogueError(
      `Nothing was applied: ${file} can't be read as that day's minutes. Run \`findings check\`.`,
    );
  }
  return { path, text: formatRecord({ type: "meeting", date, decisions }, notes) };
}

/** A second download holds the notes of the first, and what was typed after them. */
function withNotes({ body }: Meeting, notes: string): string {
  const [earlier, later] = [cleanBody(body), cleanBody(notes)];
  if (earlier.includes(later)) return earlier;
  return later.startsWith(earlier) ? later : `${earlier}\n\n${later}`;
}

function addToEntries(
  catalogue: Catalogue,
  date: string,
  entries: MinutesEntry[],
  { choice, changes }: ChoiceResult,
): MinutesEntry[] {
  const added: RecordedChange[] = [];
  let result = entries;
  for (const change of changes.map(withoutAbsent)) {
    const earlier = findRecorded(catalogue, date, choice, change);
    if (!earlier) added.push(change);
    else if (earlier.notApplied && !change.notApplied) result = result.map((entry) => replaced(entry, earlier, change));
  }

  const isNoted =
    !choice.note ||
    result.slice(choice.minutesSeen).some((entry) => isAbout(catalogue, choice, entry) && entry.note === choice.note);
  if (added.length === 0 && isNoted) return result;
  const record = findRecord(catalogue, choice.id);
  const entry = {
    id: record?.id ?? choice.id,
    title: record?.title ?? choice.title,
    runtime: choice.runtime,
    note: isNoted ? undefined : choice.note,
    changes: added,
  };
  return [...result, withoutAbsent(entry)];
}

function replaced(entry: MinutesEntry, old: RecordedChange, change: RecordedChange): MinutesEntry {
  const index = entry.changes?.indexOf(old) ?? -1;
  return index < 0 ? entry : { ...entry, changes: entry.changes?.with(index, change) };
}

function withoutAbsent<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isSameValue(value, null))) as Fields;
}
