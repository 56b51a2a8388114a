/** A list in JSON: `gh issue list --json`, the issue APIs of GitHub and GitLab, or any other objects with known keys. */
import { z } from "zod";
import { isMapping } from "../../../schema/values.ts";
import type { Source } from "../../base/text/diagnostic.ts";
import { type Context, type Format, type Note, type Reading, skipped } from "../pipeline/draft.ts";
import { refuseManyRows } from "../pipeline/limits.ts";
import { readTables } from "../tables/read.ts";
import { type LabelledText, MARKDOWN_BODY, tableOf } from "../tables/table.ts";
import { parseJson } from "./parse-json.ts";
import { cellFrom } from "./values.ts";

type Item = Record<string, unknown>;

/** Each label, and the keys that the hosts and `gh` give it under. */
const TRACKER_KEYS: Record<string, string[]> = {
  ID: ["iid", "number"],
  Title: ["title"],
  [MARKDOWN_BODY]: ["body", "description"],
  State: ["state"],
  Resolution: ["stateReason", "state_reason"],
  Labels: ["labels"],
  Assignees: ["assignees", "assignee"],
  Milestone: ["milestone"],
  Created: ["createdAt", "created_at"],
  Confidential: ["confidential"],
  "extra.Author": ["author", "user"],
  "extra.Closed": ["closedAt", "closed_at"],
  "extra.Due": ["due_date"],
  "extra.Link": ["html_url", "web_url", "url"],
};

export const issuesFormat: Format = {
  accepts: ({ file, text }) => /\.json$/i.test(file) || /^\s*(?:\[\s*)*\{\s*"/.test(text),
  read: (sources, context) => sources.map((source) => readList(source, context)),
};

function readList(source: Source, context: Context): Reading {
  const { file } = source;
  const data = parseJson(source, z.unknown(), "JSON");
  const items = itemsIn(data);
  refuseManyRows(file, items.length);
  const isTracker = items.every((item) => (item.iid ?? item.number) && "title" in item);
  const lineOf = lineFinder(source.text);

  const notes: Note[] = [];
  const entries = items.flatMap((item) => {
    const origin = { file, line: lineOf(item) };
    if (!isPullRequest(item)) return { origin, headings: [], cells: isTracker ? issueCells(item) : plainCells(item) };
    notes.push(skipped(origin, `#${item.iid ?? item.number} is a pull or merge request.`));
    return [];
  });
  const known = [...Object.values(TRACKER_KEYS).flat(), "comments"];
  const issues = isTracker ? items.filter((item) => !isPullRequest(item)) : [];
  const unread = [...new Set(issues.flatMap(Object.keys))].filter((key) => !known.includes(key));
  if (unread.length > 0) notes.push(skipped({ file, line: 1 }, `The tracker's own fields: ${unread.join(", ")}.`));

  const reading = readTables(tableOf(entries, { markup: "plain", shape: isTracker ? "entries" : "grid" }), context);
  const isEmptyList = Array.isArray(data) && data.length === 0;
  return {
    ...reading,
    notes: [...notes, ...reading.notes],
    legend: isEmptyList ? { origin: { file, line: 1 } } : undefined,
  };
}

/** A list, a list of pages, one issue, or an object that holds the list, as a search's result does. */
function itemsIn(data: unknown): Item[] {
  if (Array.isArray(data)) return data.flat().filter(isMapping);
  if (!isMapping(data)) return [];
  if ((data.iid ?? data.number) && data.title) return [data];
  const lists = Object.values(data).map((value) => (Array.isArray(value) ? value.filter(isMapping) : []));
  return lists.sort((a, b) => b.length - a.length)[0] ?? [];
}

/** JSON.parse gives no positions, so each item is found by its title, after the one before. */
function lineFinder(text: string): (item: Item) => number {
  let [position, line] = [0, 1];
  const isOneLine = !text.trim().includes("\n");
  return ({ title, id }) => {
    const at = isOneLine ? -1 : text.indexOf(JSON.stringify(title ?? id ?? "").slice(0, 30), position + 1);
    if (at >= 0) [position, line] = [at, line + text.slice(position, at).split("\n").length - 1];
    return line;
  };
}

function isPullRequest(item: Item): boolean {
  const address = String(item.html_url ?? item.web_url ?? item.url);
  const hasMark = ["pull_request", "isPullRequest", "headRefName", "source_branch"].some((key) => item[key]);
  return hasMark || "isDraft" in item || item.state === "MERGED" || /\/(?:pull|merge_requests)\/\d+$/.test(address);
}

function issueCells(issue: Item): LabelledText[] {
  const cells = Object.entries(TRACKER_KEYS).flatMap(([label, keys]): LabelledText[] => {
    const key = keys.find((each) => each in issue);
    return key && issue[key] !== false ? [[label, cellFrom(issue[key])]] : [];
  });
  const comments = Array.isArray(issue.comments) ? issue.comments.filter(isMapping) : [];
  return [...cells, ...comments.map(({ body }): LabelledText => ["Comments (markdown)", cellFrom(body)])];
}

function plainCells(item: Item): LabelledText[] {
  return Object.entries(item).map(([key, value]) => [key, cellFrom(value)]);
}
