/** When a row last changed, which tells an older download of a tracker from a change. */
import { type DateOrder, readDate } from "../../../schema/date.ts";
import type { Draft } from "./draft.ts";

const LABEL = /^(?:last[ _]?)?(?:updated|modified)(?:[ _]?(?:at|on|date))?(?: \(.*\))?$/i;
const TIME = /(\d{1,2}:\d\d(?::\d\d)?) ?([ap]m)?/i;

/** In a form that sorts. The zone is left out, since a source keeps to one. */
export function readUpdateTime({ author, updated, stated }: Draft, order?: DateOrder): string | undefined {
  const typed = updated ?? Object.entries(stated.extra ?? {}).find(([label]) => LABEL.test(label))?.[1];
  const day = readDate(String(typed), order);
  if (author || "problem" in day) return undefined;
  const [, time = "0:00", half = ""] = TIME.exec(String(typed)) ?? [];
  return new Date(`${day.date} ${time} ${half} UTC`).toJSON() ?? undefined;
}
