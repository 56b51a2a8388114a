/** The words that the drafts use and catalogue.yaml lacks. */
import { type Config, type Term, UNRATED } from "../../../schema/config.ts";
import { isMapping } from "../../../schema/values.ts";
import { fold } from "../../../schema/wording.ts";
import { valueAt, type YamlEdit } from "../../base/yaml/edit.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import { extendScale, isOnSameScale } from "../tables/words/severity.ts";
import { type Draft, fieldsOf } from "./draft.ts";

/** An edit of catalogue.yaml, and how the report tells of it: the `names` under their `noun`. */
export interface Addition extends YamlEdit {
  noun?: string;
  names?: string[];
}

interface Start {
  config: Config;
  /** catalogue.yaml as it is typed. */
  typed: unknown;
  /** The legend's meanings. */
  terms: Record<string, string>;
  /** No record uses the default scale, so the team's own may replace it. */
  isBlank: boolean;
}

export function addVocabulary({ config, typed, terms, isBlank }: Start, drafts: readonly Draft[]): Addition[] {
  const findings = drafts.filter(({ type }) => type === "finding").map(fieldsOf);
  const decisions = drafts.filter(({ type }) => type === "decision").map(fieldsOf);
  const overrides = findings.flatMap(({ byRuntime }) => Object.values(byRuntime ?? {}));
  const used = (records: readonly unknown[], field: string): unknown[] =>
    records.flatMap((each) => valueAt(each, [field]));
  const add = (noun: string, known: readonly Term[], words: unknown[]): Addition[] => {
    const old = known.map(({ name }) => name);
    const names = missingFrom(old, words);
    const all = noun === "severities" ? extendScale(old, names) : [...old, ...names];
    return names[0]
      ? [{ path: [noun], value: formatTerms(all, valueAt(typed, [noun]), known, terms), noun, names }]
      : [];
  };

  const severities = missingFrom([UNRATED], used(findings, "severity"));
  const explained = Object.keys(terms).filter((term) => severities.some((each) => isOnSameScale(each, term)));
  const onScale = add("severities", config.severities, severities);
  const hasOwnScale = isBlank && (explained.length > 0 || onScale.length > 0);

  const runtimes = Object.entries(config.runtimes ?? {}).flatMap(([name, { label = name }]) => [name, label]);
  const named = findings.flatMap(({ runtimes, byRuntime }) => [runtimes, Object.keys(byRuntime ?? {})].flat());
  const newRuntimes = missingFrom([...runtimes, "all"], config.runtimes ? named : []).map((label): Addition => {
    const name = label.toLowerCase().replace(/\s+/g, "-");
    return { path: ["runtimes", name], value: { label }, noun: "runtimes", names: [label] };
  });
  return [
    ...(hasOwnScale ? add("severities", [], [...explained, ...severities]) : onScale),
    ...add("statuses", config.statuses, used([...findings, ...overrides], "status")),
    ...add("verifications", config.verifications, used(findings, "verification")),
    ...add("decisionStatuses", config.decisionStatuses, used(decisions, "status")),
    ...(config.provenances ? add("provenances", config.provenances, used(findings, "provenance")) : []),
    ...newRuntimes,
  ];
}

/** Each in the spelling that came first. */
function missingFrom(known: readonly string[], used: readonly unknown[]): string[] {
  const spellings = groupBy([...known, ...used.filter((word) => typeof word === "string")], fold);
  return [...spellings.values()].flatMap(([first = ""]) => (known.includes(first) ? [] : first));
}

/** A vocabulary is a list or a mapping, and stays the one that it is. */
function formatTerms(names: string[], typed: unknown, known: readonly Term[], terms: Start["terms"]): unknown {
  const meanings = new Map(Object.entries(terms).map(([term, meaning]) => [fold(term), meaning]));
  for (const { name, meaning } of known) if (meaning) meanings.set(fold(name), meaning);
  const meaningOf = (name: string): string | undefined => meanings.get(fold(name));
  if (isMapping(typed) || (typed === undefined && names.every(meaningOf)))
    return { ...Object.fromEntries(names.map((name) => [name, meaningOf(name) ?? {}])), ...typed };

  const entries = new Map([typed ?? []].flat().map((entry, index) => [known[index]?.name, entry]));
  return names.map((name) => entries.get(name) ?? (meaningOf(name) ? { name, meaning: meaningOf(name) } : name));
}
