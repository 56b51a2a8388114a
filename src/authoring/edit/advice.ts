/** What a change leaves undone, where other fields of the record override it or are read through it. */
import { count, firstOf } from "../../../schema/wording.ts";
import { createConsequenceFinder } from "../../catalogue/model/dependencies.ts";
import { type Catalogue, type CatalogueRecord, type Finding, findRecord } from "../../catalogue/model/model.ts";
import { effectiveFields, isOpen } from "../../catalogue/model/status.ts";
import { citesLines } from "../evidence/move-evidence.ts";
import type { FieldChange } from "./edit.ts";

/** `catalogue` has the change already. */
export function adviceOn(catalogue: Catalogue, change: FieldChange): string[] {
  const record = findRecord(catalogue, change.id);
  if (!record) return [];
  if (change.field === "commit") return onNewPin(record);
  if (change.field === "evidence") return onNewEvidence(record, change);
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

function onNewEvidence({ id, commit, evidence }: CatalogueRecord, { from }: FieldChange): string[] {
  const added = evidence.slice([from ?? []].flat().length);
  if (!commit || !added.some((item) => !item.commit && citesLines(item))) return [];
  return [
    `The new lines in ${id} are read as of its commit, ${commit}. If they are newer, set \`evidence.${evidence.length}.commit\`.`,
  ];
}

function onStatus({ config }: Catalogue, { id, status, byRuntime }: Finding): string[] {
  return Object.entries(byRuntime).flatMap(([name, { status: own = status }]) =>
    isOpen(config, own) === isOpen(config, status)
      ? []
      : [`${id} stays ${own} on ${name}. To change that too, run \`findings set ${id} --runtime ${name} status=\`.`],
  );
}
