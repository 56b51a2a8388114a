/** What a meeting's page knows: the findings, and the meetings that this browser holds until their outcome has landed. */
import { dayOf } from "../../catalogue/history/calendar.ts";
import type { Vocabulary } from "../../catalogue/model/model.ts";
import type { MeetingContext } from "../../triage/meeting/context.ts";
import { type MeetingFinding, withEmptyFields } from "../../triage/meeting/draft.ts";
import { dropApplied } from "../../triage/meeting/preview.ts";
import { isEmpty, MeetingEditor, type RunningMeeting } from "../../triage/meeting/running.ts";
import type { PublishedState } from "../data/meeting.ts";
import { storedValue } from "./storage.ts";

/** After a pause this long, the next choice begins a new meeting. Midnight doesn't. */
const LONGEST_PAUSE_MS = 8 * 3_600_000;
const NOT_STORED = "This browser won't store the choices. Download them before you leave the page.";

/** Browsers hold these across releases, so the shape must stay. `touched` is the last choice's time in milliseconds. */
type StoredMeeting = RunningMeeting & { touched?: number };

function isRunning({ date, touched = 0 }: StoredMeeting): boolean {
  return date === dayOf(Date.now()) || Date.now() - touched < LONGEST_PAUSE_MS;
}

export class MeetingSession {
  readonly vocabulary: Vocabulary;
  readonly #stored = storedValue<StoredMeeting[]>("meetings", "localStorage", NOT_STORED);
  readonly #byName = new Map<string, MeetingFinding>();
  /** Absent until the site's data has been fetched. Until then, only the page's own rows are known. */
  minutes?: PublishedState["meetings"];

  constructor(vocabulary: Vocabulary) {
    this.vocabulary = vocabulary;
  }

  /** By its id or an earlier one, in any letter case. */
  readonly find = (id = ""): MeetingFinding | undefined => this.#byName.get(id.toLowerCase());

  /** A finding stays as its row shows it, even if the site is newer, so that no choice overwrites what nobody saw. */
  addFinding(compact: Partial<MeetingFinding>): MeetingFinding {
    const finding = withEmptyFields(compact);
    for (const name of [finding.id, ...finding.aliases])
      if (!this.find(name)) this.#byName.set(name.toLowerCase(), finding);
    return finding;
  }

  context(date: string): MeetingContext {
    const minutes = this.minutes?.find((each) => each.date === date)?.decisions ?? [];
    return { ...this.vocabulary, date, find: this.find, minutes };
  }

  /** Oldest first. Read anew each time, since another tab may have written. */
  get meetings(): StoredMeeting[] {
    return this.#stored.get() ?? [];
  }

  /** The meeting that is running keeps its date even when all its choices so far have landed. */
  set meetings(all: StoredMeeting[]) {
    this.#stored.set(all.filter((meeting) => !isEmpty(meeting) || isRunning(meeting)));
  }

  get current(): MeetingEditor {
    const meeting = this.meetings.findLast(isRunning) ?? { date: dayOf(Date.now()), notes: "", choices: [] };
    return new MeetingEditor(this.context(meeting.date), meeting);
  }

  edit(change: (editor: MeetingEditor) => void): void {
    const editor = this.current;
    change(editor);
    editor.reverseSent();
    const others = this.meetings.filter(({ date }) => date !== editor.meeting.date);
    this.meetings = [...others, { ...editor.meeting, touched: Date.now() }];
  }

  update(date: string, parts: Partial<RunningMeeting>): void {
    this.meetings = this.meetings.map((each) => (each.date === date ? { ...each, ...parts } : each));
  }

  /** Adds the site's other findings, and drops the choices that it shows to have been applied. */
  catchUp({ findings, meetings }: PublishedState): void {
    this.minutes = meetings;
    for (const finding of findings) this.addFinding(finding);
    this.meetings = this.meetings.map((meeting) => {
      const notes = meetings.find(({ date }) => date === meeting.date)?.notes;
      return dropApplied(this.context(meeting.date), meeting, notes);
    });
  }
}
