/** What stands under a finding's heading or bullet: the labelled lines that fill its fields, and the rest as its body. */
import { findCitations } from "../../../catalogue/model/cite.ts";
import { isInternalLabel } from "../../pipeline/confidential.ts";
import { isRealId, readId } from "../../tables/id.ts";
import { type Column, nameKey, RANK, type Role, roleNamed } from "../../tables/names.ts";
import { Cell, cellsOf, hasCell, type Row, UNLABELLED } from "../../tables/run.ts";
import type { LabelledText } from "../../tables/table.ts";
import { mentionsClosing, WARNING_SIGN } from "../../tables/words/closing.ts";
import { isOnlyCitations } from "../../tables/words/evidence.ts";
import { isSentence } from "../../tables/words/sections.ts";
import { isRating } from "../../tables/words/severity.ts";
import { asksIfFixed, deniesAFix, reopensIn } from "../../tables/words/status.ts";
import { BULLET } from "./blocks.ts";
import type { Headline } from "./headline.ts";
import { labelsInLine, labelsInTable } from "./labels.ts";
import type { Node, Outline } from "./outline.ts";
import { bodyFromCell, bodyFromPlain } from "./text.ts";

/** The others stay in the body, where they read best. "Commit" is among them: it may be the fix, or the cited version. */
const SHORT_FIELDS = /^(?:verification|line|runtimes|owner|tags|milestone|fixedIn|blockedBy|duplicateOf|confidential)$/;

/** A node as the row that it would be. */
export interface Unit extends Omit<Row, "shape"> {
  node: Node;
  /** The keys of its labels, each with whether it fills a field. */
  labels: Map<string, boolean>;
}

/** None if it says nothing. */
export function readUnit(node: Node, outline: Outline): Unit | [] {
  const { kind, label, children } = node;
  const { id, title, rest, tags, typed } = node.headline as Headline;
  const details = readDetails(node, outline);
  const body = [rest, details.body].filter(Boolean).join("\n\n");
  const isBare = !id && kind !== "item" && !details.cells[0] && !tags[0];
  if (!/\p{L}/u.test(isBare ? body : title + (kind === "paragraph" ? rest : body))) return [];

  const labels = new Map(details.cells.map(({ label, role }) => [nameKey(label), role !== "remark"]));
  if (label?.[1] && kind !== "item") labels.set(nameKey(label[0]), false);
  // In any language, a label with only paths after it says where the defect is.
  const place = cellsOf(details, "remark").find(
    (cell) => !roleNamed(cell.label, outline) && isOnlyCitations(cell.typed.slice(0, 80)),
  );
  if (place && !hasCell(details, "evidence")) place.role = "evidence";

  const isUnticked = kind === "item" && children.some(({ text }) => /^[-*+] \[ \]/.test(text));
  const marks: LabelledText[] = isUnticked ? [...tags, [UNLABELLED.boxes, "Unticked box"]] : tags;
  const cells = [
    new Cell({ label: "Title", role: "title", rank: 0 }, title, outline.isPlain ? "plain" : "markdown"),
    ...marks.map((mark) => labelledCell(mark, outline)),
    ...details.cells,
    new Cell(
      { label: "Description", role: "description", rank: 0 },
      outline.isPlain ? bodyFromPlain(body) : body,
      "body",
    ),
  ];
  return {
    node,
    labels,
    cells,
    id:
      readId(cellsOf(details, "id")[0]?.typed ?? "") ??
      id ??
      (kind === "item" ? BULLET.exec(node.text)?.[2] : undefined),
    origin: { file: outline.file, line: node.line },
    lastLine: node.end,
    headings: node.headings,
    headline: node.name ?? typed,
    doubt: node.interruption ?? WARNING_SIGN.exec(typed)?.[0] ?? reopensIn(typed),
  };
}

