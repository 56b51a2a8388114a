/** A markdown document, or text copied from a rendered one. Its findings may be tables, sections, lists, or a mix. */
import type { Source } from "../../base/text/diagnostic.ts";
import { areaOf } from "../../catalogue/model/ids.ts";
import { type Context, type Draft, type Format, type Reading, skipped } from "../pipeline/draft.ts";
import { refuseDeepLines, refuseLongDocument } from "../pipeline/limits.ts";
import { idKey, isRealId, readId } from "../tables/id.ts";
import { readRuns } from "../tables/read.ts";
import { linesOf } from "../tables/run.ts";
import { tableRun } from "../tables/table-run.ts";
import { COMMIT } from "../tables/words/evidence.ts";
import { readGrid } from "./markdown/grids.ts";
import { readSurroundings } from "./markdown/introduction.ts";
import { spellOutSigns } from "./markdown/legend.ts";
import { hasWords, type Node, type Outline, readOutline } from "./markdown/outline.ts";
import { splitRow } from "./markdown/pipes.ts";
import { readNodeRuns } from "./markdown/runs.ts";

/** `Commit: f5c8a14` or `reviewed at commit f5c8a14`, in a document's opening. */
const AUDITED_COMMIT = new RegExp(
  `(?:^\\W*(?:audit(?:ed)? |review(?:ed)? |base )?(?:commit|revision)(?: hash| audited| reviewed)?\\W*:|\\b(?:audited|reviewed) at(?: commit)?)\\W*(${COMMIT})`,
  "gim",
);

export const markdownFormat: Format = {
  accepts: () => true,
  read: (sources, context) => sources.map((source) => readDocument(source, context)),
};

function readDocument(source: Source, context: Context): Reading {
  const { file, text } = source;
  refuseLongDocument(file, text.split("\n"));
  refuseDeepLines(file, text.split("\n"));
  const outline = readOutline(source, context);
  const grids = outline.nodes.filter(({ rows }) => rows).map((node) => tableRun(readGrid(node, outline), outline));
  const exported = grids.filter(({ shape }) => shape.isExported);
  const runs = exported[0]
    ? exported
    : [...readNodeRuns(outline), ...grids].sort((a, b) => a.origin.line - b.origin.line);
  spellOutSigns(text, runs, context);
  const reading = readRuns(runs, outline);
  const { drafts, columns, seen, questions, registers, imported } = reading;
  if (registers.size === 0) {
    const none = skipped({ file, line: 1 }, "It has no table, heading or list that reads as a record.");
    return { drafts, columns, notes: reading.notes.length > 0 ? reading.notes : [none] };
  }

  const linesRead = new Set([
    ...[...registers].map(({ origin }) => origin.line),
    ...[...imported.keys()].flatMap(linesOf),
  ]);

  const unread = outline.nodes.filter(({ line }) => !linesRead.has(line));
  const { legend, notes } = readSurroundings(outline, new Set(unread), reading);

  const missed = findMissedIds(outline, drafts);
  if (missed.size > 0) seen?.doubts.push(`These ids got no record: ${[...missed.keys()].join(", ")}.`);
  const named = new Set(notes.map(({ line }) => line));
  for (const [id, line] of missed)
    if (!named.has(line)) notes.push(skipped({ file, line }, `${id} opens this line, and got no record.`));

  const commits = new Set([...(legend.introduction ?? "").matchAll(AUDITED_COMMIT)].map(([, hash]) => hash));
  if (commits.size === 1) for (const { derived } of drafts) [derived.commit] = commits;

  const lengthOf = (nodes: Node[]): number =>
    nodes
      .filter((node) => !node.name && hasWords(node))
      .flatMap(({ line, lastLine }) => outline.lines.slice(line - 1, lastLine))
      .join("").length;
  const share = lengthOf(unread) < 500 ? 0 : lengthOf(unread) / lengthOf(outline.nodes);
  return { drafts, columns, notes, legend, seen, questions, leftOut: { file, share } };
}

/** The ids of an imported series that open something and got no record, with their lines. */
function findMissedIds({ nodes }: Outline, drafts: readonly Draft[]): Map<string, number> {
  // `m1` beside `M1` is imported as `m1x`.
  const imported = drafts.flatMap(({ id }) => id?.replace(/(?<=\d)x$/, "") ?? []);
  const [keys, series] = [new Set(imported.map(idKey)), new Set(imported.map((id) => areaOf(id)))];
  const openings = nodes.flatMap(({ line, headline, rows }): [string, number][] =>
    rows ? rows.map((row) => [readId(splitRow(row.text)[0] ?? "") ?? "", row.line]) : [[headline?.id ?? "", line]],
  );
  return new Map(openings.filter(([id]) => id && isRealId(id) && series.has(areaOf(id)) && !keys.has(idKey(id))));
}
