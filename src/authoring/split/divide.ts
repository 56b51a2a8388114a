/** What goes to the new finding in a split, and what stays. */
import type { FindingFields } from "../../../schema/record.ts";
import { UsageError } from "../../base/text/errors.ts";
import { parseCell } from "../../catalogue/model/cells.ts";
import { defectSites, isPlaceholder } from "../../catalogue/model/evidence.ts";
import type { Catalogue, Evidence, Finding } from "../../catalogue/model/model.ts";
import { deriveRuntimes } from "../../catalogue/model/placement.ts";
import { runtimeNames, runtimesOfBackend, runtimesOfCitation, runtimesToList } from "../../catalogue/model/runtimes.ts";
import { effectiveFields } from "../../catalogue/model/status.ts";

/** The fields of the new finding, and those that change on the original. The items are the original's. */
interface Parts extends Record<"part" | "rest", Partial<FindingFields> & { evidence: Evidence[] }> {
  advice: string[];
}

/** Evidence and tests are sorted by the same signs that a finding's runtimes are derived from. `id` is the new one's. */
export function divideByRuntime(
  { config, runtimes }: Catalogue,
  original: Finding,
  runtime: string,
  id: string,
): Parts {
  const blank = { ...original.fields, ...filterTests(original, () => false), byRuntime: {} };
  const runtimesOf = (sign: Evidence | string): string[] => {
    const [witnessedBy, items] = typeof sign === "string" ? [[sign], []] : [[], [sign]];
    const derived = deriveRuntimes(config, runtimes, { ...blank, witnessedBy }, items);
    return derived.filter((name) => runtimeNames(original, runtimes).includes(name));
  };
  const goes = (sign: Evidence | string): boolean => runtimesOf(sign).includes(runtime);
  const stays = (sign: Evidence | string): boolean => String(runtimesOf(sign)) !== runtime;
  const isGeneral = (sign: Evidence | string): boolean => runtimesOf(sign).length === 0;

  const { evidence, witnessedBy, provenBy, expectedToFail } = original;
  const { [runtime]: own, ...byRuntime } = original.byRuntime;
  const taken = evidence.filter(evidence.some(goes) ? goes : isGeneral);
  const generalTests = witnessedBy.filter(isGeneral);
  const advice: string[] = [];
  if (!evidence.some(goes) && !taken.every(isPlaceholder))
    advice.push(`No evidence names ${runtime}, so ${id} has a copy of the evidence that names no runtime.`);
  if (generalTests.length > 0)
    advice.push(`These tests name no runtime, and stay with ${original.id}: ${generalTests.join(", ")}.`);
  return {
    part: {
      ...effectiveFields(original, runtime),
      runtimes: [runtime],
      witnessedBy: witnessedBy.filter(goes),
      // A fix that every runtime shares still needs its proof.
      provenBy: own?.provenBy ?? provenBy.filter((test) => goes(test) || isGeneral(test)),
      expectedToFail: own?.expectedToFail ?? expectedToFail.filter(goes),
      evidence: taken,
    },
    rest: {
      runtimes: runtimesToList(original, runtimes).filter((name) => name !== runtime),
      byRuntime,
      ...filterTests(original, stays),
      evidence: evidence.filter(stays),
    },
    advice,
  };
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
  const goes = (test: string): boolean => {
    const { scenario = test, backend } = parseCell(test) ?? {};
    const runsOn = backend ? runtimesOfBackend(catalogue.runtimes, backend) : [];
    const isNamedIn = (items: Evidence[]): boolean => items.some(({ text }) => text.includes(scenario));
    if (known.includes(test) || (isNamedIn(taken) && !isNamedIn(left))) return true;
    return runsOn.length > 0 && runsOn.every(({ name }) => leaving.includes(name));
  };
  const filterEntries = (keep: (name: string) => boolean): Finding["byRuntime"] =>
    Object.fromEntries(Object.entries(original.byRuntime).filter(([name]) => keep(name)));

  const { runtimes } = original.fields;
  const kept = filterTests(original, (test) => !goes(test));
  const witnesses = [...kept.witnessedBy, ...kept.expectedToFail];
  return {
    part: {
      ...filterTests(original, goes),
      // A fix that both parts share still needs its proof.
      ...(!original.provenBy.some(goes) && { provenBy: original.provenBy }),
      runtimes: runtimes && (ofTaken ?? runtimes),
      byRuntime: filterEntries((name) => ofTaken?.includes(name) ?? true),
      evidence: taken,
    },
    rest: {
      ...kept,
      runtimes: runtimes && leaving.length > 0 ? listed.filter((name) => !leaving.includes(name)) : runtimes,
      byRuntime: filterEntries((name) => !leaving.includes(name)),
      evidence: left,
    },
    advice: witnesses.length > 0 ? [`These tests stay with ${original.id}: ${witnesses.join(", ")}.`] : [],
  };
}

type Tests = Pick<Finding, "witnessedBy" | "provenBy" | "expectedToFail">;

function filterTests({ witnessedBy, provenBy, expectedToFail }: Tests, keep: (test: string) => boolean): Tests {
  return {
    witnessedBy: witnessedBy.filter(keep),
    provenBy: provenBy.filter(keep),
    expectedToFail: expectedToFail.filter(keep),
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