/** What is foreign may be about another finding, so it fills no field of this one, and can only deny a fix. */
function readDetails(finding: Node, outline: Outline): { cells: Cell[]; body: string } {
  const cells: Cell[] = [];
  const first = finding.lastLine + 1;
  const kept: (string | undefined)[] = outline.lines.slice(first - 1, finding.end);
  const visit = (node: Node, isWithinOwn: boolean): void => {
    const isOwn = isWithinOwn || isInternalLabel(node.name ?? node.label?.[0] ?? "");
    // A form's title is its headline already.
    if (node.label?.[1] === finding.text) kept[node.line - first] = undefined;
    if (isRealId(node.headline?.id) || kept[node.line - first] === undefined) return;
    const { pairs, lastLine } = findLabels(node, outline);
    const read = pairs.map((pair) => labelledCell(pair, outline));
    const remarks = read.filter(({ role }) => role === "remark");
    cells.push(...(isOwn ? read : read.filter(({ typed }) => deniesAFix(typed)).map(asRemark)));
    if (isOwn && remarks.length < read.length) {
      kept.fill(undefined, node.line - first, lastLine + 1 - first);
      const rewritten = remarks.map(({ label, typed }) => `**${label}:** ${bodyFromCell(typed)}`);
      if (rewritten[0]) kept[node.line - first] = `\n${rewritten.join("\n\n")}\n`;
    } else if (node.parent === finding && node.name && mentionsClosing(node.name.slice(0, 30)))
      cells.push(labelledCell([UNLABELLED.within, node.name], outline));
    for (const child of node.children) visit(child, isOwn && !child.isForeign);
  };
  for (const child of finding.children) visit(child, !child.isForeign);

  const lines = kept.filter((line) => line !== undefined);
  const indent = lines.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), 99);
  const body = lines
    .map((line) => line.slice(finding.kind === "item" ? indent : 0))
    .join("\n")
    .trimEnd();
  return { cells, body: body.replace(/(?:^\s*|\n)(?:-{3,}|\*{3,})$|^\s*\n/g, "").trimEnd() };
}

function asRemark(cell: Cell): Cell {
  return Object.assign(cell, { role: "remark" });
}

/** A label with nothing after it has its value below: a list, or one line. All under "Internal notes" is its value. */
function findLabels(node: Node, { lines }: Outline): { pairs: LabelledText[]; lastLine: number } {
  const { rows, name, label, children, parent, lastLine } = node;
  if (rows) return { pairs: labelsInTable(rows.map(({ text }) => text)), lastLine };
  const bare = label?.[1] ? undefined : (label?.[0] ?? name);
  if (!bare) return { pairs: label && node.kind !== "code" ? labelsInLine(node.text) : [], lastLine };
  if (isInternalLabel(bare) && children[0])
    return { pairs: [[bare, lines.slice(lastLine, node.end).join("<br>")]], lastLine: node.end };

  const following = node.headline ? children : (parent?.children.filter(({ line }) => line > lastLine) ?? []);
  const listEnd = following.findIndex(({ kind }) => kind !== "item");
  const isLine = following[0]?.kind === "text" && !/^\s*\*\*[^*]+(?::\*\*|\*\*:)/.test(following[0].text);
  const below = following.slice(0, isLine ? 1 : listEnd < 0 ? undefined : listEnd);
  const end = below.at(-1)?.end ?? lastLine;
  const values = isLine ? below.map(({ text }) => text) : lines.slice(lastLine, end).filter((line) => line.trim());
  return { pairs: [[bare, values.map((line) => line.replace(BULLET, "").trim()).join("<br>")]], lastLine: end };
}

/** A field if its label names one and its value fits that, and otherwise a remark. */
function labelledCell([label, value]: LabelledText, outline: Outline): Cell {
  const markup = outline.isPlain ? "plain" : "markdown";
  const cell = (column: Partial<Column>, typed = value): Cell =>
    new Cell({ label, role: "remark", rank: 0, ...column }, typed, markup);
  // "Resolved: —" is a form's field that nobody has filled in.
  if (/^[-–—_*\s]*$/.test(value) && (!value || asksIfFixed(label))) return cell({});
  if (isInternalLabel(label)) return cell({ role: "section" });
  if (asksIfFixed(label)) return cell({ label: "Status", role: "status", rank: RANK.qualified }, `${label}: ${value}`);
  if (/^(?:risk|impact)$/i.test(label) && value.length < 20 && isRating(value))
    return cell({ label: "Rating", role: "severity", rank: RANK.qualified });

  const field = cell(roleNamed(label, outline) ?? {});
  const tests: Partial<Record<Role, () => unknown>> = {
    id: () => field.rank <= RANK.sureId && readId(value),
    // "Current state" may describe the defect.
    status: () => field.rank === 0 || !isSentence(value, 4) || mentionsClosing(value.slice(0, 30)) || deniesAFix(value),

    resolution: () => !value.includes("<br>"),
    severity: () => field.text.length < 25 || isRating(field.text.slice(0, 25)),
    evidence: () => findCitations(value).length > 0 || /\/blob\/\S+#L\d/.test(value),
    date: () => value.length < 35 && /\d{4}/.test(value),
  };
  const fits = tests[field.role] ?? (() => SHORT_FIELDS.test(field.role) && value.length < 100 && !value.endsWith(":"));
  return field.rank === RANK.mapped || fits() ? field : asRemark(field);
}
