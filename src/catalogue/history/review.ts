/** The catalogue's changes as a reviewer reads them: what was added, removed or re-pointed, the weakening first. */
import type { Config } from "../../../schema/config.ts";
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { firstOf } from "../../../schema/wording.ts";
import { formatCitation } from "../model/cite.ts";
import { isDefectSite, isPlaceholder, readEvidence } from "../model/evidence.ts";
import { groupBy } from "../model/group.ts";
import type { Evidence } from "../model/model.ts";
import { type Identity, pairUp } from "../model/pair-up.ts";
import { isFixed, isOpen, severityRank } from "../model/status.ts";
import type { Change } from "./changes.ts";
import { describeChange } from "./describe.ts";

/** `erases` takes away a record or a site of its defect. `weakens` makes it less urgent, less believed or less guarded. */
const WEIGHTS = ["erases", "weakens", "fixes", "other"] as const;
const SHOWN = { places: 3, characters: 60 };

interface Remark {
  weight: (typeof WEIGHTS)[number];
  text: string;
}

/** Each changed record's id, and what happened to it. */
export function reviewChanges(config: Config, changes: readonly Change[]): [id: string, what: string][] {
  const remarks = changes.flatMap((change) =>
    remarksOn(config, change).map((remark) => ({ ...remark, id: change.id })),
  );
  remarks.sort((a, b) => WEIGHTS.indexOf(a.weight) - WEIGHTS.indexOf(b.weight));
  const byRecord = groupBy(remarks, ({ id }) => id);
  return Array.from(byRecord, ([id, own]) => [id, [...new Set(own.map(({ text }) => text))].join("; ")]);
}

function remarksOn(config: Config, change: Change): Remark[] {
  const { field, from, to } = change;
  if (field === "evidence")
    return compareEvidence(readEvidence(from as EvidenceFields[]), readEvidence(to as EvidenceFields[]));
  if (field === "added") return [{ weight: "other", text: `added: ${to}` }];
  if (field === "removed") return [{ weight: "erases", text: `removed: ${from}` }];
  if (field === "commit") return [{ weight: "other", text: "re-pinned" }];
  const weight = field === "status" && isFixed(config, String(to)) ? "fixes" : "other";
  return [{ weight: weakens(config, change) ? "weakens" : weight, text: describeChange(change) }];
}

function weakens(config: Config, { field, from, to }: Change): boolean {
  const [before, after] = [String(from), String(to)];
  const certainty = (name: string): number => -config.verifications.findIndex((each) => each.name === name);
  if (field === "status") return isOpen(config, before) && !isOpen(config, after) && !isFixed(config, after);
  if (field === "severity") return severityRank(config, after) > severityRank(config, before);
  if (field === "verification") return certainty(after) < certainty(before);
  if (field === "deferUntil" || field === "duplicateOf") return to !== null;
  const isLost = (item: unknown): boolean => item !== null && to !== "all" && ![to].flat().includes(item);
  return ["runtimes", "witnessedBy", "expectedToFail", "provenBy"].includes(field) && [from].flat().some(isLost);
}

const placesIn = ({ citations }: Evidence): string[] => citations.map(formatCitation);
const withoutPlaces = ({ text, citations }: Evidence): string =>
  citations.reduceRight((rest, { span }) => rest.slice(0, span.from) + rest.slice(span.to), text);

const IDENTITIES: Identity<Evidence>[] = [
  (item) => [JSON.stringify([item.kind, item.text, placesIn(item)])],
  (item) => [JSON.stringify([item.kind, withoutPlaces(item), item.citations.map(({ path }) => path)])],
  (item) => [JSON.stringify([item.kind, withoutPlaces(item), item.citations.length])],
];

function compareEvidence(before: Evidence[], after: Evidence[]): Remark[] {
  const real = before.filter((item) => !isPlaceholder(item));
  const earlierOf = pairUp(real, after, IDENTITIES);
  const kept = new Set(earlierOf.values());
  const [removed, added] = [real.filter((item) => !kept.has(item)), after.filter((item) => !earlierOf.has(item))];
  const moves = [...earlierOf].flatMap(([item, old]) => {
    const places = placesIn(item);
    return placesIn(old).flatMap((place, index) => (place === places[index] ? [] : `${place} → ${places[index]}`));
  });
  const sitesIn = (items: Evidence[]): number => items.filter(isDefectSite).flatMap(placesIn).length;
  const noneLeft = sitesIn(before) > 0 && sitesIn(after) === 0;
  const remarks = [
    ...removed.map((item) => describeItem("removed", item, after, isDefectSite(item) ? "erases" : "weakens")),
    ...(noneLeft ? [{ weight: "erases", text: "no defect site is left" } as const] : []),
    ...added.map((item) => describeItem("added", item, before, "other")),
  ];
  if (moves.length > 0) remarks.push({ weight: "other", text: `re-pointed ${firstOf(moves, SHOWN.places)}` });
  const isRepinned = [...earlierOf].some(([item, old]) => old.commit !== item.commit);
  return remarks.length > 0 ? remarks : [{ weight: "other", text: isRepinned ? "re-pinned" : "evidence rearranged" }];
}

/** An item that only one side has. A place that the other side still cites for the same purpose was only reworded. */
function describeItem(verb: string, item: Evidence, others: Evidence[], weight: Remark["weight"]): Remark {
  const noun = isDefectSite(item) && item.citations.length > 0 ? "defect site" : `${item.kind} evidence`;
  const kept = new Set(others.filter(({ kind }) => kind === item.kind).flatMap(placesIn));
  const places = placesIn(item).filter((place) => !kept.has(place));
  if (places.length > 0) return { weight, text: `${verb} ${noun} ${firstOf(places, SHOWN.places)}` };
  if (item.citations.length > 0) return { weight: "other", text: "evidence reworded" };
  const words = item.text.length > SHOWN.characters ? `${item.text.slice(0, SHOWN.characters)}…` : item.text;
  return { weight, text: `${verb} ${noun} "${words}"` };
}
