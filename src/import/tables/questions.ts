/** One question for each value that only the user knows the meaning of, however many rows have it. */
import { fold } from "../../../schema/wording.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { type Context, type Draft, quoted, type RecordType } from "../pipeline/draft.ts";
import type { Question } from "./answers.ts";
import { type LabelledRow, remarksIn } from "./labelled-row.ts";
import { mostly } from "./mostly.ts";
import type { LabelledText, SourceRow } from "./table.ts";
import { mentionsClosing } from "./words/closing.ts";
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
const MOST_PLACES = 2;
const MOST_VALUES = 4;
const HEADING_ABOVE = "The heading above";

/** Where rows state no status or severity, a place that holds the same few values may. Taking it would be a guess. */
export function askAboutPlaces(file: string, rows: readonly LabelledRow[], drafts: Map<SourceRow, Draft>): Question[] {
  const lacking = (field: "status" | "severity"): LabelledText[] => {
    const without = rows.filter(
      ({ parts: [part], type }) =>
        part && (type === "finding" || field === "status") && !drafts.get(part)?.stated[field],
    );
    return without.length > rows.length / 2 ? without.flatMap(placesIn) : [];
  };
  const places = (field: "status" | "severity") =>
    [...groupBy(lacking(field), ([label]) => label)]
      .filter(([label]) => !NO_SEVERITY.test(label))
      .map(([label, values]) => ({ label, texts: values.map(([, text]) => text) }));

  // In English, a status would have been known by its words.
  const isEnglish =
    rows.filter(({ cells }) => cells.some(({ typed }) => /\b(?:the|and|with|not|from)\b/.test(typed))).length >
    rows.length / 2;
  const severities = places("severity").filter(
    ({ label, texts }) => !label.startsWith("The ") && mostly(texts, isRating),
  );
  const statuses = places("status").flatMap(({ label, texts }) => {
    const short = texts.filter((text) => text && !isSentence(text, 5));
    const values = [...groupBy(short, groupValue)].sort(([, a], [, b]) => b.length - a.length);
    const closing = short.filter(mentionsClosing).length;
    const isLikely = closing > texts.length / 2 || (closing > 0 && mentionsClosing(label));
    // One value for all says nothing, unless it is a mark that only some have.
    const least = label === HEADING_ABOVE ? 2 : 1;
    const areFew =
      values.length >= least &&
      values.length <= MOST_VALUES &&
      values.length <= short.length * 0.7 &&
      short.length > texts.length * 0.8;
    return isLikely || (areFew && !isEnglish && !mostly(texts, isRating))
      ? { label, values: values.slice(0, MOST_VALUES), isLikely }
      : [];
  });
  return [
    ...severities.slice(0, 1).map(({ label }): Question => {
      return {
        file,
        about: "severity",
        text: `Is "${label}" the severity?`,
        choices: [{ flag: "map", value: `${label}=severity` }],
      };
    }),
    ...statuses
      .sort((a, b) => Number(b.isLikely) - Number(a.isLikely))
      .slice(0, MOST_PLACES)
      .map(({ label, values, isLikely }): Question => {
        const tally = values.map(([value, all]) => says(all.length, value)).join(", ");
        const place = label.startsWith("The ") ? label.toLowerCase() : `"${label}"`;
        const choices: Question["choices"] =
          isLikely && !label.startsWith("The ")
            ? [{ flag: "map", value: `${label}=status` }]
            : values.map(([value]) => ({ flag: "status", value: `${value}=fixed` }));
        return { file, about: "status", text: `Is ${place} the status? ${tally}.`, choices };
      }),
  ];
}

function placesIn(row: LabelledRow): LabelledText[] {
  const heading = row.parts[0]?.headings.slice(0, -1)[0]?.replace(/^[\d.]+ /, "");
  const isKnown = !heading || severityInHeading(heading) || namesOnlyAGroup(heading);
  return [...remarksIn(row), ...(isKnown ? [] : [[HEADING_ABOVE, heading] as LabelledText])];
}
