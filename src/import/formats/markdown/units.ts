/** The things that may repeat in a document, gathered into runs: those of one shape under one heading. */
import { groupBy } from "../../../catalogue/model/group.ts";
import { nameKey } from "../../tables/names.ts";
import { type Entry, isUnlabelled, type LabelledText, type Table, tableOf } from "../../tables/table.ts";
import { WARNING_SIGN } from "../../tables/words/closing.ts";
import { reopensIn } from "../../tables/words/status.ts";
import { BULLET } from "./blocks.ts";
import type { Outline, Section } from "./outline.ts";

export interface Unit {
  /** Its shape, as `--unit` names it. */
  name: string;
  parent: Section;
  entry: Entry;
  /** The labelled lines that fill its fields. */
  fields: LabelledText[];
  /** The word that opens its headline as a label, as in "Bug: …". */
  opening?: string;
  /** Unless it has labels, it is a chapter. */
  looksLikeGroup?: boolean;
  /** Unless it has labels as others of its shape do, it is a part of the document such as "Next steps". */
  looksLikeAside?: boolean;
}

export function gatherRuns(all: readonly Unit[], { isPlain }: Outline): Table[] {
  return [...groupBy(all, ({ name }) => name)].flatMap(([name, units]) => {
    countSharedLabels(units);
    const isLabelled = ({ entry }: Unit): boolean => Boolean(entry.sharedLabels);
    const hasCompany = units.some((unit) => isLabelled(unit) && !unit.looksLikeAside);
    const possible = units.filter((unit) => !unit.looksLikeAside || (hasCompany && isLabelled(unit)));
    const form = {
      unit: name,
      markup: isPlain ? "plain" : "markdown",
      shape: name.startsWith("list") ? "list" : "sections",
    } as const;
    return [...groupBy(possible, ({ parent }) => parent).values()].flatMap((siblings) => {
      // With no id to show for it, a heading before or after the labelled ones is about something else.
      const isPlainHeading = form.shape === "sections" && !name.includes(":");
      const [first, last] = isPlainHeading
        ? [siblings.findIndex(isLabelled), siblings.findLastIndex(isLabelled)]
        : [-1, -1];
      const run = first < 0 ? siblings.splice(0) : siblings.splice(first, last - first + 1);
      if (first >= 0) for (const unit of run) if (!isLabelled(unit)) unit.entry.guess = { kind: "maybe-no-finding" };
      return [run, siblings].flatMap((each) =>
        tableOf(
          each.map(({ entry }) => entry),
          form,
        ),
      );
    });
  });
}

/** A label is shared if it is a field's, or another unit of the shape has it too. */
function countSharedLabels(units: readonly Unit[]): void {
  const labelsOf = ({ entry, opening }: Unit): string[] => {
    const labels = (entry.remarks ?? []).map(([label]) => label).filter((label) => !isUnlabelled(label));
    return [...new Set([...labels, ...(opening ? [opening] : [])].map(nameKey))];
  };
  const uses = groupBy(units.flatMap(labelsOf), String);
  for (const unit of units) {
    const shared = labelsOf(unit).filter((label) => (uses.get(label)?.length ?? 0) >= Math.max(2, units.length / 8));
    unit.entry.sharedLabels = unit.fields.length + shared.length;
    // Several ids or severities under one heading are those of a list.
    const holdsSeveral =
      unit.fields.filter(([label]) => /^id$/i.test(label)).length > 1 ||
      unit.fields.filter(([label]) => /^severity$/i.test(label)).length > 2;
    unit.entry.isGroup = holdsSeveral || (unit.looksLikeGroup && unit.entry.sharedLabels === 0);
  }
}

/** Which lines under a headline are its own: not those from `foreignLine` on, or in an item that opens with another id. */
export function isOwnLine(
  lines: readonly string[],
  firstLine: number,
  { ids }: Outline,
  foreignLine = Number.POSITIVE_INFINITY,
) {
  let foreignIndent: number | undefined;
  const own = lines.map((text, index) => {
    const indent = text.search(/\S/);
    if (foreignIndent !== undefined && (indent < 0 ? foreignIndent < 0 : indent <= foreignIndent))
      foreignIndent = undefined;
    if (ids.has(firstLine + index) && !text.startsWith("|")) foreignIndent ??= BULLET.test(text) ? indent : -1;
    return foreignIndent === undefined && firstLine + index < foreignLine;
  });
  return (index: number): boolean => Boolean(own[index]);
}

/** A status within a headline, for which a closing heading above may not hold. */
export function doubtIn(headline: string): string | undefined {
  return WARNING_SIGN.exec(headline)?.[0] ?? reopensIn(headline);
}
