/** From a filter as someone typed it to the catalogue's own words, or to what is wrong with it. Also runs in the browser. */
import { didYouMean, oneOf } from "../../../schema/wording.ts";
import { foldText } from "../../base/text/fold-text.ts";
import { tableComparing } from "./by-runtime.ts";
import {
  chosenIn,
  FACETS,
  type Facet,
  type FacetValues,
  type Filter,
  isFacet,
  isSortKey,
  NONE,
  SORT_KEYS,
  splitValues,
} from "./filter.ts";
import type { FacetOption, Table } from "./rows.ts";

/** A value outside these is a typo, where an unused owner or tag is a fair question with no rows. */
const CLOSED_FACETS: Facet[] = [
  "runtime",
  "severity",
  "status",
  "state",
  "stage",
  "verification",
  "area",
  "reach",
  "side",
  "inForce",
];

const loosely = (word: string): string => foldText(word).replace(/[\s_]/g, "-");

function spell(options: FacetOption[] = [], typed: string): string {
  if (options.some(({ value }) => value === typed)) return typed;
  return options.find(({ value, label }) => [value, label].map(loosely).includes(loosely(typed)))?.value ?? typed;
}

/**
 * The filter in the catalogue's spelling, so that `severity=s1` and `runtime=Temporal` work, and the table to ask it of,
 * which is a narrower one if the filter compares runtimes.
 */
export function prepareQuery<Kind extends Table, Asked extends Filter>(
  whole: Kind,
  typed: Asked,
): { table: Kind; filter: Asked } {
  const compare = [...new Set(typed.compare?.map((name) => spell(whole.options.runtime, name)))];
  const table = tableComparing(whole, compare);
  const facets = Object.keys(table.options).map((value) => ({ value, label: value }));
  const respell = (values?: FacetValues): FacetValues =>
    Object.fromEntries(
      chosenIn(values).map(([name, chosen]) => {
        const facet = spell(facets, name) as Facet;
        return [facet, [...new Set(chosen.map((value) => spell(table.options[facet], value)))]];
      }),
    );
  const group = typed.group && (spell(facets, typed.group) as Facet);
  return {
    table,
    filter: { ...typed, compare, group, include: respell(typed.include), exclude: respell(typed.exclude) },
  };
}

export interface Mistake {
  message: string;
  /** The condition that it is in, if it is in one. */
  facet?: Facet;
  value?: string;
}

/** What a prepared filter names that the catalogue doesn't know. */
export function mistakesIn(table: Table, filter: Filter): Mistake[] {
  const { compare = [], group } = filter;
  const conditions = [...chosenIn(filter.include), ...chosenIn(filter.exclude)];
  const facets = new Set([...conditions.map(([facet]) => facet), ...(group ? [group] : [])]);
  const pair = { message: `A comparison takes two different runtimes, and this one has ${compare.length}.` };
  const unknown = [...facets].flatMap((facet) => unknownFacet(table, facet));
  const onKnown = conditions.filter(([facet]) => !unknown.some((mistake) => mistake.facet === facet));
  return [
    ...unknown,
    ...onKnown.flatMap(([facet, values]) => values.flatMap((value) => unknownValue(table, facet, value))),
    ...compare.flatMap((value) => unknownValue(table, "runtime", value)),
    ...(compare.length === 0 || compare.length === 2 ? [] : [pair]),
  ];
}

function unknownFacet({ rows, options }: Table, facet: Facet): Mistake[] {
  // A finding has a value of each closed facet, where a decision has no runtime or severity.
  const isLacking = CLOSED_FACETS.includes(facet) && rows.length > 0 && rows.every(({ values }) => !values[facet]);
  if (options[facet] && !isLacking) return [];
  if (!facet.startsWith("extra.")) return [{ facet, message: `This list has no "${facet}".` }];
  // A field that no record has yet is a fair question, unless it is nearly one that some do have.
  const fields = Object.keys(options).flatMap((name) => /^extra\.(.+)/s.exec(name)?.[1] ?? []);
  const hint = didYouMean(facet.slice("extra.".length), fields);
  return hint ? [{ facet, message: `No record has the field "${facet}".${hint}` }] : [];
}

function unknownValue({ options, unused }: Table, facet: Facet, value: string): Mistake[] {
  const known = (options[facet] ?? []).map((option) => option.value);
  const isAllowed = value === NONE || [...known, ...(unused?.[facet] ?? [])].map(loosely).includes(loosely(value));
  // A mistyped milestone would pass a release. Only a table that knows the past can tell it from one that is done.
  if (!isAllowed && facet === "milestone" && unused?.milestone)
    return [{ facet, value, message: `No finding has ever had the milestone "${value}".${didYouMean(value, known)}` }];
  if (isAllowed || known.length === 0 || !CLOSED_FACETS.includes(facet)) return [];
  const message = `This catalogue has no ${facet} "${value}".${didYouMean(value, known)} Use ${oneOf(known)}.`;
  return [{ facet, value, message }];
}

const SETTINGS = ["q", "path", "ready", "only", "inherited", "compare", "sort", "group", "columns", "page"];

/** What `parseFilter` passes over in a query. Parameters that look like none of ours are taken to be someone else's. */
export function unreadParameters(query: string): Mistake[] {
  const names = [...FACETS, ...FACETS.map((facet) => `not-${facet}`), ...SETTINGS];
  const problemWith = (name: string, value: string): string | undefined => {
    if (name === "sort" && !isSortKey(value.replace(/^-/, "")))
      return `Can't sort by "${value}". Use ${oneOf(SORT_KEYS)}.`;
    if (name === "group" && value !== "none" && !isFacet(value))
      return `Can't group by "${value}". Use ${oneOf([...FACETS, "extra.FIELD"])}.`;
    const column = name === "columns" && splitValues(value).find((each) => !isFacet(each.replace(/^-/, "")));
    if (column) return `"${column}" is not a column. Use ${oneOf([...FACETS, "extra.FIELD"])}.`;
    if (["ready", "only", "inherited"].includes(name) && !/^[01]$/.test(value))
      return `Write ${name}=1, not "${value}".`;
    if (SETTINGS.includes(name) || isFacet(name.replace(/^not-/, ""))) return undefined;
    const hint = didYouMean(name, names);
    return hint && `"${name}" is not a filter.${hint}`;
  };
  return [...new URLSearchParams(query)].flatMap(([name, value]) => {
    const message = value && problemWith(name, value);
    return message ? { message } : [];
  });
}
