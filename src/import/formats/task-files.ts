/** A markdown file to a finding, with another tool's frontmatter, as Backlog.md keeps its tasks. */
import { dirname, parse } from "node:path";
import type { Source } from "../../base/text/diagnostic.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Context, Format } from "../pipeline/draft.ts";
import { roleNamed } from "../tables/names.ts";
import { readTables } from "../tables/read.ts";
import { type Entry, type LabelledText, MARKDOWN_BODY, tableOf } from "../tables/table.ts";
import { readFrontmatter } from "./markdown/frontmatter.ts";
import { cellFrom } from "./values.ts";

const RATED = /^(?:severity|priority|labels|assignees?):/im;
/** Backlog.md moves a task between these folders, which are one register. */
const STAGE = /(?<=(?:^|\/)\.?backlog)\/(?:tasks|drafts|completed)$/;

export const taskFilesFormat: Format = {
  accepts({ file, text }) {
    const [yaml = ""] = /^---\n.*?\n---/s.exec(text) ?? [];
    const hasStatus = /^(?:status|state):/im.test(yaml);
    // A report may have a title and a status too, as in `status: final`.
    const isRecord = /^id: *\S*\d/im.test(yaml) ? hasStatus || RATED.test(yaml) : hasStatus && RATED.test(yaml);
    return /\.(?:md|markdown)$/i.test(file) && isRecord;
  },
  read: (sources, context) =>
    [...groupBy(sources, ({ file }) => dirname(file).replace(STAGE, ""))].map(([folder, files]) => {
      const entries = files.map((source) => readTask(source, context));
      const reading = readTables(tableOf(entries, { markup: "plain", shape: "entries" }), context);
      return { ...reading, drafts: reading.drafts.map((draft) => ({ ...draft, folder })) };
    }),
};

function readTask(source: Source, context: Context): Entry {
  const { markdown, fields } = readFrontmatter(source);
  const cells = fields.map(([key, value]): LabelledText => [key, cellFrom(value)]);
  const has = (role: string): boolean => cells.some(([label]) => roleNamed(label, context)?.role === role);

  const { name } = parse(source.file);
  const [, id, words = name] = /^((?:[a-z]+-){0,2}\d{1,7})(?!-\d\d-\d\d)(?:[-_ ]+(.*))?$/i.exec(name) ?? [];
  const [heading = "", title] = /^\s*# (.*)\n?/.exec(markdown) ?? [];
  if (id && !has("id")) cells.push(["ID", id]);
  const body = has("title") ? markdown : markdown.slice(heading.length);
  if (!has("title")) cells.push(["Title", title ?? words.replace(/[-_]/g, " ")]);
  // A comment that marks a section for the other tool says nothing to a reader.
  cells.push([MARKDOWN_BODY, body.replace(/^<!-- [A-Z_:]+ -->\n?/gm, "").trim()]);
  return { origin: { file: source.file, line: 1 }, headings: [], cells };
}
