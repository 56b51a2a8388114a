/** The meetings that this browser holds, for all triage pages of one catalogue, until their outcome has landed. */
import { dayOf } from "../../catalogue/history/calendar.ts";
import { isEmpty, type RunningMeeting, withReversals } from "../../triage/meeting/running.ts";
import { at, find, toast } from "./dom.ts";

/** After a pause this long, the next choice begins a new meeting. Midnight doesn't. */
const LONGEST_PAUSE_MS = 8 * 3_600_000;

/** `dev` serves every catalogue at the same address, so the name is part of the key. */
const KEY = `findings:meetings:${at.base}:${find<HTMLMetaElement>('[property="og:site_name"]').content}`;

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

/** What one tab keeps over a reload and Back. Without storage it keeps nothing. */
export function tabValue<Value>(name: string): { get(): Value | undefined; set(value: Value | undefined): void } {
  const key = `${KEY}:${name}`;
  const tolerating = <Result>(action: () => Result): Result | undefined => {
    try {
      return action();
    } catch {
      return undefined;
    }
  };
  return {
    get: () => tolerating(() => JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined),
    set: (value) => tolerating(() => sessionStorage.setItem(key, JSON.stringify(value ?? null))),
  };
}
