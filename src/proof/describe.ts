import { count } from "../../schema/wording.ts";
import { type Judgement, reasonsOf } from "./verdicts.ts";

const MOST_QUOTED = 3;

/** Why a finding is regressed or maybe fixed, as plain text with backticks for code. */
export function describeReasons(judgement: Judgement): string {
  const reasons = reasonsOf(judgement);
  const quoted = reasons.slice(0, MOST_QUOTED).map(({ test, outcome, message }) => {
    return `${asCode(test)} ${outcome}${message ? ` with ${asCode(withoutCitations(message))}` : ""}`;
  });
  const rest = reasons.slice(MOST_QUOTED);
  if (rest[0]) quoted.push(`${count(rest.length, "more test")} ${rest[0].outcome}`);
  return quoted.join("; ");
}

function asCode(text: string): string {
  return `\`${text.replaceAll("`", "'")}\``;
}

/** A line in a stack trace belongs to today's code, and as a citation it would be read against the record's commit. */
function withoutCitations(message: string): string {
  return message.replace(/(?:[\w./@-]*\/)?([\w.-]+\.[a-z]{1,5}):(\d+)/gi, "$1($2)");
}
