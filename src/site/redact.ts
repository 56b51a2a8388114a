/** Takes out of the sources what no file of the site may hold, so that no page has to remember to. */
import type { Commit } from "../base/git/log.ts";
import { withoutHiddenText } from "../base/text/hidden-text.ts";
import { readBody } from "../base/text/markdown.ts";
import type { RecordEdit } from "../catalogue/history/changes.ts";
import type { History } from "../catalogue/history/history.ts";
import type { Version } from "../catalogue/history/versions.ts";
import { linkRecords } from "../catalogue/load/link.ts";
import { findMentions } from "../catalogue/load/mentions.ts";
import { type Catalogue, type FileWithFields, findRecord, type Meeting } from "../catalogue/model/model.ts";

/** The fields of a deleted record that the trend still counts. None is free text. */
const COUNTED = ["id", "status", "severity", "runtimes"];

/** Without the text that bodies hide, the links that it makes, and the titles that minutes keep of deleted records. */
export function redactCatalogue(catalogue: Catalogue): Catalogue {
  const records = catalogue.records.map((record) => {
    const shown = redactBody(record);
    return shown === record ? record : { ...shown, mentions: findMentions(shown, readBody(shown.body)) };
  });
  const isRedacted = records.some((record, index) => record !== catalogue.records[index]);
  return {
    ...catalogue,
    ...(isRedacted && linkRecords(catalogue.config, records)),
    introduction: withoutHiddenText(catalogue.introduction),
    meetings: catalogue.meetings.map((meeting) => redactMinutes(catalogue, meeting)),
  };
}

function redactBody<File extends FileWithFields>(file: File): File {
  const { source, frontmatter } = file;
  const body = withoutHiddenText(file.body);
  if (body === file.body) return file;
  return { ...file, body, source: { ...source, text: source.text.slice(0, frontmatter.bodyFrom) + body } };
}

function redactMinutes(catalogue: Catalogue, meeting: Meeting): Meeting {
  const decisions = meeting.decisions.map((entry) => {
    const record = findRecord(catalogue, entry.id);
    if (record) return { ...entry, title: record.title };
    return { ...entry, title: undefined, changes: entry.changes?.filter(({ field }) => COUNTED.includes(field)) };
  });
  return { ...redactBody(meeting), decisions };
}

/** It still tells that a record came and went, but not what it said: deleting one is how it is taken off the site. */
export function redactHistory(catalogue: Catalogue, history: History): History {
  const deleted = editsOfDeletedRecords(catalogue, history.edits);
  if (deleted.size === 0) return history;

  const titles = [...new Set([...deleted].flatMap(({ before }) => before?.title.toLowerCase() ?? []))];
  const commits = new Map<Commit | undefined, Commit>();
  for (const commit of new Set(history.edits.map(({ commit }) => commit)))
    if (commit && titles.some((title) => commit.subject.toLowerCase().includes(title)))
      commits.set(commit, { ...commit, subject: "" });
  for (const { commit, imported } of deleted) if (commit && !imported) commits.set(commit, { ...commit, subject: "" });

  const edits = history.edits.flatMap((edit) => {
    const shown = deleted.has(edit) ? redactEdit(edit) : edit;
    return shown.changes.length > 0 ? { ...shown, commit: commits.get(edit.commit) ?? edit.commit } : [];
  });
  return { ...history, edits };
}

/** Follows each deletion back through the record's earlier ids. A later record may have taken the same id. */
function editsOfDeletedRecords(catalogue: Catalogue, edits: RecordEdit[]): Set<RecordEdit> {
  const [deleted, ids] = [new Set<RecordEdit>(), new Set<string>()];
  for (const edit of edits.toReversed()) {
    const { id, before, after } = edit;
    const isDeleted = after ? ids.delete(after.id) : findRecord(catalogue, id)?.title !== before?.title;
    if (isDeleted) deleted.add(edit);
    if (isDeleted && before) ids.add(before.id);
  }
  return deleted;
}

function redactEdit(edit: RecordEdit): RecordEdit {
  const untitled = (version?: Version): Version | undefined => version && { ...version, title: "", body: "" };
  const [before, after] = [untitled(edit.before), untitled(edit.after)];
  const changes =
    before && after
      ? edit.changes.filter(({ field }) => COUNTED.includes(field))
      : edit.changes.map(({ field }) => ({ field, from: null, to: null }));
  return { ...edit, before, after, changes };
}
