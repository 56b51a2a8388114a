/** The library. Everything here is a promise to its users, so it stays small. */

import { loadCatalogue } from "./catalogue/load/load.ts";
import type { Catalogue, Finding } from "./catalogue/model/model.ts";
import { type Facet, type Filter, parseFilter } from "./catalogue/query/filter.ts";
import { unreadParameters } from "./catalogue/query/spelling.ts";
import { answerFilter, type FindingGroup, queryFindings } from "./catalogue/query/table.ts";
import {
  type AtCache,
  type AtOptions,
  type AtResult,
  findingsAt,
  findingsAtOnce,
  type Place,
  parsePlace,
} from "./operations/at.ts";
import { checkCatalogue } from "./rules/check.ts";
import { type Diagnostic, isError } from "./text/diagnostic.ts";
import { CatalogueError, UsageError } from "./text/errors.ts";

export type { Citation } from "./catalogue/model/cite.ts";
export type { Decision, Evidence } from "./catalogue/model/model.ts";
export type { AtCache, AtResult, Catalogue, Diagnostic, Facet, Filter, Finding, FindingGroup };
export { CatalogueError, UsageError };

/** Reads and links a catalogue. Throws a `CatalogueError` if a file can't be read, since any answer would be partial. */
export function load(dir = "findings"): Catalogue {
  const { catalogue, diagnostics } = loadCatalogue(dir);
  const errors = diagnostics.filter(isError);
  const [first] = errors;
  if (first) throw new CatalogueError(`${first.file}:${first.line}:${first.column} ${first.message}`, errors);
  return catalogue;
}

/** Every error and warning, as `findings check` reports them. */
export function check(catalogue: string | Catalogue = "findings"): Diagnostic[] {
  return checkCatalogue(typeof catalogue === "string" ? loadCatalogue(catalogue) : { catalogue, diagnostics: [] });
}

/** The findings that a filter selects. A string is the query of the site's address, such as `severity=S1&status=open`. */
export function query(catalogue: Catalogue, filter: Filter | string = {}): Finding[] {
  return queryFindings(catalogue, typeof filter === "string" ? parseFilter(filter) : filter);
}

/** The findings that a filter selects, under each of their values of a facet, such as `owner` or `extra.team`. */
export function group(catalogue: Catalogue, facet: Facet, filter: Filter | string = {}): FindingGroup[] {
  const [mistake] = unreadParameters(new URLSearchParams({ group: facet }).toString());
  if (mistake) throw new UsageError(mistake.message);
  const conditions = typeof filter === "string" ? parseFilter(filter) : filter;
  return answerFilter(catalogue, { ...conditions, group: facet }).groups ?? [];
}

/**
 * What is known about a place in the code, such as `src/a.ts:84`. To ask many times, give a loaded catalogue and the
 * same `cache`, which starts as `{}`.
 */
export function at(
  place: string | Place,
  { catalogue = "findings", cache, ...options }: AtOptions & { catalogue?: string | Catalogue; cache?: AtCache } = {},
): AtResult {
  const request = { ...(typeof place === "string" ? parsePlace(place) : place), ...options };
  return typeof catalogue === "string" ? findingsAtOnce(catalogue, request) : findingsAt(catalogue, request, cache);
}
