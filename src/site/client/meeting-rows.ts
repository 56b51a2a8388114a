/** The rows of a meeting's page, and what will come of the choices in each. */
import type { Choice } from "../../../schema/meeting.ts";
import { runtimeNames } from "../../catalogue/model/runtimes.ts";
import { describeChosen, describeRecorded, listChanges, showValue } from "../../triage/meeting/choice.ts";
import type { ChangeResult } from "../../triage/meeting/context.ts";
import { type MeetingFinding, readField } from "../../triage/meeting/draft.ts";
import type { Preview } from "../../triage/meeting/outcome.ts";
import type { RunningMeeting } from "../../triage/meeting/running.ts";
import { at, element, find } from "./dom.ts";
import type { KnownFindings } from "./meeting-context.ts";

/** An item of the agenda holds one row, or a group of them. */
export const itemOf = (row: HTMLElement): HTMLElement => row.closest<HTMLElement>(".queue > li") ?? row;
export const checkboxOf = (row: HTMLElement): HTMLInputElement => find("[data-select]", row);

export class MeetingRows {
  root: HTMLElement;
  known: KnownFindings;
  findings = new Map<HTMLElement, MeetingFinding>();

  constructor(root: HTMLElement, known: KnownFindings) {
    this.root = root;
    this.known = known;
    for (const row of root.querySelectorAll<HTMLElement>("[data-finding]")) {
      const finding = JSON.parse(row.dataset.finding ?? "");
      this.findings.set(row, finding);
      known.add(finding);
    }
  }

  within(part: HTMLElement = this.root): HTMLElement[] {
    return [...this.findings.keys()].filter((row) => part.contains(row));
  }

  /** The first row of each item. */
  heads(): HTMLElement[] {
    return this.within().filter((row) => find("[data-finding]", itemOf(row)) === row);
  }

  find(id?: string): HTMLElement | undefined {
    return this.within().find((row) => this.findings.get(row)?.id === id);
  }

  findingsOf(rows: HTMLElement[]): MeetingFinding[] {
    return rows.flatMap((row) => this.findings.get(row) ?? []);
  }

  selected(): HTMLElement[] {
    return this.within().filter((row) => checkboxOf(row).checked);
  }

  /** A short row for a finding that this page doesn't list. */
  add(finding: MeetingFinding): HTMLElement {
    const { id, title, severity, status, owner } = finding;
    const { vocabulary } = this.known;
    const item = find("li", find<HTMLTemplateElement>("[data-others] template", this.root).content).cloneNode(
      true,
    ) as HTMLElement;
    const row = find("[data-finding]", item);
    const statuses = runtimeNames(finding, vocabulary.runtimes).map(
      (name) => `${name} ${readField(vocabulary, finding, name, "status")}`,
    );
    Object.assign(find("a", row), { href: at.record(id), textContent: id });
    find("[data-title]", row).textContent = title.replaceAll("`", "");
    find("[data-facts]", row).textContent = [
      severity,
      status,
      ...statuses,
      owner ? `owned by ${owner}` : "no owner",
    ].join(" · ");
    find("[data-decide]", row).ariaLabel = `Decide ${id}`;
    checkboxOf(row).ariaLabel = `Select ${id}`;
    find("[data-others] ol", this.root).append(item);
    this.findings.set(row, finding);
    return row;
  }

  show({ choices }: RunningMeeting, preview: Preview): void {
    for (const [row, { id }] of this.findings) {
      const lines = choices.flatMap((choice) => (choice.id === id ? this.linesOf(choice, preview) : []));
      find(".chosen", row).replaceChildren(...lines);
      find(".chosen", row).hidden = lines.length === 0;
    }
  }

  linesOf(choice: Choice, preview: Preview): HTMLElement[] {
    const isOwn = (each: { choice: Choice }): boolean =>
      each.choice.id === choice.id && each.choice.runtime === choice.runtime;
    const results = preview.results.filter(isOwn);
    const words = listChanges(choice).map((change) => {
      const result = results.find((each) => each.change.field === change.field && each.state === "applied");
      return result ? describeRecorded(result.change) : describeChosen(change);
    });
    const line = [...words, ...(choice.note ? [`note: ${choice.note}`] : [])].join("; ");
    const doubts = [
      ...preview.questions.filter(isOwn).map(({ text }) => text),
      ...results.flatMap((each) => this.describeConflict(each)),
    ];
    return [
      element("p", choice.runtime ? `on ${choice.runtime}: ${line}` : line),
      ...doubts.map((text) => element("p", text, "question")),
    ];
  }

  /** It stays in the outcome, since the catalogue may have moved on since this site was built. */
  describeConflict({ state, change, found, refusal }: ChangeResult): string[] {
    if (refusal?.missing) return this.known.published ? [`This site has no finding ${refusal.missing}.`] : [];
    if (state !== "conflict") return [];
    if (found === undefined) return [change.notApplied ?? ""];
    return [`Someone has since changed ${change.field} to ${showValue(found)}. That stays, unless you choose again.`];
  }
}
