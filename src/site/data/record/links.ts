/** The records that one is linked with, as lists and as a graph. */
import { supersededBy } from "../../../catalogue/model/decisions.ts";
import { addTo, groupBy } from "../../../catalogue/model/group.ts";
import { type Catalogue, type CatalogueRecord, findRecord } from "../../../catalogue/model/model.ts";
import { RELATION_LABELS, type RelationType } from "../../../catalogue/model/relations.ts";
import { isOpenAnywhere } from "../../../catalogue/model/status.ts";
import type { Site } from "../../site.ts";
import { entryOf } from "../entries.ts";
import { type Neighbourhood, neighbourhood } from "./neighbourhood.ts";

/** Keeps a page small when thousands of records name one. */
const MOST_LISTED = 50;

export interface Links {
  /** Each record is in one group. */
  groups: { title: string; records: CatalogueRecord[]; more: number }[];
  graph?: Neighbourhood & { closed: string[] };
}

/** Why a decision doesn't change the one that it names: it may yet be accepted, or it won't be. */
type Unadopted = "proposed" | "dropped";

const LABELS_WITHOUT_EFFECT: Partial<Record<RelationType, Record<Unadopted, string>>> = {
  supersededBy: { proposed: "Proposed replacement", dropped: "Replacement not adopted" },
  supersedes: { proposed: "Would supersede", dropped: "Would have superseded" },
  amendedBy: { proposed: "Proposed amendment", dropped: "Amendment not adopted" },
  amends: { proposed: "Would amend", dropped: "Would have amended" },
};

interface LabelledRelation {
  type: RelationType;
  other: CatalogueRecord;
  unadopted?: Unadopted;
  label: string;
}

/** In the order of their types. */
export function relationsOf(catalogue: Catalogue, record: CatalogueRecord): LabelledRelation[] {
  const byType = groupBy(record.relations, ({ type }) => type);
  return (Object.keys(RELATION_LABELS) as RelationType[])
    .flatMap((type) => byType.get(type) ?? [])
    .flatMap(({ type, id }) => {
      const other = findRecord(catalogue, id);
      if (!other) return [];
      const unadopted = whyUnadopted(catalogue, record, type, other);
      return {
        type,
        other,
        unadopted,
        label: (unadopted && LABELS_WITHOUT_EFFECT[type]?.[unadopted]) ?? RELATION_LABELS[type],
      };
    });
}

function whyUnadopted(
  catalogue: Catalogue,
  record: CatalogueRecord,
  type: RelationType,
  other: CatalogueRecord,
): Unadopted | undefined {
  if (!LABELS_WITHOUT_EFFECT[type] || record.type !== "decision" || other.type !== "decision") return undefined;
  const [older, newer] = type === "supersedes" || type === "amends" ? [other, record] : [record, other];
  const status = newer.status.toLowerCase();
  if (status === "proposed") return "proposed";
  const isAmendment = type === "amends" || type === "amendedBy";
  const hasEffect = isAmendment ? status !== "rejected" : supersededBy(catalogue, older).includes(newer);
  return hasEffect ? undefined : "dropped";
}

export function linksOf(site: Site, record: CatalogueRecord): Links {
  const { catalogue } = site;
  const relations = relationsOf(catalogue, record);
  const labels = new Map<string, string[]>();
  for (const { type, other, label } of relations) if (type !== "related") addTo(labels, other.id, label);
  const typed = new Map([...labels].map(([id, own]) => [id, sentenceOf(own)]));

  // The closest link to a record names its group.
  const titles = new Map(typed);
  const backlinks = new Set(record.backlinks);
  const looser: [string, string[]][] = [
    ["Related", relations.map(({ other }) => other.id)],
    ["Mentions", record.links.filter((id) => !backlinks.has(id))],
    ["Mentions and mentioned by", record.links],
    ["Mentioned by", record.backlinks],
  ];
  for (const [title, ids] of looser) for (const id of ids) if (!titles.has(id)) titles.set(id, title);

  const recordsOf = (ids: string[]): CatalogueRecord[] => ids.flatMap((id) => findRecord(catalogue, id) ?? []);
  const groups = [...groupBy(titles.keys(), (id) => titles.get(id) ?? "")].map(([title, ids]) => ({
    title,
    records: recordsOf(ids.slice(0, MOST_LISTED)),
    more: Math.max(0, ids.length - MOST_LISTED),
  }));
  const graph = neighbourhood(record, typed);
  const closed = recordsOf(graph?.nodes.map(({ id }) => id) ?? []).filter((other) => isClosed(site, other));
  return { groups, graph: graph && { ...graph, closed: closed.map(({ id }) => id) } };
}

/** `Blocked by and split from`. */
function sentenceOf(labels: string[]): string {
  return [...new Set(labels)].map((label, index) => (index === 0 ? label : label.toLowerCase())).join(" and ");
}

function isClosed({ catalogue, tones }: Site, record: CatalogueRecord): boolean {
  if (record.type === "finding") return !isOpenAnywhere(catalogue.config, record);
  return tones.status[entryOf(catalogue, record).status] === "closed";
}
