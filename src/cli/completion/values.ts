/** The values that a catalogue has for an operand or a flag. */
import { findField } from "../../../schema/fields.ts";
import { settableFields } from "../../authoring/edit/validate-edits.ts";
import { knownAreas } from "../../authoring/ids/next-id.ts";
import { openCache } from "../../base/cache/open.ts";
import { readTable } from "../../catalogue/history/read-table.ts";
import { findFolder } from "../../catalogue/load/find-folder.ts";
import { assembleCatalogue, loadCatalogue } from "../../catalogue/load/load.ts";
import { isFolder } from "../../catalogue/load/read-files.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { FACETS, isFacet, NONE } from "../../catalogue/query/filter.ts";
import { fieldsOf, likelyValues, recordIds, type Word, wordsNamed } from "../../commands/vocabulary.ts";
import { spellFlag } from "../terminal.ts";

/** What is typed so far. `word` is the one under the cursor. */
interface Line {
  word: string;
  operands: string[];
  dir?: string;
}

type Offer = (catalogue: Catalogue, line: Line) => Word[];

const areas: Offer = (catalogue) =>
  knownAreas(catalogue).map((name) => ({ name, meaning: catalogue.config.areas[name] }));

const facetList =
  (facet: string): Offer =>
  (catalogue, { word }) =>
    inList(word, facetValues(catalogue, facet));

const fields: Offer = (catalogue, { word, operands: [id = ""] }) => {
  const type = findRecord(catalogue, id)?.type ?? "finding";
  const keys = settableFields(type).map((name) => ({ name, meaning: fieldsOf(type)[name]?.description }));
  return pairs(word, keys, (key) =>
    findField(key)?.inverse ? recordIds(catalogue) : likelyValues(catalogue, type, key),
  );
};

/** Ids come first, and then assignments. */
const idsThenFields: Offer = (catalogue, line) => {
  const { word, operands } = line;
  if (operands.length === 0) return recordIds(catalogue);
  const mayBeId = word && ![...operands, word].some((each) => each.includes("="));
  return [...fields(catalogue, line), ...(mayBeId ? recordIds(catalogue) : [])];
};

/** By the name of the operand, or by the flag. */
const OFFERS: Record<string, Offer> = {
  ...Object.fromEntries(["id", "ids", "old", "--into"].map((name) => [name, recordIds])),
  ...Object.fromEntries(FACETS.map((facet) => [spellFlag(facet), facetList(facet)])),
  area: areas,
  new: areas,
  fields,
  arguments: idsThenFields,
  "--compare": facetList("runtime"),
  "--group": () => wordsNamed(FACETS),
  "--not": (catalogue, { word }) => pairs(word, wordsNamed(FACETS), (facet) => facetValues(catalogue, facet)),
  "--view": ({ config }) => wordsNamed(Object.keys(config.views)),
};

export function valuesOf(input: string, { dir = findFolder(), ...line }: Line): Word[] {
  const load = () => (isFolder(dir) ? loadCatalogue(dir, openCache(dir)) : assembleCatalogue(dir, []));
  return OFFERS[input]?.(load().catalogue, line) ?? [];
}

function facetValues(catalogue: Catalogue, facet: string): Word[] {
  if (!isFacet(facet)) return [];
  const { options, unused } = readTable(catalogue, {});
  const used = (options[facet] ?? []).filter(({ value }) => value !== NONE);
  const others = (unused?.[facet] ?? []).filter((name) => !used.some(({ value }) => value === name));
  return [...used.map(({ value, label }) => ({ name: value, meaning: label })), ...wordsNamed(others)];
}

/** `KEY=`, and once that is typed, `KEY=VALUE`. */
function pairs(word: string, keys: Word[], valuesOf: (key: string) => Word[]): Word[] {
  const [, key, sign, rest = ""] = /^([\w.]+)([+-]?=)(.*)$/s.exec(word) ?? [];
  return key
    ? after(key + sign, inList(rest, valuesOf(key)))
    : keys.map((each) => ({ ...each, name: `${each.name}=` }));
}

/** `a,b` is a list, whose last value is the one being typed. */
function inList(word: string, all: Word[]): Word[] {
  return after(word.slice(0, word.lastIndexOf(",") + 1), all);
}

export function after(start: string, all: Word[]): Word[] {
  return all.map(({ name, meaning }) => ({ name: start + name, meaning: meaning === name ? undefined : meaning }));
}
