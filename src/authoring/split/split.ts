/** Moves a part of a finding, one runtime or some of its evidence, to a new finding. */
import { posix } from "node:path";
import { carriedBy } from "../../../schema/fields.ts";
import { findingSchema } from "../../../schema/record.ts";
import { count, didYouMean, fold, oneOf } from "../../../schema/wording.ts";
import { UsageError } from "../../base/text/errors.ts";
import { portablePath } from "../../base/text/portable-path.ts";
import { today } from "../../catalogue/history/today.ts";
import type { Loaded } from "../../catalogue/load/load.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { withSameAnchors } from "../../catalogue/model/evidence.ts";
import type { Catalogue, Evidence, Finding } from "../../catalogue/model/model.ts";
import { runtimeNames } from "../../catalogue/model/runtimes.ts";
import { formatRecord } from "../../catalogue/write/edit-record.ts";
import type { SetPlan } from "../edit/edit.ts";
import { requireFinding } from "../edit/require-finding.ts";
import { rewriteFields } from "../edit/rewrite-fields.ts";
import { openCode } from "../evidence/code.ts";
import { keepCitedPaths, withOwnPins, withoutRedundantPin } from "../evidence/move-evidence.ts";
import { newId } from "../ids/next-id.ts";
import { divideByEvidence, divideByRuntime } from "./divide.ts";

export interface SplitRequest {
  id: string;
  /** Of the new finding. For evidence, the default is the original's, with the place that the items cite. */
  title?: string;
  /** Either this, or `evidence`. */
  runtime?: string;
  /** Items, by their number from 1. */
  evidence?: readonly number[];
  /** Tests that are known to go with the items. */
  tests?: readonly string[];
  /** When the new finding counts as opened, unless the original says. The default is today. */
  day?: string;
}

export interface SplitPlan extends SetPlan {
  /** The new finding, and its path in the catalogue. */
  id: string;
  path: string;
  from: string;
  runtime?: string;
  /** What a person should look at afterwards. */
  advice: string[];
}

export function planSplit(loaded: Loaded, request: SplitRequest): SplitPlan {
  const { catalogue } = loaded;
  const original = requireFinding(loaded, request.id, "split");
  if (original.duplicateOf)
    throw new UsageError(`${original.id} is a duplicate. Split ${original.duplicateOf}, which tracks it.`);
  const runtime = request.runtime === undefined ? undefined : chooseRuntime(catalogue, original, request.runtime);
  const items = chooseItems(original, request.evidence ?? []);
  const title = (request.title ?? titleForItems(original, items)).trim();
  if (!title) throw new UsageError("The title is empty. Say in one line what is wrong in that part.");

  const isThisPart = ({ runtimes, evidence }: Finding): boolean =>
    runtime ? String(runtimes) === runtime : evidence[0]?.text === keepCitedPaths(items)[0]?.text;
  // A killed run may have written the new finding already. This run then takes the same id.
  const begun = catalogue.findings.find(
    (part) => part.splitFrom === original.id && part.title === title && isThisPart(part),
  );
  const id = begun?.id ?? newId(catalogue, original.area);
  const { part, rest, advice } = runtime
    ? divideByRuntime(catalogue, original, runtime, id)
    : divideByEvidence(catalogue, original, items, request.tests);

  const taken = withOwnPins(openCode(catalogue), { ...original, evidence: part.evidence });
  const fields = findingSchema(catalogue.config).parse({
    ...Object.fromEntries(carriedBy("split").map((name) => [name, original.fields[name]])),
    ...part,
    id,
    title,
    opened: original.opened ?? request.day ?? today(),
    splitFrom: original.id,
    evidence: keepCitedPaths(taken.map((item) => withoutRedundantPin(original.commit, item))),
  });

  // In the same folder, the body's relative links still hold.
  const path = begun?.source.path ?? posix.join(posix.dirname(original.source.path), portablePath(`${id}.md`));
  const evidence = withSameAnchors(rest.evidence, keepCitedPaths(rest.evidence));
  const { changes, files } = rewriteFields(original, { ...rest, evidence });
  const created = { path, text: formatRecord(fields, original.body) };
  return { id, path, from: original.id, runtime, changes, files: begun ? files : [created, ...files], advice };
}

function chooseRuntime({ runtimes }: Catalogue, finding: Finding, typed: string): string {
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

/** In the record's order. */
export function chooseItems({ id, evidence }: Finding, numbers: readonly number[]): Evidence[] {
  const missing = numbers.find((number) => !evidence[number - 1]);
  if (missing === undefined) return evidence.filter((_, index) => numbers.includes(index + 1));
  throw new UsageError(`${id} has ${count(evidence.length, "evidence item")}, so there is no item ${missing}.`);
}

function titleForItems({ title }: Finding, items: readonly Evidence[]): string {
  const [first] = items.flatMap(({ citations }) => citations);
  return `${title} (${first ? formatCitation({ ...first, path: posix.basename(first.path) }) : "in part"})`;
}
