/** The one form that decides on the current finding: from the choices to its fields, and back. */
import type { Choice, Value } from "../../../schema/meeting.ts";
import { addDays } from "../../catalogue/history/calendar.ts";
import {
  choiceFor,
  MEETING_FIELDS,
  type MeetingField,
  type MeetingRules,
  type RunningMeeting,
  type Subject,
  valueChosen,
  valueSeen,
  withChoice,
  withoutValue,
  withStatusCascaded,
  withValue,
} from "../../triage/meeting.ts";
import { needsSplit } from "../../triage/outcome.ts";
import { find, toast } from "./dom.ts";
import { currentMeeting, storeCurrent } from "./meeting-store.ts";

const USUAL_DEFERRAL_DAYS = 28;
const TYPED_FIELDS = MEETING_FIELDS.filter((name) => name !== "reviewed" && name !== "related");
/** A finding has each of these once, so one runtime gets its own only by a split. */
const NEEDING_SPLIT = ["severity", "owner", "deferUntil", "merge", "split"];

export class MeetingForm {
  element: HTMLFormElement;
  rules: MeetingRules;
  subject?: Subject;

  constructor(element: HTMLFormElement, rules: MeetingRules) {
    this.element = element;
    this.rules = rules;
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

  open(subject: Subject, runtime = ""): void {
    this.subject = subject;
    const names = Object.keys(subject.runtimes);
    // A single runtime is the whole finding, unless it has values of its own.
    const canDiffer = names.length > 1 || Object.values(subject.runtimes).some((own) => Object.keys(own).length > 0);
    const options = canDiffer ? names.map((name) => new Option(`Only ${name}`, name, false, name === runtime)) : [];
    this.select("runtime").replaceChildren(new Option("All runtimes", ""), ...options);
    this.fill();
  }

  fill(): void {
    const { subject, runtime } = this;
    if (!subject) return;
    const meeting = currentMeeting();
    const choice = choiceFor(meeting, subject, runtime);
    for (const name of TYPED_FIELDS)
      this.field(name).value = [valueChosen(meeting, subject, runtime, name)].flat().join(", ");
    this.field("reviewed").checked = choice.set?.reviewed !== undefined;
    this.field("verify").checked = choice.verify === true;
    this.field("merge").value = choice.merge?.into ?? "";
    this.field("split").value = choice.split?.title ?? "";
    this.field("note").value = choice.note ?? "";
    this.field("deferUntil").min = addDays(meeting.date, 1);
    this.showWhatApplies();
  }

  showWhatApplies(): void {
    const show = (name: string, isShown: boolean): unknown =>
      this.field(name).closest("label")?.toggleAttribute("hidden", !isShown);
    show("runtime", this.select("runtime").length > 1);
    const { runtime, subject } = this;
    const isBound = runtime !== undefined && !subject?.separable.includes(runtime);
    for (const name of NEEDING_SPLIT) this.field(name).disabled = isBound;
    show("split", runtime !== undefined && !isBound);
    show("resolution", this.asksForResolution());
    show("fixedIn", this.isFix());
  }

  isFix(): boolean {
    return this.rules.fixedStatuses.includes(this.field("status").value);
  }

  asksForResolution(): boolean {
    return this.field("status").value !== this.rules.openStatuses[0];
  }

  /** Takes one field into the choices. The others keep the value that the meeting saw when it chose them. */
  record(name: string): void {
    const { subject, runtime } = this;
    if (name === "runtime") this.fill();
    if (!subject || name === "runtime") return;
    const before = currentMeeting();
    let meeting = this.withField(before, subject, name);
    if (name === "status" && !this.asksForResolution()) meeting = withoutValue(meeting, subject, runtime, "resolution");
    if (name === "status" && !this.isFix()) meeting = withoutValue(meeting, subject, runtime, "fixedIn");
    if (runtime === undefined && (name === "status" || name === "resolution"))
      meeting = withStatusCascaded(before, meeting, subject, this.rules);
    storeCurrent(name === "split" ? meeting : this.withSplitAsNeeded(before, meeting, subject));
    if (name === "status") this.fill();
  }

  withField(meeting: RunningMeeting, subject: Subject, name: string): RunningMeeting {
    const { runtime } = this;
    const { checked, value } = this.field(name);
    const typed = value.replace(/[\s\p{Cc}]+/gu, " ").trim();
    const change = (parts: Partial<Choice>): RunningMeeting =>
      withChoice(meeting, { ...choiceFor(meeting, subject, runtime), ...parts });
    const set = (to: Value): RunningMeeting => withValue(meeting, subject, runtime, name as MeetingField, to);

    if (name === "note") return change({ note: typed || undefined });
    if (name === "verify") return change({ verify: checked || undefined });
    if (name === "merge") return change({ merge: typed ? { into: typed } : undefined });
    if (name === "split") return change({ split: typed ? { title: typed } : undefined });
    if (name === "reviewed") return set(checked ? meeting.date : valueSeen(subject, runtime, name));
    if (name === "inProgress" || name === "fixedIn") return set(typed.split(/ ?, ?/).filter(Boolean));
    return set(typed || null);
  }

  /** A severity or an owner for one runtime makes that runtime a finding of its own, and taking it back undoes that. */
  withSplitAsNeeded(before: RunningMeeting, meeting: RunningMeeting, subject: Subject): RunningMeeting {
    const choice = choiceFor(meeting, subject, this.runtime);
    const wasNeeded = needsSplit(choiceFor(before, subject, this.runtime), this.rules);
    const isNeeded = needsSplit(choice, this.rules);
    let { split } = choice;
    if (isNeeded) split ??= { title: this.titleForSplit() };
    else if (wasNeeded && split?.title === this.titleForSplit()) split = undefined;
    this.field("split").value = split?.title ?? "";
    return withChoice(meeting, { ...choice, split });
  }

  titleForSplit(): string {
    return `${this.subject?.title} on ${this.runtime}`;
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
    const [first] = this.subject?.separable ?? [];
    if (first && !this.runtime) this.enter("runtime", first);
    if (first) this.edit("split", this.titleForSplit());
    else toast("Only a finding that lists several runtimes can be split.");
  }

  nextRuntime(): void {
    const { options, selectedIndex } = this.select("runtime");
    this.enter("runtime", options[(selectedIndex + 1) % options.length]?.value ?? "");
  }
}
