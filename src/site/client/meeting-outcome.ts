/** What a meeting leaves with. */
import {
  type Choice,
  lacksResolution,
  type MeetingRules,
  meetingCommands,
  meetingMinutes,
} from "../../triage/meeting.ts";
import { at, find } from "./dom.ts";

export function showOutcome(choices: Choice[], rules: MeetingRules, today: string): void {
  const [outcome, tally, caution] = [find("#page-outcome"), find(".tally"), find("[data-caution]")];
  outcome.hidden = choices.length === 0;
  tally.hidden = choices.length === 0;
  find("span", tally).textContent = `${choices.length} decided.`;
  find<HTMLTextAreaElement>("[name=commands]", outcome).value = meetingCommands(choices, rules);
  find<HTMLTextAreaElement>("[name=minutes]", outcome).value = meetingMinutes(
    choices,
    rules,
    location.origin + at.base,
  );

  const unresolved = choices.filter((choice) => lacksResolution(choice, rules)).map(({ id }) => id);
  const [oldest = today] = choices.map(({ day }) => day).sort();
  const cautions = [
    unresolved.length > 0 && `The status of ${unresolved.join(", ")} is left out until it has a resolution.`,
    oldest < today && `Some choices date from ${oldest}. Clear them if their commands have been run.`,
  ];
  caution.textContent = cautions.filter(Boolean).join(" ");
  caution.hidden = !caution.textContent;
}
