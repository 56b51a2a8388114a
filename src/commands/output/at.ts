import { count, firstOf, withExceptions } from "../../../schema/wording.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import type { AtResult, CitationAt, DecisionAt, FindingAt } from "../../code/at/at.ts";
import { paint, section } from "./style.ts";

const SHOWN = { places: 3, ids: 8 };
const MARKS = { intact: "", moved: "", changed: " (changed)", gone: " (gone)", unknown: " †" };

export function atText(result: AtResult): string {
  const { findings, decisions, elsewhere } = result;
  const place = ({ state, ...cited }: CitationAt): string => {
    const isSameFile = cited.path === result.path && cited.start !== undefined;
    return formatCitation(isSameFile ? { ...cited, path: "" } : cited) + MARKS[state];
  };
  const about = ({ title, citations }: DecisionAt): string =>
    `${title}  ${paint("dim", firstOf([...new Set(citations.map(place))], SHOWN.places))}`;
  const row = (finding: FindingAt): string[] => {
    const { id, severity, status, runtimes } = finding;
    return [id, severity, withExceptions(status, Object.entries(runtimes)), about(finding)];
  };
  const decisionRows = decisions.map((decision) => [decision.id, decision.status, about(decision)]);
  const parts = [
    section("Open findings", findings.filter(({ open }) => open).map(row)),
    section("Fixes that an edit could undo", findings.filter(({ open }) => !open).map(row)),
    section("Decisions", decisionRows),
  ].filter(Boolean);
  if (parts.length === 0) parts.push(`No finding or decision cites ${formatCitation(result)}.`);
  if ([...findings, ...decisions].some(({ citations }) => citations.some(({ state }) => state === "unknown")))
    parts.push("† Could not be followed from a pin, so the lines may have moved. `findings drift` tells why.");
  if (elsewhere.length > 0)
    parts.push(`Other lines of the file have ${count(elsewhere.length, "record")}: ${firstOf(elsewhere, SHOWN.ids)}.`);
  return parts.join("\n\n");
}
