/** What goes to the new finding when evidence items are split off. */
import { posix } from "node:path";
import { count } from "../../../schema/wording.ts";
import { UsageError } from "../../base/text/errors.ts";
import { parseCell } from "../../catalogue/model/cells.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { defectSites } from "../../catalogue/model/evidence.ts";
import type { Catalogue, Evidence, Finding } from "../../catalogue/model/model.ts";
import { runtimeNames, runtimesOfBackend, runtimesOfCitation } from "../../catalogue/model/runtimes.ts";
import type { Parts } from "../evidence/move-evidence.ts";

const TEST_LISTS = ["witnessedBy", "expectedToFail", "provenBy"] as const;

/** In the record's order. */
export function chooseItems({ id, evidence }: Finding, numbers: readonly number[]): Evidence[] {
  const missing = numbers.find((number) => !evidence[number - 1]);
  if (missing === undefined) return evidence.filter((_, index) => numbers.includes(index + 1));
  throw new UsageError(`${id} has ${count(evidence.length, "evidence item")}, so there is no item ${missing}.`);
}

export function titleForItems({ title }: Finding, items: readonly Evidence[]): string {
  const [first] = items.flatMap(({ citations }) => citations);
  return `${title} (${first ? formatCitation({ ...first, path: posix.basename(first.path) }) : "in part"})`;
}

/** A test goes along if it is among `known`, if only the items name it, or if it runs on a runtime that only they have. */
export function divideByEvidence(
  catalogue: Catalogue,
  original: Finding,
  taken: Evidence[],
  known: readonly string[] = [],
): Parts {
  const left = original.evidence.filter((item) => !taken.includes(item));
  if (left.length === 0)
    throw new UsageError(`That is all the evidence of ${original.id}. Leave it at least one item.`);

  const listed = runtimeNames(original, catalogue.runtimes);
  const [ofTaken, ofLeft] = [taken, left].map((items) => findOwners(catalogue, items, listed));
  const leaving = ofLeft ? (ofTaken ?? []).filter((name) => !ofLeft.includes(name)) : [];
  const goesAlong = (test: string): boolean => {
    const { scenario = test, backend } = parseCell(test) ?? {};
    const runsOn = backend ? runtimesOfBackend(catalogue.runtimes, backend) : [];
    const isNamedIn = (items: Evidence[]): boolean => items.some(({ text }) => text.includes(scenario));
    if (known.includes(test) || (isNamedIn(taken) && !isNamedIn(left))) return true;
    return runsOn.length > 0 && runsOn.every(({ name }) => leaving.includes(name));
  };
  const tests = (keep: (test: string) => boolean) =>
    Object.fromEntries(TEST_LISTS.map((list) => [list, original[list].filter(keep)]));
  const overrides = (keep: (name: string) => boolean) =>
    Object.fromEntries(Object.entries(original.byRuntime).filter(([name]) => keep(name)));

  const { runtimes } = original.fields;
  const staying = [...original.witnessedBy, ...original.expectedToFail].filter((test) => !goesAlong(test));
  return {
    part: {
      ...tests(goesAlong),
      // A fix that both parts share still needs its proof.
      ...(!original.provenBy.some(goesAlong) && { provenBy: original.provenBy }),
      runtimes: runtimes && (ofTaken ?? runtimes),
      byRuntime: overrides((name) => ofTaken?.includes(name) ?? true),
      evidence: taken,
    },
    rest: {
      ...tests((test) => !goesAlong(test)),
      runtimes: runtimes && leaving.length > 0 ? listed.filter((name) => !leaving.includes(name)) : runtimes,
      byRuntime: overrides((name) => !leaving.includes(name)),
      evidence: left,
    },
    advice: staying.length > 0 ? [`These tests stay with ${original.id}: ${staying.join(", ")}.`] : [],
  };
}

/** The runtimes that hold the items' defect sites. Undefined unless each site lies in the code of a listed one. */
function findOwners({ config, runtimes }: Catalogue, evidence: Evidence[], listed: string[]): string[] | undefined {
  const bySite = defectSites({ evidence }).map(({ item, citation }) =>
    runtimesOfCitation(config, runtimes, item, citation).map(({ name }) => name),
  );
  const isPlaced = bySite.length > 0 && bySite.every((names) => names.some((name) => listed.includes(name)));
  return isPlaced ? listed.filter((name) => bySite.flat().includes(name)) : undefined;
}
