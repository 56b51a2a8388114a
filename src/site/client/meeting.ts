/** Runs a meeting on a page: keeps its place among the rows, and hands keys and clicks to its parts. */
import { previewMeeting } from "../../triage/meeting/preview.ts";
import type { PublishedState } from "../data/meeting.ts";
import { around, at, fetchData, find, isShortcut, memoize, toast } from "./dom.ts";
import { MeetingForm } from "./meeting-form.ts";
import { OutcomeView } from "./meeting-outcome.ts";
import {
  addControls,
  addRow,
  checkboxOf,
  firstRows,
  idOf,
  itemOf,
  rowsIn,
  selectedRows,
  showChoices,
} from "./meeting-rows.ts";
import { MeetingSession } from "./meeting-session.ts";
import { holdReloadWhileTyping } from "./save.ts";
import { storedValue } from "./storage.ts";

class TriageMeeting extends HTMLElement {
  readonly #session = new MeetingSession(JSON.parse(this.dataset.vocabulary ?? ""));
  readonly #form = new MeetingForm(this.#session);
  readonly #outcome = new OutcomeView(this.#session);
  readonly #picker = find<HTMLInputElement>("[name=another]");
  readonly #place = storedValue<{ id?: string; runtime?: string; selected: string[] }>(`place:${location.pathname}`);
  readonly #isProjected = storedValue<boolean>("projected");
  #row?: HTMLElement;
  /** The card that opened the form, which gets the focus back. */
  #opener?: HTMLElement;

