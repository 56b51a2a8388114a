/** Runs a meeting on a page: keeps its place among the rows, and hands keys and clicks to its parts. */
import { dropApplied, previewMeeting } from "../../triage/meeting/outcome.ts";
import { withGroupSettled, withPairSettled, withUndone } from "../../triage/meeting/running.ts";
import type { PublishedState } from "../data/meeting.ts";
import { around, at, fetchData, find, isShortcut, toast } from "./dom.ts";
import { holdReloadWhileTyping } from "./hold-reload.ts";
import { KnownFindings } from "./meeting-context.ts";
import { MeetingForm } from "./meeting-form.ts";
import { OutcomeView } from "./meeting-outcome.ts";
import { checkboxOf, itemOf, MeetingRows } from "./meeting-rows.ts";
import { currentMeeting, loadMeetings, storeCurrent, storeMeetings } from "./meeting-store.ts";
import { storedValue } from "./storage.ts";

const place = storedValue<{ id?: string; runtime?: string; selected: string[] }>(`place:${location.pathname}`);
const isProjected = storedValue<boolean>("projected");

class TriageMeeting extends HTMLElement {
  known = new KnownFindings(JSON.parse(this.dataset.vocabulary ?? ""));
  form = new MeetingForm(find("form.decide", this), this.known);
  outcome = new OutcomeView(this, this.known, () => this.refresh());
  rows = new MeetingRows(this, this.known);
  picker = find<HTMLInputElement>("[name=another]", this);
  row?: HTMLElement;
  /** The card that opened the form, which gets the focus back. */
  opener?: HTMLElement;
  request?: Promise<boolean>;

