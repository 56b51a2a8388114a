/** The triage report for a terminal or as markdown. Both are written by one function, so that they say the same. */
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

interface Entry {
  id: string;
  title: string;
  remark: string;
  isMember?: boolean;
}

interface Form {
  heading(text: string): string;
  paragraph(text: string): string;
  /** `rest` is how many entries are left out, and `page` the one of the site that has them. */
  list(title: string, entries: Entry[], rest: number, page: string): string;
  table(rows: string[][]): string;
}

function write(
  { period, events, queues, agenda, weeks, hasHistory }: TriageReport,
  { catalogue, all }: TriageView,
  form: Form,
): string {
  const imports = events.imports.map((batch) => `${describeImport(batch)} (${describeOrigin(batch.commit)}).`);
  const changes = events.sections.map(({ kind, title, items }) => {
    const shown = all || kind !== "other" ? items : items.slice(0, HEAD_LENGTH);
    const entries = shown.map((item) => ({ ...item, remark: `${item.detail} (${describeOrigin(item.commit)})` }));
    return form.list(`${title} (${items.length})`, entries, items.length - shown.length, "triage/");
  });

  const sizes = queues.flatMap(({ title, entries }) => (entries.length > 0 ? `${title}: ${entries.length}.` : []));
  const shown = all ? agenda : agenda.slice(0, AGENDA_LENGTH);
  const waiting = shown.flat().map((entry) => {
    const { finding, tie } = entry;
    const remarks = [...describeEntry(entry), ...remarksOn({ blockers: blockerIds(catalogue, finding) }, {})];
    return { id: finding.id, title: finding.title, remark: remarks.join("; "), isMember: Boolean(tie) };
  });

  const header = ["Week", "Open", ...(weeks[0]?.open ?? []).map(({ severity }) => severity), "Opened", "Closed"];
  const trend = weeks
    .slice(-TREND_WEEKS)
    .map((week) => [week.week, totalOpen(week), ...week.open.map(({ count }) => count), week.opened, week.closed]);

  const blocks = [
    form.heading(`What changed ${describePeriod(period)}`),
    imports.length + changes.length === 0 && (hasHistory ? "Nothing." : "Unknown, with no history."),
    ...imports.map(form.paragraph),
    ...changes,
    form.heading("What needs a decision"),
    form.paragraph(sizes.join(" ") || "Nothing."),
    agenda.length > 0 &&
      form.list(`Agenda (${agenda.length})`, waiting, agenda.length - shown.length, "triage/agenda/"),
    ...(trend.length > 0 ? [form.heading("Trend"), form.table([header, ...trend.map((row) => row.map(String))])] : []),
  ];
  return blocks.filter(Boolean).join("\n\n");
}

export function triageText(report: TriageReport, view: TriageView): string {
  return write(report, view, {
    heading: (text) => paint("bold", `${text}\n${"=".repeat(text.length)}`),
    paragraph: String,
    list(title, entries, rest) {
      const rows = entries.flatMap(({ id, title, remark, isMember }) => [
        [`${isMember ? "    " : "  "}${paint("bold", id)}`, title],
        ["", paint("dim", remark)],
      ]);
      return `${title}\n${columns(rows)}${rest > 0 ? `\n  and ${rest} more, which ${view.spell("all")} shows` : ""}`;
    },
    table: columns,
  });
}

export function triageMarkdown(report: TriageReport, view: TriageView): string {
  const site = view.site?.replace(/\/?$/, "/");
  const line = ({ id, title, remark, isMember }: Entry): string => {
    const name = site && findRecord(view.catalogue, id) ? `[${id}](${site}${id}/)` : id;
    return `${isMember ? "  " : ""}- **${name}** ${commentText(title)} — ${commentText(remark)}`;
  };
  const body = write(report, view, {
    heading: (text) => `## ${commentText(text)}`,
    paragraph: commentText,
    list(title, entries, rest, page) {
      const more = site
        ? `[and ${rest} more](${site}${page})`
        : `and ${rest} more, which \`${view.spell("all")}\` shows`;
      return `### ${commentText(title)}\n\n${entries.map(line).join("\n")}${rest > 0 ? `\n- ${more}` : ""}`;
    },
    table: (rows) => markdownTable(rows.map((row) => row.map(commentText))),
  });
  return `# Triage: ${commentText(view.catalogue.config.title)}\n\n${body}\n`;
}
