/** Every heading, caption, paragraph and item as the finding that it would be, in runs of one shape under one parent. */
import { groupBy } from "../../../catalogue/model/group.ts";
import { isRealId, readId } from "../../tables/id.ts";
import { mostly } from "../../tables/mostly.ts";
import { nameKey, type Role, roleNamed } from "../../tables/names.ts";
import { Cell, cellsOf, hasCell, type Row, type Run, type Shape } from "../../tables/run.ts";
import { WARNING_SIGN } from "../../tables/words/closing.ts";
import { isOnlyCitations } from "../../tables/words/evidence.ts";
import { isAside, isSentence, namesAGroup, recordType } from "../../tables/words/sections.ts";
import { reopensIn } from "../../tables/words/status.ts";
import { BULLET } from "./blocks.ts";
import { labelledCell, readDetails } from "./details.ts";
import { type Headline, readHeadline } from "./headline.ts";
import { hasWords, type Node, type Outline } from "./outline.ts";
import { bodyFromPlain } from "./text.ts";

type Lead = Node & { headline: Headline };

interface Unit {
  node: Lead;
  row: Omit<Row, "shape">;
  /** Those of its lines and parts, and the one that opens its headline. */
  labels: string[];
}

/** A tally, a line of a table of contents and "None" are no findings. */
const NO_FINDING =
  /^\W*(?:none|n\/a|nothing|no (?:\w+ ){0,3}(?:issues|findings|bugs))\b[^:]{0,30}$|^\[.*\]\(#[^()]*\)\s*$|^[^:]{1,30}:\** [ *]*\d+(?: \p{L}+)?[ *]*(?:$|,| \()/iu;

export function readNodeRuns(outline: Outline): Run[] {
  const keyOf = (name = ""): string => nameKey(name.replace(/^[\d.]+ /, ""));
const namesakes = groupBy(outline.nodes, ({ name }) => keyOf(name));
  /** "Root cause" is part of a finding: it is a known label, or stands under other headings too. */
  const isPart = ({ name, label, headline, parent, kind }: Node): boolean => {
    if (isRealId(headline?.id) || (headline?.id && !headline.id.includes("-"))) return false;
    const role = roleNamed((label?.[1] ? label[0] : name) ?? label?.[0] ?? "", outline)?.role;
    if (role)
      return (
        !label?.[1] || (role !== "subject" && role !== "title" && (kind === "item" || /status|severity/.test(role)))
      );
    return Boolean(
      name && !namesAGroup(name) && namesakes.get(keyOf(name))?.some((other) => other.parent !== parent),
    );
  };
  /** Another heading, or an item with fields of its own. */
  const isForeign = (node: Node): boolean =>
    (node.kind === "heading" || (node.kind === "item" && node.children.some(isPart) && !node.label)) && !isPart(node);

  const units = outline.nodes.flatMap((parent) => {
    const leads = joinForms(parent, outline).filter((node): node is Lead => Boolean(node.headline) && !isPart(node));
    const siblings = leads.flatMap((node) => readUnit(node, isForeign, outline));
    // One list is one shape, although an item may lack its id.
    const items = siblings.filter(({ node }) => node.kind === "item");
    const isIdList = items.filter(({ row }) => isRealId(row.id)).length >= Math.max(2, items.length / 3);
    return siblings.map((unit) => ({
      ...unit,
      name: isIdList && unit.node.kind === "item" ? "list:id" : nameShape(unit),
    }));
  });
  return [...groupBy(units, ({ name }) => name)].flatMap(([name, alike]) => {
    countSharedLabels(alike, outline);
    return [...groupBy(alike, ({ node }) => node.parent).values()].flatMap((siblings) =>
      toRuns(name, siblings, isForeign, outline),
    );
  });
}

/** A form spreads one finding over `- ID: Q-1`, `- Title: …` and so on, up to a repeated label, a gap or a plain item. */
function joinForms({ children }: Node, outline: Outline): Node[] {
  const forms: Node[][] = [];
  const labelOf = ({ kind, label }: Node): string => (kind === "item" && label?.[0].toLowerCase()) || "";
  for (const node of children) {
    const form = forms.at(-1) ?? [];
    const isNext =
      form.at(-1)?.end === node.line - 1 && form.every((each) => ![labelOf(node), ""].includes(labelOf(each)));
    if (isNext && labelOf(node)) form.push(node);
    else forms.push([node]);
  }
  return forms.flatMap((form) => {
    const [first, last, title] = [form[0], form.at(-1), form.find((node) => labelOf(node) === "title")?.label?.[1]];
    if (!first || !last || first === last || !title) return form;
    const headline = readHeadline(title, outline);
    return {
      ...first,
      text: title,
      label: undefined,
      headline,
      lastLine: first.line - 1,
      end: last.end,
      children: form,
    };
  });
}

function readUnit(node: Lead, isForeign: (node: Node) => boolean, outline: Outline): Unit | [] {
  const { kind, text, line, label, children, parent } = node;
  const typed = kind === "item" ? text.replace(BULLET, "") : text;
  // The document's title, a caption over headings and a chapter over ids or over its own 1.1 are none themselves.
  const isTitle = node.depth === 1 && parent?.children.every((other) => other === node || other.depth !== 1);
  const ids = children.filter((child) => child.kind === "heading" && isForeign(child)).map(({ headline }) => headline?.id ?? "");
const isChapter = ids.filter((id) => id && isRealId(id)).length > 1 || ids.some((id) => id.startsWith(`${node.headline.id}-`));
  if (isTitle || isChapter || node.depth % 1 || (kind === "item" && NO_FINDING.test(typed))) return [];

  let { id, title, rest } = node.headline;
  // With no title in bold, a paragraph is the description, and its first sentence will be the title.
  if (
    kind === "paragraph" &&
    (label?.[1] && !id ? true : !/^[^*]{0,4}\*\*.*\p{L}{3}.*\*\*/u.test(text.replace(id ?? "", "")))
  )
    [title, rest] = ["", id ? `${title} ${rest}`.trim() : (label?.[1] ?? "")];
  const details = readDetails(node, isForeign, outline);
  const body = [rest, details.body].filter(Boolean).join("\n\n");
  const needsText = !id && kind !== "item" && !details.cells[0] && !node.headline.tags[0];
  if (!/\p{L}/u.test(needsText ? body : title + (kind === "paragraph" ? rest : body))) return [];

  const cell = (label: string, role: Role, typed: string, markup: Cell["markup"]): Cell =>
    new Cell({ label, role, rank: 0 }, typed, markup);
  const tags = node.headline.tags.map((tag) => labelledCell(tag, outline));
  if (kind === "item" && children.some((child) => /^[-*+] \[ \]/.test(child.text)))
    tags.push(labelledCell(["the list under it", "Unticked box"], outline));
  const row = {
    origin: { file: outline.file, line },
    lastLine: node.end,
    headings: node.headings,
    headline: node.name ?? typed,
    doubt: node.interruption ?? WARNING_SIGN.exec(typed)?.[0] ?? reopensIn(typed),
    cells: [
      cell("Title", "title", title, outline.isPlain ? "plain" : "markdown"),
      ...tags,
      ...details.cells,
      cell("Description", "description", outline.isPlain ? bodyFromPlain(body) : body, "body"),
    ],
  };
  // In any language, a label with only paths after it says where the defect is.
  const place = cellsOf(details, "remark").find(
    ({ label, typed }) => !roleNamed(label, outline) && isOnlyCitations(typed),
  );
  if (place && !hasCell(row, "evidence")) place.role = "evidence";
  const labels = [...details.cells.map((each) => each.label), ...(label?.[1] && kind !== "item" ? [label[0]] : [])];
  const ownId =
    readId(cellsOf(row, "id")[0]?.typed ?? "") ?? id ?? (kind === "item" ? BULLET.exec(text)?.[2] : undefined);
  return { node, row: { ...row, id: ownId }, labels: [...new Set(labels.map(nameKey))] };
}

/** `h2`, `h3:1.1`, `h3:Fix-1`, `list:1` or `paragraph:id`. Headings with ids are one shape at every level. */
function nameShape({ node: { kind, depth, headline }, row: { id } }: Unit): string {
  const name = { heading: `h${depth}`, item: "list" }[kind as string] ?? kind;
  const { noun } = headline;
  if (!id) return name;
  if (isRealId(id)) return noun && id.startsWith(`${noun}-`) ? `${name}:ID-1` : `${name.replace(/h\d/, "heading")}:id`;
  return `${name}:${noun ? `${noun}-` : ""}${id.replace(/\d+[a-z]?/g, "1").replaceAll("-", ".")}`;
}

/** A label is shared if it is a field's, or another unit of the shape has it too. */
function countSharedLabels(units: readonly Unit[], outline: Outline): void {
  const uses = groupBy(
    units.flatMap(({ labels }) => labels),
    String,
  );
  for (const { row, labels } of units) {
    const isField = (key: string): boolean =>
      row.cells.some(({ label, role }) => role !== "remark" && roleNamed(label, outline) && nameKey(label) === key);
    row.sharedLabels = labels.filter(
      (key) => (uses.get(key)?.length ?? 0) >= Math.max(2, units.length / 8) || isField(key),
    ).length;
  }
}

/** It names a group, or holds several findings: other headings, ids or boxes. */
function isChapter({ node, row }: Unit, isForeign: (node: Node) => boolean): boolean {
  if (cellsOf(row, "id").length > 1 || cellsOf(row, "severity").length > 3) return true;
  if (node.kind === "item")
    return (
      !row.id &&
      !hasCell(row, "status") &&
      !row.sharedLabels &&
      node.children.some((child) => isForeign(child) || child.headline?.id || child.headline?.tags[0]?.[0] === "Status")
    );
  return (!isRealId(row.id) && namesAGroup(node.name ?? "x")) || (!row.sharedLabels && node.children.some(isForeign));
}

/** A few words over a list or a table. */
function isTopic({ node, row }: Unit): boolean {
  if (node.kind === "item" || row.sharedLabels || isRealId(row.id) || isSentence(node.headline.title)) return false;
  const filled = node.children.filter(hasWords);
  const listed = filled.filter(({ kind }) => ["table", "item", "paragraph"].includes(kind));
  return listed.length > 0 && listed.length >= filled.length - 1;
}

/** With no id to show for it, a chapter, "Next steps" or a heading before or after the labelled ones is set apart. */
function toRuns(name: string, siblings: Unit[], isForeign: (node: Node) => boolean, outline: Outline): Run[] {
  const isList = name.startsWith("list");
  const hasLabels = ({ row }: Unit): boolean => !isList && Boolean(row.sharedLabels);
  const isAbout = ({ node, row }: Unit): boolean =>
    !isList && !isRealId(row.id) && isAside([node.headline.title], "sections");
  const hasCompany = siblings.some((unit) => hasLabels(unit) && !isAbout(unit));
  const others = new Set(
    siblings.filter((unit) => isChapter(unit, isForeign) || (isAbout(unit) && !(hasCompany && hasLabels(unit)))),
  );
  const isLabelled = (unit: Unit): boolean => hasLabels(unit) && !others.has(unit);
  const [first, last] = [siblings.findIndex(isLabelled), siblings.findLastIndex(isLabelled)];
  // Topics that don't count from 1 go on with the findings before them.
  const countFromOne = /^[01]?$/.test(siblings[0]?.row.id ?? "");
  const areChapters =
    !name.endsWith(".1") && mostly(siblings, (unit) => others.has(unit) || (countFromOne && isTopic(unit)));
  const placeOf = (unit: Unit, at: number): string => {
    if (name.includes(":")) return areChapters ? "aside" : "run";
    if (others.has(unit) || (areChapters && first < 0)) return "aside";
    if (first < 0 || isLabelled(unit)) return "run";
    if (at < first || at > last) return "stray";
    unit.row.guess = { kind: "maybe-no-finding" };
    return "run";
  };
  return [...groupBy(siblings.entries(), ([at, unit]) => placeOf(unit, at))].map(([place, entries]) => {
    const rows = entries.map(([, { row }]) => row);
    const [{ origin }] = rows as [Row];
    const fields = rows.flatMap((row) => row.cells.filter(({ role }) => role !== "remark"));
    const type =
      outline.options.type ??
      recordType(
        fields,
        rows.map(({ id = "" }) => id),
        rows[0],
      );
    const shape: Shape = { name, kind: isList ? "list" : "sections", type, columns: [] };
    return { origin, shape, rows: rows.map((row) => ({ ...row, shape })), isAside: place !== "run" };
  });
}
