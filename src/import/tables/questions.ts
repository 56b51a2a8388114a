/** One question for each value that only the user knows the meaning of, however many rows have it. */
import { fold } from "../../../schema/wording.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Context, type Draft, quoted, type RecordType } from "../pipeline/draft.ts";
import type { Question } from "./answers.ts";
import { type LabelledRow, remarksIn } from "./labelled-row.ts";
import { mostly } from "./mostly.ts";
import { isUnlabelled, type LabelledText, UNLABELLED } from "./table.ts";
import { bareWords, mentionsClosing } from "./words/closing.ts";
import { isSentence, namesOnlyAGroup } from "./words/sections.ts";
import { isKnownSeverity, isRating, severityInHeading } from "./words/severity.ts";
import { groupValue, statusMeaning } from "./words/status.ts";

export interface Unknown {
  field: "status" | "severity";
  type: RecordType;
  text: string;
}

export function askAboutValues(file: string, unknowns: readonly Unknown[], { catalogue }: Context): Question[] {
  const { config, findings } = catalogue;
  const scale = config.severities.map(({ name }) => name).filter(isKnownSeverity);
  const meanings = {
    finding: (["fixed", "withdrawn", "open"] as const).map((meaning) => statusMeaning(config, meaning)),
    decision: config.decisionStatuses.map(({ name }) => name),
    severity: findings.length > 0 && scale.length > 0 ? scale : ["Critical", "High", "Medium", "Low"],
  };
  const groups = [
    ...groupBy(unknowns, ({ field, type, text }) => `${field} ${type} ${fold(groupValue(text))}`).values(),
  ];
  return groups
    .sort((a, b) => b.length - a.length)
    .map((group) => {
      const [{ field, type, text }] = group as [Unknown];
      const value = groupValue(text);
      const example = value.endsWith(" ...") ? `, as in ${quoted(text)}` : "";
      const choices = meanings[field === "status" ? type : field].map((meaning) => ({
        flag: field,
        value: `${value}=${meaning}`,
      }));
      return { file, about: field, text: `${says(group.length, value)}${example}. Which ${field} is that?`, choices };
    });
}

function says(amount: number, value: string): string {
  return `${amount} ${amount === 1 ? "says" : "say"} ${quoted(value)}`;
}

/** High and Low also measure these. */
const NO_SEVERITY = /effort|size|cost|complex|difficult|confiden|likel|probab|estimate/i;
const ENGLISH = /\b(?:the|and|with|not|from)\b/;
const MOST_PLACES = 2;
const MOST_VALUES = 4;

/** Where rows state no status or severity, a place that holds the same few values may. Taking it would be a guess. */
export function askAboutPlaces(file: string, read: readonly { row: LabelledRow; draft: Draft }[]): Question[] {
  const rows = read.map(({ row }) => row);
  const placesWithout = (field: "status" | "severity"): Place[] => {
    const lacking = read.flatMap(({ row, draft }) => (draft.stated[field] ? [] : row));
    const places = groupBy(lacking.length > rows.length / 2 ? lacking.flatMap(placesIn) : [], ([label]) => label);
    return [...places].map(([label, values]) => [label, values.map(([, text]) => text)]);
  };
  const [rated] =
    placesWithout("severity").find(
      ([label, texts]) => !isUnlabelled(label) && !NO_SEVERITY.test(label) && mostly(texts, isRating),
    ) ?? [];
  const choices = [{ flag: "map" as const, value: `${rated}=severity` }];
  const severity: Question[] =
    rated && rows[0]?.type === "finding"
      ? [{ file, about: "severity", text: `Is "${rated}" the severity?`, choices }]
      : [];

  // In English, a status would have been known by its words.
  const isEnglish = mostly(rows, ({ cells }) => cells.some(({ typed }) => ENGLISH.test(typed)));
  const places = placesWithout("status");
  const likely = places.filter(holdsStatuses);
  const possible = isEnglish ? [] : places.filter((place) => !holdsStatuses(place) && holdsFewValues(place));
  return [...severity, ...[...likely, ...possible].slice(0, MOST_PLACES).map((place) => askAboutPlace(file, place))];
}

type Place = [label: string, texts: string[]];

function placesIn(row: LabelledRow): LabelledText[] {
  const heading = row.parts[0].headings.slice(0, -1)[0]?.replace(/^[\d.]+ /, "");
  const isKnown = !heading || severityInHeading(heading) || namesOnlyAGroup(heading);
  return isKnown ? remarksIn(row) : [...remarksIn(row), [UNLABELLED.above, heading]];
}

/** A sentence, a date or a path is no status. */
function shortValues(texts: readonly string[]): string[] {
  return texts.filter((text) => text && !isSentence(text, 5) && !/^\d|\w[./]\w/.test(bareWords(text) || text));
}

function holdsStatuses([label, texts]: Place): boolean {
  const closing = shortValues(texts).filter(mentionsClosing).length;
  return closing > texts.length / 2 || (closing > 0 && mentionsClosing(label));
}

function holdsFewValues([label, texts]: Place): boolean {
  const short = shortValues(texts);
  const { size } = groupBy(short, groupValue);
  // One heading over all says nothing, where one label's value may.
  const areFew = size >= (label === UNLABELLED.above ? 2 : 1) && size <= Math.min(MOST_VALUES, short.length * 0.7);
  return areFew && short.length > texts.length * 0.8 && !mostly(texts, isRating);
}

function askAboutPlace(file: string, place: Place): Question {
  const [label, texts] = place;
  const values = [...groupBy(shortValues(texts), groupValue)]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_VALUES);
  const tally = values.map(([value, all]) => says(all.length, value)).join(", ");
  const choices: Question["choices"] =
    holdsStatuses(place) && !isUnlabelled(label)
      ? [{ flag: "map", value: `${label}=status` }]
      : values.map(([value]) => ({ flag: "status", value: `${value}=fixed` }));
  return {
    file,
    about: "status",
    text: `Is ${isUnlabelled(label) ? label : `"${label}"`} the status? ${tally}.`,
    choices,
  };
}
