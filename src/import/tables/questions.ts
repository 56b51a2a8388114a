/** One question for each value that only the user knows the meaning of, however many rows have it. */
import { fold } from "../../../schema/wording.ts";
import { shellWord } from "../../base/text/shell-word.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Context, type Draft, type Note, quoted, type RecordType, unsure } from "../pipeline/draft.ts";
import type { Offer, Question } from "./answers.ts";
import { mostly } from "./mostly.ts";
import { RANK } from "./names.ts";
import { cellsOf, hasCell, type Row } from "./run.ts";
import { HEADING_ABOVE, placesIn } from "./status.ts";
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

/** Where no row has a status, a column or label of any name is it if nearly all its values plainly are. */
export function takePlainStatuses(rows: readonly Row[], { catalogue: { config } }: Context): Note[] {
  if (rows.some((row) => hasCell(row, "status"))) return [];
  const places = groupBy(
    rows.flatMap((row) => cellsOf(row, "extra", "remark")),
    ({ label }) => label,
  );
  const [only, rival] = [...places.values()].filter((cells) => {
    const plain = cells
      .filter(({ typed, rank }) => rank !== RANK.mapped && typed.length < 200)
      .filter(({ text }) => readStatus(config, text));
    // "Done" and a tick may be about the tests or the docs.
    const isOfDefects = plain.some(({ text }) => isVerdict(text) || /^\W*open\b/i.test(text));
    return isOfDefects && plain.length >= Math.max(2, cells.length * 0.6) && cells.length > rows.length / 2;
  });
  if (!only?.[0] || !rows[0] || rival) return [];
  for (const cell of only) cell.role = "status";
  const { label } = only[0];
  return [
    unsure(
      rows[0].origin,
      `"${label}" was read as the status. If it is none, pass --map ${shellWord(`${label}=extra`)}.`,
    ),
  ];
}

/** High and Low also measure these. */
const NO_SEVERITY = /effort|size|cost|complex|difficult|confiden|likel|probab|estimate|^the /i;
const ENGLISH = /\b(?:the|and|with|not|from)\b/;
const MOST_PLACES = 3;
const MOST_VALUES = 6;

/** Where rows state no status or severity, a place that holds the same few values may. Taking it would be a guess. */
export function askAboutPlaces(file: string, read: readonly { row: Row; draft: Draft }[]): Question[] {
  const placesWithout = (field: "status" | "severity"): [label: string, texts: string[]][] => {
    const found = read.flatMap(({ row, draft }) => (draft.stated[field] ? [] : placesIn(row)));
    return [...groupBy(found, ([label]) => label)].map(([label, all]) => [label, all.map(([, text]) => text)]);
  };
  const severities = placesWithout("severity")
    .filter(([label, texts]) => !NO_SEVERITY.test(label) && texts.length > read.length / 2 && mostly(texts, isRating))
    .slice(0, read[0]?.draft.type === "finding" ? 1 : 0)
    .map(([label]): Question => {
      const choices: Offer[] = [{ flag: "map", value: `${label}=severity` }];
      return { file, about: "severity", text: `Is "${label}" the severity?`, choices };
    });

  // In English, a status would have been known by its words.
  const isEnglish =
    read.filter(({ row }) => row.cells.some(({ typed }) => ENGLISH.test(typed))).length > read.length / 3;
  const statuses = placesWithout("status").flatMap(([label, texts]) => {
    const values = groupValues(texts).filter(couldBeStatus);
    const closing = values.filter(({ head }) => readClosing(head));
    const covered = values.slice(0, MOST_VALUES).flatMap((value) => value.texts).length;
    // One heading over all says nothing, where one label's value may.
    const repeat = label === HEADING_ABOVE ? texts.length < read.length || values.length > 1 : covered > values.length;
    const areFew = repeat && covered >= texts.length * 0.7;
    if (closing.length === 0 && (isEnglish || !areFew)) return [];

    const shown = (closing[0] ? closing : values).slice(0, MOST_VALUES);
    const choices = shown.map(({ name }): Offer => ({ flag: "status", value: `${name}=fixed` }));
    if (closing[0] && !label.startsWith("the ")) choices.unshift({ flag: "map", value: `${label}=status` });
    const text = `Is ${label.startsWith("the ") ? label : `"${label}"`} the status? ${shown.map(says).join(", ")}.`;
    return {
      question: { file, about: "status" as const, text, choices },
      weight: covered + closing.length * read.length,
    };
  });
  const likeliest = statuses.sort((a, b) => b.weight - a.weight).slice(0, MOST_PLACES);
  return [...severities, ...likeliest.map(({ question }) => question)];
}

/** A sentence, a number, a path or a severity is none. */
function couldBeStatus({ head, texts: [text = ""] }: Value): boolean {
  const isRated = /\p{L}/u.test(head) && (isRating(text) || severityInHeading(text) || namesOnlyAGroup(head));
  return !isSentence(head, 6) && !/^\d|\w[./]\w/.test(head) && (!isRated || mentionsClosing(head));
}
