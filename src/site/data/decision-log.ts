/** The decisions as a table, each with its chain of supersession and whether it is in force. */
import { decisionStatus, isInForce, relatedDecisions, supersededBy } from "../../catalogue/model/decisions.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Catalogue, CatalogueRecord, Decision } from "../../catalogue/model/model.ts";
import { extraValues, orNone } from "../../catalogue/query/finding-row.ts";
import { facetOptions, optionsNamed } from "../../catalogue/query/options.ts";
import type { Site } from "../site.ts";
import type { ListRow, Note, TableData } from "../table/list.ts";
import { chainFrom, relationsOf } from "./relations.ts";

export function decisionTable({ catalogue, table }: Pick<Site, "catalogue" | "table">): TableData {
  const rows = catalogue.decisions.map((decision): ListRow => {
    const inForce = isInForce(catalogue, decision);
    return {
      id: decision.id,
      title: decision.title,
      date: decision.date,
      notes: notesOf(catalogue, decision),
      values: {
        status: [decisionStatus(catalogue, decision)],
        ...(inForce === undefined ? {} : { inForce: [inForce ? "yes" : "no"] }),
        area: [decision.area],
        tag: orNone(decision.tags),
        ...extraValues(decision.extra),
      },
    };
  });
  const options = facetOptions(rows, {
    status: optionsNamed(catalogue.config.decisionStatuses),
    inForce: optionsNamed([{ name: "yes" }, { name: "no" }]),
  });
  return { rows, options, embeds: {}, tones: table.tones };
}

function notesOf(catalogue: Catalogue, decision: Decision): Note[] {
  const newer = (each: Decision): Decision[] => supersededBy(catalogue, each);
  const older = (each: Decision): Decision[] =>
    relatedDecisions(catalogue, each, "supersedes").filter((other) => newer(other).includes(each));
  const withForce = (each: CatalogueRecord): string =>
    each.type === "decision" && isInForce(catalogue, each) ? `${each.id} (in force)` : each.id;
  // The chains tell of each supersession that has taken effect.
  const others = relationsOf(catalogue, decision).filter(
    ({ type, unadopted }) => type !== "related" && (unadopted || !type.startsWith("supersede")),
  );
  const note = (label: string, steps: CatalogueRecord[][], arrow = "", nameOf = idOf): Note => ({
    text: `${label} ${steps.map((step) => step.map(nameOf).join(" and ")).join(arrow)}`,
    ids: steps.flat().map(idOf),
  });
  return [
    note("Superseded by", chainFrom(decision, newer), " → ", withForce),
    note("Supersedes", chainFrom(decision, older), " ← "),
    ...[...groupBy(others, ({ label }) => label)].map(([label, own]) =>
      note(`${label}:`, [own.map(({ other }) => other)]),
    ),
  ].filter(({ ids }) => ids.length > 0);
}

const idOf = ({ id }: CatalogueRecord): string => id;
