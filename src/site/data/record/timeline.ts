/** What happened to a record, newest first. */
import type { CatalogueRecord } from "../../../catalogue/model/model.ts";
import type { Commit } from "../../../git/log.ts";
import { dayOf } from "../../../history/calendar.ts";
import { describeEdit } from "../../../history/describe.ts";
import type { Site } from "../../site.ts";
import { decidedHtml } from "../../text/decided.ts";
import { codeHtml } from "../../text/html.ts";

interface Entry {
  html: string;
  /** An edit with no commit is not committed yet. */
  commit?: Commit;
  /** Set on what a meeting decided, as against an edit. */
  meeting?: { date: string; href: string };
}

export interface Timeline {
  entries: Entry[];
  /** The clone lacks its earlier changes. */
  isCutShort: boolean;
}

export function timelineOf(site: Site, { id }: CatalogueRecord): Timeline {
  const { triage, at } = site;
  const edits = triage.editsOf.get(id) ?? [];
  const entries: Entry[] = edits.map((edit) => ({
    html: describeEdit(edit).map(codeHtml).join("<br>"),
    commit: edit.commit,
  }));
  for (const { meeting, entry } of triage.decidedOn.get(id) ?? []) {
    const { date } = meeting;
    // A meeting has no time of day. It comes before that day's edits, which it may have caused, but after the filing.
    const next = entries.findIndex(
      (each, index) => index > 0 && !each.meeting && (!each.commit || dayOf(each.commit.time) >= date),
    );
    const decided = { html: decidedHtml(site, entry, id), meeting: { date, href: at.meeting(date) } };
    entries.splice(next < 0 ? entries.length : next, 0, decided);
  }
  return { entries: entries.reverse(), isCutShort: Boolean(triage.history.gap && edits[0]?.before) };
}
