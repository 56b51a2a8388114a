import { CatalogueError, UsageError } from "../../base/text/errors.ts";
import type { Loaded } from "../../catalogue/load/load.ts";
import type { Finding } from "../../catalogue/model/model.ts";
import { requireRecord } from "../../catalogue/query/find.ts";

/** A finding whose fields are all valid, since a placeholder must never be copied or written back. */
export function requireFinding(loaded: Loaded, id: string, verb: "merged" | "split" | "closed"): Finding {
  const record = requireRecord(loaded, id);
  if (record.type !== "finding") throw new UsageError(`${record.id} is a decision, and only findings can be ${verb}.`);
  if (record.invalid.length === 0) return record;
  const problems = loaded.diagnostics.filter(({ file }) => file === record.source.file);
  throw new CatalogueError(`${record.id} can't be ${verb} until its errors are corrected.`, problems);
}
