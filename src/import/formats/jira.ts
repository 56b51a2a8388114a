/** Jira's CSV, whose cells hold wiki markup, comments and attachments in forms of its own. */
import { bodyFromJira } from "./jira-markup.ts";
import type { Column } from "./values.ts";

/** The date, the author and the text. A last part, where there is one, says whether it is internal. */
const COMMENT = /^(?:(?<date>\d[^;\n]{7,30});(?<author>[^;\n]*);)?(?<text>.*?)(?:; ?(?<internal>true|false))?$/is;
const ATTACHMENT = /^[^;]*;[^;]*;(?<name>.+);(?<address>https?:[^;]+)$/;

/** Rewrites the cells, and gives the rows from which internal comments were taken. */
export function convertJiraColumns(columns: readonly Column[], keepsInternal: boolean): Set<number> {
  const named = (pattern: RegExp): Column[] => columns.filter(({ label }) => pattern.test(label));
  const people = namesById(columns);
  const withheld = new Set<number>();

  for (const row of columns[0]?.cells.keys() ?? []) {
    const files = new Map<string, string>();
    for (const { cells } of columns.filter(({ label }) => label === "Attachment")) {
      const { name, address } = ATTACHMENT.exec(cells[row] ?? "")?.groups ?? {};
      if (!name || !address) continue;
      files.set(name, address);
      cells[row] = `${name} (${address})`;
    }
    // A service project exports its internal comments and its replies alike, mostly with no mark.
    const isService = named(/^project type$|request type\)$/i).some(({ label, cells }) =>
      /^project/i.test(label) ? cells[row] === "service_desk" : cells[row],
    );

    for (const { label, cells } of columns.filter(({ isMarkdown, cells }) => isMarkdown && cells[row])) {
      const comment = /^comments?$/i.test(label) ? COMMENT.exec(cells[row]?.trim() ?? "")?.groups : undefined;
      const isInternal = comment && (comment.internal ? /true/i.test(comment.internal) : isService);
      const byline = comment?.date ? `[~${comment.author || "anonymous"}], ${comment.date}:\n\n` : "";
      const wiki = byline + (comment?.text ?? cells[row]);
      if (isInternal && !keepsInternal) withheld.add(row);
      cells[row] = isInternal && !keepsInternal ? "" : bodyFromJira(wiki, (key) => people.get(key) ?? files.get(key));
    }
  }
  return withheld;
}

/** Jira Cloud mentions people by account id, and has columns such as "Reporter" and "Reporter Id" side by side. */
function namesById(columns: readonly Column[]): Map<string, string> {
  const pairs = columns.flatMap(({ label, cells }, index) => {
    const names = columns[index - 1];
    return label === `${names?.label} Id` ? cells.map((id, row) => [id, names?.cells[row] || id] as const) : [];
  });
  return new Map(pairs.filter(([id]) => id));
}
