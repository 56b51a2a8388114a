/** Reads an outcome, and holds it against the catalogue's fields and words, before anything is changed. */
import { z } from "zod";
import { type Choice, type Outcome, outcomeSchema, type Value } from "../../../schema/meeting.ts";
import { isMapping } from "../../../schema/values.ts";
import type { Edit } from "../../authoring/edit/edit.ts";
import { parseTarget } from "../../authoring/edit/parse-edit.ts";
import { type ValidEdit, validateEdits } from "../../authoring/edit/validate-edits.ts";
import type { Source } from "../../base/text/diagnostic.ts";
import { UsageError } from "../../base/text/errors.ts";
import { explainIssues } from "../../catalogue/load/issues.ts";
import type { Loaded } from "../../catalogue/load/load.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { requireRecord } from "../../catalogue/query/find.ts";
import { describeSubject, isAbsent } from "../meeting/choice.ts";

/** Fields whose items are more than text, so that an outcome can't say what it saw. */
const NOT_PLAIN = ["evidence", "body"];

export function readOutcome({ file, text }: Source): Outcome {
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw new UsageError(`${file} is not valid JSON, and may be cut short: ${(error as Error).message}.`);
  }
  if (!isMapping(data) || !("decisions" in data))
    throw new UsageError(`${file} is not a meeting's outcome, which has "decisions". Download one from /triage/.`);

  const result = outcomeSchema.safeParse(data, { reportInput: true });
  if (result.success) return result.data;
  const problems = explainIssues(result.error.issues).map(
    ({ path, message }) => `At ${z.core.toDotPath(path)}: ${message}`,
  );
  throw new UsageError(`Nothing was applied from ${file}. ${problems.slice(0, 5).join(" ")}`);
}

/** The outcome with every field, word and date in the catalogue's own spelling. */
export function normalizeOutcome(loaded: Loaded, outcome: Outcome): Outcome {
  const { catalogue } = loaded;
  const decisions = outcome.decisions.map((choice, index) => {
    // A record that is gone is a conflict. One that can't be read, or that two files claim, can be mended first.
    if (findRecord(catalogue, choice.id) || catalogue.unreadable.has(choice.id.toLowerCase()))
      requireRecord(loaded, choice.id);
    try {
      return normalizeChoice(catalogue, choice);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      const place = `decisions[${index}], on ${describeSubject(choice)}`;
      throw new UsageError(`Nothing was applied. At ${place}: ${error.message}`);
    }
  });
  return { ...outcome, decisions };
}

/** The edit that gives a field the value that a meeting chose. */
export function editSetting(field: string, value: Value | undefined): Edit {
  return { ...parseTarget(field), operator: "set", value: isAbsent(value) ? undefined : (value ?? undefined) };
}

function normalizeChoice(catalogue: Catalogue, choice: Choice): Choice {
  const type = findRecord(catalogue, choice.id)?.type ?? "finding";
  const read = (edit: Edit): ValidEdit =>
    validateEdits(catalogue.config, type, [edit], choice.runtime !== undefined)[0] as ValidEdit;

  const set = Object.entries(choice.set ?? {}).map(([typed, { from, to }]) => {
    const edit = editSetting(typed, to);
    if (NOT_PLAIN.includes(edit.field)) throw new UsageError(`A meeting can't set "${typed}". Use \`findings set\`.`);
    const { path, read: clean } = read(edit);
    // What the meeting saw may be a word that the catalogue has since lost, which is a conflict and no mistake.
    const cleaned = (value: Value): Value => (value === null ? null : ((clean(value) as Value) ?? value));
    return [path.join("."), { from: cleaned(from), to: cleaned(to) }];
  });
  const runtime = choice.runtime && String(read(editSetting("runtimes", choice.runtime)).value);
  return { ...choice, runtime, set: Object.fromEntries(set) };
}
