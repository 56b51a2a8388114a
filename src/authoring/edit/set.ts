/** Plans changes to the fields of many records at once. */
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { findField, isPerRuntime, type RecordType, RUNTIME_FIELDS } from "../../../schema/fields.ts";
import { oneOf } from "../../../schema/wording.ts";
import { UsageError } from "../../base/text/errors.ts";
import { valueAt, withValue } from "../../base/yaml/edit.ts";
import type { Loaded } from "../../catalogue/load/load.ts";
import type { Catalogue, CatalogueRecord, Finding } from "../../catalogue/model/model.ts";
import { runtimesToList } from "../../catalogue/model/runtimes.ts";
import { effectiveFields, isOpen, openStatuses } from "../../catalogue/model/status.ts";
import { requireRecord } from "../../catalogue/query/find.ts";
import { withoutResolution } from "../../catalogue/write/drop-reason.ts";
import { cleanBody } from "../../catalogue/write/edit-record.ts";
import { type Citer, createCiter } from "../evidence/citer.ts";
import { type Code, openCode } from "../evidence/code.ts";
import { applyEdit, bodyAfter } from "./apply-edits.ts";
import { type Edit, editsSetting, type FieldChange, type Fields, itemise, joinPlans, type SetPlan } from "./edit.ts";
import { editItems } from "./edit-items.ts";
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

  const plans = records.map((record) =>
    planRecord(catalogue, code, record, edits, valid.get(record.type) ?? [], scopes),
  );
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
  catalogue: Catalogue,
  code: Code,
  record: CatalogueRecord,
  edits: readonly Edit[],
  ofFields: readonly ValidEdit[],
  runtimes: readonly (string | undefined)[],
): SetPlan & { advice: string[] } {
  const { id } = record;
  const citer = createCiter(code, record, ofFields.findLast(({ path }) => path[0] === "commit")?.value?.toString());
  const ofItems = edits.filter(({ item }) => item);
  const items = ofItems.length > 0 ? editItems(record, ofItems, code, citer) : undefined;

  const before = editableFields(record);
  let fields: Fields = { ...before, evidence: items?.evidence ?? before.evidence };
  for (const runtime of runtimes) {
    const parent = runtime ? ["byRuntime", runtime] : [];
    const consequences = record.type === "finding" ? followStatus(catalogue, record, ofFields, runtime) : {};
    for (const [name, value] of Object.entries(consequences))
      fields = withValue(fields, [...parent, name], value) as Fields;
    for (const edit of ofFields) {
      const implied = runtime
        ? [valueAt(record.fields, edit.path) ?? []].flat()
        : impliedList(catalogue, record, fields, edit);
      fields = applyEdit(fields, withCitedItems(citer, edit, fields), parent, implied);
    }
  }
  fields = { ...fields, ...citer.movePin(fields) };

  // Changes are told in the order in which they were asked for.
  const asked = ofFields.map(({ path }) => path[0]);
  const names = [...asked, ...Object.keys({ ...before, ...fields })];
  const [oldBody, body] = [cleanBody(record.body), bodyAfter(record.body, edits)];
  const { files, changes } = rewriteFields(record, Object.fromEntries(names.map((name) => [name, fields[name]])), body);
  const told = [
    ...(items?.changes ?? []),
    ...(body === oldBody ? [] : [{ id, field: "body", from: oldBody || null, to: body || null }]),
    ...changes.flatMap((change) => {
      if (change.field === "byRuntime") return changesOnRuntimes(id, before, fields);
      if (change.field === "extra") return itemise(change);
      return change.field === "evidence" && !asked.includes("evidence") ? [] : change;
    }),
  ];
  return { files, changes: told, advice: citer.advice };
}

function changesOnRuntimes(id: string, { byRuntime: from }: Fields, { byRuntime: to }: Fields): FieldChange[] {
  return itemise({ id, field: "", from, to }).flatMap((entry) =>
    itemise({ ...entry, field: "" }).map((change) => ({ ...change, runtime: entry.field })),
  );
}

function withCitedItems(citer: Citer, edit: ValidEdit, { evidence }: Fields): ValidEdit {
  const { path, operator, value } = edit;
  if (path[0] !== "evidence" || operator === "remove" || !Array.isArray(value)) return edit;
  const earlier = operator === "add" ? ((edit.read(evidence) ?? []) as EvidenceFields[]) : [];
  return { ...edit, value: value.map((item) => citer.cite(item, earlier)) };
}

/** `runtimes` goes on from those that are derived, or meant by `all`. */
function impliedList({ runtimes }: Catalogue, record: CatalogueRecord, fields: Fields, { path }: ValidEdit): string[] {
  if (path[0] !== "runtimes" || record.type !== "finding") return [];
  if (fields.runtimes) return runtimes.map(({ name }) => name);
  return record.runtimes.length > 0 ? runtimesToList(record, runtimes) : [];
}

/** What else a new status changes: it ends the old one's reason, and answers what `sync` proposed. */
function followStatus(catalogue: Catalogue, finding: Finding, edits: readonly ValidEdit[], runtime?: string): Fields {
  const given = new Map(edits.map(({ path, value }) => [path[0], value]));
  const { status } = effectiveFields(finding, runtime);
  const next = String(given.get("status") ?? finding.status);
  if (!given.has("status") || next === status) return {};

  // One that was written ahead, while the finding was plainly open, is meant for the new status if nothing else is.
  const isWrittenAhead =
    status === openStatuses(catalogue.config)[0] && ![...given.keys()].some((name) => findField(name)?.explainsStatus);
  const keepsReason = given.has("resolution") || isWrittenAhead;
  if (runtime) return keepsReason ? {} : { resolution: undefined };
  return {
    ...(!keepsReason && withoutResolution(catalogue, finding)),
    ...(!isOpen(catalogue.config, next) && { maybeFixedIn: [] }),
  };
}
