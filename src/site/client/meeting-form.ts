/** The one form that decides on the current finding, or on a selection: from the choices to its fields, and back. */
import { isList } from "../../../schema/fields.ts";
import { oneLine } from "../../base/text/plain-text.ts";
import { addDays } from "../../catalogue/history/calendar.ts";
import { stateOn } from "../../catalogue/model/on-runtime.ts";
import { runtimeNames } from "../../catalogue/model/runtimes.ts";
import { isFixed, openStatuses } from "../../catalogue/model/status.ts";
import { listChanges, needsSplit, type Subject } from "../../triage/meeting/choice.ts";
import { MEETING_FIELDS, type MeetingFinding } from "../../triage/meeting/draft.ts";
import type { MeetingEditor } from "../../triage/meeting/running.ts";
import { find, toast } from "./dom.ts";
import type { MeetingSession } from "./meeting-session.ts";

const USUAL_DEFERRAL_DAYS = 28;

export class MeetingForm {
  readonly element = find<HTMLFormElement>("form.decide");
  readonly #runtimes = find<HTMLSelectElement>("[name=runtime]", this.element);
  readonly #session: MeetingSession;
  /** The current finding, and then the others that are selected with it. */
  findings: MeetingFinding[] = [];

  constructor(session: MeetingSession) {
    this.#session = session;
  }

  field(name: string): HTMLInputElement {
    return find(`[name=${name}]`, this.element);
  }

  /** The one runtime that is being decided on. */
  get runtime(): string | undefined {
    return this.#runtimes.value || undefined;
  }

  #findingsOn(runtime?: string): MeetingFinding[] {
    return this.findings.filter((finding) => !runtime || stateOn(this.#session.vocabulary, finding, runtime));
  }

  /** The runtimes that can be split off. One that only inherits the finding, or runs it as shared code, can't. */
  get #separable(): string[] {
    const lists = this.#findingsOn(this.runtime).map((each) => runtimeNames(each, this.#session.vocabulary.runtimes));
    return lists[0]?.filter((name) => lists.every((list) => list.length > 1 && list.includes(name))) ?? [];
  }

  /** Which reasons the chosen status can have. */
  get reasons(): { resolution: boolean; fixedIn: boolean } {
    const { config } = this.#session.vocabulary;
    const status = this.field("status").value;
    return { resolution: ![openStatuses(config)[0], ""].includes(status), fixedIn: isFixed(config, status) };
  }

  open(findings: MeetingFinding[], runtime = ""): void {
    this.findings = findings;
    const reached = this.#session.vocabulary.runtimes.filter(({ name }) => this.#findingsOn(name).length > 0);
    const options = reached.map(({ name }) => new Option(`Only ${name}`, name, false, name === runtime));
    // A single runtime is the whole finding, unless it has values of its own.
    const canDiffer = reached.length > 1 || findings.some(({ byRuntime }) => Object.keys(byRuntime).length > 0);
    this.#runtimes.replaceChildren(new Option("All runtimes", ""), ...(canDiffer ? options : []));
    this.fill();
  }

