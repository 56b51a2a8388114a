/** The severity scales that teams use. Their words are kept, and only their order is ours. */
import { fold } from "../../../../schema/wording.ts";
import { undecorated } from "./phrases.ts";

/** Most severe first. */
const WORDS =
  "showstopper blocker blocking urgent highest veryhigh critical crit severe fatal error high h major serious important warning warn medium med m moderate normal minor low l note verylow lowest trivial cosmetic negligible nit info informational";
const EMOJI = "🚨 🔥 ⛔ 🛑 🔴 🟥 🟠 🟧 ⚠ 🟡 🟨 🟢 🟩 🔵 🟦 ℹ ⚪ ⬜";
const NAMED_SCALES = [WORDS.split(" "), EMOJI.split(" ")];

const STEP = /^(?:(?:sev(?:erity)?|prio(?:rity)?|[sp])[ -]?\d+|very (?:high|low)|\d+(?:\.\d+)?|\p{L}+)(?![\p{L}\d])/iu;
const IN_A_HEADING =
  /(?<![\w-])(?:[SP]\d|sev[ -]?\d|blocker|critical|high|major|medium|moderate|minor|low|trivial|informational)(?=s?\b(?![- ](?:level|path|availability)))/gi;

function placeOf(name: string): { scale: string; rank: number } | undefined {
  const word = fold(name).replace("\uFE0F", "");
  const [, letters, number] = /^(sev(?:erity)?|prio(?:rity)?|[sp]|)(\d+(?:\.\d+)?)$/.exec(word) ?? [];
  // A whole number is a rank, where a score such as 9.8 rises with the harm.
  if (number?.includes(".")) return { scale: "score", rank: -Number(number) };
  if (number) return { scale: `${letters}#`, rank: Number(number) };
  const scale = NAMED_SCALES.find((steps) => steps.includes(word));
  return scale && { scale: String(scale[0]), rank: scale.indexOf(word) };
}

export function isKnownSeverity(name: string): boolean {
  return placeOf(name) !== undefined;
}

/** Whether a cell names a step of a known scale, in words or by a coloured sign. A bare number may be anything. */
export function isRating(cell: string): boolean {
  const step = cell.length < 40 && readSeverity(cell.replace(/[*`~]/g, ""), []);
  return Boolean(step && !/^[\d.]+$/.test(step) && (isKnownSeverity(step) || /^[🔴🟠🟡]/u.test(cell)));
}

export function isOnSameScale(a: string, b: string): boolean {
  return fold(a) === fold(b) || (isKnownSeverity(a) && placeOf(a)?.scale === placeOf(b)?.scale);
}

/** The step that a cell names: `High` in `🟠 High (was Low)`. Undefined if the cell is a sentence. */
export function readSeverity(cell: string, scale: readonly string[]): string | undefined {
  const words = undecorated(cell) || cell;
  const declared = scale.find((name) => fold(name) === fold(cell) || fold(name) === fold(words));
  if (declared) return declared;
  const step = STEP.exec(words)?.[0];
  if (step && isKnownSeverity(step)) return step;
  return words.length <= 24 ? words : undefined;
}

/** The one severity that a heading names. `Medium / Low` names none. */
export function severityInHeading(heading: string): string | undefined {
  const [first, ...others] = heading.match(IN_A_HEADING) ?? [];
  if (!first) return /^[🔴🟠🟡]|(?<=\p{L} )[🔴🟠🟡]$/u.exec(heading)?.[0];
  return others.some((other) => isOnSameScale(first, other))
    ? undefined
    : first.replace(/^./, (letter) => letter.toUpperCase());
}

const LABEL =
  /^(?:(?:severity|sev|priority|prio|p) ?(?:::?|[/=-]) ?(?<scoped>.+)|(?<plain>.+?)(?:[ -](?:priority|severity))?)$/i;

/** The step that an issue's label names: `P1`, `critical`, `severity::2` or `high priority`. */
export function severityInLabel(label: string, scale: readonly string[]): string | undefined {
  const { scoped, plain = "" } = LABEL.exec(undecorated(label))?.groups ?? {};
  const declared = scale.find((name) => fold(name) === fold(scoped ?? plain));
  if (declared) return declared;
  if (scoped === undefined) return plain.match(IN_A_HEADING)?.[0] === plain ? plain : undefined;
  if (/^\d$/.test(scoped)) return `${label.trim().charAt(0).toUpperCase()}${scoped}`;
  const step = readSeverity(scoped, scale);
  return step && isKnownSeverity(step) ? step : undefined;
}

/** Puts each new step among those of its own scale, and otherwise last. */
export function extendScale(known: string[], fresh: string[]): string[] {
  const scale = [...known];
  const rankOf = (name: string): number => placeOf(name)?.rank ?? 0;
  for (const name of [...fresh.filter(isKnownSeverity), ...fresh.filter((each) => !isKnownSeverity(each))]) {
    const milder = scale.findIndex((step) => isOnSameScale(name, step) && rankOf(step) > rankOf(name));
    const last = scale.findLastIndex((step) => isOnSameScale(name, step));
    scale.splice(milder >= 0 ? milder : last + 1 || scale.length, 0, name);
  }
  return scale;
}
