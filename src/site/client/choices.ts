/** A meeting's choices, kept in the browser for all triage pages of one site. */
import type { Choice } from "../../triage/meeting.ts";
import { at, toast } from "./dom.ts";

const KEY = `findings:meeting:${at.base}`;

/** Stands in where the browser allows no storage. */
let unsaved: Choice[] | undefined;

/** By id, in the order in which they were first made. Read anew each time, since another tab may have written. */
export function loadChoices(): Map<string, Choice> {
  try {
    const choices: Choice[] = unsaved ?? JSON.parse(localStorage.getItem(KEY) ?? "[]");
    return new Map(choices.map((choice) => [choice.id, choice]));
  } catch {
    return new Map();
  }
}

export function saveChoices(choices: Iterable<Choice>): void {
  const list = [...choices];
  try {
    localStorage.setItem(KEY, JSON.stringify(list));
    unsaved = undefined;
  } catch {
    if (!unsaved) toast("This browser won't store the choices. Copy them before you leave the page.");
    unsaved = list;
  }
}
