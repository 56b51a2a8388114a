/** Changes fields of many records at once. */
import { isMapping } from "../../schema/values.ts";
import { oneOf } from "../../schema/wording.ts";
import type { Loaded } from "../catalogue/load/load.ts";
import { groupBy } from "../catalogue/model/group.ts";
import type { Catalogue, CatalogueRecord } from "../catalogue/model/model.ts";
import { deriveRuntimes } from "../catalogue/model/runtimes.ts";
import { requireRecord, typedFields } from "../catalogue/query/find.ts";
import { editRecord } from "../catalogue/write/edit-record.ts";
import type { FileChange } from "../catalogue/write/write.ts";
import { CatalogueError, UsageError } from "../text/errors.ts";
import { isSameData } from "../yaml/diff.ts";
import { withValue } from "../yaml/edit.ts";
import { editsFor, type Scope, valueAt } from "./assign.ts";
import { type Assignment, readAssignments } from "./assignment.ts";

export interface FieldChange {
  id: string;
  field: string;
  runtime?: string;
  /** As the file has them. Null for an absent field. */
  from: unknown;
  to: unknown;
}

export interface SetPlan {
  changes: FieldChange[];
  files: FileChange[];
}

/** One runtime, and the way to recognise it under another spelling. */
interface RuntimeChoice {
  name: string;
  isNamedBy: (key: string) => boolean;
}

const BY_RUNTIME = ["status", "resolution", "fixedIn", "provenBy"];

export function planSet(loaded: Loaded, ids: readonly string[], typed: readonly string[], runtime?: string): SetPlan {
  const { catalogue } = loaded;
  const records = chooseRecords(loaded, ids);
  const types = new Set(records.map(({ type }) => type));
  const byType = new Map(
    [...types].map((type) => [type, readAssignments(catalogue.config, type, typed, runtime !== undefined)]),
  );
  const choice = runtime === undefined ? undefined : chooseRuntime(catalogue, runtime, byType);

  const plans = records.map((record) => planRecord(catalogue, record, byType.get(record.type) ?? [], choice));
  return { changes: plans.flatMap(({ changes }) => changes), files: plans.flatMap(({ files }) => files) };
}

function chooseRecords(loaded: Loaded, ids: readonly string[]): CatalogueRecord[] {
  const holders = groupBy(loaded.catalogue.records, ({ id }) => id.toLowerCase());
  const records = new Set(ids.map((id) => requireRecord(loaded, id)));
  for (const { id } of records) {
    const files = holders.get(id.toLowerCase())?.map(({ source }) => source.file) ?? [];
    if (files.length > 1)
      throw new CatalogueError(`${id} could be ${oneOf(files)}. Run \`findings renumber ${id}\` first.`);
  }
  return [...records];
}

function chooseRuntime({ config }: Catalogue, typed: string, byType: Map<string, Assignment[]>): RuntimeChoice {
  if (byType.has("decision")) throw new UsageError("A decision has no runtimes. Leave out --runtime.");
  const other = byType.get("finding")?.find(({ path }) => !BY_RUNTIME.includes(path[0]));
  if (other)
    throw new UsageError(
      `"${other.path.join(".")}" is the same on every runtime. --runtime sets ${oneOf(BY_RUNTIME)}.`,
    );

  const [{ value, read }] = readAssignments(config, "finding", [`runtimes=${typed}`]) as [Assignment];
  if (!Array.isArray(value) || value.length !== 1)
    throw new UsageError("--runtime takes one runtime. Leave it out to change the whole finding.");
  return { name: value[0], isNamedBy: (key) => isSameData(read([key]), value) };
}

function planRecord(
  catalogue: Catalogue,
  record: CatalogueRecord,
  assignments: Assignment[],
  runtime?: RuntimeChoice,
): SetPlan {
  const before = typedFields(record);
  const scope = runtime ? runtimeScope(record, before, runtime) : recordScope(catalogue, record);
  for (const { path } of assignments) assertRoomFor(record, before, [...scope.parent, ...path]);
  const edits = editsFor(before, assignments, scope);
  const after = edits.reduce<unknown>((data, { path, value }) => withValue(data, path, value), before);

  const paths = new Map(assignments.map(({ path }) => [path.join("."), [...scope.parent, ...path]]));
  const changes = [...paths].flatMap(([field, path]) => {
    const [from, to] = [valueAt(before, path) ?? null, valueAt(after, path) ?? null];
    return isSameData(from, to) ? [] : [{ id: record.id, field, runtime: runtime?.name, from, to }];
  });
  return { changes, files: changes.length > 0 ? [editRecord(record, edits)] : [] };
}

function assertRoomFor({ source }: CatalogueRecord, data: unknown, path: string[]): void {
  for (let above = path.slice(0, -1); above.length > 0; above = above.slice(0, -1)) {
    if (!isMapping(valueAt(data, above) ?? {}))
      throw new CatalogueError(`In ${source.file}, "${above.join(".")}" must hold keys with values. Correct it first.`);
  }
}

function recordScope({ config, runtimes }: Catalogue, record: CatalogueRecord): Scope {
  const implied: Scope["implied"] = (field, typed) => {
    if (field !== "runtimes" || record.type !== "finding") return [];
    if (typed === undefined) return deriveRuntimes(config, runtimes, record.fields, record.evidence);
    return runtimes.map(({ name }) => name);
  };
  return { parent: [], implied };
}

function runtimeScope({ fields }: CatalogueRecord, typed: Record<string, unknown>, runtime: RuntimeChoice): Scope {
  const key = Object.keys(typed.byRuntime ?? {}).find(runtime.isNamedBy) ?? runtime.name;
  const implied: Scope["implied"] = (field) => {
    const own = valueAt(fields, [field]);
    return Array.isArray(own) ? own : [];
  };
  return { parent: ["byRuntime", key], implied };
}
