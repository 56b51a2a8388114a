/** What a change leaves undone, where other fields of the record override it or are read through it. */
import { count, firstOf } from "../../../schema/wording.ts";
import { createConsequenceFinder } from "../../catalogue/model/dependencies.ts";
import type { Catalogue, CatalogueRecord, Evidence, Finding } from "../../catalogue/model/model.ts";
import { effectiveFields, isOpen } from "../../catalogue/model/status.ts";
import { citesLines } from "../evidence/move-evidence.ts";
import type { FieldChange } from "./edit.ts";

/** `catalogue` and `record` have the change already. */
export function adviceOn(catalogue: Catalogue, record: CatalogueRecord, change: FieldChange): string[] {
  if (change.field === "commit") return onNewPin(record);
  if (change.field !== "status" || record.type !== "finding") return [];
  return [...(change.runtime ? [] : onStatus(catalogue, record)), ...onClosedCause(catalogue, record, change.runtime)];
}

export function onClosedCause(catalogue: Catalogue, cause: Finding, runtime?: string): string[] {
  if (isOpen(catalogue.config, effectiveFields(cause, runtime).status) || cause.duplicateOf) return [];
  const ids = createConsequenceFinder(catalogue)(cause).settles.map(({ id }) => id);
  return ids.length > 0 ? [`Look again at what ${cause.id} caused, which stays open: ${firstOf(ids, 10)}.`] : [];
}

function onNewPin({ id, commit, evidence }: CatalogueRecord): string[] {
  const own = evidence.filter((item) => item.commit && item.commit !== commit && item.citations.length > 0).length;
  return commit && own > 0
    ? [`In ${id}, this leaves ${count(own, "evidence item")} with a \`commit\` of its own.`]
    : [];
}

export function onNewEvidence({ id, commit, evidence }: CatalogueRecord, added: Evidence[]): string[] {
  const last = added.findLast((item) => !item.commit && citesLines(item));
  if (!commit || !last) return [];
  const field = `evidence.${evidence.indexOf(last) + 1}.commit`;
  return [`The new lines in ${id} are read as of its commit, ${commit}. If they are newer, set \`${field}\`.`];
}

function onStatus({ config }: Catalogue, { id, status, byRuntime }: Finding): string[] {
  return Object.entries(byRuntime).flatMap(([name, { status: own = status }]) =>
    isOpen(config, own) === isOpen(config, status)
      ? []
      : [`${id} stays ${own} on ${name}. To change that too, run \`findings set ${id} --runtime ${name} status=\`.`],
  );
}
