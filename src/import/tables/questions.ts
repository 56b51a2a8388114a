/** One question for each value that only the user knows the meaning of, however many rows have it. */
import { fold } from "../../../schema/wording.ts";
import { shellWord } from "../../base/text/shell-word.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Context, type Draft, type Note, quoted, type RecordType, unsure } from "../pipeline/draft.ts";
import type { Offer, Question } from "./answers.ts";
import { mostly } from "./mostly.ts";
import { RANK } from "./names.ts";
import { cellsOf, hasCell, isUnlabelled, type Row, UNLABELLED } from "./run.ts";
import { placesIn } from "./status.ts";
import { isVerdict, mentionsClosing, readClosing } from "./words/closing.ts";
import { isSentence, namesOnlyAGroup } from "./words/sections.ts";
import { isKnownSeverity, isRating, severityInHeading } from "./words/severity.ts";
import { readStatus, splitValue, statusMeaning } from "./words/status.ts";

export interface Unknown {
  field: "status" | "severity";
  type: RecordType;
  text: string;
}

/** The texts that say one thing, with or without a remark. `name` is how a flag names them all. */
interface Value {
  name: string;
  head: string;
  texts: string[];
  remarked: string[];
}

function groupValues(texts: readonly string[]): Value[] {
  const groups = [...groupBy(texts, (text) => fold(splitValue(text).head)).values()];
  return groups
    .sort((a, b) => b.length - a.length)
    .map((group) => {
      const { head } = splitValue(group[0] ?? "");
      const remarked = group.filter((text) => splitValue(text).hasRemark);
      return { name: remarked[0] ? `${head} ...` : head, head, texts: group, remarked };
    });
}

function says({ texts: { length }, head }: Value): string {
  return `${length} ${length === 1 ? "says" : "say"} ${quoted(head)}`;
}

export function askAboutValues(file: string, unknowns: readonly Unknown[], { catalogue }: Context): Question[] {
  const { config, findings } = catalogue;
  const scale = config.severities.map(({ name }) => name).filter(isKnownSeverity);
  const meanings = {
    finding: (["fixed", "withdrawn", "open"] as const).map((meaning) => statusMeaning(config, meaning)),
    decision: config.decisionStatuses.map(({ name }) => name),
    severity: findings.length > 0 && scale.length > 0 ? scale : ["Critical", "High", "Medium", "Low"],
  };
  return [...groupBy(unknowns, ({ field, type }) => (field === "status" ? type : field))].flatMap(([kind, alike]) => {
    const flag = kind === "severity" ? kind : "status";
    return groupValues(alike.map(({ text }) => text)).map((value): Question => {
      const { name, head, texts, remarked } = value;
      const choices = meanings[kind].map((meaning): Offer => ({ flag, value: `${name}=${meaning}` }));
      if (remarked[0] && remarked.length < texts.length) choices.push({ flag, value: `${head}=${meanings[kind][0]}` });
      const example = remarked[0] ? `, ${remarked.length} with a remark as in ${quoted(remarked[0])}` : "";
      return { file, about: flag, text: `${says(value)}${example}. Which ${flag} is that?`, choices };
    });
  });
}

/** Where no row has a status, a column or label of any name is it if most of its values plainly are. */
export function takePlainStatuses(rows: readonly Row[], { catalogue: { config } }: Context): Note[] {
  if (rows.some((row) => hasCell(row, "status"))) return [];
  const unknown = rows.flatMap((row) => cellsOf(row, "extra", "remark")).filter(({ rank }) => rank !== RANK.mapped);
  const [only, rival] = [...groupBy(unknown, ({ label }) => label)].filter(([label, cells]) => {
    const plain = cells.filter((cell) => cell.typed.length < 200 && readStatus(config, cell.text));
    // "Done" and a tick may be about the tests or the docs.
    const isOfDefects = plain.some(({ text }) => isVerdict(text) || /^\W*open\b/i.test(text));
    if (!isOfDefects || label === UNLABELLED.within) return false;
    return plain.length >= Math.max(2, cells.length * 0.6) && cells.length > rows.length / 2;
  });
  if (!only || !rows[0] || rival) return [];
  const [label, cells] = only;
  for (const cell of cells) cell.role = "status";
  const advice = `If it is none, pass --map ${shellWord(`${label}=extra`)}.`;
  return [unsure(rows[0].origin, `"${label}" was read as the status. ${advice}`)];
}

/** High and Low also measure these. */
const NO_SEVERITY = /effort|size|cost|complex|difficult|confiden|likel|probab|estimate/i;
const ENGLISH = /\b(?:the|and|with|not|from)\b/;
const MOST_PLACES = 3;
const MOST_VALUES = 6;

type Read = readonly { row: Row; draft: Draft }[];
type Place = [label: string, texts: string[]];

function placesWithout(field: "status" | "severity", read: Read): Place[] {
  const found = read.flatMap(({ row, draft }) => (draft.stated[field] ? [] : placesIn(row)));
  return [...groupBy(found, ([label]) => label)].map(([label, all]) => [label, all.map(([, text]) => text)]);
}

/** Where findings state no severity, a place that holds ratings may. Taking it would be a guess. */
export function askWhereSeverityIs(file: string, read: Read): Question[] {
  const [label] =
    placesWithout("severity", read).find(
      ([label, texts]) =>
        !isUnlabelled(label) && !NO_SEVERITY.test(label) && texts.length > read.length / 2 && mostly(texts, isRating),
    ) ?? [];
  if (!label || read[0]?.draft.type !== "finding") return [];
  const choices: Offer[] = [{ flag: "map", value: `${label}=severity` }];
  return [{ file, about: "severity", text: `Is "${label}" the severity?`, choices }];
}

/** The same for the status, and a place that holds closing words or the same few values. */
export function askWhereStatusIs(file: string, read: Read): Question[] {
  // In English, a status would have been known by its words.
  const english = read.filter(({ row }) => row.cells.some(({ typed }) => ENGLISH.test(typed)));
  const places = placesWithout("status", read).flatMap(([label, texts]) => {
    const values = groupValues(texts).filter(couldBeStatus);
    const closing = values.filter(({ head }) => readClosing(head));
    const shown = (closing[0] ? closing : values).slice(0, MOST_VALUES);
    const covered = shown.flatMap((value) => value.texts).length;
    // One heading over all says nothing, where one label's value may.
    const repeat = label === UNLABELLED.above ? texts.length < read.length || values[1] : covered > values.length;
    const areFew = repeat && covered >= texts.length * 0.7 && english.length <= read.length / 3;
    return closing[0] || areFew ? { label, shown, closes: closing.length, covered } : [];
  });
  places.sort((a, b) => b.closes - a.closes || b.covered - a.covered);
  return places.slice(0, MOST_PLACES).map(({ label, shown, closes }) => {
    const choices = shown.map(({ name }): Offer => ({ flag: "status", value: `${name}=fixed` }));
    if (closes > 0 && !isUnlabelled(label)) choices.unshift({ flag: "map", value: `${label}=status` });
    const text = `Is ${isUnlabelled(label) ? label : `"${label}"`} the status? ${shown.map(says).join(", ")}.`;
    return { file, about: "status", text, choices };
  });
}

/** A sentence, a number, a path or a severity is none. */
function couldBeStatus({ head, texts: [text = ""] }: Value): boolean {
  const isRated = /\p{L}/u.test(head) && (isRating(text) || severityInHeading(text) || namesOnlyAGroup(head));
  return !isSentence(head, 6) && !/^\d|\w[./]\w/.test(head) && (!isRated || mentionsClosing(head));
}
