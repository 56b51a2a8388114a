/** The rows of a meeting's page, and what will come of the choices in each. */
import type { Choice } from "../../../schema/meeting.ts";
import type { Vocabulary } from "../../catalogue/model/model.ts";
import { runtimeNames } from "../../catalogue/model/runtimes.ts";
import {
  describeChosen,
  describeRecorded,
  isSameSubject,
  listChanges,
  showValue,
} from "../../triage/meeting/choice.ts";
import { type ChangeResult, Conflict } from "../../triage/meeting/context.ts";
import { type MeetingFinding, readField } from "../../triage/meeting/draft.ts";
import type { Preview } from "../../triage/meeting/preview.ts";
import { at, element, find, fromTemplate } from "./dom.ts";

export const rowsIn = (part: ParentNode = document): HTMLElement[] => [
  ...part.querySelectorAll<HTMLElement>("[data-finding]"),
];
export const idOf = (row: HTMLElement): string => row.dataset.finding ?? "";
/** An item of the agenda holds one row, or a group of them. */
export const itemOf = (row: HTMLElement): HTMLElement => row.parentElement as HTMLElement;
export const firstRows = (): HTMLElement[] => rowsIn().filter((row) => !row.previousElementSibling);
export const checkboxOf = (row: HTMLElement): HTMLInputElement => find("[data-select]", row);
export const selectedRows = (): HTMLElement[] => rowsIn().filter((row) => checkboxOf(row).checked);

/** They are the same in every row and need a script, so the page's HTML has them only once, as a template. */
export function addControls(row: HTMLElement, id: string): void {
  row.dataset.finding = id;
  row.tabIndex = -1;
  find(".why", row).append(fromTemplate("[data-controls]"));
  find("[data-decide]", row).ariaLabel = `Decide ${id}`;
  checkboxOf(row).ariaLabel = `Select ${id}`;
  row.append(Object.assign(element("div", "", "chosen"), { hidden: true }));
}

/** A short row for a finding that this page doesn't list. */
export function addRow(vocabulary: Vocabulary, finding: MeetingFinding): HTMLElement {
  const { id, title, severity, status, owner } = finding;
  const item = fromTemplate("[data-others] template");
  const row = find("[data-finding]", item);
  const names = runtimeNames(finding, vocabulary.runtimes);
  const statuses = names.map((name) => `${name} ${readField(vocabulary, finding, name, "status")}`);
  const facts = [severity, status, ...statuses, owner ? `owned by ${owner}` : "no owner"];
  Object.assign(find("a", row), { href: at.record(id), textContent: id });
  find("[data-title]", row).textContent = title.replaceAll("`", "");
  find("[data-facts]", row).textContent = facts.join(" · ");
  addControls(row, id);
  find("[data-others] ol").append(item);
  return row;
}

/** Until the site's other findings are loaded, the page can't say that one is missing. */
export function showChoices(choices: Choice[], preview: Preview, isLoaded: boolean): void {
  for (const row of rowsIn()) {
    const lines = choices.flatMap((choice) => (choice.id === idOf(row) ? linesOf(choice, preview, isLoaded) : []));
    find(".chosen", row).replaceChildren(...lines);
    find(".chosen", row).hidden = lines.length === 0;
  }
}

function linesOf(choice: Choice, { results, questions }: Preview, isLoaded: boolean): HTMLElement[] {
  const own = results.filter((each) => isSameSubject(each.choice, choice));
  const words = listChanges(choice).map((change) => {
    const result = own.find((each) => each.change.field === change.field && each.state === "applied");
    return result ? describeRecorded(result.change) : describeChosen(change);
  });
  const line = [...words, ...(choice.note ? [`note: ${choice.note}`] : [])].join("; ");
  const doubts = [
    ...questions.flatMap((each) => (isSameSubject(each.choice, choice) ? each.text : [])),
    ...own.flatMap((each) => (each.state === "conflict" ? describeConflict(each, isLoaded) : [])),
  ];
  return [
    element("p", choice.runtime ? `on ${choice.runtime}: ${line}` : line),
    ...doubts.map((text) => element("p", text, "question")),
  ];
}

/** The change stays in the outcome, since the catalogue may have moved on since this site was built. */
function describeConflict({ change, found, refusal }: ChangeResult, isLoaded: boolean): string[] {
  if (refusal instanceof Conflict && refusal.missing)
    return isLoaded ? [`This site has no finding ${refusal.missing}.`] : [];
  if (found === undefined) return [change.notApplied ?? ""];
  return [`Someone has since changed ${change.field} to ${showValue(found)}. That stays, unless you choose again.`];
}
