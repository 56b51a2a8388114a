import { z } from "zod";
import { type Config, runtimeName, type Term, UNRATED } from "./config.ts";
import { evidenceItem } from "./evidence.ts";
import { GUESS_KINDS } from "./guesses.ts";
import { commit, date, id, list, mapping, text, word } from "./values.ts";
import { oneOf } from "./wording.ts";

export const MOST_EVIDENCE_ITEMS = 1000;

/** The fields that an entry of `byRuntime` may override. */
export const RUNTIME_FIELDS = [
  "status",
  "resolution",
  "fixedIn",
  "provenBy",
  "expectedToFail",
  "milestone",
  "inProgress",
] as const;

const ids = list(id, { commas: true }).default([]);
const texts = list(text).default([]);
const words = list(text, { commas: true }).default([]);

const shared = {
  commit: commit.optional().describe("The code revision that the line numbers refer to."),
  evidence: list(evidenceItem)
    .refine((items) => items.length <= MOST_EVIDENCE_ITEMS, `A record holds at most ${MOST_EVIDENCE_ITEMS} items.`)
    .default([])
    .describe("What shows it: each item a string, `kind: text`, or a mapping."),
  related: ids.describe("Records on the same subject."),
  tags: words.describe("Free labels, kept as typed."),
  aliases: ids.describe("Former ids, which still reach this record."),
  imported: z
    .boolean()
    .optional()
    .describe("It came from another register, so its unpinned citations are of unknown age."),
  needsReview: list(word("a kind of guess", GUESS_KINDS), { commas: true })
    .optional()
    .describe("What `import` guessed. An entry goes when its field, or `reviewed`, is set."),
  extra: z.record(z.string(), z.unknown()).optional().describe("The team's own fields."),
};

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

export function findingSchema(config?: Config) {
  const { severity, status, verification, provenance, runtime } = vocabularies(config);
  return mapping({
    type: word("a type of record", ["finding", "decision"]).optional().describe("`finding`, which is the default."),
    id: id.describe("Its permanent name, and the name of its file."),
    title: text.describe("What is wrong, in one line."),
    severity: severity.describe("A step of the catalogue's scale, or `unrated`."),
    verification: verification.describe("How sure it is."),
    status: status.describe("Whether it is still there."),
    resolution: text.optional().describe("Why it left `open`."),
    provenance: list(provenance, { commas: true }).default([]).describe("How it was found."),
    runtimes: runtimeList(runtime)
      .optional()
      .describe("The runtimes that it affects, or `all`. Empty for shared code. If absent, derived from the evidence."),
    byRuntime: z
      .record(
        runtime.pipe(z.string()),
        mapping({
          status: status.optional(),
          resolution: text.optional(),
          fixedIn: words.unwrap().optional(),
          provenBy: texts.unwrap().optional(),
          expectedToFail: texts.unwrap().optional(),
          milestone: text.optional(),
          inProgress: words.unwrap().optional(),
        }),
      )
      .default({})
      .describe(`What differs on single runtimes: ${oneOf(RUNTIME_FIELDS.map((field) => `\`${field}\``))}.`),
    owner: text.optional().describe("Who answers for it."),
    milestone: text.optional().describe("The release or date by which it should be fixed."),
    opened: date.optional().describe("The day that it was found."),
    reviewed: date.optional().describe("The last day that it was looked at and left as it is."),
    verifiedOn: date.optional().describe("The last day that someone confirmed it against the code."),
    deferUntil: date.optional().describe("The day that it returns to the triage queues."),
    witnessedBy: texts.describe("Tests that fail because of it: cells or plain names."),
    expectedToFail: texts.describe(
      "Tests that witness it and are marked as expected failures, so that the runner reports a pass.",
    ),
    provenBy: texts.describe("Tests that prove the fix."),
    inProgress: words.describe("The merge requests that are fixing it."),
    fixedIn: words.describe("The merge requests or commits that fixed it."),
    duplicateOf: id.optional().describe("The finding that tracks this closed one."),
    blockedBy: ids.describe("Records that must be settled first."),
    splitFrom: id.optional().describe("The finding that this one was part of."),
    ...shared,
  });
}

export function decisionSchema(config?: Config) {
  return mapping({
    type: word("a type of record", ["decision"]).describe("Always `decision`."),
    id: id.describe("Its permanent name, and the name of its file."),
    title: text.describe("What was decided, in one line."),
    status: vocabularies(config).decisionStatus.describe("Whether it is in force."),
    date: date.optional().describe("The day that it was decided."),
    supersedes: ids.describe("Decisions that it replaces."),
    amends: ids.describe("Decisions that it changes in part, and that stay in force."),
    ...shared,
  });
}

export type FindingFields = Omit<z.output<ReturnType<typeof findingSchema>>, "type"> & { type: "finding" };
export type DecisionFields = z.output<ReturnType<typeof decisionSchema>>;
export type RecordFields = FindingFields | DecisionFields;
