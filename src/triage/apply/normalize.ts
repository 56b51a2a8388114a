/** Holds an outcome against the catalogue's fields and words, before anything is changed. */
import type { Choice, Outcome, Value } from "../../../schema/meeting.ts";
import { type Assignment, readAssignments } from "../../authoring/assignment.ts";
import { UsageError } from "../../base/text/errors.ts";
import type { Loaded } from "../../catalogue/load/load.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { requireRecord } from "../../catalogue/query/find.ts";
import { describeSubject } from "../choice.ts";

/** Fields whose items are more than text, so that an outcome can't say what it saw. */
const NOT_PLAIN = ["evidence", "body"];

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

/** A value as the arguments of `set`. */
export function assignmentsOf(field: string, value: Value | undefined): string[] {
  const [first = "", ...more] = [value ?? []].flat();
  return [`${field}=${first}`, ...more.map((item) => `${field}+=${item}`)];
}

function normalizeChoice(catalogue: Catalogue, choice: Choice): Choice {
  const type = findRecord(catalogue, choice.id)?.type ?? "finding";
  const read = (field: string, value: Value): Assignment =>
    readAssignments(catalogue.config, type, assignmentsOf(field, value), choice.runtime !== undefined)[0] as Assignment;

  const set = Object.entries(choice.set ?? {}).map(([typed, { from, to }]) => {
    const { path, read: clean } = read(typed, to);
    if (NOT_PLAIN.includes(path[0])) throw new UsageError(`A meeting can't set "${typed}". Use \`findings set\`.`);
    // What the meeting saw may be a word that the catalogue has since lost, which is a conflict and no mistake.
    const cleaned = (value: Value): Value => (value === null ? null : ((clean(value) as Value) ?? value));
    return [path.join("."), { from: cleaned(from), to: cleaned(to) }];
  });
  const runtime = choice.runtime && String(read("runtimes", choice.runtime).value);
  return { ...choice, runtime, set: Object.fromEntries(set) };
}
