/** The shape of a register that gives each finding a heading. */
import type { Context } from "../../pipeline/draft.ts";
import { isRealId, readId } from "../../tables/id.ts";
import { mostly } from "../../tables/mostly.ts";
import { roleNamed } from "../../tables/names.ts";
import type { Entry } from "../../tables/table.ts";
import { warningSignIn } from "../../tables/words/closing.ts";
import { type Block, hasWords } from "./blocks.ts";
import { type Headline, readHeadline } from "./headline.ts";
import { cellsOf, countRatings, readDetails } from "./labelled-lines.ts";
import { doubtAtEndOf } from "./lead-ins.ts";
import { itemsOf } from "./lists.ts";
import { isEmpty, lastLineOf, type Outline, type Section, sectionsWithin } from "./outline.ts";
import { splitRow } from "./pipes.ts";
import { isAboutTheDocument, isAside, isGroupName, isOnlyAGroup, nameOf, namesFindings } from "./subjects.ts";

/** A heading that may be a finding. */
interface Candidate {
  headline: Headline;
  /** What makes it one by itself. Without that, it needs the company of others. */
  sign?: "id" | "labels";
}

interface Surroundings {
  isId(id: string): boolean;
  holdsRegister(section: Section): boolean;
}

export function findSections(outline: Outline, surroundings: Surroundings, context: Context): Map<Section, Entry> {
  const { file, isPlain, sections } = outline;
  const hasTable = sections.some(surroundings.holdsRegister);
  const candidates = new Map<Section, Candidate>();
  for (const section of sections) {
    const candidate = examine(section, outline, { ...surroundings, hasTable }, context);
    if (candidate) candidates.set(section, candidate);
  }

  const chosen = new Map<Section, Entry>();
  const doubtsByParent = new Map<string | undefined, string | undefined>();
  const findings = choose(outline, candidates, hasTable);
  const areMarked = mostly(findings, (section) => candidates.get(section)?.sign);
  for (const section of findings) {
    const { headline, sign } = candidates.get(section) as Candidate;
    const [, parent] = section.headings;
    const doubt = doubtsByParent.get(parent);
    doubtsByParent.set(parent, doubt ?? doubtAtEndOf(sectionsWithin(section).at(-1) ?? section, outline.lines));
    const { typed, lastLine } = linesOf(outline, section, sectionsWithin(section));
    chosen.set(section, {
      origin: { file, line: section.heading?.line ?? 1 },
      lastLine,
      headings: section.headings.slice(1),
      doubt: doubt ?? warningSignIn(section.heading?.text ?? ""),
      guess: areMarked && !sign && !headline.id ? { kind: "maybe-no-finding" } : undefined,
      cells: cellsOf(headline, readDetails(typed, context), isPlain),
    });
  }
  return chosen;
}

/** From under a section's heading to the end of the last of `within`. */
function linesOf({ lines }: Outline, section: Section, within: readonly Section[]) {
  const last = within.at(-1) ?? section;
  const lastLine = lastLineOf(last.blocks.at(-1) ?? last.heading ?? { kind: "prose", line: 0, text: "" });
  return { typed: lines.slice(section.heading?.line, lastLine), lastLine };
}

/** Undefined for a heading that groups findings, is part of one, or is about something else. */
function examine(
  section: Section,
  outline: Outline,
  { isId, holdsRegister, hasTable }: Surroundings & { hasTable: boolean },
  context: Context,
): Candidate | undefined {
  const within = sectionsWithin(section);
  if (!section.heading || within.some(({ blocks }) => blocks.some(listsIds))) return undefined;
  const headline = readHeadline(section.heading.text, isId);
  if (isRealId(headline.id)) return { headline, sign: "id" };

  const { title, tags } = headline;
  const parts = section.children.filter((child) => isPart(child, context));
  const hasSubsections = parts.length < section.children.length;
  const items = itemsOf(section, outline.lines);
  const isGroup =
    isOnlyAGroup(title) ||
    (isGroupName(title) && (hasSubsections || isMostlyAList(section))) ||
    mostly(items, ({ opening }) => isRealId(readHeadline(opening, isId).id)) ||
    items.filter(({ isForm }) => isForm).length > 1 ||
    within.some(holdsRegister);
  if (isGroup || isAboutTheDocument(title) || isPart(section, context)) return undefined;

  const { cells } = readDetails(linesOf(outline, section, section.children.slice(0, parts.length)).typed, context);
  // Several severities under one heading are those of a list.
  if (countRatings(cells, context, ["severity"]) > 2) return undefined;
  const isTitle = section.heading.depth === 1 && outline.sections[0]?.children.length === 1;
  // Beside a table, "Old bugs (resolved)" is a remark on it. Over a checklist, "Storage ✅" sums it up.
  const isChecklist = isMostlyAList(section) && mostly(items, ({ box }) => box);
  const marks = (hasTable || isChecklist) && !headline.id ? tags.filter(([label]) => label !== "Status") : tags;
  const isRated = countRatings([...cells, ...marks], context, isTitle ? ["severity"] : undefined) > 0;
  return { headline, sign: isRated ? "labels" : undefined };
}

