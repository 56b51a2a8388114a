/** The triage report for a terminal or as markdown. Both are written from one outline, so that they say the same. */

import { commentText } from "../../base/text/comment-text.ts";
import type { Spell } from "../../base/text/errors.ts";
import { markdownTable } from "../../base/text/markdown-text.ts";
import { describePeriod } from "../../catalogue/history/period.ts";
import { blockerIds } from "../../catalogue/model/dependencies.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { remarksOn } from "../../catalogue/query/rows.ts";
import { describeEntry } from "../../triage/agenda.ts";
import { describeImport, describeOrigin } from "../../triage/events.ts";
import { HEAD_LENGTH } from "../../triage/queues.ts";
import type { TriageReport } from "../../triage/report.ts";
import { totalOpen } from "../../triage/trend.ts";
import { columns, paint } from "./style.ts";

const TREND_WEEKS = 6;
const AGENDA_LENGTH = 20;

export interface TriageView {
  catalogue: Catalogue;
  /** Show long lists whole. */
  all?: boolean;
  /** The site's address, for links. */
  site?: string;
  spell: Spell;
}

interface Part {
  heading: string;
  notes: string[];
  lists: List[];
  table?: string[][];
}

interface List {
  title: string;
  entries: { id: string; title: string; remark: string; isMember?: boolean }[];
  /** How many entries are left out, and the page of the site that has them. */
  rest: number;
  page: string;
}

function outline(report: TriageReport, { catalogue, all }: TriageView): Part[] {
  const { period, events, queues, agenda, weeks, hasHistory } = report;
  const list = (title: string, entries: List["entries"], page: string, isWhole = all): List => {
    const shown = isWhole ? entries : entries.slice(0, HEAD_LENGTH);
    return { title: `${title} (${entries.length})`, entries: shown, rest: entries.length - shown.length, page };
  };

  const changed = events.sections.map(({ kind, title, items }) => {
    const entries = items.map((item) => ({ ...item, remark: `${item.detail} (${describeOrigin(item.commit)})` }));
    return list(title, entries, "triage/", all || kind !== "other");
  });
  const notes = events.imports.map((batch) => `${describeImport(batch)} (${describeOrigin(batch.commit)}).`);
  if (notes.length + changed.length === 0) notes.push(hasHistory ? "Nothing." : "Unknown, with no history.");

  const shown = all ? agenda : agenda.slice(0, AGENDA_LENGTH);
  const entries = shown.flat().map((entry) => {
    const { finding, tie } = entry;
    const remarks = [...describeEntry(entry), ...remarksOn({ blockers: blockerIds(catalogue, finding) }, {})];
    return { id: finding.id, title: finding.title, remark: remarks.join("; "), isMember: Boolean(tie) };
  });
  const waiting = {
    title: `Agenda (${agenda.length})`,
    entries,
    rest: agenda.length - shown.length,
    page: "triage/agenda/",
  };
  const sizes = queues.flatMap(({ title, entries }) => (entries.length > 0 ? `${title}: ${entries.length}.` : []));

  const parts: Part[] = [
    { heading: `What changed ${describePeriod(period)}`, notes, lists: changed },
    {
      heading: "What needs a decision",
      notes: [sizes.join(" ") || "Nothing."],
      lists: agenda.length > 0 ? [waiting] : [],
    },
  ];
  if (!weeks[0]) return parts;
  const header = ["Week", "Open", ...weeks[0].open.map(({ severity }) => severity), "Opened", "Closed"];
  const rows = weeks
    .slice(-TREND_WEEKS)
    .map((week) => [week.week, totalOpen(week), ...week.open.map(({ count }) => count), week.opened, week.closed]);
  return [...parts, { heading: "Trend", notes: [], lists: [], table: [header, ...rows.map((row) => row.map(String))] }];
}

export function triageText(report: TriageReport, view: TriageView): string {
  const listText = ({ title, entries, rest }: List): string => {
    const rows = entries.flatMap(({ id, title, remark, isMember }) => [
      [`${isMember ? "    " : "  "}${paint("bold", id)}`, title],
      ["", paint("dim", remark)],
    ]);
    return [title, columns(rows), ...(rest > 0 ? [`  and ${rest} more, which ${view.spell("all")} shows`] : [])].join(
      "\n",
    );
  };
  return outline(report, view)
    .flatMap(({ heading, notes, lists, table }) => [
      paint("bold", `${heading}\n${"=".repeat(heading.length)}`),
      ...notes,
      ...lists.map(listText),
      ...(table ? [columns(table)] : []),
    ])
    .join("\n\n");
}

export function triageMarkdown(report: TriageReport, view: TriageView): string {
  const site = view.site?.replace(/\/?$/, "/");
  const reference = (id: string): string => (site && findRecord(view.catalogue, id) ? `[${id}](${site}${id}/)` : id);
  const listMarkdown = ({ title, entries, rest, page }: List): string => {
    const lines = entries.map(
      ({ id, title, remark, isMember }) =>
        `${isMember ? "  " : ""}- **${reference(id)}** ${commentText(title)} — ${commentText(remark)}`,
    );
    if (rest > 0)
      lines.push(
        site ? `- [and ${rest} more](${site}${page})` : `- and ${rest} more, which \`${view.spell("all")}\` shows`,
      );
    return `### ${commentText(title)}\n\n${lines.join("\n")}`;
  };
  const blocks = outline(report, view).flatMap(({ heading, notes, lists, table }) => [
    `## ${commentText(heading)}`,
    ...notes.map(commentText),
    ...lists.map(listMarkdown),
    ...(table ? [markdownTable(table.map((row) => row.map(commentText)))] : []),
  ]);
  return `# Triage: ${commentText(view.catalogue.config.title)}\n\n${blocks.join("\n\n")}\n`;
}
