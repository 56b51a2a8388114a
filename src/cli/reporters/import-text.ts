import { count } from "../../../schema/wording.ts";
import type { Note } from "../../import/pipeline/draft.ts";
import type { ImportResult } from "../../import/pipeline/import.ts";
import { columns, paint } from "../terminal.ts";

export function importText(result: ImportResult, { dir, dryRun }: { dir: string; dryRun?: boolean }): string {
  const { created, updated, unchanged, kept, described, notes } = result;
  const notesOf = (kind: Note["kind"]): string[][] =>
    notes.filter((note) => note.kind === kind).map(({ file, line, message }) => [`${file}:${line}`, message]);
  const lists: [string, string[][]][] = [
    ["Not imported", notesOf("skipped")],
    ["Worth a look", notesOf("unsure")],
    [
      "Kept as they are, though the source differs (--update takes it)",
      kept.map(({ id, fields }) => [id, fields.join(", ")]),
    ],
    [dryRun ? "To update" : "Updated", updated.length > 0 ? [[updated.join(", ")]] : []],
  ];
  const totals = [
    `${count(created.length, "record")} created`,
    `${updated.length} updated`,
    `${unchanged.length} unchanged`,
    `${kept.length} kept that differ`,
    `${count(notesOf("skipped").length, "part")} not imported`,
  ];
  const blocks = lists
    .filter(([, rows]) => rows.length > 0)
    .map(([heading, rows]) => `${paint("bold", `${heading}:`)}\n${columns(rows.map((row) => ["", ...row]))}\n`);
  const closing = dryRun ? ["This was a dry run: nothing was written."] : [];
  return [...blocks, ...described, `${dir}: ${totals.join(", ")}.`, ...closing].join("\n");
}
