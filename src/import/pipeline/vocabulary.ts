/** The words that the drafts use and catalogue.yaml lacks. */
import { type Config, type Term, UNRATED } from "../../../schema/config.ts";
import { isMapping } from "../../../schema/values.ts";
import { fold } from "../../../schema/wording.ts";
import type { YamlEdit } from "../../base/yaml/edit.ts";
import { extendScale, isOnSameScale } from "../tables/words/severity.ts";
import { type Draft, type Fields, fieldsOf } from "./draft.ts";

interface Start {
  config: Config;
  /** catalogue.yaml as it is typed. */
  stated: Record<string, unknown>;
  /** The legend's meanings. */
  terms: Record<string, string>;
  /** No record uses the default scale, so the team's own may replace it. */
  isBlank: boolean;
}

export function addVocabulary({ config, stated, terms, isBlank }: Start, drafts: readonly Draft[]) {
  const ofType = (type: Draft["type"]): Fields[] => drafts.filter((draft) => draft.type === type).map(fieldsOf);
  const findings = ofType("finding");
  const edits: YamlEdit[] = [];
  const added: string[] = [];
  const add = (key: string, known: readonly Term[], used: unknown[], order = concat): void => {
    const names = known.map(({ name }) => name);
    const fresh = missingFrom(names, used);
    if (fresh.length === 0) return;
    edits.push(...termEdits(key, stated[key], known, order(names, fresh), terms));
    added.push(`${key} ${fresh.join(", ")}`);
  };

  const severities = missingFrom([UNRATED], valuesOf(findings, "severity"));
  const explained = Object.keys(terms).filter((term) => severities.some((used) => isOnSameScale(used, term)));
  const scale = config.severities.map(({ name }) => name);
  const fitsDefault = missingFrom(scale, severities).length === 0;
  if (isBlank && (explained.length > 0 || !fitsDefault)) {
    add("severities", [], [...explained, ...severities], extendScale);
  } else add("severities", config.severities, severities, extendScale);

  const overrides = findings.flatMap(({ byRuntime = {} }) => Object.values(byRuntime));
  add("statuses", config.statuses, valuesOf([...findings, ...overrides], "status"));
  add("verifications", config.verifications, valuesOf(findings, "verification"));
  add("decisionStatuses", config.decisionStatuses, valuesOf(ofType("decision"), "status"));
  if (config.provenances) add("provenances", config.provenances, valuesOf(findings, "provenance"));

  if (config.runtimes) {
    const known = Object.entries(config.runtimes).flatMap(([name, { label = name }]) => [name, label]);
    const used = findings.flatMap(({ runtimes, byRuntime }) => [runtimes, Object.keys(byRuntime ?? {})].flat());
    const fresh = missingFrom([...known, "all"], used);
    edits.push(
      ...fresh.map((label) => ({ path: ["runtimes", label.toLowerCase().replace(/\s+/g, "-")], value: { label } })),
    );
    if (fresh.length > 0) added.push(`runtimes ${fresh.join(", ")}`);
  }
  return { edits, added };
}

function valuesOf(records: readonly Fields[], field: keyof Fields): unknown[] {
  return records.flatMap((fields): unknown => fields?.[field]);
}

function concat(known: string[], fresh: string[]): string[] {
  return [...known, ...fresh];
}

/** Each in the spelling that came first. */
function missingFrom(known: readonly string[], used: readonly unknown[]): string[] {
  const seen = new Set(known.map(fold));
  return used.filter(
    (word): word is string => typeof word === "string" && !seen.has(fold(word)) && !!seen.add(fold(word)),
  );
}

/** A vocabulary is a list or a mapping, and stays the one that it is. */
function termEdits(
  key: string,
  typed: unknown,
  known: readonly Term[],
  names: string[],
  terms: Start["terms"],
): YamlEdit[] {
  const meanings = new Map(Object.entries(terms).map(([term, meaning]) => [fold(term), meaning]));
  for (const { name, meaning } of known) if (meaning) meanings.set(fold(name), meaning);
  const meaningOf = (name: string): string | null => meanings.get(fold(name)) ?? null;

  if (isMapping(typed)) {
    // A mapping only grows at its end, so the entries after a new one move behind it.
    const moved = names.slice(names.findIndex((name, index) => name !== known[index]?.name));
    return moved.flatMap((name) => [
      { path: [key, name], value: undefined },
      { path: [key, name], value: Object.hasOwn(typed, name) ? typed[name] : (meaningOf(name) ?? {}) },
    ]);
  }
  if (typed === undefined && names.every(meaningOf))
    return [{ path: [key], value: Object.fromEntries(names.map((name) => [name, meaningOf(name)])) }];

  const entries = typed === undefined ? [] : [typed].flat();
  const entryFor = (name: string): unknown =>
    entries[known.findIndex((term) => term.name === name)] ??
    (meaningOf(name) ? { name, meaning: meaningOf(name) } : name);
  return [{ path: [key], value: names.map(entryFor) }];
}
