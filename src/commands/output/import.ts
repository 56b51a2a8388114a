/** An import's report, in about a screenful however large the source. `--format json` has every entry. */
import { GUESS_KINDS } from "../../../schema/guesses.ts";
import { count, firstOf } from "../../../schema/wording.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Note, quoted } from "../../import/pipeline/draft.ts";
import type { ImportResult, ReviewEntry } from "../../import/pipeline/report.ts";
import { type Invocation, readingBlocks } from "./import-reading.ts";
import { paint, section } from "./style.ts";

const MOST_ROWS = 6;
const MOST_IDS = 4;

type Rows = string[][];

export function importText(
  result: ImportResult,
  input: { dir: string; dryRun?: boolean; update?: boolean },
  invocation: Invocation,
): string {
  const { dir, dryRun, update } = input;
  const { created, updated, unchanged, kept, removed, review, described, notes } = result;
  const notesOf = (kind: Note["kind"]): Note[] => notes.filter((note) => note.kind === kind);
  const idRows = (ids: string[]): Rows => (ids[0] ? [[some(ids, 2 * MOST_IDS)]] : []);
  const advice = "Delete the file, import again and rebuild the site. git's history keeps it too.";
  const blocks = [
    ...result.exposed.map(
      ({ id, file }) => `${paint("red", `${file} still holds ${id}, which is now confidential.`)} ${advice}`,
    ),
    ...readingBlocks(result, invocation),
    section("Not imported:", noteRows(notesOf("skipped"))),
    section("Worth a look:", noteRows(notesOf("unsure"))),
    section("Kept as they are, though the source differs (--update takes it):", update ? [] : keptRows(result)),
    section(dryRun ? "To update:" : "Updated:", idRows(updated)),
    section(dryRun ? "To remove:" : "Removed, as no longer read:", idRows(removed)),
    section("To review:", reviewRows(review)),
  ];
  const totals = [
    `${count(created.length, "record")} created`,
    `${updated.length} updated`,
    `${unchanged.length} unchanged`,
    `${kept.length} kept that differ`,
    `${count(notesOf("skipped").length, "part")} not imported`,
  ];
  const closing = [...described, `${dir}: ${totals.join(", ")}.`];
  if (dryRun) closing.push("This was a dry run: nothing was written.");
  return [...blocks.filter(Boolean), closing.join("\n")].join("\n\n");
}

/** The first few, but never "and 1 more". */
function some(items: readonly string[], most: number): string {
  return firstOf(items, items.length > most + 1 ? most : items.length);
}

/** Notes on whole records come before those on prose. The ones that don't fit are still given by their lines. */
function noteRows(notes: readonly Note[]): Rows {
  const isProse = ({ message }: Note): number => Number(/^(?:The prose|Prose|A table|A template)/.test(message));
  const ordered = notes.toSorted((a, b) => isProse(a) - isProse(b));
  const rest = notes.length > MOST_ROWS + 1 ? ordered.splice(MOST_ROWS) : [];
  const linesOf = (own: Note[]): string[] => own.map(({ line }) => String(line));
  const places = [...groupBy(rest, ({ file }) => file)].map(([file, own]) => `${file}:${some(linesOf(own), 30)}`);
  const more = rest[0] ? [[`and ${rest.length} more`, `${some(places, MOST_IDS)}. --format json says why.`]] : [];
  return [...ordered.map(({ file, line, message }) => [`${file}:${line}`, message]), ...more];
}

/** Conflicts have their own group under "To review". */
function keptRows({ kept, review }: ImportResult): Rows {
  const conflicts = review.filter(({ kind }) => kind === "both-changed");
  const named = new Set(conflicts.map(({ id, field }) => `${id} ${field.split(".")[0]}`));
  const waiting = groupBy(kept, ({ id, fields }) => fields.filter((field) => !named.has(`${id} ${field}`)).join(", "));
  waiting.delete("");
  const idsOf = (own: typeof kept): string[] => own.map(({ id }) => id);
  const rows = [...waiting].map(([fields, own]) => [some(idsOf(own), MOST_IDS), fields]);
  if (rows.length > MOST_ROWS + 1) rows.splice(MOST_ROWS, rows.length, ["and more", "--format json lists them all."]);
  return rows;
}

function reviewRows(review: readonly ReviewEntry[]): Rows {
  const rankOf = ({ kind }: ReviewEntry): number => (GUESS_KINDS as string[]).indexOf(kind);
  const ordered = review.toSorted((a, b) => rankOf(a) - rankOf(b));
  return [...groupBy(ordered, ({ reason }) => reason)].flatMap(([reason, entries]) => {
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
