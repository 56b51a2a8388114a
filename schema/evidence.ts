import { z } from "zod";
import { commit, isMapping, mapping, matching, text, word } from "./values.ts";
import { didYouMean, fold } from "./wording.ts";

export const EVIDENCE_KINDS = [
  "source",
  "contrast",
  "conformance",
  "live",
  "inferred",
  "related",
  "severity",
  "consumer",
  "note",
] as const;

export type EvidenceKind = (typeof EVIDENCE_KINDS)[number];

export function kindNamed(name: string): EvidenceKind | undefined {
  const folded = fold(name);
  return EVIDENCE_KINDS.find((kind) => kind === folded);
}

const longForm = mapping({
  kind: word("a kind of evidence", EVIDENCE_KINDS).default("source").describe("What the item shows."),
  text: text.describe("Plain text with backticks for code, holding any citations as `path:lines`."),
  commit: commit.optional().describe("The revision that its line numbers refer to. Overrides the record's."),
  fingerprint: text.optional().describe("Written by the commands, to find its lines again after a squash or a rebase."),
  repo: text.optional().describe("The repository that it cites, by its name in catalogue.yaml."),
  path: text.optional().describe("The file that a leading bare `:817` goes on with."),
  id: matching(/^[A-Za-z][\w-]*$/, "an anchor. Start with a letter, and use only letters, digits and hyphens.")
    .optional()
    .describe("Its anchor on the record's page."),
});

const FIELDS = Object.keys(longForm.out.shape);

/** Turns `text`, `"contrast: text"` and `contrast: text` into the long form. */
function expand(value: unknown, context: z.RefinementCtx): unknown {
  if (typeof value === "string" || typeof value === "number") {
    const prefix = /^(\w+):\s+/.exec(String(value));
    const kind = kindNamed(prefix?.[1] ?? "");
    return kind && prefix ? { kind, text: String(value).slice(prefix[0].length) } : { text: value };
  }
  if (!isMapping(value) || "text" in value || "kind" in value) return value;

  const key = Object.keys(value).find((each) => !FIELDS.includes(each));
  if (key === undefined) return value;
  const { [key]: words, ...rest } = value;
  if (kindNamed(key)) return { ...rest, kind: key, text: words };
  // YAML splits `a.ts:10 (note: more)` at the colon. A key of several words can only be such a sentence.
  if (/[\s/]/.test(key) && typeof words === "string") return { ...rest, text: `${key}: ${words}` };

  const advice = didYouMean(key, EVIDENCE_KINDS) || " Put the whole item in quotes if it is plain text.";
  context.addIssue({ code: "custom", message: `"${key}" is not a kind of evidence.${advice}` });
  return z.NEVER;
}

export const evidenceItem = z.preprocess(expand, longForm);

export type EvidenceFields = z.output<typeof evidenceItem>;

/** The shortest form that reads back as the same item. */
export function compactEvidence({ kind, text, ...rest }: EvidenceFields): unknown {
  if (Object.values(rest).some((value) => value !== undefined))
    return { ...(kind !== "source" && { kind }), text, ...rest };
  return kind === "source" && !/^\w+:\s/.test(text) ? text : { [kind]: text };
}
