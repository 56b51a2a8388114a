/** A record's fields as the plain text of a table's cells, in the forms that `import` reads back. */

import type { CatalogueRecord, Finding } from "../catalogue/model/model.ts";
import { NONE } from "../catalogue/query/filter.ts";

function bullets(items: readonly string[]): string {
  return items.map((item) => `• ${item}`).join("\n");
}

/** Bullets say where each item ends when commas can't, or when the items would read as "nothing". */
export function listCell(items: readonly string[]): string {
  return items.some((item) => /[,;\n]|^(?:[•*–—-]|n\/a$)/i.test(item)) ? bullets(items) : items.join(", ");
}

export function evidenceCell({ evidence }: CatalogueRecord): string {
  return bullets(
    evidence.map(({ kind, text }) => (kind === "source" && !/^\w+:\s/.test(text) ? text : `${kind}: ${text}`)),
  );
}

export function runtimesCell({ runtimes, runtimesDerived }: Finding): string {
  const names = [runtimes].flat().join(", ");
  if (runtimesDerived) return names && `${names} (derived)`;
  return names || NONE;
}
