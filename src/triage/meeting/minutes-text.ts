/** An outcome as markdown, to paste into a chat or a wiki. */
import type { Outcome } from "../../../schema/meeting.ts";
import { markdownText } from "../../base/text/markdown-text.ts";
import { oneLine, splitCode } from "../../base/text/plain-text.ts";
import { describeChosen, listChanges } from "./choice.ts";

/** A whole word that would notify a person or a group where it is pasted. */
const MENTION = /(?<![\w/`])@\w[\w/-]*/g;

export function minutesText({ date, notes, decisions }: Outcome, addressOf: (id: string) => string): string {
  const items = decisions.map((choice) => {
    const { id, runtime, title = "", note } = choice;
    const lines = [...listChanges(choice).map(describeChosen), ...(note ? [`note: ${note}`] : [])];
    const heading = `- [${id}](${addressOf(id)}) ${escapeForPaste(runtime ? `on ${runtime}: ${title}` : title)}\n`;
    return heading + lines.map((line) => `  - ${escapeForPaste(line)}\n`).join("");
  });
  return [`# Triage, ${date}\n`, notes && `${notes}\n`, items.join("")].filter(Boolean).join("\n");
}

/** Mentions become code. The invisible character of `commentText` would break links and searches in a wiki. */
function escapeForPaste(plain: string): string {
  const line = oneLine(plain);
  const code = splitCode(line).filter((part) => part.code);
  const isInCode = (at: number): boolean => code.some(({ from, to }) => from <= at && at < to);
  return markdownText(line.replace(MENTION, (mention, at) => (isInCode(at) ? mention : `\`${mention}\``)));
}
