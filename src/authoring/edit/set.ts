/** Changes fields of many records at once. */
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { findField, isPerRuntime, RUNTIME_FIELDS } from "../../../schema/fields.ts";
import { isMapping } from "../../../schema/values.ts";
import { oneOf } from "../../../schema/wording.ts";
import { CatalogueError, UsageError } from "../../base/text/errors.ts";
import { isSameData } from "../../base/yaml/diff.ts";
import { valueAt, withValue } from "../../base/yaml/edit.ts";
import type { Loaded } from "../../catalogue/load/load.ts";
import type { Catalogue, CatalogueRecord, Finding } from "../../catalogue/model/model.ts";
import { runtimesToList } from "../../catalogue/model/runtimes.ts";
import { effectiveFields, isOpen, openStatuses } from "../../catalogue/model/status.ts";
import { requireRecord, typedFields } from "../../catalogue/query/find.ts";
import { dropResolution } from "../../catalogue/write/drop-reason.ts";
import { editRecord, type YamlEdit } from "../../catalogue/write/edit-record.ts";
import { type FileChange, withChanges } from "../../catalogue/write/write.ts";
import { revisionResolver, withCommitResolved } from "../revisions.ts";
import { type Edit, editsSetting, type FieldChange, type SetPlan } from "./edit.ts";
import { planBody } from "./set-body.ts";
import { type Cite, planItems } from "./set-items.ts";
import { type ValidEdit, validateEdits } from "./validate-edits.ts";
import { type Scope, yamlEdits } from "./yaml-edits.ts";

type Step = (record: CatalogueRecord) => SetPlan;

/** One runtime, and the way to recognise it under another spelling. */
interface RuntimeChoice {
  name: string;
  isNamedBy: (key: string) => boolean;
}

export interface CodeAccess {
  /** As for --repo. */
  repos?: readonly string[];
  /** By default, new evidence is stored as it was typed. */
  cite?: Cite;
  /** A last step for each record, once it has all its new evidence. */
  movePin?: Step;
}

/** With `runtimes`, the edits are made under `byRuntime`, for each of them. */
export function planSet(
  loaded: Loaded,
  ids: readonly string[],
  edits: readonly Edit[],
  runtimes: string | readonly string[] = [],
  { repos, cite: citeItem = (_record, item) => item, movePin }: CodeAccess = {},
): SetPlan {
  const { catalogue } = loaded;
  const resolve = revisionResolver(catalogue, repos);
  const givesCommit = edits.some(({ field, value }) => field === "commit" && value);
  const cite: Cite = (record, item, context) =>
    citeItem(record, item, { ...context, isCommitGiven: givesCommit || context.isCommitGiven });
  const ofBody = edits.filter(({ field }) => field === "body");
  const ofItems = edits.filter(({ item }) => item);
  const ofFields = edits
    .filter(({ field, item }) => field !== "body" && !item)
    .map((edit) => withCommitResolved(edit, resolve));
  if (runtimes.length > 0 && ofFields.length < edits.length)
    throw new UsageError(
      (spell) => `The body and the evidence are the same on every runtime. Leave out ${spell("runtime")}.`,
    );

  const records = [...new Set(ids.map((id) => requireRecord(loaded, id)))];
  const types = new Set(records.map(({ type }) => type));
  const byType = new Map(
    [...types].map((type) => [type, validateEdits(catalogue.config, type, ofFields, runtimes.length > 0)]),
  );
  const choices = runtimes.length > 0 ? chooseRuntimes(catalogue, [runtimes].flat(), byType) : [undefined];

  const steps: Step[] = [];
  if (ofItems.length > 0) steps.push((record) => planItems(record, ofItems, resolve, cite));
  if (ofBody.length > 0) steps.push((record) => planBody(record, ofBody));
  if (ofFields.length > 0)
    steps.push((record) =>
      planFields(catalogue, record, withCitedItems(record, byType.get(record.type), cite), choices),
    );
  if (movePin && edits.some(({ field }) => field === "evidence")) steps.push(movePin);
  return runSteps(catalogue, records, steps);
}

/** Each step plans on the records as the steps before it leave them. */
function runSteps(catalogue: Catalogue, records: CatalogueRecord[], steps: Step[]): SetPlan {
  const changes: FieldChange[] = [];
  const files = new Map<string, FileChange>();
  for (const step of steps) {
    const current = files.size > 0 ? withChanges(catalogue, [...files.values()]) : { catalogue, diagnostics: [] };
    for (const { id } of records) {
      const plan = step(requireRecord(current, id));
      changes.push(...plan.changes);
      for (const file of plan.files) files.set(file.path, file);
    }
  }
  return { changes, files: [...files.values()] };
}

function withCitedItems(record: CatalogueRecord, edits: ValidEdit[] = [], cite: Cite): ValidEdit[] {
  let earlier: EvidenceFields[] = record.fields.evidence;
  return edits.map((edit) => {
    const { path, operator, value } = edit;
    if (path[0] !== "evidence" || operator === "remove") return edit;
    if (operator === "set") earlier = [];
    if (!Array.isArray(value)) return edit;
    const items = value.map((item) => cite(record, item, { earlier }));
    earlier = [...earlier, ...items];
    return { ...edit, value: items };
  });
}

