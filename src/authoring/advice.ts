/** What a change leaves undone, where other fields of the record override it or are read through it. */
import { count } from "../../schema/wording.ts";
import { type Catalogue, type CatalogueRecord, type Finding, findRecord } from "../catalogue/model/model.ts";
import { runtimeNames } from "../catalogue/model/runtimes.ts";
import { effectiveFields, isFixed, isOpen } from "../catalogue/model/status.ts";
import type { FieldChange } from "./set.ts";

/** `catalogue` has the change already. */
export function adviceOn(catalogue: Catalogue, change: FieldChange): string[] {
  const record = findRecord(catalogue, change.id);
  if (!record) return [];
  if (change.field === "commit") return onNewPin(record);
  if (change.field === "evidence") return onNewEvidence(record, change);
  if (change.field !== "status" || record.type !== "finding") return [];
  return change.runtime ? onRuntimeStatus(catalogue, record) : onStatus(catalogue, record);
}

function onNewPin({ id, commit, evidence }: CatalogueRecord): string[] {
  const own = evidence.filter((item) => item.commit && item.commit !== commit && item.citations.length > 0).length;
  return own > 0 ? [`In ${id}, this leaves ${count(own, "evidence item")} with a \`commit\` of its own.`] : [];
}

function onNewEvidence({ id, commit, evidence }: CatalogueRecord, { from }: FieldChange): string[] {
  const added = evidence.slice([from ?? []].flat().length);
  if (!commit || !added.some(({ citations }) => citations.some(({ start }) => start))) return [];
  return [
    `The new lines in ${id} are read as of its commit, ${commit}. If they are newer, give the item a \`commit\`.`,
  ];
}

function onStatus({ config }: Catalogue, { id, status, byRuntime }: Finding): string[] {
  return Object.entries(byRuntime).flatMap(([name, { status: own = status }]) =>
    isOpen(config, own) === isOpen(config, status)
      ? []
      : [`${id} stays ${own} on ${name}. To change that too, run \`findings set ${id} --runtime ${name} status=\`.`],
  );
}

function onRuntimeStatus({ config, runtimes }: Catalogue, finding: Finding): string[] {
  const statuses = runtimeNames(finding, runtimes).map((name) => effectiveFields(finding, name).status);
  if (!isOpen(config, finding.status) || statuses.length === 0 || !statuses.every((status) => isFixed(config, status)))
    return [];
  return [
    `${finding.id} is fixed on each of its runtimes. Close it with \`findings set ${finding.id} status=${statuses[0]}\`.`,
  ];
}
