/** Walks the triage queues by keyboard, and shows in each row what the meeting has chosen for it. */
import type { Choice } from "../../../schema/meeting.ts";
import { changesOfChoice, describeChosen, isSameValue, showValue } from "../../triage/choice.ts";
import {
  choiceFor,
  type MeetingField,
  type MeetingRules,
  type PublishedState,
  questionsOn,
  type RunningMeeting,
  type Subject,
  valueSeen,
  withChoice,
  withoutLanded,
  withValue,
} from "../../triage/meeting.ts";
import { around, at, element, fetchData, find, isShortcut, toast } from "./dom.ts";
import { MeetingForm } from "./meeting-form.ts";
import { OutcomeView } from "./meeting-outcome.ts";
import { currentMeeting, loadMeetings, storeCurrent, storeMeetings, tabValue } from "./meeting-store.ts";

/** The finding of a row, and the one that is shown beside it. */
type Subjects = [Subject, Subject?];

const place = tabValue<{ queue: string; id: string; runtime?: string }>(`place:${location.pathname}`);
const isProjected = tabValue<boolean>("projected");

const queueOf = (row: HTMLElement): string => row.closest<HTMLElement>("[data-queue]")?.dataset.queue ?? "";

class TriageMeeting extends HTMLElement {
  rules: MeetingRules = JSON.parse(this.dataset.rules ?? "");
  form = new MeetingForm(find("form.decide", this), this.rules);
  outcome = new OutcomeView(this, this.rules, () => this.refresh());
  rows = new Map<HTMLElement, Subjects>(
    [...this.querySelectorAll<HTMLElement>("[data-finding]")].map((row) => [
      row,
      JSON.parse(row.dataset.finding ?? ""),
    ]),
  );
  row?: HTMLElement;
  published?: Promise<PublishedState>;

  connectedCallback(): void {
    document.addEventListener("keydown", (event) => this.onKey(event));
    this.addEventListener("click", (event) => this.onClick(event));
    this.form.element.addEventListener("input", (event) => {
      this.form.record((event.target as HTMLInputElement).name);
      this.show();
    });
    this.form.field("merge").addEventListener("focus", () => this.listFindings(), { once: true });
    // Another tab may have chosen meanwhile, and Back may bring this page out of the browser's cache.
    for (const type of ["storage", "pageshow"]) window.addEventListener(type, () => this.refresh());

    this.project(isProjected.get() === true);
    const { queue, id, runtime } = place.get() ?? {};
    const [row] = [...this.rows].find(([row, [subject]]) => subject.id === id && queueOf(row) === queue) ?? [];
    this.select(row, runtime);
    if (loadMeetings().length > 0) this.dropLanded();
  }

  readPublished(): Promise<PublishedState> {
    this.published ??= fetchData("meeting");
    return this.published;
  }

  async dropLanded(): Promise<void> {
    const published = await this.readPublished();
    const meetings = loadMeetings();
    const remaining = meetings.map((meeting) => ({ ...meeting, ...withoutLanded(meeting, published) }));
    if (JSON.stringify(remaining) === JSON.stringify(meetings)) return;
    storeMeetings(remaining);
    this.refresh();
  }

  async listFindings(): Promise<void> {
    const { findings } = await this.readPublished();
    const list = find("#page-findings");
    for (const { id, title } of findings) list.append(new Option(title, id));
  }