/** The candidates that are findings, in the document's order. None lies within another. */
function choose({ file, sections }: Outline, candidates: Map<Section, Candidate>, hasTable: boolean): Section[] {
  const signOf = (section: Section): Candidate["sign"] => candidates.get(section)?.sign;
  const isNumbered = (section: Section): boolean => candidates.get(section)?.headline.id !== undefined;
  const holdsFindings = (section: Section): boolean => {
    const signs = sectionsWithin(section).slice(1).map(signOf).filter(Boolean);
    if (signOf(section) === "id") return signs.filter((sign) => sign === "id").length > 1;
    if (signOf(section)) return signs.includes("id") || signs.length > 1;
    return signs.length > 0 || section.children.some(isNumbered);
  };
  const leaves = new Set([...candidates.keys()].filter((section) => !holdsFindings(section)));

  // A document writes its findings in one way. Those that it is surest of say whether that is with a number.
  const signed = [...leaves].filter(signOf);
  const numbered = [...leaves].filter(isNumbered);
  const models = signed.length > 0 || hasTable ? signed : numbered.length > 1 ? numbered : [...leaves];
  const styles = new Set(models.map(isNumbered));

  const findingsUnder = (parent: Section): Section[] => {
    const siblings = parent.children.filter((child) => leaves.has(child));
    const sure = siblings.filter(signOf);
    const numberedAndSure = sure.filter(isNumbered).length;
    const areLists = mostly(siblings, isMostlyAList);
    const isListed = [...parent.headings, nameOf(file)].some(namesFindings) && !isAside(parent.headings);

    const isInCompany = (section: Section): boolean => {
      const isBare = isEmpty(section) || (isMostlyAList(section) && !mostly(sure, isMostlyAList));
      if (!styles.has(isNumbered(section)) || (isBare && !isNumbered(section))) return false;
      const alike = isNumbered(section) ? numberedAndSure : sure.length - numberedAndSure;
      // Beside a table, one such section sets no pattern for the next.
      if (alike >= siblings.length / 2 && (alike > 1 || !hasTable || isNumbered(section))) return true;
      if (isNumbered(section)) return isListed;
      const isTitle = !parent.heading && namesFindings(section.headings[0] ?? "");
      const isGroup =
        isTitle || areLists || isMostlyAList(section) || section.children.some((child) => candidates.has(child));
      const isNamed = parent.headings.length > 1 && namesFindings(parent.headings[0] ?? "");
      return !isGroup && (signed.length > 0 ? isNamed : isListed);
    };
    return parent.children.flatMap((child) =>
      leaves.has(child) && (signOf(child) || isInCompany(child)) ? [child] : findingsUnder(child),
    );
  };
  return findingsUnder(sections[0] as Section);
}

/** A heading such as "Severity" or "Recommendation", which is part of a finding. */
function isPart({ headings: [name = ""] }: Section, context: Context): boolean {
  const label = name.replace(/:.{0,23}$/, "");
  return /^(?:impact|proof of concept|poc|references?|example)\b:?$/i.test(name) || Boolean(roleNamed(label, context));
}

function isMostlyAList({ blocks: all, children }: Section): boolean {
  const blocks = all.filter(hasWords);
  const items = blocks.filter(
    ({ kind, text }) => kind === "table" || /^\s*(?:[-*+]|\d+[.)]) (?!\**[\w ]{1,20}\**:)|^ {2}/.test(text),
  );
  return children.length === 0 && items.length > 0 && items.length >= blocks.length - 1 && items[0] === blocks[0];
}

/** A table of records, as opposed to one that describes a single finding. */
function listsIds(block: Block): boolean {
  const ids = idsInTable(block).length;
  return block.kind === "table" && ids > 0 && ids >= (block.rows.length - 1) / 2;
}

/** The ids in a table's first column. */
export function idsInTable(block: Block): string[] {
  if (block.kind !== "table") return [];
  return block.rows.flatMap(({ text }) => readId(splitRow(text)[0] ?? "") ?? []).filter(isRealId);
}
