/** How a record differs from its source. The source wins where it speaks, and the rest stays. */
import { isDeepStrictEqual } from "node:util";
import { compactEvidence, type EvidenceFields } from "../../../schema/evidence.ts";
import type { RecordFields } from "../../../schema/record.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import type { CatalogueRecord } from "../../catalogue/model/model.ts";
import { cleanBody, type YamlEdit } from "../../catalogue/write/edit-record.ts";
import type { Draft, Fields } from "./draft.ts";

/** Lists that people add to in the catalogue, so the source adds to them too. */
const GROWING = [
  "tags",
  "aliases",
  "related",
  "blockedBy",
  "supersedes",
  "amends",
  "fixedIn",
  "provenBy",
  "witnessedBy",
];

export interface Difference {
  /** The fields that differ, and `body`. */
  differing: string[];
  edits: YamlEdit[];
  body?: string;
}

/** `clean` is the draft as the schema reads it. */
export function compareWithRecord(record: CatalogueRecord, draft: Draft, clean: RecordFields): Difference {
  const current: Record<string, unknown> = record.fields;
  const incoming: Record<string, unknown> = clean;
  const wanted: Record<string, unknown> = {};
  for (const key of Object.keys(draft.stated)) {
    wanted[key] = GROWING.includes(key) ? [...new Set([current[key], incoming[key]].flat())] : incoming[key];
  }
  // A reason belongs to the status that it was given for.
  if (draft.stated.status && clean.status !== record.status)
    Object.assign(wanted, { resolution: incoming.resolution, duplicateOf: incoming.duplicateOf });
  if (draft.stated.evidence) Object.assign(wanted, updateEvidence(record, clean));
  delete wanted.extra;

  const edits: YamlEdit[] = Object.entries(wanted)
    .filter(([key, value]) => !isDeepStrictEqual(value, current[key]))
    .map(([key, value]) => ({
      path: [key],
      value: key === "evidence" ? (value as EvidenceFields[]).map(compactEvidence) : value,
    }));
  for (const [key, value] of Object.entries(draft.stated.extra ?? {}))
    if (!isDeepStrictEqual(value, record.extra?.[key])) edits.push({ path: ["extra", key], value });

  const differing = new Set(edits.map(({ path }) => String(path[0])));
  const body = draft.body === undefined || cleanBody(draft.body) === cleanBody(record.body) ? undefined : draft.body;
  if (body !== undefined) differing.add("body");
  if (differing.has("evidence") && clean.imported) edits.push({ path: ["imported"], value: true });
  return { differing: [...differing], edits, body };
}

function updateEvidence(record: CatalogueRecord, clean: RecordFields): Fields {
  // An item whose words are the same keeps its anchor and its pin.
  const evidence = clean.evidence.map((item) => ({
    ...record.fields.evidence.find(({ kind, text }) => kind === item.kind && text === item.text),
    ...item,
  }));
  const known = new Set(record.evidence.flatMap(({ citations }) => citations.map(formatCitation)));
  const citesNewLines = readEvidence(evidence).some(({ citations }) =>
    citations.some((citation) => citation.start && !known.has(formatCitation(citation))),
  );
  // The record's commit says where its old lines were, and would send the new ones astray.
  return citesNewLines ? { evidence, commit: clean.commit } : { evidence };
}