  onKey(event: KeyboardEvent): void {
    const field = around<HTMLInputElement>(event, ".decide :is(input, select)");
    let action: (() => void) | undefined;
    if (event.key === "Escape" && around(event, "#page-outcome")) action = () => this.select(this.row);
    else if (field && event.key === "Escape") action = () => this.row?.focus();
    else if (field && event.key === "Enter" && !event.isComposing) action = () => this.finishField(field.name);
    else if (isShortcut(event)) action = this.shortcut(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  shortcut({ key, target }: KeyboardEvent): (() => void) | undefined {
    if (key === "j" || key === "k") return () => this.walk(key === "j" ? 1 : -1);
    if (key === "c") return () => this.outcome.focus();
    if (key === "p") return () => this.project(!isProjected.get());
    const [subject, other] = this.subjects();
    if (!subject) return undefined;
    if (key === "Enter" && target === this.row) return () => location.assign(at.record(subject.id));
    if (/^[1-9]$/.test(key)) return () => this.rate(Number(key) - 1);
    const { form } = this;
    const actions: Record<string, () => void> = {
      t: () => form.nextRuntime(),
      s: () => form.field("status").focus(),
      e: () => form.field("verification").focus(),
      o: () => form.edit("owner"),
      l: () => form.edit("milestone"),
      i: () => form.edit("inProgress"),
      d: () => form.defer(),
      r: () => form.field("reviewed").click(),
      v: () => form.field("verify").click(),
      m: () => form.edit("merge", other?.id),
      x: () => this.split(),
      a: () => this.settlePair("apart"),
      n: () => form.edit("note"),
      u: () => this.undo(),
      Escape: () => this.select(undefined),
    };
    return actions[key];
  }

  onClick(event: MouseEvent): void {
    const row = around(event, "[data-finding]");
    const verdict = around(event, "[data-pair]")?.dataset.pair;
    if (around(event, "[data-decide]")) this.select(row === this.row ? undefined : row);
    if (verdict && row !== this.row) this.select(row);
    if (verdict) this.settlePair(verdict);
    if (around(event, "[data-undo]")) this.undo();
    if (around(event, "[data-project]")) this.project(!isProjected.get());
  }

  subjects(): Partial<Subjects> {
    return (this.row && this.rows.get(this.row)) ?? [];
  }

  walk(step: number): void {
    const rows = [...this.rows.keys()];
    const from = this.row ? rows.indexOf(this.row) : rows.findIndex((row) => row.contains(document.activeElement));
    this.select(rows[Math.max(0, Math.min(rows.length - 1, from + step))]);
  }

  select(row: HTMLElement | undefined, runtime?: string): void {
    if (this.row) find("[data-decide]", this.row).ariaExpanded = "false";
    (row ?? this.row)?.focus({ preventScroll: true });
    this.row = row;
    this.form.element.hidden = !row;
    const [subject] = this.subjects();
    if (row && subject) {
      find("[data-decide]", row).ariaExpanded = "true";
      row.append(this.form.element);
      this.form.open(subject, runtime);
    }
    this.show();
    row?.scrollIntoView({ block: isProjected.get() ? "center" : "nearest" });
  }

  project(isOn: boolean): void {
    isProjected.set(isOn);
    document.documentElement.classList.toggle("projected", isOn);
    find("[data-project]", this).ariaPressed = String(isOn);
    this.row?.scrollIntoView({ block: "center" });
  }

  finishField(name: string): void {
    if (name === "status" && this.form.asksForResolution()) this.form.edit("resolution");
    else this.row?.focus();
  }

  rate(step: number): void {
    const severity = this.form.select("severity").options[step]?.value;
    if (severity) this.form.enter("severity", severity);
  }

  split(): void {
    if (!this.form.runtime) this.form.nextRuntime();
    if (this.form.runtime) this.form.edit("split", this.form.titleForSplit());
    else toast("Only a finding with several runtimes can be split.");
  }

  /** `verdict` is the id to keep, or `apart` for two findings that are no duplicates. */
  settlePair(verdict: string): void {
    const [subject, other] = this.subjects();
    if (!subject || !other) return;
    let meeting = currentMeeting();
    const pairs = [
      [subject, other],
      [other, subject],
    ] as const;
    for (const [one, partner] of pairs) {
      const merge = verdict === partner.id ? { into: partner.id } : undefined;
      meeting = withChoice(meeting, { ...choiceFor(meeting, one), merge });
    }
    const related = [valueSeen(subject, undefined, "related") ?? []].flat();
    storeCurrent(
      withValue(meeting, subject, undefined, "related", verdict === "apart" ? [...related, other.id] : related),
    );
    this.refresh();
  }

  undo(): void {
    const [subject, other] = this.subjects();
    const meeting = currentMeeting();
    const isUndone = ({ id, merge }: Choice): boolean =>
      id === subject?.id || (id === other?.id && merge?.into === subject?.id);
    storeCurrent({ ...meeting, choices: meeting.choices.filter((choice) => !isUndone(choice)) });
    this.refresh();
  }

  refresh(): void {
    this.form.fill();
    this.show();
  }

  show(): void {
    const meeting = currentMeeting();
    for (const [row, subjects] of this.rows) {
      const lines = subjects.flatMap((subject) => (subject ? this.linesOf(meeting, subject, subjects.length > 1) : []));
      find(".chosen", row).replaceChildren(...lines);
      find(".chosen", row).hidden = lines.length === 0;
    }
    const [subject] = this.subjects();
    place.set(this.row && subject && { queue: queueOf(this.row), id: subject.id, runtime: this.form.runtime });
    const position = this.row ? [...this.rows.keys()].indexOf(this.row) + 1 : 0;
    find("[data-position]", this).textContent = position ? `${position} of ${this.rows.size}` : "";
    this.outcome.show();
  }

  linesOf(meeting: RunningMeeting, subject: Subject, withId: boolean): HTMLElement[] {
    return meeting.choices
      .filter(({ id }) => id === subject.id)
      .flatMap((choice) => {
        const words = [
          ...changesOfChoice(choice).map(describeChosen),
          ...(choice.note ? [`note: ${choice.note}`] : []),
        ];
        const scope = [withId && subject.id, choice.runtime && `on ${choice.runtime}`].filter(Boolean).join(" ");
        const doubts = [
          ...questionsOn(meeting, choice, this.rules).map(({ text }) => text),
          ...overtaken(choice, subject),
        ];
        return [
          element("p", scope ? `${scope}: ${words.join("; ")}` : words.join("; ")),
          ...doubts.map((text) => element("p", text, "question")),
        ];
      });
  }
}

/** Where the site has been rebuilt with someone's edit since the choice was made. */
function overtaken({ set = {}, runtime }: Choice, subject: Subject): string[] {
  return Object.entries(set).flatMap(([field, { from, to }]) => {
    const now = valueSeen(subject, runtime, field as MeetingField);
    if (isSameValue(now, from) || isSameValue(now, to)) return [];
    return `Someone has since changed ${field} to ${showValue(now)}. That stays, unless you choose again.`;
  });
}

customElements.define("triage-meeting", TriageMeeting);
