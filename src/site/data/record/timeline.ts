/** What happened to a record, newest first. */
import type { CatalogueRecord } from "../../../catalogue/model/model.ts";
import type { Commit } from "../../../git/log.ts";
import { describeEdit } from "../../../history/describe.ts";
import type { Site } from "../../site.ts";
import { codeHtml } from "../../text/html.ts";

export interface Timeline {
  /** One with no commit is not committed yet. */
  entries: { html: string; commit?: Commit }[];
  /** The clone lacks its earlier changes. */
  isCutShort: boolean;
}

export function timelineOf({ triage }: Site, { id }: CatalogueRecord): Timeline {
  const edits = triage.editsOf.get(id) ?? [];
  return {
    entries: edits
      .toReversed()
      .map((edit) => ({ html: describeEdit(edit).map(codeHtml).join("<br>"), commit: edit.commit })),
    isCutShort: Boolean(triage.history.gap && edits[0]?.before),
  };
}
