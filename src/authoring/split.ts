/** Moves one runtime of a finding to a new finding. */

import { posix } from "node:path";
import { carriedBy } from "../../schema/fields.ts";
import { type FindingFields, findingSchema } from "../../schema/record.ts";
import { didYouMean, fold, oneOf } from "../../schema/wording.ts";
import { UsageError } from "../base/text/errors.ts";
import { portablePath } from "../base/text/portable-path.ts";
import { today } from "../catalogue/history/today.ts";
import type { Loaded } from "../catalogue/load/load.ts";
import { isPlaceholder, withSameAnchors } from "../catalogue/model/evidence.ts";
import type { Catalogue, Evidence, Finding } from "../catalogue/model/model.ts";
import { deriveRuntimes } from "../catalogue/model/placement.ts";
import { runtimeNames } from "../catalogue/model/runtimes.ts";
import { effectiveFields } from "../catalogue/model/status.ts";
import { formatRecord } from "../catalogue/write/edit-record.ts";
import type { SetPlan } from "./edit.ts";
import { keepCitedPaths, withOwnPins, withoutRedundantPin } from "./move-evidence.ts";
import { nextId, takenIds } from "./next-id.ts";
import { requireFinding } from "./require-finding.ts";
import { rewriteFields } from "./rewrite-fields.ts";

export interface SplitRequest {
  id: string;
  /** Of the new finding. */
  title: string;
  runtime: string;
  /** When the new finding counts as opened, unless the original says. The default is today. */
  day?: string;
}

export interface SplitPlan extends SetPlan {
  /** The new finding, and its path in the catalogue. */
  id: string;
  path: string;
  from: string;
  runtime: string;
  /** What a person should look at afterwards. */
  advice: string[];
}

interface Division<Item> {
  /** Those that name the runtime. */
  taken: Item[];
  /** All but those that name that runtime alone. */
  left: Item[];
  /** Those that name no runtime. */
  general: Item[];
}

export function planSplit(loaded: Loaded, request: SplitRequest): SplitPlan {
  const { catalogue } = loaded;
  const original = requireFinding(loaded, request.id, "split");
  const runtime = chooseRuntime(catalogue, original, request.runtime);
  const title = request.title.trim();
  if (!title) throw new UsageError("The title is empty. Say in one line what is wrong on that runtime.");
  // A killed run may have written the new finding already. This run then takes the same id.
  const begun = catalogue.findings.find(
    (each) => each.splitFrom === original.id && each.title === title && String(each.runtimes) === runtime,
  );
  const id = begun?.id ?? nextId(takenIds(catalogue), original.area);

  const divider = dividerFor(catalogue, original, runtime);
  const pinned = withOwnPins(catalogue, original).map((item) => withoutRedundantPin(original.commit, item));
  const { taken, general } = divider.evidence(pinned);
  const { left } = divider.evidence(original.evidence);
  const witnesses = divider.tests(original.witnessedBy);
  const { [runtime]: overrides, ...otherOverrides } = original.byRuntime;
  const inheritedTests = (list: "provenBy" | "expectedToFail"): string[] => {
    const { taken, general } = divider.tests(original[list]);
    // A fix that every runtime shares still needs its proof.
    return overrides?.[list] ?? (list === "provenBy" ? [...taken, ...general] : taken);
  };

  const inForce = { ...original.fields, ...effectiveFields(original, runtime) };
  const fields = findingSchema(catalogue.config).parse({
    ...Object.fromEntries(carriedBy("split").map((name) => [name, inForce[name]])),
    id,
    title,
    opened: original.opened ?? request.day ?? today(),
    runtimes: [runtime],
    splitFrom: original.id,
    witnessedBy: witnesses.taken,
    provenBy: inheritedTests("provenBy"),
    expectedToFail: inheritedTests("expectedToFail"),
    evidence: keepCitedPaths(taken.length > 0 ? taken : general),
  });
  // A site in shared code reaches every runtime, which a list of the cited ones would hide.
  const reached = runtimeNames(original.inSharedCode ? { runtimes: "all" } : original, catalogue.runtimes);
  const remainder: Partial<FindingFields> = {
    runtimes: reached.filter((name) => name !== runtime),
    byRuntime: otherOverrides,
    witnessedBy: witnesses.left,
    provenBy: divider.tests(original.provenBy).left,
    expectedToFail: divider.tests(original.expectedToFail).left,
    evidence: withSameAnchors(left, keepCitedPaths(left)),
  };

  const advice: string[] = [];
  if (taken.length === 0 && !general.every(isPlaceholder))
    advice.push(`No evidence names ${runtime}, so ${id} has a copy of the evidence that names no runtime.`);
  if (witnesses.general.length > 0)
    advice.push(`These tests name no runtime, and stay with ${original.id}: ${witnesses.general.join(", ")}.`);

  // In the same folder, the body's relative links still hold.
  const path = begun?.source.path ?? posix.join(posix.dirname(original.source.path), portablePath(`${id}.md`));
  const { changes, files } = rewriteFields(original, remainder);
  const created = { path, text: formatRecord(fields, original.body) };
  return { id, path, from: original.id, runtime, changes, files: begun ? files : [created, ...files], advice };
}

function chooseRuntime({ runtimes }: Catalogue, finding: Finding, typed: string): string {
  const listed = runtimeNames(finding, runtimes);
  if (finding.duplicateOf)
    throw new UsageError(`${finding.id} is a duplicate. Split ${finding.duplicateOf}, which tracks it.`);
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
