/** Walks the triage queues, and records what the meeting chooses for each finding. */
import { addDays, dayOf } from "../../history/calendar.ts";
import {
  type Choice,
  describeChoice,
  differences,
  MEETING_FIELDS,
  type MeetingRules,
  oneLine,
} from "../../triage/meeting.ts";
import { loadChoices, saveChoices } from "./choices.ts";
import { around, at, copy, find, isShortcut, toast } from "./dom.ts";
import { showOutcome } from "./meeting-outcome.ts";

const USUAL_DEFERRAL_DAYS = 28;

type Subject = Pick<Choice, "id" | "title" | "was">;

const today = (): string => dayOf(Date.now());

class TriageMeeting extends HTMLElement {
  rules: MeetingRules = JSON.parse(this.dataset.rules ?? "");
  form = find<HTMLFormElement>("form", this);
  rows = new Map<HTMLElement, Subject>(
    [...this.querySelectorAll<HTMLElement>("[data-finding]")].map((row) => [
      row,
      JSON.parse(row.dataset.finding ?? ""),
    ]),
  );
  row?: HTMLElement;

  connectedCallback(): void {
    document.addEventListener("keydown", (event) => this.onKey(event));
    this.addEventListener("click", (event) => this.onClick(event));
    this.form.addEventListener("input", () => this.record());
    window.addEventListener("storage", () => this.refresh());
    this.show();
  }

  field(name: string): HTMLInputElement {
    return find(`[name=${name}]`, this);
  }

  /** The current finding with what was chosen for it so far. */
  choice(): Choice | undefined {
    const subject = this.row && this.rows.get(this.row);
    return subject && (loadChoices().get(subject.id) ?? { ...subject, day: today(), chosen: {}, note: "" });
  }

  onKey(event: KeyboardEvent): void {
    const isInField = around(event, ".decide :is(input, select)");
    let action: (() => void) | undefined;
    if (isInField && event.key === "Escape") action = () => this.row?.focus();
    else if (isInField && event.key === "Enter" && !event.isComposing) action = () => this.finishField(isInField);
    else if (isShortcut(event)) action = this.shortcut(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  shortcut({ key, target }: KeyboardEvent): (() => void) | undefined {
    if (key === "j" || key === "k") return () => this.walk(key === "j" ? 1 : -1);
    if (key === "c") return () => find("#page-outcome").focus();
    const choice = this.choice();
    if (!choice) return undefined;
    if (key === "Enter" && target === this.row) return () => location.assign(at.record(choice.id));
    if (/^[1-9]$/.test(key)) return () => this.rate(Number(key) - 1);
    const actions: Record<string, () => void> = {
      s: () => this.field("status").focus(),
      o: () => this.edit("owner"),
      n: () => this.edit("note"),
      r: () => this.field("reviewed").click(),
      d: () => this.defer(),
      u: () => this.undo(),
      Escape: () => this.select(undefined),
    };
    return actions[key];
  }

  onClick(event: MouseEvent): void {
    const row = around(event, "[data-finding]");
    if (around(event, "[data-decide]")) this.select(row === this.row ? undefined : row);
    if (around(event, "[data-undo]")) this.undo();
    const copied = around(event, "[data-copy]")?.dataset.copy;
    if (copied) copy(this.field(copied).value, `Copied the ${copied}.`);
    if (around(event, "[data-clear]") && confirm("Clear all choices, with their commands and minutes?")) {
      saveChoices([]);
      this.refresh();
    }
  }

  walk(step: number): void {
    const rows = [...this.rows.keys()];
    const from = this.row ? rows.indexOf(this.row) : rows.findIndex((row) => row.contains(document.activeElement));
    this.select(rows[Math.max(0, Math.min(rows.length - 1, from + step))]);
  }

  select(row: HTMLElement | undefined): void {
    if (this.row) find("[data-decide]", this.row).ariaExpanded = "false";
    (row ?? this.row)?.focus({ preventScroll: true });
    this.row = row;
    this.form.hidden = !row;
    if (!row) return;
    find("[data-decide]", row).ariaExpanded = "true";
    row.append(this.form);
    this.fill();
    row.scrollIntoView({ block: "nearest" });
  }

  edit(name: string): void {
    this.field(name).focus();
    this.field(name).select();
  }

  finishField(field: HTMLElement): void {
    if (field === this.field("status") && this.field("resolution").required) this.edit("resolution");
    else this.row?.focus();
  }

  rate(step: number): void {
    const severity = find<HTMLSelectElement>("[name=severity]", this);
    if (step >= severity.length) return;
    severity.selectedIndex = step;
    this.record();
    toast(`Severity ${severity.value}.`);
  }

  defer(): void {
    const day = this.field("deferUntil");
    if (day.value <= today()) day.value = addDays(today(), USUAL_DEFERRAL_DAYS);
    day.focus();
    this.record();
  }

  undo(): void {
    const id = this.choice()?.id;
    saveChoices([...loadChoices().values()].filter((choice) => choice.id !== id));
    this.refresh();
  }

  /** From the choice to the form. */
  fill(): void {
    const choice = this.choice();
    if (!choice) return;
    const values = { ...choice.was, ...choice.chosen };
    for (const name of MEETING_FIELDS) this.field(name).value = oneLine(values[name] ?? "");
    this.field("reviewed").checked = "reviewed" in choice.chosen;
    this.field("note").value = choice.note;
    this.askForResolution();
  }

  /** From the form to the choice. */
  record(): void {
    const choice = this.choice();
    if (!choice) return;
    this.askForResolution();
    const values = Object.fromEntries(MEETING_FIELDS.map((name) => [name, this.field(name).value]));
    const chosen = differences(choice.was, {
      ...values,
      reviewed: this.field("reviewed").checked ? today() : choice.was.reviewed,
      resolution: this.field("resolution").required ? values.resolution : choice.was.resolution,
    });
    const note = oneLine(this.field("note").value);
    const choices = loadChoices().set(choice.id, { ...choice, day: today(), chosen, note });
    if (Object.keys(chosen).length === 0 && !note) choices.delete(choice.id);
    saveChoices(choices.values());
    this.show();
  }

  askForResolution(): void {
    const resolution = this.field("resolution");
    resolution.required = this.field("status").value !== this.rules.openStatus;
    resolution.parentElement?.toggleAttribute("hidden", !resolution.required);
  }

  refresh(): void {
    this.fill();
    this.show();
  }

  show(): void {
    const choices = loadChoices();
    for (const [row, { id }] of this.rows) {
      const [choice, line] = [choices.get(id), find(".chosen", row)];
      line.textContent = choice ? describeChoice(choice, this.rules).join("; ") : "";
      line.hidden = !choice;
    }
    showOutcome([...choices.values()], this.rules, today());
  }
}

customElements.define("triage-meeting", TriageMeeting);
