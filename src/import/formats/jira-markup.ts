/** Jira's wiki markup as markdown. */
import type { BlockContent, Heading, List, Paragraph, PhrasingContent, TableRow } from "mdast";
import { writeMarkdown } from "../../base/text/write-markdown.ts";

/** What the markup only refers to: people's names by account id, and attachments' addresses by file name. */
type Lookup = (key: string) => string | undefined;

const BLOCK = /\{(code|noformat|quote)(?::([^{}\n]{0,100}))?\}(.*?)(?:\{\1\}|$)/s;
const LAYOUT = /\{(?:color|panel|anchor)(?::[^{}]*)?\}/g;
const CELL = /\|+((?:\[[^[\]]*\]|\\\||[^|])+)/g;
const INLINE = new RegExp(
  [
    /\\(?<escaped>[[\]{}|!*_+^~-])/,
    /\{\{(?<code>.{1,1000}?)\}\}(?!\})|`(?<ticked>[^`]+)`/,
    /\[~(?:accountid:)?(?<person>[^[\]]+)\]/,
    /\[\^(?<file>[^[\]]+)\]|!(?<image>[^\s!|][^!|]*\.(?:png|jpe?g|gif|svg|webp))(?:\|[^!]*)?!/,
    /\[(?:(?<label>[^[\]|]*)\|)?(?<address>(?:https?|mailto):[^[\]|]+)(?:\|[^[\]]*)?\]/,
    /(?<bare>\bhttps?:\/\/[^\s<>[\]|]*[\w/=])/,
    /(?<![\w*-])(?<mark>[*_-])(?<marked>[^\s*-](?:(?!\k<mark>).)*)(?<!\s)\k<mark>(?![\w*-])/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);

export function bodyFromJira(wiki: string, lookup: Lookup = () => undefined): string {
  return writeMarkdown(parseBlocks(wiki, lookup));
}

function parseBlocks(wiki: string, lookup: Lookup): BlockContent[] {
  const pieces = wiki.split(BLOCK);
  const blocks: BlockContent[][] = [];
  for (let at = 0; at < pieces.length; at += 4) {
    const [prose = "", tag, settings = "", inner = ""] = pieces.slice(at, at + 4);
    blocks.push(parseLines(prose, lookup));
    const lang = /^\w+(?=\||$)/.exec(settings)?.[0];
    if (tag === "quote") blocks.push([{ type: "blockquote", children: parseBlocks(inner, lookup) }]);
    else if (tag) blocks.push([{ type: "code", lang, value: inner.replace(/^\n/, "").trimEnd() }]);
  }
  return blocks.flat();
}

function parseLines(prose: string, lookup: Lookup): BlockContent[] {
  const inline = (text: string): PhrasingContent[] => parseInline(text.trim(), lookup);
  const blocks: BlockContent[] = [];
  /** The block that the next line may continue. */
  let open: BlockContent | undefined;
  const start = <Block extends BlockContent>(block: Block): Block => {
    blocks.push(block);
    open = block;
    return block;
  };

  const untagged = prose.replace(LAYOUT, (tag) => /title=([^|}]*)/.exec(tag)?.[1]?.concat("\n") ?? "");
  for (const line of untagged.split("\n").map((each) => each.trim())) {
    const [, mark = "", rest = line] = /^(h[1-6]\.|bq\.|[*#]{1,9}|-) +(.*)/.exec(line) ?? [];
    const paragraph: Paragraph = { type: "paragraph", children: inline(rest) };
    if (!line) open = undefined;
    else if (line === "----") start({ type: "thematicBreak" });
    else if (mark === "bq.") start({ type: "blockquote", children: [paragraph] });
    // A record's own title is its only first-level heading.
    else if (mark.startsWith("h"))
      start({ ...paragraph, type: "heading", depth: Math.max(2, Number(mark[1])) as Heading["depth"] });
    else if (mark) addItem(open?.type === "list" && isListOf(open, mark) ? open : start(listOf(mark)), mark, paragraph);
    else if (/^\|.*\|$/.test(line)) {
      const cells = [...line.matchAll(CELL)].map(([, cell = ""]) => ({ type: "tableCell", children: inline(cell) }));
      const table = open?.type === "table" ? open : start({ type: "table", children: [] as TableRow[] });
      table.children.push({ type: "tableRow", children: cells } as TableRow);
    } else if (open?.type === "paragraph") open.children.push({ type: "break" }, ...paragraph.children);
    else start(paragraph);
  }
  return blocks;
}

function listOf(marks: string): List {
  return { type: "list", ordered: marks.startsWith("#"), spread: false, children: [] };
}

function isListOf({ ordered }: List, marks: string): boolean {
  return ordered === marks.startsWith("#");
}

/** `marks` has a character for each level, as in `*#`. */
function addItem(list: List, marks: string, paragraph: Paragraph): void {
  const [parent, inner] = [list.children.at(-1), marks.slice(1)];
  if (!parent || !inner) {
    list.children.push({ type: "listItem", spread: false, children: [paragraph] });
    return;
  }
  const last = parent.children.at(-1);
  const nested = last?.type === "list" && isListOf(last, inner) ? last : listOf(inner);
  if (nested !== last) parent.children.push(nested);
  addItem(nested, inner, paragraph);
}

function parseInline(text: string, lookup: Lookup): PhrasingContent[] {
  const nodes: PhrasingContent[] = [];
  let position = 0;
  for (const { 0: markup, index, groups = {} } of text.matchAll(INLINE)) {
    nodes.push({ type: "text", value: text.slice(position, index) }, inlineNode(groups, lookup));
    position = index + markup.length;
  }
  nodes.push({ type: "text", value: text.slice(position) });
  return nodes.filter((node) => node.type !== "text" || node.value);
}

function inlineNode(groups: Partial<Record<string, string>>, lookup: Lookup): PhrasingContent {
  const { escaped, code, ticked, person, image, file = image, label, address, bare, mark, marked = "" } = groups;
  if (escaped) return { type: "text", value: escaped };
  // As code, a name can't notify a stranger who has it on the code host.
  if (person) return { type: "inlineCode", value: `@${lookup(person) ?? person}` };
  if (image && /^https?:/.test(image)) return { type: "image", url: image };
  if (mark) {
    const type = mark === "*" ? "strong" : mark === "_" ? "emphasis" : "delete";
    return { type, children: parseInline(marked, lookup) };
  }
  const url = (address ?? bare ?? lookup(file ?? ""))?.trim().replaceAll(" ", "%20");
  if (!url) return { type: "inlineCode", value: code ?? ticked ?? file ?? "" };
  const isWorded = label && !/https?:/.test(label);
  return {
    type: "link",
    url,
    children: isWorded ? parseInline(label, lookup) : [{ type: "text", value: label || file || url }],
  };
}
