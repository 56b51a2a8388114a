/** A record's fields as the plain text of a table's cells, in the forms that `import` reads back. */
import { type FieldName, headingOf } from "../../schema/fields.ts";
import type { CatalogueRecord, Finding } from "../catalogue/model/model.ts";
import { NONE } from "../catalogue/query/filter.ts";

function bullets(items: readonly string[]): string {
  return items.map((item) => `• ${item}`).join("\n");
}

/** In a list, bullets say where each item ends when commas can't, or when the items would read as "nothing". */
export function cellText(value: string | string[] = ""): string {
  if (!Array.isArray(value)) return value;
  return value.some((item) => /[,;\n]|^(?:[•*–—-]|n\/a$)/i.test(item)) ? bullets(value) : value.join(", ");
}

function evidenceCell({ evidence }: CatalogueRecord): string {
  return bullets(
    evidence.map(({ kind, text }) => (kind === "source" && !/^\w+:\s/.test(text) ? text : `${kind}: ${text}`)),
  );
}

function runtimesCell({ runtimes, runtimesDerived }: Finding): string {
  const names = [runtimes].flat().join(", ");
  if (runtimesDerived) return names && `${names} (derived)`;
  return names || NONE;
}

export type TextColumns<Item> = Record<string, (record: Item) => string | string[] | undefined>;

/** A column for each of these fields. */
export function fieldColumns(names: readonly FieldName[]): TextColumns<CatalogueRecord> {
  return Object.fromEntries(names.map((name) => [headingOf(name), (record) => fieldCell(record, name)]));
}

export function fieldCell(record: CatalogueRecord, name: FieldName): string | string[] | undefined {
  if (name === "evidence") return evidenceCell(record);
  if (name === "runtimes" && record.type === "finding") return runtimesCell(record);
  const value: unknown = Reflect.get(record, name);
  return Array.isArray(value) ? value : value?.toString();
}

/**
 * A column for each override in use, such as `byRuntime.temporal.status`. Where the findings are given as they are on
 * one runtime, a column names it, so that an import doesn't take that status for the whole finding's.
 */
export function byRuntimeColumns(findings: readonly Finding[], runtime?: string): TextColumns<Finding> {
  if (runtime) return { "On runtime": () => runtime };
  const overrides = new Map(findings.map((finding) => [finding, overrideCells(finding)]));
  const names = new Set([...overrides.values()].flatMap((cells) => [...cells.keys()]));
  return Object.fromEntries([...names].sort().map((name) => [name, (finding) => overrides.get(finding)?.get(name)]));
}

function overrideCells({ byRuntime }: Finding): Map<string, string> {
  const cells = new Map<string, string>();
  for (const [runtime, fields] of Object.entries(byRuntime)) {
    for (const [field, value] of Object.entries(fields)) {
      // An empty list overrides the finding's own, which an empty cell doesn't.
      if (value) cells.set(`byRuntime.${runtime}.${field}`, cellText(value) || "[]");
    }
  }
  return cells;
}
