/** A list in JSON: `gh issue list --json`, the issue APIs of GitHub and GitLab, or any other objects with known keys. */
import { isMapping } from "../../../schema/values.ts";
import type { Source } from "../../base/text/diagnostic.ts";
import { internalComments, isInternalLabel, readRestriction } from "../pipeline/confidential.ts";
import { type Context, type Format, type Note, type Origin, type Reading, skipped } from "../pipeline/draft.ts";
import { refuseManyCells, refuseManyRows } from "../pipeline/limits.ts";
import { mostly } from "../tables/mostly.ts";
import { readTables } from "../tables/read.ts";
import { type LabelledText, MARKDOWN_BODY, tableOf } from "../tables/table.ts";
import { lineFinder, parseJsonPages } from "./parse-json.ts";
import { cellFrom, takeExtra } from "./values.ts";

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
  "extra.Author": ["author", "user"],
  "extra.Closed": ["closedAt", "closed_at"],
  "extra.Updated": ["updatedAt", "updated_at"],
  "extra.Due": ["due_date"],
  "extra.Link": ["html_url", "web_url", "url"],
};
const READ_KEYS = new Set([...Object.values(TRACKER_KEYS).flat(), "comments", "moved_to_id", "confidential"]);

export const issuesFormat: Format = {
  accepts: ({ file, text }) => /\.json$/i.test(file) || /^\s*(?:\[\s*)*\{\s*"/.test(text),
  read: (sources, context) => sources.map((source) => readList(source, context)),
};

function readList(source: Source, context: Context): Reading {
  const { file } = source;
  const pages = parseJsonPages(source);
  const listed = pages.flatMap(itemsIn);
  refuseManyRows(file, listed.length);
  const isTracker = mostly(listed, isIssue);
  // An issue that is filed between two requests pushes another onto the next page too.
  const items = isTracker ? [...new Map(listed.map((item) => [identityOf(item), item])).values()] : listed;
  refuseManyCells(file, isTracker ? 0 : items.length * new Set(items.flatMap(Object.keys)).size);
  const lineOf = lineFinder(source.text);

  const notes: Note[] = [];
  const withInternal: Origin[] = [];
  const entries = items.flatMap((item) => {
    const origin = { file, line: lineOf(JSON.stringify(item.title ?? item.id ?? "").slice(0, 30)) };
    if (isPullRequest(item)) {
      notes.push(skipped(origin, `#${item.iid ?? item.number} is a pull or merge request.`));
      return [];
    }
    if (!context.options.includeConfidential && removeInternal(item)) withInternal.push(origin);
    return { origin, headings: [], cells: isTracker ? issueCells(item, context) : plainCells(item) };
  });
  const keys = new Set(isTracker ? items.flatMap((item) => (isPullRequest(item) ? [] : Object.keys(item))) : []);
  const unread = [...keys].filter((key) => !READ_KEYS.has(key)).join(", ");
  if (unread) notes.push(skipped({ file, line: 1 }, `The tracker's own fields: ${unread}.`));

  const reading = readTables(tableOf(entries, { markup: "plain", shape: isTracker ? "entries" : "grid" }), context);
  // It moves with every comment, and would change the record as often.
  for (const draft of isTracker ? reading.drafts : []) draft.updated = takeExtra(draft, "Updated");
  const isEmptyList = pages.every((page) => Array.isArray(page) && page.flat().length === 0);
  return {
    ...reading,
    notes: [...notes, ...internalComments(withInternal), ...reading.notes],
    legend: isEmptyList ? { origin: { file, line: 1 } } : undefined,
  };
}

function isIssue(item: Item): boolean {
  return Boolean(item.iid ?? item.number) && "title" in item;
}

function identityOf({ id, iid, number, title, url }: Item): string {
  return JSON.stringify([id, iid, number, title, url]);
}

/** A page is a list, one issue, or an object that holds the list, as a search's result does. A list may be of pages. */
function itemsIn(page: unknown): Item[] {
  const isWrapped = (item: Item): boolean => "total_count" in item || Object.keys(item).join() === "data";
  if (Array.isArray(page))
    return page.flatMap((each): Item[] => (isMapping(each) && !isWrapped(each) ? [each] : itemsIn(each)));
  if (!isMapping(page)) return [];
  if (isIssue(page)) return [page];
  const [longest = []] = Object.values(page)
    .map(itemsIn)
    .sort((a, b) => b.length - a.length);
  return longest;
}

/** Takes out the comments that GitLab or Jira restricts, at any depth, and says whether there were any. */
function removeInternal(value: unknown): boolean {
  if (typeof value !== "object" || !value) return false;
  const isInternal = (note: unknown): unknown =>
    isMapping(note) && (note.internal || note.confidential || note.jsdPublic === false || isMapping(note.visibility));
  const removed = Object.entries(value).filter(([key, each]) =>
    each && (isInternalLabel(key) || isInternal(each)) ? Reflect.deleteProperty(value, key) : removeInternal(each),
  );
  return removed.length > 0;
}

function isPullRequest(item: Item): boolean {
  const address = String(item.html_url ?? item.web_url ?? item.url);
  const hasMark = ["pull_request", "isPullRequest", "headRefName", "source_branch"].some((key) => item[key]);
  return hasMark || "isDraft" in item || item.state === "MERGED" || /\/(?:pull|merge_requests)\/\d+$/.test(address);
}

function issueCells(issue: Item, context: Context): LabelledText[] {
  const fields: Item = { stateReason: gitLabReason(issue, context.options.prefix ?? "F"), ...issue };
  const cells = Object.entries(TRACKER_KEYS).flatMap(([label, keys]): LabelledText[] => {
    const key = keys.find((each) => fields[each] !== undefined);
    return key && fields[key] !== false ? [[label, cellFrom(fields[key])]] : [];
  });
  const restrictions = plainCells(issue).flatMap(([label, text]) => readRestriction(label, text, context) ?? []);
  if (restrictions.length > 0) cells.push(["Confidential", restrictions.join(", ")]);
  const comments = Array.isArray(issue.comments) ? issue.comments.filter(isMapping) : [];
  return [...cells, ...comments.map(({ body }): LabelledText => ["Comments (markdown)", cellFrom(body)])];
}

/** GitLab closes an issue that is a duplicate or has moved, and says so only in these keys. */
function gitLabReason({ state, _links: links, moved_to_id: movedTo, project_id: own }: Item, prefix: string) {
  if (state !== "closed") return undefined;
  const original = isMapping(links) && links.closed_as_duplicate_of;
  if (!original) return movedTo ? "Withdrawn: moved to another project" : undefined;
  const [, project, number] = /\/projects\/(\d+)\/issues\/(\d+)$/.exec(String(original)) ?? [];
  return number && String(own ?? project) === project ? `Duplicate of ${prefix}-${number}` : `Duplicate of ${original}`;
}

/** Jira's API nests an issue's values in `fields`, and calls its security level `security`. */
function plainCells(item: Item): LabelledText[] {
  return Object.entries(item).flatMap(([key, value]): LabelledText[] => {
    if (key === "fields" && isMapping(value)) return plainCells(value);
    return [[key === "security" && isMapping(value) ? "Security Level" : key, cellFrom(value)]];
  });
}
