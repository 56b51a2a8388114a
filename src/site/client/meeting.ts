/** Runs a meeting on a triage page: keeps its place among the rows, and hands keys and clicks to its parts. */
import { dropApplied, type PublishedState } from "../../triage/drop-applied.ts";
import { findSubject, type MeetingRules, withPairSettled, withRowUndone } from "../../triage/meeting.ts";
import { around, at, fetchData, find, isShortcut, toast } from "./dom.ts";
import { MeetingForm } from "./meeting-form.ts";
import { OutcomeView } from "./meeting-outcome.ts";
import { MeetingRows, queueOf, type Subjects } from "./meeting-rows.ts";
import { currentMeeting, loadMeetings, storeCurrent, storeMeetings, tabValue } from "./meeting-store.ts";

const place = tabValue<{ queue: string; id: string; runtime?: string }>(`place:${location.pathname}`);
const isProjected = tabValue<boolean>("projected");

class TriageMeeting extends HTMLElement {
  rules: MeetingRules = JSON.parse(this.dataset.rules ?? "");
  form = new MeetingForm(find("form.decide", this), this.rules);
  outcome = new OutcomeView(this, this.rules, () => this.refresh());
  rows = new MeetingRows(this, this.rules);
  picker = find<HTMLInputElement>("[name=another]", this);
  row?: HTMLElement;
  published?: Promise<PublishedState | undefined>;

  connectedCallback(): void {
    document.addEventListener("keydown", (event) => this.onKey(event));
    this.addEventListener("click", (event) => this.onClick(event));
    this.form.element.addEventListener("input", (event) => {
      this.form.record((event.target as HTMLInputElement).name);
      this.show();
    });
    for (const field of [this.form.field("merge"), this.picker])
      field.addEventListener("focus", () => this.readPublished());
    this.picker.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.takeUp(this.picker.value.trim());
    });
    // Another tab may have chosen meanwhile, and Back may bring this page out of the browser's cache.
    for (const type of ["storage", "pageshow"]) window.addEventListener(type, () => this.refresh());

    this.project(isProjected.get() === true);
    const { queue, id, runtime } = place.get() ?? {};
    this.select(this.rows.find(id, queue), runtime);
    const takenUp = queue === "other" ? id : undefined;
    if (loadMeetings().length > 0 || takenUp) this.catchUp(takenUp, runtime);
  }

  /** Undefined if the request fails. The page then says so, and the next call asks again. */
  readPublished(): Promise<PublishedState | undefined> {
    this.published ??= fetchData<PublishedState>("meeting")
      .catch(() => undefined)
      .then((published) => {
        find("[data-unloaded]", this).hidden = Boolean(published);
        if (!published) this.published = undefined;
        const list = find("#page-findings");
        for (const { id, title } of published?.findings ?? []) list.append(new Option(title, id));
        this.rows.known = published?.findings;
        this.show();
        return published;
      });
    return this.published;
  }

  /** Drops the choices that have landed. Each other one needs a row, where it can be answered or undone. */
  async catchUp(placeId?: string, runtime?: string): Promise<void> {
    const published = await this.readPublished();
    if (!published) return;
    const meetings = loadMeetings();
    const remaining = meetings.map((meeting) => ({ ...meeting, ...dropApplied(meeting, published) }));
    const isApplied = JSON.stringify(remaining) !== JSON.stringify(meetings);
    if (isApplied) storeMeetings(remaining);

    const ids = new Set(currentMeeting().choices.map(({ id }) => id));
    const missing = published.findings.filter(({ id }) => id === placeId || (ids.has(id) && !this.rows.shows(id)));
    for (const subject of missing) this.rows.add(subject);
    const row = this.rows.find(placeId);
    if (row && !this.row) this.select(row, runtime);
    if (isApplied) this.form.fill();
    this.show();
  }

  /** Any finding can come up in a meeting, whether it is queued or not. */
  async takeUp(typed: string): Promise<void> {
    const published = await this.readPublished();
    if (!published) return;
    const subject = findSubject(published.findings, typed);
    if (!subject) return toast(`This site has no finding "${typed}". Type its id, or pick it from the list.`);
    this.picker.value = "";
    this.select(this.rows.find(subject.id) ?? this.rows.add(subject));
  }

  onKey(event: KeyboardEvent): void {
    const field = around<HTMLInputElement>(event, ".decide :is(input, select)");
    let action: (() => void) | undefined;
    if (event.key === "Escape" && around(event, "#page-outcome, .another")) action = () => this.select(this.row);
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
    if (key === "g") return () => this.picker.focus();
    if (key === "p") return () => this.project(!isProjected.get());
    const [subject, other] = this.subjects();
    if (!subject) return undefined;
    if (key === "Enter" && target === this.row) return () => location.assign(at.record(subject.id));
    const { form } = this;
    if (/^[1-9]$/.test(key)) return () => form.rate(Number(key) - 1);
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
      x: () => form.split(),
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
    return (this.row && this.rows.subjects.get(this.row)) ?? [];
  }

  walk(step: number): void {
    const rows = this.rows.all();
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

  /** `verdict` is the id to keep, or `apart` for two findings that are no duplicates. */
  settlePair(verdict: string): void {
    const [subject, other] = this.subjects();
    if (!subject || !other) return;
    storeCurrent(withPairSettled(currentMeeting(), subject, other, verdict === "apart" ? undefined : verdict));
    this.refresh();
  }

  undo(): void {
    const [subject, other] = this.subjects();
    if (subject) storeCurrent(withRowUndone(currentMeeting(), subject, other));
    this.refresh();
  }

  refresh(): void {
    this.form.fill();
    this.show();
  }

  show(): void {
    this.rows.show(currentMeeting());
    const [subject] = this.subjects();
    place.set(this.row && subject && { queue: queueOf(this.row), id: subject.id, runtime: this.form.runtime });
    const rows = this.rows.all();
    const position = this.row ? rows.indexOf(this.row) + 1 : 0;
    find("[data-position]", this).textContent = position ? `${position} of ${rows.length}` : "";
    this.outcome.show();
  }
}

customElements.define("triage-meeting", TriageMeeting);
