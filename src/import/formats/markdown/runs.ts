/** Every heading, caption, paragraph and item as the finding that it would be, in runs of one shape under one parent. */
import { groupBy } from "../../../catalogue/model/group.ts";
import { isRealId } from "../../tables/id.ts";
import { mostly } from "../../tables/mostly.ts";
import { cellsOf, hasCell, type Run, type Shape } from "../../tables/run.ts";
import { isAside, isSentence, namesAGroup, recordType } from "../../tables/words/sections.ts";
import { readUnit, type Unit } from "./details.ts";
import { hasWords, type Node, type Outline } from "./outline.ts";

/** A tally, a line of a table of contents and "None" are no findings. */
const NO_FINDING =
  /^\W*(?:none|n\/a|nothing|no (?:\w+ ){0,3}(?:issues|findings|bugs))\b[^:]{0,30}$|^\[.*\]\(#[^()]*\)\s*$|^[^:]{1,30}:\** [ *]*\d+(?: \p{L}+)?[ *]*(?:$|,| \()/iu;

export function readNodeRuns(outline: Outline): Run[] {
  const units = outline.nodes.flatMap((parent) => {
    const siblings = parent.children.filter(couldBeFinding).flatMap((node) => readUnit(node, outline));
    // One list is one shape, although an item may lack its id.
    const items = siblings.filter(({ node }) => node.kind === "item");
    const isIdList = items.filter(({ id }) => isRealId(id)).length >= Math.max(2, items.length / 3);
    const given: Record<string, string | undefined> = { paragraph: outline.textUnit };
    if (isIdList) given.item = "list:id";
    return siblings.map((unit) => ({ ...unit, name: given[unit.node.kind] ?? nameShape(unit) }));
  });
  return [...groupBy(units, ({ name }) => name)].flatMap(([name, alike]) => {
    countSharedLabels(alike);
    const kind = name.startsWith("list") ? "list" : "sections";
    const families = [...groupBy(alike, ({ node }) => node.parent).values()];
    return families
      .flatMap((siblings) => [...setApart(siblings, name)])
      .map(([place, rows]): Run => {
        const fields = rows.flatMap(({ cells }) => cells.filter(({ role }) => role !== "remark"));
        const type =
          outline.options.type ??
          recordType(
            fields,
            rows.map(({ id = "" }) => id),
            rows[0],
          );
        const shape: Shape = { name, kind, type, columns: [], hasSubject: true };
        return {
          origin: (rows[0] as Unit).origin,
          shape,
          rows: rows.map((row) => ({ ...row, shape })),
          setApart: place,
        };
      });
  });
}

/** The document's title, a caption over headings and a chapter over ids or over its own 1.1 are none themselves. */
function couldBeFinding(node: Node): boolean {
  const { headline, depth, parent, children } = node;
  const isTitle = depth === 1 && parent?.children.every((other) => other === node || other.depth !== 1);
  const withIds = children.filter((child) => child.kind === "heading" && isRealId(child.headline?.id));
  if (!headline || node.isPart || isTitle || depth % 1 || withIds[1] || holdsOwnNumbers(node)) return false;
  return node.kind !== "item" || !NO_FINDING.test(headline.typed);
}

function holdsOwnNumbers({ headline, children }: Node): boolean {
  return children.some((child) => child.isForeign && child.headline?.id?.startsWith(`${headline?.id}-`));
}

/** `h2`, `h3:1.1`, `h3:Fix-1`, `list:1` or `paragraph:id`. Headings with ids are one shape at every level. */
function nameShape({ node: { kind, depth, headline }, id }: Unit): string {
  const name = { heading: `h${depth}`, item: "list" }[kind as string] ?? kind;
  const noun = headline?.noun;
  if (!id) return name;
  if (isRealId(id)) return noun && id.startsWith(`${noun}-`) ? `${name}:ID-1` : `${name.replace(/h\d/, "heading")}:id`;
  return `${name}:${noun ? `${noun}-` : ""}${id.replace(/\d+[a-z]?/g, "1").replaceAll("-", ".")}`;
}

/** A label is shared if it is a field's, or other units of the shape have it too. */
function countSharedLabels(units: readonly Unit[]): void {
  const uses = groupBy(
    units.flatMap(({ labels }) => [...labels.keys()]),
    String,
  );
  const isCommon = (label: string): boolean => (uses.get(label)?.length ?? 0) >= Math.max(2, units.length / 8);
  for (const unit of units)
    unit.sharedLabels = [...unit.labels].filter(([label, isField]) => isField || isCommon(label)).length;
}

/** Ids and numbers hold siblings together. Without them, each is judged by itself and by its labelled neighbours. */
function setApart(siblings: Unit[], shape: string): Map<Run["setApart"], Unit[]> {
  const { id = "", node } = siblings[0] as Unit;
  const isList = node.kind === "item";
  const areAmongChapters = !isList && shape.endsWith(":1") && node.parent?.children.some(holdsOwnNumbers);
  // Topics that don't count from 1 go on with the findings before them.
  const areTopics = mostly(
    siblings,
    (unit) => isChapter(unit) || isAbout(unit) || (/^[01]?$/.test(id) && isTopic(unit)),
  );
  if (shape.includes(":") && !areAmongChapters)
    return new Map([[areTopics && !shape.endsWith(".1") ? "aside" : undefined, siblings]]);

  const labelled = siblings.filter((unit) => !isList && unit.sharedLabels && !isChapter(unit) && !isAbout(unit));
  const [first = 0, last = Number.POSITIVE_INFINITY] = [labelled[0]?.origin.line, labelled.at(-1)?.origin.line];
  return groupBy(siblings, (unit) => {
    if (isChapter(unit) || (areTopics && !labelled[0])) return "aside";
    if (areAmongChapters || unit.origin.line < first || unit.origin.line > last)
      return isSentence(unit.node.headline?.title ?? "", 5) ? "stray" : "aside";
    if (labelled[0] && !unit.sharedLabels) unit.guess = { kind: "maybe-no-finding" };
    return undefined;
  });
}

/** It names a group or a part such as "Next steps", or holds several findings: other headings, ids or boxes. */
function isChapter(unit: Unit): boolean {
  const { node, id, sharedLabels = 0 } = unit;
  if (cellsOf(unit, "id").length > 1 || cellsOf(unit, "severity").length > 3) return true;
  if (node.kind === "item") {
    const isLead = ({ isForeign, headline }: Node) => isForeign || headline?.id || headline?.tags[0]?.[0] === "Status";
    return !id && !sharedLabels && !hasCell(unit, "status") && node.children.some(isLead);
  }
  if (!isRealId(id) && ((sharedLabels < 2 && isAbout(unit)) || (node.name && namesAGroup(node.name)))) return true;
  return !sharedLabels && node.children.some(({ isForeign }) => isForeign);
}

function isAbout({ node, id }: Unit): boolean {
  return node.kind !== "item" && !isRealId(id) && isAside([node.headline?.title ?? ""], "sections");
}

/** A few words over a list or a table. */
function isTopic({ node, sharedLabels }: Unit): boolean {
  const filled = node.children.filter(hasWords);
  const listed = filled.filter(({ kind }) => ["table", "item", "paragraph"].includes(kind));
  const isShort = node.kind !== "item" && !isSentence(node.headline?.title ?? "");
  return isShort && !sharedLabels && listed.length >= Math.max(1, filled.length - 1);
}
