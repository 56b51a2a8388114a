/** The parts of an answer for an agent: short lines, because each byte takes room in a model's context. */
import { firstOf } from "../../../schema/wording.ts";
import type { Diagnostic } from "../../base/text/diagnostic.ts";
import { type Citation, formatCitation } from "../../catalogue/model/cite.ts";
import { blockerIds } from "../../catalogue/model/dependencies.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue, CatalogueRecord } from "../../catalogue/model/model.ts";
import { isOpen } from "../../catalogue/model/status.ts";
import { remarksOn } from "../../catalogue/query/rows.ts";

const LONGEST = { title: 150, message: 400 };
const MOST_PLACES = 3;

/** On one line, so that a record's text can't pass for another line of the answer. */
export function brief(text: string, most = LONGEST.title): string {
  const line = text.replace(/\s+/g, " ");
  return line.length > most ? `${line.slice(0, most - 1).replace(/\p{Surrogate}$/u, "")}…` : line;
}

/** `QU-07 [S1, open, fixed on temporal] Retry drops the deadline` */
export function recordLine(catalogue: Catalogue, record: CatalogueRecord, remarks?: string[]): string {
  const { config } = catalogue;
  if (record.type === "decision") return `${record.id} [decision, ${record.status}] ${brief(record.title)}`;
  const differing = Object.entries(record.byRuntime).flatMap(([name, { status }]) =>
    status && isOpen(config, status) !== isOpen(config, record.status) ? `${status} on ${name}` : [],
  );
  const duplicate = record.duplicateOf ? [`duplicate of ${record.duplicateOf}`] : [];
  const more = remarks ?? remarksOn({ blockers: blockerIds(catalogue, record) }, {});
  return `${record.id} [${[record.severity, record.status, ...differing, ...duplicate, ...more].join(", ")}] ${brief(record.title)}`;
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
