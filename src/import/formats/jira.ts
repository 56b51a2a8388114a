/** Jira's CSV, whose cells hold wiki markup, comments and attachments in forms of its own. */
import { internalComments } from "../pipeline/confidential.ts";
import type { Origin, Run } from "../pipeline/draft.ts";
import { nameKey } from "../tables/names.ts";
import type { Table } from "../tables/table.ts";
import { bodyFromJira } from "./jira-markup.ts";

/** The date, the author and the text. A last part, where there is one, says whether it is internal. */
const COMMENT = /^(?:(?<date>\d[^;\n]{7,30});(?<author>[^;\n]*);)?(?<text>.*?)(?:; ?(?<internal>true|false))?$/is;
const ATTACHMENT = /^[^;]*;[^;]*;(?<name>.+);(?<address>https?:[^;]+)$/;

export function isJira(labels: readonly string[]): boolean {
  return labels.map(nameKey).includes("issuekey");
}

/** Rewrites the table's cells. */
export function convertJira({ labels, bodies, rows }: Table, { options, notes }: Run): void {
  const named = (pattern: RegExp): number[] => labels.flatMap((label, at) => (pattern.test(label) ? at : []));
  const [attachments, comments] = [named(/^Attachment$/), named(/^comments?$/i)];
  const [projectTypes, requestTypes] = [named(/^project type$/i), named(/request type\)$/i)];
  // Jira Cloud mentions people by account id, and has columns such as "Reporter" and "Reporter Id" side by side.
  const accounts = named(/ Id$/).filter((at) => labels[at] === `${labels[at - 1]} Id`);
  const people = new Map(rows.flatMap(({ cells }) => accounts.map((at) => [cells[at] || undefined, cells[at - 1]])));
  const withheld = new Set<Origin>();

  for (const { origin, cells } of rows) {
    const files = new Map<string, string>();
    const lookUp = (key: string): string | undefined => people.get(key) || files.get(key);
    for (const at of attachments) {
      const { name, address } = ATTACHMENT.exec(cells[at] ?? "")?.groups ?? {};
      if (!name || !address) continue;
      files.set(name, address);
      cells[at] = `${name} (${address})`;
    }
    // A service project exports its internal comments and its replies alike, mostly with no mark.
    const isService = projectTypes.some((at) => cells[at] === "service_desk") || requestTypes.some((at) => cells[at]);

    for (const [at, cell] of cells.entries()) {
      if (!cell || !bodies?.[at]) continue;
      const comment = comments.includes(at) ? COMMENT.exec(cell.trim())?.groups : undefined;
      const isInternal = comment?.internal ? /true/i.test(comment.internal) : comment && isService;
      const isWithheld = isInternal && !options.includeConfidential;
      const byline = comment?.date ? `[~${comment.author || "anonymous"}], ${comment.date}:\n\n` : "";
      if (isWithheld) withheld.add(origin);
      cells[at] = isWithheld ? "" : bodyFromJira(byline + (comment?.text ?? cell), lookUp);
    }
  }
  notes.push(...internalComments([...withheld]));
}