  connectedCallback(): void {
    document.addEventListener("keydown", (event) => this.onKey(event));
    this.addEventListener("click", (event) => this.onClick(event));
    this.form.element.addEventListener("input", (event) => {
      this.form.record((event.target as HTMLInputElement).name);
      this.show();
    });
    for (const field of this.querySelectorAll("[list=page-findings]"))
      field.addEventListener("focus", () => this.readPublished());
    this.picker.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.takeUp(this.picker.value.trim());
    });
    // Another tab may have chosen meanwhile, and Back may bring this page out of the browser's cache.
    for (const type of ["storage", "pageshow"]) window.addEventListener(type, () => this.refresh());

    if (this.dataset.token) holdReloadWhileTyping(this);

    this.project(isProjected.get() === true);
    const { id, runtime, selected = [] } = place.get() ?? {};
    for (const [row, finding] of this.rows.findings) checkboxOf(row).checked = selected.includes(finding.id);
    this.open(this.rows.find(id), runtime);
    if (loadMeetings().length > 0 || (id && !this.row)) this.catchUp(id, runtime);
  }

  /** False if the request fails. The page then says so, and the next call asks again. */
  readPublished(): Promise<boolean> {
    this.request ??= fetchData<PublishedState>("meeting")
      .catch(() => undefined)
      .then((published) => {
        find("[data-unloaded]", this).hidden = Boolean(published);
        if (!published) this.request = undefined;
        this.known.published = published;
        const list = find("#page-findings");
        for (const finding of published?.findings ?? []) {
          list.append(new Option(finding.title, finding.id));
          this.known.add(finding);
        }
        this.show();
        return Boolean(published);
      });
    return this.request;
  }

  /** Drops the choices that have been applied. Each other one needs a row, where it can be answered or undone. */
  async catchUp(placeId?: string, runtime?: string): Promise<void> {
    if (!(await this.readPublished())) return;
    const { known, rows } = this;
    const meetings = loadMeetings();
    const remaining = meetings.map((meeting) => ({
      ...meeting,
      ...dropApplied(known.context(meeting.date), meeting, known.minutesOf(meeting.date)?.notes),
    }));
    const hasChanged = JSON.stringify(remaining) !== JSON.stringify(meetings);
    if (hasChanged) storeMeetings(remaining);

    for (const id of [...currentMeeting().choices.map((choice) => choice.id), placeId]) {
      const finding = known.find(id);
      if (finding && !rows.find(finding.id)) rows.add(finding);
    }
    if (!this.row && placeId) this.open(rows.find(placeId), runtime);
    if (hasChanged) this.form.fill();
    this.show();
  }

  /** Any finding can come up in a meeting, whether it is on the agenda or not. */
  async takeUp(typed: string): Promise<void> {
    if (!(await this.readPublished())) return;
    const finding = this.known.find(typed);
    if (!finding) return toast(`This site has no finding "${typed}". Type its id, or pick it from the list.`);
    this.picker.value = "";
    this.open(this.rows.find(finding.id) ?? this.rows.add(finding));
  }

  onKey(event: KeyboardEvent): void {
    const field = around<HTMLInputElement>(event, ".decide :is(input, select)");
    let action: (() => void) | undefined;
    if (event.key === "Escape" && around(event, "#page-outcome, .another")) action = () => this.open(this.row);
    else if (field && event.key === "Escape") action = () => this.row?.focus();
    else if (field && event.key === "Enter" && !event.isComposing) action = () => this.finishField(field.name);
    else if (isShortcut(event)) action = this.shortcut(event);
    if (!action) return;
    event.preventDefault();
    action();
  }

  shortcut({ key, target }: KeyboardEvent): (() => void) | undefined {
    if (key === "j" || key === "k") return () => this.walk(this.rows.heads(), key === "j" ? 1 : -1);
    if (key === "J" || key === "K") return () => this.walk(this.rows.within(), key === "J" ? 1 : -1);
    if (key === "c") return () => this.outcome.focus();
    if (key === "g") return () => this.picker.focus();
    if (key === "p") return () => this.project(!isProjected.get());
    const { form, row } = this;
    if (!row) return undefined;
    if (key === "Enter" && target === row) return () => location.assign(at.record(form.findings[0]?.id ?? ""));
    if (key === " " && target === row) return () => checkboxOf(row).click();
    if (/^[1-9]$/.test(key)) return () => form.rate(Number(key) - 1);
    const press = (button: string) => () =>
      (row.querySelector<HTMLElement>(button) ?? itemOf(row).querySelector<HTMLElement>(button))?.click();
    const actions: Record<string, () => void> = {
      t: () => form.nextRuntime(),
      s: () => form.field("status").focus(),
      e: () => form.field("verification").focus(),
      o: () => form.edit("owner"),
      l: () => form.edit("milestone"),
      i: () => form.edit("inProgress"),
      b: () => form.edit("causedBy"),
      d: () => form.defer(),
      r: () => form.field("reviewed").click(),
      v: () => form.field("verify").click(),
      m: () => form.edit("merge", this.partner()?.id),
      x: () => form.split(),
      y: press("[data-verdict=cause]"),
      a: press("[data-verdict=apart]"),
      w: press("[data-select-all]"),
      n: () => form.edit("note"),
      u: () => this.undo(),
      Escape: () => this.open(undefined),
    };
    return actions[key];
  }

  onClick(event: MouseEvent): void {
    const row = around(event, "[data-finding]");
    const item = around(event, ".queue > li");
    const verdict = around(event, "[data-verdict]")?.dataset.verdict;
    const card = around(event, "a") ? undefined : around(event, "[data-card]");
    if (card) {
      this.opener = find("button", card);
      this.takeUp(card.dataset.card ?? "");
    }
    if (around(event, "[data-decide]")) this.open(row === this.row ? undefined : row);
    if (around(event, "[data-select]")) this.onSelection(row);
    if (around(event, "[data-select-all]")) this.toggle(this.rows.within(item));
    if (verdict && item) this.settle(item, verdict === "apart" ? undefined : row);
    if (around(event, "[data-close]")) this.open(undefined);
    if (around(event, "[data-undo]")) this.undo();
    if (around(event, "[data-project]")) this.project(!isProjected.get());
  }

  /** The likely duplicate that is shown beside the current finding. */
  partner() {
    const pair = this.row?.closest<HTMLElement>(".pair");
    return pair ? this.rows.findingsOf(this.rows.within(pair).filter((row) => row !== this.row))[0] : undefined;
  }

  /** From a member of a group, a step among items goes by the group's own place. */
  walk(stops: HTMLElement[], step: number): void {
    const here = this.row ?? document.activeElement;
    const exact = stops.findIndex((row) => row.contains(here));
    const from = exact >= 0 ? exact : stops.findIndex((row) => itemOf(row).contains(here));
    this.open(stops[Math.max(0, Math.min(stops.length - 1, from + step))]);
  }

  open(row: HTMLElement | undefined, runtime?: string): void {
    if (this.row) find("[data-decide]", this.row).ariaExpanded = "false";
    (row ?? this.opener ?? this.row)?.focus({ preventScroll: true });
    this.row = row;
    this.form.element.hidden = !row;
    if (row) {
      find("[data-decide]", row).ariaExpanded = "true";
      row.append(this.form.element);
      const selected = this.rows.selected();
      this.form.open(this.rows.findingsOf([...new Set([row, ...(selected.includes(row) ? selected : [])])]), runtime);
    }
    this.show();
    row?.scrollIntoView({ block: isProjected.get() ? "center" : "nearest" });
  }

  /** Makes these the selection, or clears it if they are just that. */
  toggle(rows: HTMLElement[]): void {
    const selected = this.rows.selected();
    const isSo = selected.length === rows.length && rows.every((row) => selected.includes(row));
    this.select(isSo ? [] : rows);
  }

  select(rows: HTMLElement[]): void {
    for (const row of this.rows.within()) checkboxOf(row).checked = rows.includes(row);
    this.onSelection(rows[0]);
  }

  /** The form stays where it is if that is in the selection. */
  onSelection(row?: HTMLElement): void {
    const selected = this.rows.selected();
    this.open(
      [this.row, row, ...selected].find((each) => each && selected.includes(each)) ?? this.row,
      this.form.runtime,
    );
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

  /**
   * Answers an item's suggestion. `winner` is the duplicate to keep or the group's cause, and without one they are
   * separate defects. If part of a group is selected, only that part shares the cause. It is then the selection.
   */
  settle(item: HTMLElement, winner?: HTMLElement): void {
    const [context, meeting] = [this.known.context(), currentMeeting()];
    const id = winner && this.rows.findings.get(winner)?.id;
    const all = this.rows.within(item).filter((row) => row.matches("[data-suggested]"));
    const ticked = all.filter((row) => row === winner || checkboxOf(row).checked);
    const members = winner && ticked.length > 1 ? ticked : all;
    const [first, second] = this.rows.findingsOf(all);
    if (item.matches(".pair") && first && second) storeCurrent(withPairSettled(context, meeting, [first, second], id));
    else storeCurrent(withGroupSettled(context, meeting, this.rows.findingsOf(all), id, this.rows.findingsOf(members)));
    if (winner && !item.matches(".pair")) this.select(members);
    else this.open(all.find((row) => row === this.row) ?? all[0]);
  }

  undo(): void {
    storeCurrent(
      this.form.findings.reduce((meeting, finding) => withUndone(meeting, finding, this.partner()), currentMeeting()),
    );
    this.refresh();
  }

  refresh(): void {
    this.form.fill();
    this.show();
  }

  show(): void {
    const { rows, row } = this;
    const meeting = currentMeeting();
    const preview = previewMeeting(this.known.context(), meeting);
    rows.show(meeting, preview);
    const selected = rows.findingsOf(rows.selected()).map(({ id }) => id);
    place.set({ id: row && rows.findings.get(row)?.id, runtime: this.form.runtime, selected });
    const heads = rows.heads();
    const position = row ? `${heads.findIndex((head) => itemOf(head) === itemOf(row)) + 1} of ${heads.length}` : "";
    find("[data-position]", this).textContent = [position, selected.length > 0 && `${selected.length} selected`]
      .filter(Boolean)
      .join(", ");
    this.outcome.show(preview);
  }
}

customElements.define("triage-meeting", TriageMeeting);
