/** Plans changes to the fields of many records at once. */
import { findField, isPerRuntime, type RecordType, RUNTIME_FIELDS } from "../../../schema/fields.ts";
import { fold, oneOf } from "../../../schema/wording.ts";
import { UsageError } from "../../base/text/errors.ts";
import { withValue } from "../../base/yaml/edit.ts";
import type { Loaded } from "../../catalogue/load/load.ts";
import type { Catalogue, CatalogueRecord, Finding } from "../../catalogue/model/model.ts";
import { runtimesToList } from "../../catalogue/model/runtimes.ts";
import { effectiveFields, isOpen, openStatuses } from "../../catalogue/model/status.ts";
import { requireRecord } from "../../catalogue/query/find.ts";
import { withoutResolution } from "../../catalogue/write/drop-reason.ts";
import { cleanBody } from "../../catalogue/write/edit-record.ts";
import { type Code, openCode } from "../evidence/code.ts";
import { applyEdit, bodyAfter } from "./apply-edits.ts";
import { type Edit, editsSetting, type FieldChange, type Fields, itemise, joinPlans, type SetPlan } from "./edit.ts";
import { editEvidence } from "./edit-evidence.ts";
import { editableFields, rewriteFields } from "./rewrite-fields.ts";
import { type ValidEdit, validateEdits, withCommitResolved } from "./validate-edits.ts";

/** With `runtimes`, the edits are made under `byRuntime`, for each of them. */
export function planSet(
  loaded: Loaded,
  ids: readonly string[],
  edits: readonly Edit[],
  runtimes: string | readonly string[] = [],
  code = openCode(loaded.catalogue),
): SetPlan & { advice: string[] } {
  const { catalogue } = loaded;
  const ofFields = edits
    .filter(({ field, item }) => field !== "body" && !item)
    .map((edit) => withCommitResolved(code, edit));
  if (runtimes.length > 0 && ofFields.length < edits.length)
    throw new UsageError(
      (spell) => `The body and the evidence are the same on every runtime. Leave out ${spell("runtime")}.`,
    );
  const records = [...new Set(ids.map((id) => requireRecord(loaded, id)))];
  const types = [...new Set(records.map(({ type }) => type))];
  const valid = new Map(
    types.map((type) => [type, validateEdits(catalogue.config, type, ofFields, runtimes.length > 0)]),
  );
  const scopes = runtimes.length > 0 ? chooseRuntimes(catalogue, [runtimes].flat(), valid) : [undefined];

  const plans = records.map((record) => planRecord(code, record, edits, valid.get(record.type) ?? [], scopes));
  return { ...joinPlans(plans), advice: plans.flatMap(({ advice }) => advice) };
}

function chooseRuntimes({ config }: Catalogue, typed: string[], edits: Map<RecordType, ValidEdit[]>): string[] {
  if (edits.has("decision"))
    throw new UsageError((spell) => `A decision has no runtimes. Leave out ${spell("runtime")}.`);
  const other = edits.get("finding")?.find(({ path }) => !isPerRuntime(path[0]));
  if (other)
    throw new UsageError(
      (spell) =>
        `"${other.path.join(".")}" is the same on every runtime. ${spell("runtime")} sets ${oneOf(RUNTIME_FIELDS)}.`,
    );
  const names = validateEdits(config, "finding", editsSetting({ runtimes: typed.join() }))[0]?.value;
  if (Array.isArray(names) && names.length > 0) return names;
  throw new UsageError(
    (spell) => `${spell("runtime")} takes the names of runtimes. Leave it out to change the whole finding.`,
  );
}