  async connectedCallback(): Promise<void> {
    document.addEventListener("keydown", (event) => this.#onKey(event));
    this.addEventListener("click", (event) => this.#onClick(event));
    this.addEventListener("input", (event) => this.#onInput(event.target as HTMLInputElement));
    this.addEventListener("focusin", (event) => around(event, "[list=page-findings]") && this.#loadPublished());
    this.#picker.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#takeUp(this.#picker.value.trim());
    });
    // Another tab may have chosen meanwhile, and Back may bring this page out of the browser's cache.
    for (const type of ["storage", "pageshow"]) window.addEventListener(type, () => this.#refresh());
    if (this.dataset.token) holdReloadWhileTyping(this);

    const { id, runtime, selected = [] } = this.#place.get() ?? {};
    for (const row of rowsIn()) {
      // A row comes with its finding as JSON, and keeps only the id.
      addControls(row, this.#session.addFinding(JSON.parse(row.dataset.finding ?? "")).id);
      checkboxOf(row).checked = selected.includes(idOf(row));
    }
    this.#project(this.#isProjected.get() === true);
    this.#open(this.#rowFor(id), runtime);
    if (this.#session.meetings.length > 0 || (id && !this.#row)) await this.#loadPublished();
    if (id && !this.#row) this.#open(this.#rowFor(id), runtime);
  }

  readonly #catchUp = memoize(async () => {
    const published = await fetchData<PublishedState>("meeting");
    const chosen = (): string => JSON.stringify(this.#session.current.meeting.choices);
    const before = chosen();
    this.#session.catchUp(published);
    for (const { id, title } of published.findings) find("#page-findings").append(new Option(title, id));
    // Each choice that is left needs a row, where it can be answered or undone.
    for (const { id } of this.#session.current.meeting.choices) this.#rowFor(id);
    // To fill the form for nothing would disturb someone who is typing.
    if (chosen() !== before) this.#form.fill();
    this.#show();
  });

  /** If the request fails, the page says so, and the next call asks again. */
  async #loadPublished(): Promise<void> {
    await this.#catchUp().catch(() => undefined);
    find("[data-unloaded]").hidden = Boolean(this.#session.minutes);
  }

  #rowFor(id?: string): HTMLElement | undefined {
    const finding = this.#session.find(id);
    return finding && (rowsIn().find((row) => idOf(row) === finding.id) ?? addRow(this.#session.vocabulary, finding));
  }

  /** Any finding can come up in a meeting, whether it is on the agenda or not. */
  async #takeUp(typed: string): Promise<void> {
    await this.#loadPublished();
    const row = this.#rowFor(typed);
    if (row) {
      this.#picker.value = "";
      this.#open(row);
    } else if (this.#session.minutes)
      toast(`This site has no finding "${typed}". Type its id, or pick it from the list.`);
  }

  #onInput({ name, value, form }: HTMLInputElement): void {
    if (form === this.#form.element) this.#form.record(name);
    if (name === "notes") this.#session.edit(({ meeting }) => Object.assign(meeting, { notes: value }));
    this.#show();
  }

  #onKey(event: KeyboardEvent): void {
    const action = this.#leavingKey(event) ?? (isShortcut(event) && this.#shortcut(event));
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** Escape and Enter lead from a field back to the row. */
  #leavingKey(event: KeyboardEvent): (() => void) | undefined {
    if (event.key === "Escape" && around(event, "#page-outcome, .another")) return () => this.#open(this.#row);
    const field = around<HTMLInputElement>(event, ".decide :is(input, select)");
    if (!field || event.isComposing || !["Enter", "Escape"].includes(event.key)) return undefined;
    const needsReason = event.key === "Enter" && field.name === "status" && this.#form.reasons.resolution;
    return () => (needsReason ? this.#form.edit("resolution") : this.#row?.focus());
  }

  #shortcut({ key, target }: KeyboardEvent): (() => void) | undefined {
    if (key === "j" || key === "k") return () => this.#walk(firstRows(), key === "j" ? 1 : -1);
    if (key === "J" || key === "K") return () => this.#walk(rowsIn(), key === "J" ? 1 : -1);
    if (key === "c") return () => this.#outcome.focus();
    if (key === "g") return () => this.#picker.focus();
    if (key === "p") return () => this.#project(!this.#isProjected.get());
    const row = this.#row;
    if (!row) return undefined;
    if (key === "Enter" && target === row) return () => location.assign(at.record(idOf(row)));
    if (key === " " && target === row) return () => checkboxOf(row).click();
    const severity = /^[1-9]$/.test(key) && this.#form.field("severity").querySelectorAll("option")[Number(key) - 1];
    if (severity) return () => this.#form.enter("severity", severity.value);

    // Every other key is that of a control in the form, the row or its item.
    const selector = `[aria-keyshortcuts="${CSS.escape(key)}"]`;
    const control = row.querySelector<HTMLInputElement>(selector) ?? itemOf(row).querySelector(selector);
    if (control?.matches("button, [type=checkbox]")) return () => control.click();
    return control ? () => this.#form.edit(control.name, this.#partner) : undefined;
  }

  #onClick(event: MouseEvent): void {
    const [row, item] = [around(event, "[data-finding]"), around(event, ".queue > li")];
    const [card, finish] = [around(event, "[data-card]"), around(event, "[data-finish]")];
    if (card && !around(event, "a")) {
      this.#opener = find("button", card);
      this.#takeUp(card.dataset.card ?? "");
    }
    if (finish) this.#outcome.press(finish);
    if (finish?.dataset.finish === "clear") this.#refresh();
    if (item && around(event, "[data-verdict]")) this.#settle(item, row);
    if (around(event, "[data-decide]")) this.#open(row === this.#row ? undefined : row);
    if (around(event, "[data-select]")) this.#select(selectedRows(), row);
    if (around(event, "[data-select-all]")) this.#toggle(rowsIn(item));
    if (around(event, "[data-close]")) this.#open(undefined);
    if (around(event, "[data-undo]")) this.#undo();
    if (around(event, "[data-project]")) this.#project(!this.#isProjected.get());
  }

  /** The likely duplicate that is shown beside the current finding. */
  get #partner(): string | undefined {
    const pair = this.#row?.closest(".pair");
    const other = pair && rowsIn(pair).find((row) => row !== this.#row);
    return other?.dataset.finding;
  }

  /** From a member of a group, a step among items goes by the group's own place. */
  #walk(stops: HTMLElement[], step: number): void {
    const here = this.#row ?? document.activeElement;
    const exact = stops.findIndex((row) => row.contains(here));
    const from = exact >= 0 ? exact : stops.findIndex((row) => itemOf(row).contains(here));
    this.#open(stops[Math.max(0, Math.min(stops.length - 1, from + step))]);
  }

  #open(row: HTMLElement | undefined, runtime?: string): void {
    if (this.#row) find("[data-decide]", this.#row).ariaExpanded = "false";
    (row ?? this.#opener ?? this.#row)?.focus({ preventScroll: true });
    this.#row = row;
    this.#form.element.hidden = !row;
    if (row) {
      find("[data-decide]", row).ariaExpanded = "true";
      row.append(this.#form.element);
      const rows = new Set([row, ...(checkboxOf(row).checked ? selectedRows() : [])]);
      const findings = [...rows].flatMap((each) => this.#session.find(idOf(each)) ?? []);
      this.#form.open(findings, runtime);
    }
    this.#show();
    row?.scrollIntoView({ block: this.#isProjected.get() ? "center" : "nearest" });
  }

  /** Makes these the selection, or clears it if they are just that. */
  #toggle(rows: HTMLElement[]): void {
    const isSelection = selectedRows().length === rows.length && rows.every((row) => checkboxOf(row).checked);
    this.#select(isSelection ? [] : rows);
  }

  /** The form stays where it is if that is in the selection. */
  #select(rows: HTMLElement[], clicked?: HTMLElement): void {
    for (const row of rowsIn()) checkboxOf(row).checked = rows.includes(row);
    const next = [this.#row, clicked, ...rows].find((row) => row && rows.includes(row));
    this.#open(next ?? this.#row, this.#form.runtime);
  }

  #project(isOn: boolean): void {
    this.#isProjected.set(isOn);
    document.documentElement.classList.toggle("projected", isOn);
    find("[data-project]").ariaPressed = String(isOn);
    this.#row?.scrollIntoView({ block: "center" });
  }

  /**
   * Answers an item's suggestion. `winner` is the duplicate to keep or the group's cause, and without one they are
   * separate defects. If part of a group is selected, only that part shares the cause. It is then the selection.
   */
  #settle(item: HTMLElement, winner?: HTMLElement): void {
    const isPair = item.matches(".pair");
    const all = rowsIn(item).filter((row) => row.matches("[data-suggested]"));
    const ticked = all.filter((row) => row === winner || checkboxOf(row).checked);
    const accepted = ticked.length > 1 ? ticked : all;
    const [ids, id] = [all.map(idOf), winner && idOf(winner)];
    this.#session.edit((editor) =>
      isPair ? editor.settlePair(ids, id) : editor.settleGroup(ids, id, accepted.map(idOf)),
    );
    if (winner && !isPair) this.#select(accepted);
    else this.#open(all.find((row) => row === this.#row) ?? all[0]);
  }

  #undo(): void {
    for (const { id } of this.#form.findings) this.#session.edit((editor) => editor.undo(id, this.#partner));
    this.#refresh();
  }

  #refresh(): void {
    this.#form.fill();
    this.#show();
  }

  #show(): void {
    const { context, meeting } = this.#session.current;
    const preview = previewMeeting(context, meeting);
    showChoices(meeting.choices, preview, Boolean(this.#session.minutes));
    this.#outcome.show(meeting, preview);

    const row = this.#row;
    const [items, selected] = [firstRows().map(itemOf), selectedRows().map(idOf)];
    this.#place.set({ id: row && idOf(row), runtime: this.#form.runtime, selected });
    const position = row && `${items.indexOf(itemOf(row)) + 1} of ${items.length}`;
    const parts = [position, selected.length > 0 && `${selected.length} selected`];
    find("[data-position]").textContent = parts.filter(Boolean).join(", ");
  }
}

customElements.define("triage-meeting", TriageMeeting);
