/** The rows of a triage page, and what the meeting has chosen in each. */
import type { Choice } from "../../../schema/meeting.ts";
import { describeChosen, isSameValue, listChanges, showValue } from "../../triage/choice.ts";
import {
  findSubject,
  type MeetingField,
  type MeetingRules,
  type RunningMeeting,
  type Subject,
  valueSeen,
} from "../../triage/meeting.ts";
import { listQuestions } from "../../triage/outcome.ts";
import { at, element, find } from "./dom.ts";

/** The finding of a row, and the one that is shown beside it. */
export type Subjects = [Subject, Subject?];

export const queueOf = (row: HTMLElement): string => row.closest<HTMLElement>("[data-queue]")?.dataset.queue ?? "";

export class MeetingRows {
  root: HTMLElement;
  rules: MeetingRules;
  subjects = new Map<HTMLElement, Subjects>();
  /** Every finding of the site, once they have been fetched. */
  known?: Subject[];

  constructor(root: HTMLElement, rules: MeetingRules) {
    this.root = root;
    this.rules = rules;
    for (const row of root.querySelectorAll<HTMLElement>("[data-finding]"))
      this.subjects.set(row, JSON.parse(row.dataset.finding ?? ""));
  }

  all(): HTMLElement[] {
    return [...this.subjects.keys()];
  }

  /** The row that decides on a finding. It may be in several queues. */
  find(id?: string, queue?: string): HTMLElement | undefined {
    return this.all().find(
      (row) => this.subjects.get(row)?.[0].id === id && (queue === undefined || queueOf(row) === queue),
    );
  }

  shows(id: string): boolean {
    return [...this.subjects.values()].flat().some((subject) => subject?.id === id);
  }

  /** A short row for a finding that is in none of this page's queues. */
  add(subject: Subject): HTMLElement {
    const { id, title, values, runtimes } = subject;
    const { content } = find<HTMLTemplateElement>("[data-queue=other] template", this.root);
    const row = find("li", content).cloneNode(true) as HTMLElement;
    const statuses = Object.keys(runtimes).map((name) => `${name} ${valueSeen(subject, name, "status")}`);
    const facts = [values.severity, values.status, ...statuses, values.owner ? `owned by ${values.owner}` : "no owner"];
    Object.assign(find("a", row), { href: at.record(id), textContent: id });
    find("[data-title]", row).textContent = title.replaceAll("`", "");
    find("[data-facts]", row).textContent = facts.join(" · ");
    find("[data-decide]", row).ariaLabel = `Decide ${id}`;
    find("[data-queue=other] ol", this.root).append(row);
    this.subjects.set(row, [subject]);
    return row;
  }

  show(meeting: RunningMeeting): void {
    for (const [row, subjects] of this.subjects) {
      const lines = subjects.flatMap((subject) => (subject ? this.linesOf(meeting, subject, subjects.length > 1) : []));
      find(".chosen", row).replaceChildren(...lines);
      find(".chosen", row).hidden = lines.length === 0;
    }
  }

  linesOf(meeting: RunningMeeting, subject: Subject, withId: boolean): HTMLElement[] {
    return meeting.choices
      .filter(({ id }) => id === subject.id)
      .flatMap((choice) => {
        const words = [...listChanges(choice).map(describeChosen), ...(choice.note ? [`note: ${choice.note}`] : [])];
        const scope = [withId && subject.id, choice.runtime && `on ${choice.runtime}`].filter(Boolean).join(" ");
        const doubts = [
          ...listQuestions(meeting, choice, this.rules).map(({ text }) => text),
          ...listConflicts(choice, subject),
          ...unknownSurvivor(choice, this.known),
        ];
        return [
          element("p", scope ? `${scope}: ${words.join("; ")}` : words.join("; ")),
          ...doubts.map((text) => element("p", text, "question")),
        ];
      });
  }
}

/** Where the site has been rebuilt with someone's edit since the choice was made. */
function listConflicts({ set = {}, runtime }: Choice, subject: Subject): string[] {
  return Object.entries(set).flatMap(([field, { from, to }]) => {
    const now = valueSeen(subject, runtime, field as MeetingField);
    if (isSameValue(now, from) || isSameValue(now, to)) return [];
    return `Someone has since changed ${field} to ${showValue(now)}. That stays, unless you choose again.`;
  });
}

/** It stays in the outcome, since the finding may have been filed after this site was built. */
function unknownSurvivor({ merge }: Choice, known?: Subject[]): string[] {
  return merge && known && !findSubject(known, merge.into) ? [`This site has no finding ${merge.into}.`] : [];
}
