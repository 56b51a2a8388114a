/** How a meeting ends: it saves its outcome under `dev`, and downloads it anywhere else. */
import type { Outcome } from "../../../schema/meeting.ts";
import { count } from "../../../schema/wording.ts";
import type { ApplyResult } from "../../triage/apply/apply.ts";
import { describeRecorded, describeSubject } from "../../triage/meeting/choice.ts";
import { minutesText } from "../../triage/meeting/minutes-text.ts";
import { type Preview, previewMeeting } from "../../triage/meeting/outcome.ts";
import { isEmpty, type RunningMeeting } from "../../triage/meeting/running.ts";
import { SAVE_PATHS } from "../save-request.ts";
import { around, copy, download, element, find, publishedRecord } from "./dom.ts";
import type { KnownFindings } from "./meeting-context.ts";
import { currentMeeting, loadMeetings, storeCurrent, updateMeeting } from "./meeting-store.ts";
import { requestSave, saveToken } from "./save.ts";
import { storedValue } from "./storage.ts";

/** What the last save did. It outlives the reload that the save itself causes. */
const lastSave = storedValue<{ date: string; lines: string[] }>("saved");

const fileNameOf = ({ date }: RunningMeeting): string => `triage-${date}.json`;

export class OutcomeView {
  root: HTMLElement;
  known: KnownFindings;
  onChange: () => void;
  /** Only where this page may save. */
  token?: string;
  /** The outcome that is being saved, or was last, so that a second click sends nothing. */
  saving?: string;

  constructor(root: HTMLElement, known: KnownFindings, onChange: () => void) {
    this.root = root;
    this.known = known;
    this.onChange = onChange;
    this.token = saveToken(root);
    root.addEventListener("click", (event) => this.onClick(event));
    this.notes.addEventListener("input", () => {
      storeCurrent({ ...currentMeeting(), notes: this.notes.value });
      this.onChange();
    });
  }

  get notes(): HTMLTextAreaElement {
    return find("[name=notes]", this.root);
  }

  focus(): void {
    const section = find("#page-outcome");
    (section.querySelector<HTMLElement>(".primary:enabled:not([hidden])") ?? section).focus({ preventScroll: true });
    section.scrollIntoView({ block: "start" });
  }

  onClick(event: MouseEvent): void {
    const button = around<HTMLButtonElement>(event, "[data-finish]");
    const date = around(event, "[data-date]")?.dataset.date;
    const meeting = loadMeetings().find((each) => each.date === date);
    if (!button || !meeting) return;
    const actions: Record<string, () => unknown> = {
      save: () => this.save(meeting),
      download: () => this.download(meeting),
      copy: () => copy(minutesText(this.outcomeOf(meeting), publishedRecord), "Copied the minutes."),
      clear: () => {
        if (!confirm(`Clear all choices of ${meeting.date}?`)) return;
        updateMeeting(meeting.date, { notes: "", choices: [], sent: undefined });
        this.onChange();
      },
    };
    actions[button.dataset.finish ?? ""]?.();
  }

  outcomeOf(meeting: RunningMeeting): Outcome {
    return previewMeeting(this.known.context(meeting.date), meeting).outcome;
  }

  download(meeting: RunningMeeting): void {
    const outcome = this.outcomeOf(meeting);
    updateMeeting(meeting.date, { sent: outcome.decisions });
    download(fileNameOf(meeting), "application/json", `${JSON.stringify(outcome, null, 2)}\n`);
  }

  /** The choices leave the browser when the page that `dev` then reloads shows them in the minutes. */
  async save(meeting: RunningMeeting): Promise<void> {
    const body = JSON.stringify(this.outcomeOf(meeting));
    if (body === this.saving) return;
    this.saving = body;
    const answer = await requestSave<ApplyResult>(SAVE_PATHS.meeting, body, this.token);
    const lines = "error" in answer ? [`Not saved. ${answer.error}`] : describeSave(answer);
    if ("error" in answer) this.saving = undefined;
    lastSave.set({ date: meeting.date, lines });
    this.onChange();
    find("[data-saved]", this.root).scrollIntoView({ block: "center" });
  }

  show(preview: Preview): void {
    const meeting = currentMeeting();
    const section = find("#page-outcome");
    section.dataset.date = meeting.date;
    find("[data-tally]", this.root).textContent = `${new Set(meeting.choices.map(({ id }) => id)).size} decided`;
    find("time", section).textContent = meeting.date;
    find("[data-command]", section).textContent = `findings apply ${fileNameOf(meeting)}`;
    if (this.notes.value !== meeting.notes) this.notes.value = meeting.notes;
    find<HTMLTextAreaElement>("[name=minutes]", section).value = isEmpty(meeting)
      ? ""
      : minutesText(preview.outcome, publishedRecord);
    for (const button of section.querySelectorAll("button")) button.disabled = isEmpty(meeting);

    const questions = preview.questions.map(({ choice, text }) => `${describeSubject(choice)}: ${text}`);
    showLines(find("[data-caution]", section), questions.length > 0 ? ["Left out until answered:", ...questions] : []);
    const saved = lastSave.get();
    const isOfNow = saved?.date === meeting.date || loadMeetings().some(({ date }) => date === saved?.date);
    showLines(find("[data-saved]", this.root), (isOfNow && saved?.lines) || []);
    this.showEarlier(meeting);

    for (const each of this.root.querySelectorAll<HTMLElement>("[data-when]"))
      each.hidden = (each.dataset.when === "saving") !== Boolean(this.token);
  }

  /** An earlier meeting's choices never mix with today's. */
  showEarlier(current: RunningMeeting): void {
    const { content } = find<HTMLTemplateElement>("template", this.root);
    const notices = loadMeetings()
      .filter((meeting) => meeting.date !== current.date && !isEmpty(meeting))
      .map(({ date, choices }) => {
        const notice = find("div", content).cloneNode(true) as HTMLElement;
        notice.dataset.date = date;
        find("span", notice).textContent = `The meeting of ${date} made ${count(choices.length, "choice")}`;
        return notice;
      });
    find("[data-earlier]", this.root).replaceChildren(...notices);
  }
}

function describeSave({ applied, conflicts, withheld, minutes }: ApplyResult): string[] {
  const refused = [...conflicts, ...withheld].map(({ expected, reason, ...change }) => {
    return `${describeSubject(change)}: ${describeRecorded({ ...change, from: expected, notApplied: reason })}`;
  });
  const where = minutes ? `, and the minutes in ${minutes}` : "";
  return [`Saved ${count(applied.length, "change")}${where}. Review the diff, and commit it.`, ...refused];
}

function showLines(notice: HTMLElement, lines: string[]): void {
  // A screen reader says a notice again whenever it is written.
  if (notice.textContent !== lines.join("")) notice.replaceChildren(...lines.map((line) => element("p", line)));
  notice.hidden = lines.length === 0;
}
