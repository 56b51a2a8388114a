/** The minutes of one day. They are also how `apply` knows what it has done before. */
import type { MinutesEntry, Outcome, RecordedChange } from "../../../schema/meeting.ts";
import { CatalogueError } from "../../base/text/errors.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Catalogue, findRecord, type Meeting } from "../../catalogue/model/model.ts";
import { cleanBody, editRecord, formatRecord } from "../../catalogue/write/edit-record.ts";
import type { FileChange } from "../../catalogue/write/write.ts";
import { withoutAbsent } from "../meeting/choice.ts";
import { type ChangeResult, holdsNotes, isNoted, type MeetingContext } from "../meeting/context.ts";

/** The day's file, with the results that it lacks. A second outcome of the same day adds to the same minutes. */
export function minutesFile(
  catalogue: Catalogue,
  context: MeetingContext,
  { date, notes = "", decisions: choices }: Outcome,
  results: readonly ChangeResult[],
): FileChange[] {
  const meeting = catalogue.meetings.find((each) => each.date === date);
  // A change that an earlier run refused, and this one has made, is corrected where it stands.
  const correct = (old: RecordedChange): RecordedChange => {
    const change = old.notApplied && results.find(({ recorded }) => recorded === old)?.change;
    return change && !change.notApplied ? withoutAbsent(change) : old;
  };
  const decisions = context.minutes.map((entry) =>
    withoutAbsent<MinutesEntry>({ ...entry, changes: entry.changes?.map(correct) }),
  );
  const unrecorded = groupBy(results, ({ choice, recorded }) => !recorded && choice);
  for (const choice of choices) {
    const { id, title } = findRecord(catalogue, choice.id) ?? choice;
    const note = isNoted({ ...context, minutes: decisions }, choice) ? undefined : choice.note;
    const changes = unrecorded.get(choice)?.map(({ change }) => withoutAbsent(change));
    if (changes || note) decisions.push(withoutAbsent({ id, title, runtime: choice.runtime, note, changes }));
  }
  if (meeting) return [editRecord(meeting, [{ path: ["decisions"], value: decisions }], withNotes(meeting, notes))];
  if (decisions.length === 0 && !notes) return [];

  const path = `meetings/${date}.md`;
  const { file } = catalogue.files.find((each) => each.path === path) ?? {};
  if (file)
    throw new CatalogueError(
      `Nothing was applied: ${file} can't be read as that day's minutes. Run \`findings check\`.`,
    );
  return [{ path, text: formatRecord({ type: "meeting", date, decisions }, notes) }];
}

/** A second download holds the notes of the first, and what was typed after them. */
function withNotes({ body }: Meeting, notes: string): string {
  const [earlier, later] = [cleanBody(body), cleanBody(notes)];
  if (holdsNotes(earlier, later)) return earlier;
  return later.startsWith(earlier) ? later : `${earlier}\n\n${later}`;
}
