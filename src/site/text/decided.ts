import type { MinutesEntry } from "../../../schema/meeting.ts";
import { describeRecorded } from "../../triage/choice.ts";
import type { Site } from "../site.ts";
import { plainHtml } from "./plain.ts";

/** What a meeting decided on one finding, what came of it, and why. `self` is the record that the reader is looking at. */
export function decidedHtml(site: Site, { id, runtime, changes = [], note }: MinutesEntry, self = id): string {
  const scope = [id !== self && id, runtime && `on ${runtime}`].filter(Boolean).join(" ");
  const lines = changes.map((change) => {
    const words = plainHtml(site, (scope && `${scope}: `) + describeRecorded(change), self);
    return change.notApplied ? `<li class="question">${words}</li>` : `<li>${words}</li>`;
  });
  if (note) lines.push(`<li><q>${plainHtml(site, note, self)}</q></li>`);
  return `<ul class="decided">${lines.join("")}</ul>`;
}