function chooseRuntimes({ config }: Catalogue, typed: string[], byType: Map<string, ValidEdit[]>): RuntimeChoice[] {
  if (byType.has("decision"))
    throw new UsageError((spell) => `A decision has no runtimes. Leave out ${spell("runtime")}.`);
  const other = byType.get("finding")?.find(({ path }) => !isPerRuntime(path[0]));
  if (other)
    throw new UsageError(
      (spell) =>
        `"${other.path.join(".")}" is the same on every runtime. ${spell("runtime")} sets ${oneOf(RUNTIME_FIELDS)}.`,
    );

  const [{ value, read }] = validateEdits(config, "finding", editsSetting({ runtimes: typed.join() })) as [ValidEdit];
  if (!Array.isArray(value) || value.length === 0)
    throw new UsageError(
      (spell) => `${spell("runtime")} takes the names of runtimes. Leave it out to change the whole finding.`,
    );
  return value.map((name) => ({ name, isNamedBy: (key) => isSameData(read([key]), [name]) }));
}

function planFields(
  catalogue: Catalogue,
  record: CatalogueRecord,
  edits: ValidEdit[],
  runtimes: (RuntimeChoice | undefined)[],
): SetPlan {
  const made: YamlEdit[] = [];
  const changes: FieldChange[] = [];
  let data: unknown = typedFields(record);
  for (const runtime of runtimes) {
    const before = data;
    const scope = runtime ? runtimeScope(record, before, runtime) : recordScope(catalogue, record);
    for (const { path } of edits) assertRoomFor(record, before, [...scope.parent, ...path]);
    const implied =
      record.type === "finding" ? impliedByStatus(catalogue, record, edits, runtime?.name, scope.parent) : [];
    for (const edit of [...implied, ...yamlEdits(before, edits, scope)]) {
      made.push(edit);
      data = withValue(data, edit.path, edit.value);
    }

    const paths = new Map(edits.map(({ path }) => [path.join("."), [...scope.parent, ...path]]));
    for (const { path, value } of implied) if (value === undefined) paths.set(String(path.at(-1)), path as string[]);
    for (const [field, path] of paths) {
      const [from, to] = [valueAt(before, path) ?? null, valueAt(data, path) ?? null];
      if (!isSameData(from, to)) changes.push({ id: record.id, field, runtime: runtime?.name, from, to });
    }
  }
  return { changes, files: changes.length > 0 ? [editRecord(record, made)] : [] };
}

/** A new status ends the old one's reason, and answers what `sync` proposed. */
function impliedByStatus(
  catalogue: Catalogue,
  finding: Finding,
  edits: ValidEdit[],
  runtime: string | undefined,
  parent: string[],
): YamlEdit[] {
  const given = new Map(edits.map(({ path, value }) => [path[0], value]));
  const { status } = effectiveFields(finding, runtime);
  const next = given.get("status") ?? finding.status;
  if (!given.has("status") || next === status) return [];

  const answered =
    runtime || isOpen(catalogue.config, String(next)) ? [] : [{ path: ["maybeFixedIn"], value: undefined }];
  // One that was written ahead, while the finding was plainly open, is meant for the new status if nothing else is.
  const isWrittenAhead =
    status === openStatuses(catalogue.config)[0] && ![...given.keys()].some((name) => findField(name)?.explainsStatus);
  if (given.has("resolution") || isWrittenAhead) return answered;
  return [
    ...answered,
    ...(runtime ? [{ path: [...parent, "resolution"], value: undefined }] : dropResolution(catalogue, finding)),
  ];
}

function assertRoomFor({ source }: CatalogueRecord, data: unknown, path: string[]): void {
  for (let above = path.slice(0, -1); above.length > 0; above = above.slice(0, -1)) {
    if (!isMapping(valueAt(data, above) ?? {}))
      throw new CatalogueError(`In ${source.file}, "${above.join(".")}" must hold keys with values. Correct it first.`);
  }
}

function recordScope({ runtimes }: Catalogue, record: CatalogueRecord): Scope {
  const implied: Scope["implied"] = (field, typed) => {
    if (field !== "runtimes" || record.type !== "finding") return [];
    if (typed === undefined) return record.runtimes.length > 0 ? runtimesToList(record, runtimes) : [];
    return runtimes.map(({ name }) => name);
  };
  return { parent: [], implied };
}

function runtimeScope({ fields }: CatalogueRecord, typed: unknown, runtime: RuntimeChoice): Scope {
  const key = Object.keys(valueAt(typed, ["byRuntime"]) ?? {}).find(runtime.isNamedBy) ?? runtime.name;
  const implied: Scope["implied"] = (field) => {
    const own = valueAt(fields, [field]);
    return Array.isArray(own) ? own : [];
  };
  return { parent: ["byRuntime", key], implied };
}
