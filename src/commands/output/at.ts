import { count, firstOf, withExceptions } from "../../../schema/wording.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { type Catalogue, type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import type { AtResult, CitationAt, DecisionAt, FindingAt } from "../../code/at/at.ts";
import type { Answer } from "../define.ts";
import { placesText, recordLine } from "./brief.ts";
import { paint, section } from "./style.ts";

const SHOWN = { places: 3, ids: 8 };
const MARKS = { intact: "", moved: "", changed: " (changed)", gone: " (gone)", unknown: " †" };
const AGENT_MARKS = { intact: "", moved: "", changed: " edited since", gone: " deleted since", unknown: "?" };

export function atText(result: AtResult): string {
  const { findings, decisions, elsewhere } = result;
  const place = ({ state, ...cited }: CitationAt): string => {
    const isSameFile = cited.path === result.path && cited.start !== undefined;
    return formatCitation(isSameFile ? { ...cited, path: "" } : cited) + MARKS[state];
  };
  const about = ({ title, citations }: DecisionAt): string =>
    `${title}  ${paint("dim", firstOf([...new Set(citations.map(place))], SHOWN.places))}`;
  const row = (finding: FindingAt): string[] => [finding.id, finding.severity, statusOf(finding), about(finding)];
  const parts = [
    section("Open findings", findings.filter(({ open }) => open).map(row)),
    section("Fixes that an edit could undo", findings.filter(({ open }) => !open).map(row)),
    section(
      "Decisions",
      decisions.map((decision) => [decision.id, decision.status, about(decision)]),
    ),
  ].filter(Boolean);
  if (parts.length === 0) parts.push(`No finding or decision cites ${formatCitation(result)}.`);
  if (hasUnknown(result))
    parts.push("† Could not be followed from a pin, so the lines may have moved. `findings drift` tells why.");
  if (elsewhere.length > 0)
    parts.push(`Other lines of the file have ${count(elsewhere.length, "record")}: ${firstOf(elsewhere, SHOWN.ids)}.`);
  return parts.join("\n\n");
}

export function atAnswer(catalogue: Catalogue, result: AtResult): Answer {
  const { findings, decisions, elsewhere, exists, path } = result;
  const open = findings.filter((finding) => finding.open).length;
  const tally = [
    open > 0 && count(open, "open finding"),
    findings.length > open && `${count(findings.length - open, "fix", "fixes")} that an edit could undo`,
    decisions.length > 0 && count(decisions.length, "decision"),
  ];
  return {
    head: [
      !exists && `There is no ${path} in the repository. Check the path.`,
      `${formatCitation(result)}: ${tally.filter(Boolean).join(", ") || "no finding or decision"}.`,
    ],
    items: [...findings, ...decisions].map(({ id, citations }) => {
      const places = citations.map((citation) => ({ ...citation, mark: AGENT_MARKS[citation.state] }));
      return `${recordLine(catalogue, findRecord(catalogue, id) as CatalogueRecord)} (${placesText(places, path)})`;
    }),
    foot: [
      hasUnknown(result) && "? marks lines that could not be followed to today's code, and may have moved.",
      elsewhere.length > 0 && `Other lines of the file: ${firstOf(elsewhere, SHOWN.ids)}.`,
    ],
  };
}

function hasUnknown({ findings, decisions }: AtResult): boolean {
  return [...findings, ...decisions].some(({ citations }) => citations.some(({ state }) => state === "unknown"));
}

/** `open (fixed on temporal)`, where runtimes differ from the whole. */
function statusOf({ status, runtimes }: FindingAt): string {
  return withExceptions(status, Object.entries(runtimes));
}
