/** The schemas of a finding and of a decision, made from the tables in `fields.ts`. */
import { z } from "zod";
import { type Config, runtimeName, type Term, UNRATED } from "./config.ts";
import { evidenceItem } from "./evidence.ts";
import {
  DECISION_FIELDS,
  FIELDS,
  FINDING_FIELDS,
  type Field,
  type Kind,
  type RecordType,
  RUNTIME_FIELDS,
  type RuntimeField,
} from "./fields.ts";
import { GUESS_KINDS } from "./guesses.ts";
import { commit, date, id, list, mapping, text, word } from "./values.ts";
import { oneOf } from "./wording.ts";

export const MOST_EVIDENCE_ITEMS = 1000;

/** The words of one catalogue, or with no `config`, any word. */
function vocabularies(config?: Config) {
  const vocabulary = (noun: string, terms?: Term[], ...more: string[]): z.ZodType<string> =>
    terms ? word(noun, [...new Set([...terms.map(({ name }) => name), ...more])], { extensible: true }) : text;
  const runtimes = Object.entries(config?.runtimes ?? {});
  const synonyms = Object.fromEntries(runtimes.map(([name, { label }]) => [label ?? name, name]));
  const names = runtimes.map(([name]) => name);
  const runtime: z.ZodType<string> = names.length
    ? word("a runtime", names, { synonyms, extensible: true })
    : runtimeName;
  return {
    severity: vocabulary("a severity", config?.severities, UNRATED),
    status: vocabulary("a status", config?.statuses),
    verification: vocabulary("a verification", config?.verifications),
    provenance: config?.provenances
      ? vocabulary("a provenance", config.provenances)
      : text.overwrite((typed) => typed.toLowerCase().replace(/[\s_]+/g, "-")),
    decisionStatus: vocabulary("a decision's status", config?.decisionStatuses),
    runtime,
  };
}

/** `all`, or a list. Not a zod union, whose error would hide which name is wrong. */
function runtimeList(runtime: z.ZodType<string>): z.ZodType<"all" | string[]> {
  const names = list(runtime, { commas: true });
  const read = z.unknown().transform((value, context): "all" | string[] => {
    if (String(value).trim().toLowerCase() === "all") return "all";
    const result = names.safeParse(value);
    for (const issue of result.error?.issues ?? []) context.addIssue({ ...issue });
    return [...new Set(result.data)];
  });
  const { $schema: _, ...items } = z.toJSONSchema(runtime, { io: "input" });
  return read.meta({ anyOf: [{ const: "all" }, items, { type: "array", items }] });
}

/** The schema of each kind of value but `byRuntime`, which is made from the others. */
function plainKinds(config?: Config) {
  const { provenance, runtime, ...words } = vocabularies(config);
  return {
    ...words,
    id,
    prose: text,
    name: text,
    date,
    commit,
    flag: z.boolean(),
    names: list(text, { commas: true }),
    tests: list(text),
    ids: list(id, { commas: true }),
    provenances: list(provenance, { commas: true }),
    runtimes: runtimeList(runtime),
    guesses: list(word("a kind of guess", GUESS_KINDS), { commas: true }),
    evidence: list(evidenceItem).refine(
      (items) => items.length <= MOST_EVIDENCE_ITEMS,
      `A record holds at most ${MOST_EVIDENCE_ITEMS} items.`,
    ),
    extra: z.record(z.string(), z.unknown()),
  };
}

type PlainKinds = ReturnType<typeof plainKinds>;
type Overrides = { [Name in RuntimeField]: z.ZodOptional<PlainKinds[(typeof FINDING_FIELDS)[Name]["kind"]]> };

function allKinds(config?: Config) {
  const kinds = plainKinds(config);
  const overrides = Object.fromEntries(RUNTIME_FIELDS.map((name) => [name, kinds[FIELDS[name].kind].optional()]));
  const byRuntime = z.record(vocabularies(config).runtime.pipe(z.string()), mapping(overrides as Overrides));
  return { ...kinds, byRuntime } satisfies Record<Kind, z.ZodType>;
}

/** What an absent field reads as. A field of any other kind stays absent. */
const EMPTY = { names: [], tests: [], ids: [], provenances: [], evidence: [], byRuntime: {} };

type Kinds = ReturnType<typeof allKinds>;
type SchemaOf<Entry extends Field> = Entry extends { required: true }
  ? Kinds[Entry["kind"]]
  : Entry["kind"] extends keyof typeof EMPTY
    ? z.ZodDefault<Kinds[Entry["kind"]]>
    : z.ZodOptional<Kinds[Entry["kind"]]>;

function shapeOf<Table extends Record<string, Field>>(table: Table, config?: Config) {
  const kinds: Record<Kind, z.ZodType> = allKinds(config);
  const empty: Partial<Record<Kind, object>> = EMPTY;
  const overridable = oneOf(RUNTIME_FIELDS.map((name) => `\`${name}\``));
  const entries = Object.entries(table).map(([name, { kind, required, description }]) => {
    const whenAbsent = empty[kind] ? kinds[kind].default(empty[kind]) : kinds[kind].optional();
    const schema = required ? kinds[kind] : whenAbsent;
    return [name, schema.describe(kind === "byRuntime" ? `${description}: ${overridable}.` : description)];
  });
  return Object.fromEntries(entries) as { -readonly [Name in keyof Table]: SchemaOf<Table[Name]> };
}

export function findingSchema(config?: Config) {
  return mapping({
    type: word("a type of record", ["finding", "decision"]).optional().describe("`finding`, which is the default."),
    ...shapeOf(FINDING_FIELDS, config),
  });
}

export function decisionSchema(config?: Config) {
  return mapping({
    type: word("a type of record", ["decision"]).describe("Always `decision`."),
    ...shapeOf(DECISION_FIELDS, config),
  });
}

export function recordSchema(type: RecordType, config?: Config) {
  return type === "finding" ? findingSchema(config) : decisionSchema(config);
}

export type FindingFields = Omit<z.output<ReturnType<typeof findingSchema>>, "type"> & { type: "finding" };
export type DecisionFields = z.output<ReturnType<typeof decisionSchema>>;
export type RecordFields = FindingFields | DecisionFields;
