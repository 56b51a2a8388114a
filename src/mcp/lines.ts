/** Answers are lines of plain text, because each byte takes room in a model's context. */
import { count, firstOf } from "../../schema/wording.ts";
import type { FieldChange } from "../authoring/edit.ts";
import type { Diagnostic } from "../base/text/diagnostic.ts";
import { UsageError } from "../base/text/errors.ts";
import { type Citation, formatCitation } from "../catalogue/model/cite.ts";
import { groupBy } from "../catalogue/model/group.ts";
import type { Catalogue, CatalogueRecord } from "../catalogue/model/model.ts";
import { isOpen } from "../catalogue/model/status.ts";

/** Leaves room under 5 kB for a heading, remarks and the protocol's envelope. */
const PAGE_BYTES = 4200;
const LONGEST = { title: 150, value: 80, message: 400 };
const MOST_PLACES = 3;

/** As many items from `offset` on as fit a page, and then how to get the rest. */
export function page<Item>(items: readonly Item[], offset: number | undefined, line: (item: Item) => string): string[] {
  const from = offset ?? 0;
  if (from > 0 && from >= items.length)
    throw new UsageError(`There is nothing at offset ${from}, since the answer has ${items.length}. Start again at 0.`);
  const lines = fitting(items.slice(from), line);
  const next = from + lines.length;
  return next < items.length ? [...lines, `${items.length - next} more: call again with offset ${next}.`] : lines;
}

/** The same for an answer that can't be asked for again, as after a change. */
export function firstPage(all: readonly string[]): string[] {
  const lines = fitting(all, String);
  return lines.length < all.length ? [...lines, `And ${all.length - lines.length} more.`] : lines;
}

function fitting<Item>(items: readonly Item[], line: (item: Item) => string): string[] {
  const lines: string[] = [];
  let bytes = 0;
  for (const item of items) {
    const text = line(item);
    bytes += Buffer.byteLength(JSON.stringify(text));
    if (bytes > PAGE_BYTES && lines.length > 0) break;
    lines.push(text);
  }
  return lines;
}

/** On one line, so that a record's text can't pass for another line of the answer. */
export function brief(text: string, most = LONGEST.title): string {
  const line = text.replace(/\s+/g, " ");
  return line.length > most ? `${line.slice(0, most - 1).replace(/\p{Surrogate}$/u, "")}…` : line;
}

/** `QU-07 [S1, open, fixed on temporal] Retry drops the deadline` */
export function recordLine({ config }: Catalogue, record: CatalogueRecord): string {
  if (record.type === "decision") return `${record.id} [decision, ${record.status}] ${brief(record.title)}`;
  const differing = Object.entries(record.byRuntime).flatMap(([name, { status }]) =>
    status && isOpen(config, status) !== isOpen(config, record.status) ? `${status} on ${name}` : [],
  );
  const duplicate = record.duplicateOf ? [`duplicate of ${record.duplicateOf}`] : [];
  return `${record.id} [${[record.severity, record.status, ...differing, ...duplicate].join(", ")}] ${brief(record.title)}`;
}

/** `a.ts:1, :5-9, b.ts:2`. Each may have a mark after it, and the file `here` goes unnamed. */
export function placesText(
  places: readonly (Pick<Citation, "path" | "start" | "end"> & { mark?: string })[],
  here?: string,
): string {
  const named = [...groupBy(places, ({ path }) => path)].flatMap(([path, own]) => {
    const lines = own.map((place) => formatCitation({ ...place, path: place.start ? "" : path }) + (place.mark ?? ""));
    return [...new Set(lines)].map((text, index) =>
      index === 0 && path !== here && text.startsWith(":") ? path + text : text,
    );
  });
  return firstOf(named, MOST_PLACES);
}

export function diagnosticLine({ file, line, severity, message }: Diagnostic): string {
  return `${file}:${line} ${severity}: ${brief(message, LONGEST.message)}`;
}

export function changeLine({ id, field, runtime, from, to }: FieldChange): string {
  const shown = (value: unknown): string => {
    if (field === "evidence") return `${[value ?? []].flat().length}`;
    return value === null ? "none" : brief(typeof value === "string" ? value : JSON.stringify(value), LONGEST.value);
  };
  const name = field === "evidence" ? "evidence items" : field;
  return `${id} ${name}${runtime ? ` on ${runtime}` : ""}: ${shown(from)} → ${shown(to)}`;
}

/** What a writing tool did, and what that leaves to do. */
export function changeReport(
  { changes, warnings, advice }: { changes: FieldChange[]; warnings: Diagnostic[]; advice: string[] },
  dryRun?: boolean,
): string[] {
  if (changes.length === 0) return ["Nothing to change."];
  const heading = `${dryRun ? "Nothing was written. It would change" : "Changed"} ${count(new Set(changes.map(({ id }) => id)).size, "record")}.`;
  return [heading, ...firstPage([...warnings.map(diagnosticLine), ...advice, ...changes.map(changeLine)])];
}