  /** A field on which the selected findings differ is left blank. */
  fill(): void {
    const { runtime } = this;
    const editor = this.#session.current;
    const ids = this.#findingsOn(runtime).map(({ id }) => id);
    const perFinding = ids.map((id) => readFieldValues(editor, { id, runtime }));
    for (const field of this.element.querySelectorAll<HTMLInputElement>("[name]:not([name=runtime])")) {
      const values = new Set(perFinding.map((each) => each[field.name] || ""));
      const [value = ""] = values.size === 1 ? values : [];
      if (field.type === "checkbox") field.checked = Boolean(value);
      else Object.assign(field, { value, placeholder: values.size > 1 ? "Mixed" : "" });
    }
    this.field("deferUntil").min = addDays(editor.meeting.date, 1);
    const isSelection = this.findings.length > 1;
    const textContent = `For the ${ids.length} selected: ${ids.join(", ")}`;
    Object.assign(find("[data-scope]"), { textContent, hidden: !isSelection });

    const canSplit = runtime === undefined || this.#separable.includes(runtime);
    for (const name of ["severity", "owner", "deferUntil", "merge", "split"]) this.field(name).disabled = !canSplit;
    const shown = { ...this.reasons, runtime: this.#runtimes.length > 1, split: runtime && canSplit && !isSelection };
    for (const [name, isShown] of Object.entries(shown))
      this.field(name).closest("label")?.toggleAttribute("hidden", !isShown);
  }

  /** Takes one field into the choices. The others keep the value that the meeting saw when it chose them. */
  record(name: string): void {
    const { runtime } = this;
    this.#session.edit((editor) => {
      for (const { id, title } of name === "runtime" ? [] : this.#findingsOn(runtime)) {
        const subject = { id, runtime };
        const needsOwnFinding = (): boolean =>
          listChanges(editor.choiceFor(subject)).some(({ field }) => needsSplit(field));
        const wasNeeded = needsOwnFinding();
        this.#choose(editor, subject, name);
        if (!runtime || name === "split") continue;
        // A severity or an owner for one runtime makes that runtime a finding of its own, and taking it back undoes that.
        const usual = { title: `${title} on ${runtime}` };
        const { split } = editor.choiceFor(subject);
        if (needsOwnFinding()) editor.update(subject, { split: split ?? usual });
        else if (wasNeeded && split?.title === usual.title) editor.update(subject, { split: undefined });
        this.field("split").value = editor.choiceFor(subject).split?.title ?? "";
      }
    });
    if (name === "status" || name === "runtime") this.fill();
  }

  #choose(editor: MeetingEditor, subject: Subject, name: string): void {
    const { checked, value } = this.field(name);
    const typed = oneLine(value);
    const items = typed.split(/ ?, ?/).filter(Boolean);
    const ids = items.map((id) => this.#session.find(id)?.id ?? id);
    // A selection may hold the finding that the others are tied to.
    const isItself = this.findings.length > 1 && ids.includes(subject.id);

    if (name === "note") editor.update(subject, { note: typed || undefined });
    else if (name === "verify") editor.update(subject, { verify: checked || undefined });
    else if (name === "merge") editor.update(subject, { merge: typed && !isItself ? { into: typed } : undefined });
    else if (name === "split") editor.update(subject, { split: typed ? { title: typed } : undefined });
    else if (name === "reviewed") editor.setValue(subject, name, checked ? editor.meeting.date : undefined);
    else if (name === "causedBy") editor.setValue(subject, name, isItself ? undefined : ids);
    else if (name !== "status") editor.setValue(subject, name, isList(name) ? items : typed || null);
    else {
      editor.setStatus(subject, typed);
      for (const [reason, fits] of Object.entries(this.reasons)) if (!fits) editor.setValue(subject, reason);
    }
  }

  /** What a field's key does. Most put the cursor there, and some propose a value. `partner` is a likely duplicate. */
  edit(name: string, partner?: string): void {
    const { value } = this.field(name);
    const { date } = this.#session.current.meeting;
    const { options, selectedIndex } = this.#runtimes;
    if (name === "runtime") this.enter(name, options[(selectedIndex + 1) % options.length]?.value ?? "");
    else if (name === "split") this.#split();
    else if (name === "deferUntil") this.#focus(name, value <= date && addDays(date, USUAL_DEFERRAL_DAYS));
    else this.#focus(name, name === "merge" && !value && partner);
  }

  #split(): void {
    const [first] = this.findings.length === 1 ? this.#separable : [];
    if (first && !this.runtime) this.enter("runtime", first);
    if (first) this.#focus("split", !this.field("split").value && `${this.findings[0]?.title} on ${this.runtime}`);
    else toast("Only a single finding that lists several runtimes can be split.");
  }

  #focus(name: string, proposal?: string | false): void {
    const field = this.field(name);
    if (proposal || field.disabled) this.enter(name, proposal || "");
    field.focus();
    if (field.type === "text") field.select();
  }

  /** As if it had been typed. */
  enter(name: string, value: string): void {
    const field = this.field(name);
    if (field.disabled)
      toast(`That is the same on every runtime, and ${this.runtime} can't be split off this finding.`);
    else Object.assign(field, { value }).dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** What each field shows for one subject. */
function readFieldValues(editor: MeetingEditor, subject: Subject): Record<string, unknown> {
  const { verify, merge, split, note } = editor.choiceFor(subject);
  const chosen = editor.valuesFor(subject);
  const values = Object.fromEntries(MEETING_FIELDS.map((name) => [name, [chosen(name)].flat().join(", ")]));
  const reviewed = chosen("reviewed") === editor.meeting.date;
  return { ...values, reviewed, verify, merge: merge?.into, split: split?.title, note };
}
