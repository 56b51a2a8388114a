/** The table's filters, as the inputs of `list` and `export`. */
import { z } from "zod";
import { FACETS, type FindingFacet, SORT_KEYS } from "../catalogue/query/filter.ts";
import { flag, option, optionalText, texts } from "./inputs.ts";

const values = texts.optional();
const needs = ["runtime", "view"];

const facets = Object.fromEntries(
  FACETS.map((facet) => [facet, option("values", `only findings with this ${facet}; a,b means either`, values)]),
) as Record<FindingFacet, typeof values>;

export const filters = {
  ...facets,
  state: option("state", "open for every status that is not closed, or closed", values),
  inProgress: option(
    "requests",
    "only findings that these merge requests are fixing, or that any is",
    z.union([z.literal(true), texts]).optional(),
  ),
  stage: option("stage", "blocked, ready, in-progress, deferred or closed", values),
  ready: flag("only open findings with no open blocker that are not deferred or in progress"),
  extra: option("field=values", "only findings with these values in a field under extra", values),
  path: option("path", "only findings with a defect site in this file or folder", optionalText),
  compare: option("runtimes", "a,b: only findings that are open on either; group them by side", optionalText),
  not: option("facet=values", "leave out findings with these values", values),
  text: option("words", "only findings whose text holds all these words", optionalText).meta({ short: "q" }),
  only: flag("leave out findings that affect other runtimes too", { needs }),
  inherited: flag("add inherited findings and those in shared code", { needs }),
  view: option("name", "start from a view in catalogue.yaml", optionalText),
  sort: option("column", "a leading - reverses it", z.enum(SORT_KEYS.flatMap((key) => [key, `-${key}`])).optional()),
};
