/** What a document says around its records: the opening and the legend go into the catalogue, and the rest is reported. */
import { markdownText } from "../../../base/text/write-markdown.ts";
import { groupBy } from "../../../catalogue/model/group.ts";
import { areaOf } from "../../../catalogue/model/ids.ts";
import { type Context, type Legend, LISTED_UNDER, type Note, skipped } from "../../pipeline/draft.ts";
import type { TablesReading } from "../../tables/read.ts";
import { isAside, LEGEND, namesOnlyAGroup } from "../../tables/words/sections.ts";
import { severityInHeading } from "../../tables/words/severity.ts";
import { statusUnder } from "../../tables/words/status.ts";
import { readLegend } from "./legend.ts";
import { hasWords, lineage, type Node, type Outline } from "./outline.ts";
import { plainText } from "./text.ts";

/** `unread` holds the nodes that went into no record. */
export function readSurroundings(
  outline: Outline,
  unread: ReadonlySet<Node>,
  { imported, drafts, notes }: TablesReading,
): { legend: Legend; notes: Note[] } {
  const { file, nodes, isPlain, lines } = outline;
  const firstRecord = drafts[0]?.origin.line ?? Number.POSITIVE_INFINITY;
  const reported = new Set(notes.filter(({ kind }) => kind === "skipped").map(({ line }) => line));
  const sections = groupBy(nodes.filter(hasWords), (node) => lineage(node).find(({ kind }) => kind === "heading"));
  const kept: Node[] = [];
  const leftOut: Note[] = [];

  for (const [heading, ...all] of sections.values()) {
    if (!heading || reported.has(heading.line)) continue;
    const { name = "", headings, line } = heading;
    const content = all.filter((node) => unread.has(node));
    // Any other section may hold findings that weren't recognised, which README.md would hide.
    const isWholeAside = content.length === all.length && isAside([name, ...headings.slice(0, -1)], "sections");
    const isOpening = line < firstRecord && (headings.length === 0 || isWholeAside);
    const opening = content.filter(
      (node) => LEGEND.test(node.name ?? node.headings[0] ?? "") || (isOpening && node.end < firstRecord),
    );

    if (opening[0] || (isOpening && heading.depth === 1)) kept.push(heading, ...opening);
    const first = content.find((node) => !node.rows && !node.name && !opening.includes(node));
    const above = first?.headings[0];
    if (first) leftOut.push(skipped({ file, line: first.line }, above ? `The prose under "${above}".` : "Prose."));
    else if (!heading.children.some(hasWords) && unread.has(heading) && !isOpening && !namesOnlyAGroup(name))
      leftOut.push(skipped({ file, line }, `The heading "${name}", which has nothing under it.`));
  }

  const prose = kept
    .filter(({ kind }) => kind !== "heading")
    .flatMap(({ line, lastLine }) => lines.slice(line - 1, lastLine));
  const title = nodes.find(({ depth }) => depth === 1)?.name;
  const legend: Legend = {
    origin: { file, line: 1 },
    title: drafts.some(({ type }) => type === "finding") ? title : undefined,
    // A title alone is in catalogue.yaml.
    introduction: prose[0]
      ? `${kept
          .map((node) => write(node, outline))
          .join("\n")
          .replace(/\n{3,}/g, "\n\n")
          .trim()}\n`
      : undefined,
    areas: findAreas(imported, title, outline),
    ...readLegend(prose.map((words) => (isPlain ? words : plainText(words, { addresses: false }))).join("\n")),
  };
  keepHeadings(imported, legend);
  const keptLines = new Set(kept.map(({ line }) => line));
  return {
    legend,
    notes: [...notes.filter(({ kind, line }) => kind === "unsure" || !keptLines.has(line)), ...leftOut],
  };
}

function write({ kind, line, lastLine, text, depth }: Node, { lines, isPlain }: Outline): string {
  if (kind === "heading") return text && `\n${"#".repeat(depth)} ${isPlain ? markdownText(text) : text}\n`;
  const typed = lines.slice(line - 1, lastLine).map((each) => (isPlain ? plainLine(each) : each));
  return (lines[line - 2]?.trim() ? "" : "\n") + typed.join("\n");
}

/** Copying a rendered list runs its items together, as in `… verified. - Prefixes: …`. */
function plainLine(text: string): string {
  if (/^\w+$/.test(text) && LEGEND.test(text)) return `\n## ${text}\n`;
  return markdownText(text)
    .replace(/^\\- /, "- ")
    .replace(/\. - (?=[A-Z])/g, ".\n- ");
}

/** The headings over a record stay with it, but for those that only give an area, a severity or a status. */
function keepHeadings(imported: TablesReading["imported"], { areas = {} }: Legend): void {
  const saysMore = (heading: string): boolean =>
    !Object.values(areas).includes(withoutNumber(heading)) && (!namesOnlyAGroup(heading) || /\(\p{L}/u.test(heading));
  for (const [{ headings }, { stated, author }] of imported) {
    const path = headings.slice(0, -1).filter(saysMore).toReversed().join(" / ");
    if (!author)
      stated.extra = { ...stated.extra, [LISTED_UNDER]: stated.extra?.[LISTED_UNDER] ?? (path || undefined) };
  }
}

function withoutNumber(heading: string): string {
  return heading.replace(/^[\d.]+\s+/, "");
}

/** A heading names an area when the two hold the same findings. */
function findAreas(imported: TablesReading["imported"], title: string | undefined, { catalogue: { config } }: Context) {
  const pairs = new Map<string, [area: string, name: string]>();
  for (const [{ headings }, { id, type, prefix }] of imported) {
    const name = withoutNumber(headings[0] ?? "");
    const area = id ? areaOf(id, Object.keys(config.areas)) : prefix;
    if (type === "finding") pairs.set(`${area} ${name}`, [area, name]);
  }
  const all = [...pairs.values()];
  const isOwn = ([area, name]: [string, string]): boolean =>
    all.filter((other) => other[0] === area || other[1] === name).length === 1 &&
    ![area, title].includes(name) &&
    !severityInHeading(name) &&
    !statusUnder(config, [name]) &&
    !namesOnlyAGroup(name);
  return Object.fromEntries(all.filter(isOwn));
}
