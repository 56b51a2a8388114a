/** An import's report, in about a screenful however large the source. `--format json` has every entry. */
import { GUESS_KINDS } from "../../../schema/guesses.ts";
import { count, firstOf } from "../../../schema/wording.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Note, quoted } from "../../import/pipeline/draft.ts";
import type { ImportResult, ReviewEntry } from "../../import/pipeline/report.ts";
import { type Invocation, readingBlocks } from "./import-reading.ts";
import { columns, paint } from "./style.ts";

const MOST_ROWS = 6;
const MOST_IDS = 4;

export function importText(
  result: ImportResult,
  { dir, dryRun, update, removed }: { dir: string; dryRun?: boolean; update?: boolean; removed: string[] },
  invocation: Invocation,
): string {
  const { created, updated, unchanged, kept, review, described, notes } = result;
  const notesOf = (kind: Note["kind"]): Note[] => notes.filter((note) => note.kind === kind);
  const exposed = result.exposed.map(({ id, file }) => {
    const advice = "Delete the file, import again and rebuild the site. git's history keeps it too.";
    return `${paint("red", `${file} still holds ${id}, which is now confidential.`)} ${advice}\n`;
  });
  const opening = readingBlocks(result, invocation).flatMap((block) => (block ? `${block}\n` : []));
  const lists: [string, string[][]][] = [
    ["Not imported", noteRows(notesOf("skipped"))],
    ["Worth a look", noteRows(notesOf("unsure"))],
    ["Kept as they are, though the source differs (--update takes it)", update ? [] : keptRows(result)],
    [dryRun ? "To update" : "Updated", updated.length > 0 ? [[some(updated, 2 * MOST_IDS)]] : []],
    [dryRun ? "To remove" : "Removed, as no longer read", removed.length > 0 ? [[some(removed, 2 * MOST_IDS)]] : []],
    ["To review", reviewRows(review)],
  ];
  const blocks = lists
    .filter(([, rows]) => rows.length > 0)
    .map(([heading, rows]) => `${paint("bold", `${heading}:`)}\n${columns(rows.map((row) => ["", ...row]))}\n`);
  const totals = [
    `${count(created.length, "record")} created`,
    `${updated.length} updated`,
    `${unchanged.length} unchanged`,
    `${kept.length} kept that differ`,
    `${count(notesOf("skipped").length, "part")} not imported`,
  ];
  const closing = dryRun ? ["This was a dry run: nothing was written."] : [];
  return [...exposed, ...opening, ...blocks, ...described, `${dir}: ${totals.join(", ")}.`, ...closing].join("\n");
}

function some(items: readonly string[], most: number): string {
  return items.length > most + 1 ? firstOf(items, most) : items.join(", ");
}

/** Notes on whole records come before those on prose. The ones that don't fit are still given by their lines. */
function noteRows(notes: readonly Note[]): string[][] {
  const isProse = ({ message }: Note): number => Number(/^(?:The prose|Prose|A table|A template)/.test(message));
  const ordered = notes.toSorted((a, b) => isProse(a) - isProse(b));
  const rest = ordered.splice(notes.length > MOST_ROWS + 1 ? MOST_ROWS : notes.length);
  const places = [...groupBy(rest, ({ file }) => file)].map(
    ([file, own]) =>
      `${file}:${some(
        own.map(({ line }) => String(line)),
        30,
      )}`,
  );
  const rows = ordered.map(({ file, line, message }) => [`${file}:${line}`, message]);
  return rest.length > 0
    ? [...rows, [`and ${rest.length} more`, `${some(places, MOST_IDS)}. --format json says why.`]]
    : rows;
}

/** Conflicts have their own group under "To review". */
function keptRows({ kept, review }: ImportResult): string[][] {
  const conflicts = new Set(
    review.filter(({ kind }) => kind === "both-changed").map(({ id, field }) => `${id} ${field.split(".")[0]}`),
  );
  const waiting = kept
    .map(({ id, fields }) => ({ id, fields: fields.filter((field) => !conflicts.has(`${id} ${field}`)).join(", ") }))
    .filter(({ fields }) => fields);
  const rows = [...groupBy(waiting, ({ fields }) => fields)].map(([fields, own]) => [
    some(
      own.map(({ id }) => id),
      MOST_IDS,
    ),
    fields,
  ]);
  return rows.length > MOST_ROWS + 1
    ? [...rows.slice(0, MOST_ROWS), ["and more", "--format json lists them all."]]
    : rows;
}

function reviewRows(review: readonly ReviewEntry[]): string[][] {
  const rankOf = ({ kind }: ReviewEntry): number => (GUESS_KINDS as string[]).indexOf(kind);
  const groups = groupBy(
    review.toSorted((a, b) => rankOf(a) - rankOf(b)),
    ({ reason }) => reason,
  );
  return [...groups].flatMap(([reason, entries]) => {
    const [{ kind, words }] = entries as [ReviewEntry];
    // A cut title loses no word, since the body has the sentence.
    if (kind === "cut-title") return [[String(entries.length), `${reason}: ${remedyFor(kind)}`]];
    const names = entries.map(({ id, field }, index) => {
      if (kind === "both-changed") return `${id} ${field}`;
      return index === 0 && words ? `${id} ${quoted(words)}` : id;
    });
    return [
      [String(entries.length), `${reason}: ${some(names, kind === "both-changed" ? 2 * MOST_IDS : 2)}`],
      ["", paint("dim", remedyFor(kind))],
    ];
  });
}

function remedyFor(kind: ReviewEntry["kind"]): string {
  if (kind === "both-changed") return "Import again with --update --prefer source, or --update --prefer catalogue";
  if (kind === "proposed-runtimes") return "Correct them under `runtimes` in catalogue.yaml";
  return `findings review --kind ${kind} [--accept]`;
}
