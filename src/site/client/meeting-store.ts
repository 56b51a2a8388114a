/** The meetings that this browser holds, for all triage pages of one catalogue, until their outcome has landed. */
import { dayOf } from "../../catalogue/history/calendar.ts";
import { isEmpty, type RunningMeeting, withReversals } from "../../triage/meeting/running.ts";
import { toast } from "./dom.ts";
import { CATALOGUE_KEY } from "./storage.ts";

/** After a pause this long, the next choice begins a new meeting. Midnight doesn't. */
const LONGEST_PAUSE_MS = 8 * 3_600_000;

const KEY = `findings:meetings:${CATALOGUE_KEY}`;

interface StoredMeeting extends RunningMeeting {
  /** When the last choice was made, in milliseconds. */
  touched: number;
}

/** Stands in where the browser allows no storage. */
let unsaved: StoredMeeting[] | undefined;

/** Oldest first. Read anew each time, since another tab may have written. */
export function loadMeetings(): StoredMeeting[] {
  try {
    return unsaved ?? JSON.parse(localStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

export function storeMeetings(all: StoredMeeting[]): void {
  // The meeting that is running keeps its date even when all its choices so far have landed.
  const meetings = all.filter((meeting) => !isEmpty(meeting) || isRunning(meeting));
  try {
    localStorage.setItem(KEY, JSON.stringify(meetings));
    unsaved = undefined;
  } catch {
    if (!unsaved) toast("This browser won't store the choices. Download them before you leave the page.");
    unsaved = meetings;
  }
}

function isRunning({ date, touched }: StoredMeeting): boolean {
  return date === dayOf(Date.now()) || Date.now() - touched < LONGEST_PAUSE_MS;
}

export function currentMeeting(): RunningMeeting {
  return loadMeetings().findLast(isRunning) ?? { date: dayOf(Date.now()), notes: "", choices: [] };
}

export function storeCurrent(meeting: RunningMeeting): void {
  const others = loadMeetings().filter(({ date }) => date !== meeting.date);
  storeMeetings([...others, { ...withReversals(meeting), touched: Date.now() }]);
}

export function updateMeeting(date: string, parts: Partial<RunningMeeting>): void {
  storeMeetings(loadMeetings().map((each) => (each.date === date ? { ...each, ...parts } : each)));
}
