/** How a meeting ends: it saves its outcome under `dev`, and downloads it anywhere else. */
import { count } from "../../../schema/wording.ts";
import type { ApplyResult } from "../../triage/apply/apply.ts";
import { describeRefused, describeSubject } from "../../triage/meeting/choice.ts";
import { minutesText } from "../../triage/meeting/minutes-text.ts";
import { type Preview, previewMeeting } from "../../triage/meeting/preview.ts";
import { isEmpty, type RunningMeeting } from "../../triage/meeting/running.ts";
import { SAVE_PATHS } from "../save-request.ts";
import { copy, download, element, find, fromTemplate, publishedRecord } from "./dom.ts";
import type { MeetingSession } from "./meeting-session.ts";
import { requestSave, saveToken } from "./save.ts";
import { storedValue } from "./storage.ts";

export class OutcomeView {
  readonly #root = find("triage-meeting");
  readonly #section = find("#page-outcome");
  readonly #notes = find<HTMLTextAreaElement>("[name=notes]");
  readonly #token = saveToken(this.#root);
  /** What the last save did. It outlives the reload that the save itself causes. */
  readonly #lastSave = storedValue<{ date: string; lines: string[] }>("saved");
  readonly #session: MeetingSession;
  /** The outcome that is being saved, or was last, so that a second click sends nothing. */
  #saving?: string;

  constructor(session: MeetingSession) {
    this.#session = session;
  }

  focus(): void {
    const button = this.#section.querySelector<HTMLElement>(".primary:enabled:not([hidden])");
    (button ?? this.#section).focus({ preventScroll: true });
    this.#section.scrollIntoView({ block: "start" });
  }

  /** A button of today's meeting, or of an earlier one. */
  press(button: HTMLElement): void {
    const action = button.dataset.finish;
    const date = button.closest<HTMLElement>("[data-date]")?.dataset.date ?? "";
    const meeting = this.#session.meetings.find((each) => each.date === date);
    if (!meeting) return;
    const { outcome } = previewMeeting(this.#session.context(date), meeting);
    const text = `${JSON.stringify(outcome, null, 2)}\n`;
    if (action === "save" && text !== this.#saving) this.#save(date, text);
    if (action === "copy") copy(minutesText(outcome, publishedRecord), "Copied the minutes.");
    if (action === "clear" && confirm(`Clear all choices of ${date}?`))
      this.#session.update(date, { notes: "", choices: [], sent: undefined });
    if (action !== "download") return;
    this.#session.update(date, { sent: outcome.decisions });
    download(`triage-${date}.json`, "application/json", text);
  }

  /** The choices leave the browser when the page that `dev` then reloads shows them in the minutes. */
  async #save(date: string, text: string): Promise<void> {
    this.#saving = text;
    const answer = await requestSave<ApplyResult>(SAVE_PATHS.meeting, text, this.#token);
    if ("error" in answer) this.#saving = undefined;
    const lines = "error" in answer ? [`Not saved. ${answer.error}`] : describeSave(answer);
    this.#lastSave.set({ date, lines });
    showLines("[data-saved]", lines);
    find("[data-saved]").scrollIntoView({ block: "center" });
  }

  show(meeting: RunningMeeting, { outcome, questions }: Preview): void {
    const { date, notes, choices } = meeting;
    this.#section.dataset.date = date;
    find("[data-tally]").textContent = `${new Set(choices.map(({ id }) => id)).size} decided`;
    find("time", this.#section).textContent = date;
    find("[data-command]").textContent = `findings apply triage-${date}.json`;
    if (this.#notes.value !== notes) this.#notes.value = notes;
    find<HTMLTextAreaElement>("[name=minutes]").value = isEmpty(meeting) ? "" : minutesText(outcome, publishedRecord);
    for (const button of this.#section.querySelectorAll("button")) button.disabled = isEmpty(meeting);

    const asked = questions.map(({ choice, text }) => `${describeSubject(choice)}: ${text}`);
    showLines("[data-caution]", asked.length > 0 ? ["Left out until answered:", ...asked] : []);
    const earlier = this.#session.meetings.filter((each) => each.date !== date && !isEmpty(each));
    find("[data-earlier]").replaceChildren(...earlier.map(noticeOf));
    const saved = this.#lastSave.get();
    const isShown = [meeting, ...earlier].some((each) => each.date === saved?.date);
    showLines("[data-saved]", saved && isShown ? saved.lines : []);
    for (const each of this.#root.querySelectorAll<HTMLElement>("[data-when]"))
      each.hidden = (each.dataset.when === "saving") !== Boolean(this.#token);
  }
}

/** An earlier meeting's choices never mix with today's. */
function noticeOf({ date, choices }: RunningMeeting): HTMLElement {
  const notice = fromTemplate("[data-earlier] + template");
  notice.dataset.date = date;
  find("span", notice).textContent = `The meeting of ${date} made ${count(choices.length, "choice")}`;
  return notice;
}

function describeSave({ applied, conflicts, withheld, minutes }: ApplyResult): string[] {
  const refused = [...conflicts, ...withheld].map((each) => `${describeSubject(each)}: ${describeRefused(each)}`);
  const where = minutes ? `, and the minutes in ${minutes}` : "";
  return [`Saved ${count(applied.length, "change")}${where}. Review the diff, and commit it.`, ...refused];
}

function showLines(selector: string, lines: string[]): void {
  const notice = find(selector);
  // A screen reader says a notice again whenever it is written.
  if (notice.textContent !== lines.join("")) notice.replaceChildren(...lines.map((line) => element("p", line)));
  notice.hidden = lines.length === 0;
}
