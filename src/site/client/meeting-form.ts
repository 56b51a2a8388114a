/** The one form that decides on the current finding, or on a selection: from the choices to its fields, and back. */
import { isList } from "../../../schema/fields.ts";
import type { Choice } from "../../../schema/meeting.ts";
import { addDays } from "../../catalogue/history/calendar.ts";
import { stateOn } from "../../catalogue/model/on-runtime.ts";
import { runtimeNames } from "../../catalogue/model/runtimes.ts";
import { isFixed, openStatuses } from "../../catalogue/model/status.ts";
import { listChanges, needsSplit } from "../../triage/meeting/choice.ts";
import { MEETING_FIELDS, type MeetingFinding } from "../../triage/meeting/draft.ts";
import {
  choiceFor,
  type RunningMeeting,
  type Subject,
  valuesChosen,
  withChoice,
  withStatus,
  withValue,
} from "../../triage/meeting/running.ts";
import { find, toast } from "./dom.ts";
import type { KnownFindings } from "./meeting-context.ts";
import { currentMeeting, storeCurrent } from "./meeting-store.ts";

const USUAL_DEFERRAL_DAYS = 28;

export class MeetingForm {
  element: HTMLFormElement;
  known: KnownFindings;
  /** The current finding, and then the others that are selected with it. */
  findings: MeetingFinding[] = [];

  constructor(element: HTMLFormElement, known: KnownFindings) {
    this.element = element;
    this.known = known;
  }

  field(name: string): HTMLInputElement {
    return find(`[name=${name}]`, this.element);
  }

  select(name: string): HTMLSelectElement {
    return find(`[name=${name}]`, this.element);
  }

  /** The one runtime that is being decided on. */
  get runtime(): string | undefined {
    return this.field("runtime").value || undefined;
  }

  get subjects(): Subject[] {
    const { runtime } = this;
    return this.findings
      .filter((finding) => !runtime || stateOn(this.known.vocabulary, finding, runtime))
      .map((finding) => ({ finding, runtime }));
  }

  /** The runtimes that can be split off. One that only inherits the finding, or runs it as shared code, can't. */
  get separable(): string[] {
    const lists = this.subjects.map(({ finding }) => runtimeNames(finding, this.known.vocabulary.runtimes));
    return lists[0]?.filter((name) => lists.every((list) => list.length > 1 && list.includes(name))) ?? [];
  }

  open(findings: MeetingFinding[], runtime = ""): void {
    this.findings = findings;
    const { vocabulary } = this.known;
    const reached = vocabulary.runtimes.filter(({ name }) =>
      findings.some((finding) => stateOn(vocabulary, finding, name)),
    );
    // A single runtime is the whole finding, unless it has values of its own.
    const canDiffer = reached.length > 1 || findings.some(({ byRuntime }) => Object.keys(byRuntime).length > 0);
    const options = canDiffer
      ? reached.map(({ name }) => new Option(`Only ${name}`, name, false, name === runtime))
      : [];
    this.select("runtime").replaceChildren(new Option("All runtimes", ""), ...options);
    this.fill();
  }

  /** A field on which the selected findings differ is left blank. */
  fill(): void {
    const [meeting, context, { subjects }] = [currentMeeting(), this.known.context(), this];
    const answers = subjects.map((subject) => {
      const { verify, merge, split, note } = choiceFor(meeting, subject);
      const chosen = valuesChosen(context, meeting, subject);
      const values = Object.fromEntries(MEETING_FIELDS.map((name) => [name, [chosen(name)].flat().join(", ")]));
      return {
        ...values,
        reviewed: chosen("reviewed") === meeting.date,
        verify,
        merge: merge?.into,
        split: split?.title,
        note,
      } as Record<string, unknown>;
    });
    for (const field of this.element.querySelectorAll<HTMLInputElement>("[name]:not([name=runtime])")) {
      const values = new Set(answers.map((answer) => answer[field.name] || ""));
      const [value = ""] = values.size === 1 ? values : [];
      if (field.type === "checkbox") field.checked = Boolean(value);
      else Object.assign(field, { value, placeholder: values.size > 1 ? "Mixed" : "" });
    }
    this.field("deferUntil").min = addDays(meeting.date, 1);
    const ids = this.findings.length > 1 ? subjects.map(({ finding }) => finding.id) : [];
    Object.assign(find("[data-scope]", this.element), {
      hidden: ids.length === 0,
      textContent: `For the ${ids.length} selected: ${ids.join(", ")}`,
    });
    this.showWhatApplies();
  }

  showWhatApplies(): void {
    const show = (name: string, isShown: boolean): unknown =>
      this.field(name).closest("label")?.toggleAttribute("hidden", !isShown);
    const { runtime } = this;
    const isBound = runtime !== undefined && !this.separable.includes(runtime);
    for (const name of ["severity", "owner", "deferUntil", "merge", "split"]) this.field(name).disabled = isBound;
    show("runtime", this.select("runtime").length > 1);
    show("split", runtime !== undefined && !isBound && this.findings.length === 1);
    show("resolution", this.asksForResolution());
    show("fixedIn", this.isFix());
  }

