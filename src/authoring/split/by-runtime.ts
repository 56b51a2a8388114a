/** What goes to the new finding when one runtime is split off. */
import { didYouMean, fold, oneOf } from "../../../schema/wording.ts";
import { UsageError } from "../../base/text/errors.ts";
import { isPlaceholder } from "../../catalogue/model/evidence.ts";
import type { Catalogue, Evidence, Finding } from "../../catalogue/model/model.ts";
import { deriveRuntimes } from "../../catalogue/model/placement.ts";
import { runtimeNames, runtimesToList } from "../../catalogue/model/runtimes.ts";
import { effectiveFields } from "../../catalogue/model/status.ts";
import type { Parts } from "../evidence/move-evidence.ts";

interface Division<Item> {
  /** Those that name the runtime. */
  taken: Item[];
  /** All but those that name that runtime alone. */
  left: Item[];
  /** Those that name no runtime. */
  general: Item[];
}

export function divideByRuntime(catalogue: Catalogue, original: Finding, runtime: string, id: string): Parts {
  const divider = dividerFor(catalogue, original, runtime);
  const { taken, left, general } = divider.evidence(original.evidence);
  const witnesses = divider.tests(original.witnessedBy);
  const { [runtime]: overrides, ...otherOverrides } = original.byRuntime;
  const inheritedTests = (list: "provenBy" | "expectedToFail"): string[] => {
    const { taken, general } = divider.tests(original[list]);
    // A fix that every runtime shares still needs its proof.
    return overrides?.[list] ?? (list === "provenBy" ? [...taken, ...general] : taken);
  };

  const advice: string[] = [];
  if (taken.length === 0 && !general.every(isPlaceholder))
    advice.push(`No evidence names ${runtime}, so ${id} has a copy of the evidence that names no runtime.`);
  if (witnesses.general.length > 0)
    advice.push(`These tests name no runtime, and stay with ${original.id}: ${witnesses.general.join(", ")}.`);
  return {
    part: {
      ...effectiveFields(original, runtime),
      runtimes: [runtime],
      witnessedBy: witnesses.taken,
      provenBy: inheritedTests("provenBy"),
      expectedToFail: inheritedTests("expectedToFail"),
      evidence: taken.length > 0 ? taken : general,
    },
    rest: {
      runtimes: runtimesToList(original, catalogue.runtimes).filter((name) => name !== runtime),
      byRuntime: otherOverrides,
      witnessedBy: witnesses.left,
      provenBy: divider.tests(original.provenBy).left,
      expectedToFail: divider.tests(original.expectedToFail).left,
      evidence: left,
    },
    advice,
  };
}

export function chooseRuntime({ runtimes }: Catalogue, finding: Finding, typed: string): string {
  const listed = runtimeNames(finding, runtimes);
  if (listed.length < 2) {
    const reach = listed.length === 0 ? "lies in shared code" : `is only on ${listed[0]}`;
    throw new UsageError(
      `${finding.id} ${reach}, and a split needs two runtimes. List them with \`findings set ${finding.id} runtimes=…\`.`,
    );
  }
  const name = runtimes.find(({ name, label }) => [name, label].map(fold).includes(fold(typed)))?.name;
  if (name && listed.includes(name)) return name;
  throw new UsageError(`${finding.id} is not on "${typed}".${didYouMean(typed, listed)} Use ${oneOf(listed)}.`);
}

/** Sorts evidence and tests by the same signs that a finding's runtimes are derived from. */
function dividerFor({ config, runtimes }: Catalogue, finding: Finding, runtime: string) {
  const listed = runtimeNames(finding, runtimes);
  const blank = { ...finding.fields, witnessedBy: [], provenBy: [], expectedToFail: [], byRuntime: {} };

  function divide<Item>(items: Item[], runtimesOf: (item: Item) => string[]): Division<Item> {
    const division: Division<Item> = { taken: [], left: [], general: [] };
    for (const item of items) {
      const names = runtimesOf(item).filter((name) => listed.includes(name));
      if (names.includes(runtime)) division.taken.push(item);
      if (names.length === 0) division.general.push(item);
      if (names.length !== 1 || names[0] !== runtime) division.left.push(item);
    }
    return division;
  }
  return {
    evidence: (items: Evidence[]) => divide(items, (item) => deriveRuntimes(config, runtimes, blank, [item])),
    tests: (names: string[]) =>
      divide(names, (name) => deriveRuntimes(config, runtimes, { ...blank, witnessedBy: [name] }, [])),
  };
}