/** `ofFields` are those of `edits` that change a whole field. An undefined runtime stands for the record itself. */
function planRecord(
  code: Code,
  record: CatalogueRecord,
  edits: readonly Edit[],
  ofFields: readonly ValidEdit[],
  runtimes: readonly (string | undefined)[],
): SetPlan & { advice: string[] } {
  const { id } = record;
  const ofItems = edits.filter(({ item }) => item);
  const cited = edits.some(({ field }) => field === "evidence")
    ? editEvidence(code, record, ofItems, ofFields)
    : undefined;
  const others = ofFields.filter(({ path }) => path[0] !== "evidence");
  const before = editableFields(record);
  let fields: Fields = { ...before, ...cited?.fields };
  for (const runtime of runtimes) fields = editFields(code.catalogue, record, fields, others, runtime);

  // Changes are reported in the order in which they were asked for.
  const asked = ofFields.map(({ path }) => path[0]);
  const wanted = [...asked, ...Object.keys({ ...before, ...fields })].map((name) => [name, fields[name]]);
  const [oldBody, body] = [cleanBody(record.body), bodyAfter(record.body, edits)];
  const { files, changes } = rewriteFields(record, Object.fromEntries(wanted), body);
  const ofBody = body === oldBody ? [] : [{ id, field: "body", from: oldBody || null, to: body || null }];
  const reported = changes.flatMap((change) => {
    if (change.field === "byRuntime") return changesOnRuntimes(id, before, fields);
    if (change.field === "extra") return itemise(change);
    return change.field === "evidence" && !asked.includes("evidence") ? [] : change;
  });
  return { files, changes: [...(cited?.changes ?? []), ...ofBody, ...reported], advice: cited?.advice ?? [] };
}

function changesOnRuntimes(id: string, { byRuntime: from }: Fields, { byRuntime: to }: Fields): FieldChange[] {
  return itemise({ id, field: "", from, to }).flatMap((entry) =>
    itemise({ ...entry, field: "" }).map((change) => ({ ...change, runtime: entry.field })),
  );
}

function editFields(
  catalogue: Catalogue,
  record: CatalogueRecord,
  before: Fields,
  edits: ValidEdit[],
  runtime?: string,
): Fields {
  if (record.type === "decision") return edits.reduce((fields, edit) => applyEdit(fields, edit), before);
  const parent = runtime ? ["byRuntime", findEntryKey(catalogue, before, runtime)] : [];
  let fields = before;
  for (const [name, value] of Object.entries(followStatus(catalogue, record, edits, runtime)))
    fields = withValue(fields, [...parent, name], value) as Fields;
  // On a runtime, a list goes on from the finding's own. `runtimes` goes on from those that are derived, or from all.
  const implied = (field: string): unknown[] => {
    if (field !== "runtimes") return runtime ? [before[field] ?? []].flat() : [];
    if (fields.runtimes) return catalogue.runtimes.map(({ name }) => name);
    return record.runtimes.length > 0 ? runtimesToList(record, catalogue.runtimes) : [];
  };
  for (const edit of edits) fields = applyEdit(fields, edit, parent, implied(edit.path[0]));
  return fields;
}

/** A `byRuntime` that has an error is edited as it is typed, where a runtime may go by its label. */
function findEntryKey({ config }: Catalogue, { byRuntime }: Fields, runtime: string): string {
  const spellings = [runtime, config.runtimes?.[runtime]?.label ?? runtime].map(fold);
  return Object.keys(byRuntime ?? {}).find((key) => spellings.includes(fold(key))) ?? runtime;
}

/** What else a new status changes: it ends the old one's reason, and answers what `sync` proposed. */
function followStatus(catalogue: Catalogue, finding: Finding, edits: readonly ValidEdit[], runtime?: string): Fields {
  const given = new Map(edits.map(({ path, value }) => [path[0], value]));
  const { status } = effectiveFields(finding, runtime);
  const next = String(given.get("status") ?? finding.status);
  if (!given.has("status") || next === status) return {};

  // A resolution that was written while the finding was still open is meant for the new status, unless one is given.
  const isWrittenAhead =
    status === openStatuses(catalogue.config)[0] && ![...given.keys()].some((name) => findField(name)?.explainsStatus);
  if (runtime) return isWrittenAhead ? {} : { resolution: undefined };
  return {
    ...(!isWrittenAhead && withoutResolution(catalogue, finding)),
    ...(!isOpen(catalogue.config, next) && { maybeFixedIn: [] }),
  };
}
