/** The minutes of one day. They are also how `apply` knows what it has done before. */
import type { MinutesEntry, Outcome, RecordedChange } from "../../../schema/meeting.ts";
import { CatalogueError } from "../../base/text/errors.ts";
import { catalogueFile } from "../../catalogue/load/load.ts";
import { type Catalogue, findRecord, type Meeting } from "../../catalogue/model/model.ts";
import { cleanBody, editRecord, formatRecord } from "../../catalogue/write/edit-record.ts";
import { isSameValue } from "../meeting/choice.ts";
import { type ChangeResult, entriesSince, type MeetingContext } from "../meeting/context.ts";

/** The day's file with all that it doesn't tell yet. A second outcome of the same day adds to the same minutes. */
export function minutesFile(
  catalogue: Catalogue,
  context: MeetingContext,
  { date, notes = "", decisions: choices }: Outcome,
  results: readonly ChangeResult[],
): { path: string; text: string } | undefined {
  const meeting = catalogue.meetings.find((each) => each.date === date);
  // A change that an earlier run refused, and this one has made, is corrected where it stands.
  const correct = (old: RecordedChange): RecordedChange => {
    const change = old.notApplied && results.find(({ recorded }) => recorded === old)?.change;
    return change && !change.notApplied ? withoutAbsent(change) : old;
  };
  const decisions = context.minutes.map((entry) =>
    withoutAbsent<MinutesEntry>({ ...entry, changes: entry.changes?.map(correct) }),
  );
  for (const choice of choices) {
    const changes = results
      .filter((each) => each.choice === choice && !each.recorded)
      .map(({ change }) => withoutAbsent(change));
    const isNoted =
      !choice.note || entriesSince({ ...context, minutes: decisions }, choice).some(({ note }) => note === choice.note);
    const { id, title } = findRecord(catalogue, choice.id) ?? choice;
    if (changes.length > 0 || !isNoted)
      decisions.push(
        withoutAbsent({ id, title, runtime: choice.runtime, note: isNoted ? undefined : choice.note, changes }),
      );
  }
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

function withoutAbsent<Fields extends object>(fields: Fields): Fields {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => !isSameValue(value, null))) as Fields;
}
