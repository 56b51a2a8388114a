import { blockerIds } from "../../catalogue/model/dependencies.ts";
import type { Catalogue, CatalogueRecord } from "../../catalogue/model/model.ts";
import { isOpen } from "../../catalogue/model/status.ts";
import { remarksOn } from "../../catalogue/query/rows.ts";

/** `QU-07 [S1, open, fixed on temporal] Retry drops the deadline` */
export function recordLine(catalogue: Catalogue, record: CatalogueRecord): string {
  const { config } = catalogue;
  const title = record.title.replace(/\s+/g, " ");
  if (record.type === "decision") return `${record.id} [decision, ${record.status}] ${title}`;
  const differing = Object.entries(record.byRuntime).flatMap(([name, { status }]) =>
    status && isOpen(config, status) !== isOpen(config, record.status) ? `${status} on ${name}` : [],
  );
  const duplicate = record.duplicateOf ? [`duplicate of ${record.duplicateOf}`] : [];
  const blockers = remarksOn({ blockers: blockerIds(catalogue, record) }, {});
  return `${record.id} [${[record.severity, record.status, ...differing, ...duplicate, ...blockers].join(", ")}] ${title}`;
}