  isFix(): boolean {
    return isFixed(this.known.vocabulary.config, this.field("status").value);
  }

  asksForResolution(): boolean {
    return ![openStatuses(this.known.vocabulary.config)[0], ""].includes(this.field("status").value);
  }

  /** Takes one field into the choices. The others keep the value that the meeting saw when it chose them. */
  record(name: string): void {
    let meeting = currentMeeting();
    for (const subject of name === "runtime" ? [] : this.subjects) {
      const next = this.withField(meeting, subject, name);
      meeting = name === "split" ? next : withSplitAsNeeded(choiceFor(meeting, subject), next, subject);
      if (name !== "split") this.field("split").value = choiceFor(meeting, subject).split?.title ?? "";
    }
    storeCurrent(meeting);
    if (name === "status" || name === "runtime") this.fill();
  }

  withField(meeting: RunningMeeting, subject: Subject, name: string): RunningMeeting {
    const context = this.known.context(meeting.date);
    const { checked, value } = this.field(name);
    const typed = value.replace(/[\s\p{Cc}]+/gu, " ").trim();
    const items = typed.split(/ ?, ?/).filter(Boolean);
    // A selection may hold the finding that the others are tied to.
    const isOther = (id: string): boolean =>
      this.findings.length === 1 || this.known.find(id)?.id !== subject.finding.id;

    if (name === "note") return withChoice(meeting, subject, { note: typed || undefined });
    if (name === "verify") return withChoice(meeting, subject, { verify: checked || undefined });
    if (name === "merge")
      return withChoice(meeting, subject, { merge: typed && isOther(typed) ? { into: typed } : undefined });
    if (name === "split") return withChoice(meeting, subject, { split: typed ? { title: typed } : undefined });
    if (name === "reviewed") return withValue(context, meeting, subject, name, checked ? meeting.date : undefined);
    if (name === "causedBy")
      return withValue(
        context,
        meeting,
        subject,
        name,
        items.every(isOther) ? items.map((id) => this.known.find(id)?.id ?? id) : undefined,
      );
    if (name !== "status") return withValue(context, meeting, subject, name, isList(name) ? items : typed || null);

    const unneeded = [!this.asksForResolution() && "resolution", !this.isFix() && "fixedIn"].filter(
      (field) => field !== false,
    );
    return unneeded.reduce(
      (sofar, field) => withValue(context, sofar, subject, field),
      withStatus(context, meeting, subject, typed),
    );
  }

  /** Puts the cursor in a field, with `proposal` if it is empty. */
  edit(name: string, proposal?: string): void {
    const field = this.field(name);
    if (!this.allows(name)) return;
    if (proposal && !field.value) this.enter(name, proposal);
    field.focus();
    field.select();
  }

  allows(name: string): boolean {
    const { disabled } = this.field(name);
    if (disabled) toast(`That is the same on every runtime, and ${this.runtime} can't be split off this finding.`);
    return !disabled;
  }

  /** As if it had been typed. */
  enter(name: string, value: string): void {
    if (!this.allows(name)) return;
    this.field(name).value = value;
    this.field(name).dispatchEvent(new Event("input", { bubbles: true }));
  }

  defer(): void {
    const { date } = currentMeeting();
    if (this.field("deferUntil").value <= date) this.enter("deferUntil", addDays(date, USUAL_DEFERRAL_DAYS));
    this.field("deferUntil").focus();
  }

  /** `step` counts from the top of the scale. */
  rate(step: number): void {
    const severity = this.select("severity").options[step]?.value;
    if (severity) this.enter("severity", severity);
  }

  split(): void {
    const [first] = this.findings.length === 1 ? this.separable : [];
    if (first && !this.runtime) this.enter("runtime", first);
    const [subject] = this.subjects;
    if (first && subject) this.edit("split", titleForSplit(subject));
    else toast("Only a single finding that lists several runtimes can be split.");
  }

  nextRuntime(): void {
    const { options, selectedIndex } = this.select("runtime");
    this.enter("runtime", options[(selectedIndex + 1) % options.length]?.value ?? "");
  }
}

/** A severity or an owner for one runtime makes that runtime a finding of its own, and taking it back undoes that. */
function withSplitAsNeeded(earlier: Choice, meeting: RunningMeeting, subject: Subject): RunningMeeting {
  const isNeeded = (choice: Choice): boolean =>
    Boolean(subject.runtime) && listChanges(choice).some(({ field }) => needsSplit(field));
  const choice = choiceFor(meeting, subject);
  const title = titleForSplit(subject);
  if (isNeeded(choice)) return withChoice(meeting, subject, { split: choice.split ?? { title } });
  return isNeeded(earlier) && choice.split?.title === title
    ? withChoice(meeting, subject, { split: undefined })
    : meeting;
}

function titleForSplit({ finding, runtime }: Subject): string {
  return `${finding.title} on ${runtime}`;
}
