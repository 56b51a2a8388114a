/** What a triage meeting chose, as commands and as minutes. Also runs in the browser. */
import { commentText } from "../text/comment-text.ts";

export const MEETING_FIELDS = ["status", "resolution", "severity", "owner", "reviewed", "deferUntil"] as const;
export type MeetingField = (typeof MEETING_FIELDS)[number];
export type Values = Partial<Record<MeetingField, string>>;

export interface Choice {
  id: string;
  title: string;
  /** The day on which it was last changed. */
  day: string;
  was: Values;
  /** Only what differs from `was`. An empty value removes the field. */
  chosen: Values;
  /** For the minutes alone. */
  note: string;
}

export interface MeetingRules {
  /** The status of a new finding. Every other one needs a resolution. */
  openStatus: string;
  /** The catalogue's folder, from the top of its repository. */
  dir: string;
}

/** One line with no control character, which a terminal would act on when the commands are pasted. */
export function oneLine(typed: string): string {
  return typed.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

/** The values that differ from the finding's own. */
export function differences(was: Values, values: Values): Values {
  const entries = MEETING_FIELDS.map((field) => [field, oneLine(values[field] ?? "")] as const);
  return Object.fromEntries(entries.filter(([field, value]) => value !== oneLine(was[field] ?? "")));
}

export function lacksResolution({ was, chosen }: Pick<Choice, "was" | "chosen">, rules: MeetingRules): boolean {
  const { status, resolution } = { ...was, ...chosen };
  return ("status" in chosen || "resolution" in chosen) && status !== rules.openStatus && !resolution;
}

/** What `set` will accept of a choice: a status waits for its resolution. */
function settled(choice: Choice, rules: MeetingRules): [MeetingField, string][] {
  const waiting = lacksResolution(choice, rules) ? ["status", "resolution"] : [];
  return MEETING_FIELDS.flatMap((field) => {
    const value = choice.chosen[field];
    return value === undefined || waiting.includes(field) ? [] : [[field, value]];
  });
}

/** A word for a POSIX shell, in which nothing expands. */
function shellWord(text: string): string {
  return /^[\w@%+:,./-]*$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** One `findings set` a line. Findings with the same edits share one. */
export function meetingCommands(choices: readonly Choice[], rules: MeetingRules): string {
  const idsByEdits = new Map<string, string[]>();
  for (const choice of choices) {
    const edits = settled(choice, rules)
      .map(([field, value]) => `${field}=${shellWord(value)}`)
      .join(" ");
    if (edits) idsByEdits.set(edits, [...(idsByEdits.get(edits) ?? []), shellWord(choice.id)]);
  }
  const dir = rules.dir === "findings" ? "" : ` --dir=${shellWord(rules.dir)}`;
  return [...idsByEdits].map(([edits, ids]) => `findings set ${ids.join(" ")} ${edits}${dir}\n`).join("");
}

/** A choice in a few plain words for each edit. */
export function describeChoice(choice: Choice, rules: MeetingRules): string[] {
  const words = settled(choice, rules).map(([field, value]) => {
    const was = choice.was[field];
    if (field === "reviewed" && value) return "reviewed";
    if (field === "deferUntil") return value ? `deferred until ${value}` : "no longer deferred";
    if (!value) return `${field} removed`;
    return was && field !== "resolution" ? `${field}: ${was} → ${value}` : `${field}: ${value}`;
  });
  if (lacksResolution(choice, rules)) words.push(`${choice.chosen.status ?? choice.was.status} needs a resolution`);
  return choice.note ? [...words, `note: ${choice.note}`] : words;
}

/** `site` is the address of the site's first page. */
export function meetingMinutes(choices: readonly Choice[], rules: MeetingRules, site: string): string {
  if (choices.length === 0) return "";
  const days = [...new Set(choices.map(({ day }) => day))].sort();
  const items = choices.map((choice) => {
    const edits = describeChoice(choice, rules).map((words) => `  - ${commentText(words)}\n`);
    return `- [${choice.id}](${site}${choice.id}/) ${commentText(oneLine(choice.title))}\n${edits.join("")}`;
  });
  return `# Triage, ${days.join(" and ")}\n\n${items.join("")}`;
}
