import { z } from "zod";
import { boolean, isMapping, list, mapping, matching, number, text, url, word } from "./values.ts";

export const FORMAT_VERSION = 1;
export const UNRATED = "unrated";

/** A runtime's name is part of an address. */
export const runtimeName = matching(
  /^(?!all$|index\.html$)[a-z0-9][a-z0-9._-]*$/,
  'a runtime name. Use letters, digits and hyphens; "all" stands alone, outside a list, and "index.html" is the site\'s own.',
  (typed) => typed.toLowerCase().replace(/\s+/g, "-"),
);

const termFields = {
  name: text.describe("The word that records use."),
  meaning: text.optional().describe("What it means, shown in the legend."),
};

/** An ordered vocabulary: a list of names or entries, or a mapping from name to meaning or entry. */
function terms<Term extends z.ZodType>(term: Term) {
  const entry = (name: unknown, rest: unknown): unknown =>
    isMapping(rest) ? { name, ...rest } : { name, meaning: rest };
  return z.preprocess(
    (value) => {
      if (isMapping(value)) return Object.entries(value).map(([name, rest]) => entry(name, rest));
      return [value].flat().map((each) => (isMapping(each) ? each : { name: each }));
    },
    z.array(term).min(1, "Name at least one, or remove the key to get the default."),
  );
}

const term = mapping(termFields);

const status = mapping({
  ...termFields,
  state: word("a state", ["open", "closed"]).optional().describe("Whether the finding still needs work."),
  fixed: boolean.optional().describe("Whether it claims a fix, which tests can prove. True for `fixed`."),
}).transform(({ state, fixed, ...rest }) => {
  const isFix = fixed ?? rest.name === "fixed";
  return { ...rest, fixed: isFix, state: state ?? (isFix || rest.name === "withdrawn" ? "closed" : "open") };
});

const runtime = mapping({
  label: text.optional().describe("The name shown on the site."),
  paths: list(text).default([]).describe("Cited paths that start with one of these belong to it. The longest wins."),
  backends: list(text).default([]).describe("Its test backends. `*` is a wildcard."),
  embeds: list(runtimeName).default([]).describe("Runtimes whose code it runs, and whose findings it inherits."),
});

const repository = mapping({
  url: url.optional().describe("Its web address. Without one, citations are not links."),
  host: word("a host", ["gitlab", "github"]).optional().describe("`gitlab`, unless the address says `github`."),
  branch: text.default("main").describe("Where a citation with no commit links to."),
  root: text.optional().describe("The folder that cited paths are relative to."),
  topLevel: list(text).default([]).describe("Prefixes, such as `docs/`, that start at the top instead of at `root`."),
  publishSource: boolean.prefault(false).describe("Show the cited lines on the site."),
});

const pattern = text.refine(isRegularExpression, { error: ({ input }) => `"${input}" is not a regular expression.` });

const outsideLink = mapping({
  pattern: pattern.describe("A regular expression for a whole id, such as `JIRA-(\\d+)`."),
  url: url.describe("Its address. `$0` is the id, and `$1` the first group."),
});

const named = <Value extends z.ZodType>(value: Value) => z.record(z.string(), value);

export const configSchema = mapping({
  version: number(
    z.literal(FORMAT_VERSION, {
      error: ({ input }) => `This release reads format ${FORMAT_VERSION}, not "${input}". Upgrade findings-catalogue.`,
    }),
  )
    .default(FORMAT_VERSION)
    .describe("The format of this catalogue."),
  title: text.default("Findings").describe("The name of the site."),
  site: url.optional().describe("Where the site is published, for links in reports, feeds and previews."),
  editUrl: url.optional().describe("The address that edits a record, once its path in the catalogue is added."),
  logo: matching(/\.(?:svg|png|jpe?g|gif|webp|avif)$/i, "an image. Name an SVG, PNG, JPEG, GIF, WebP or AVIF file.")
    .optional()
    .describe("An image beside the site's title, by its path from this folder."),
  customCss: list(matching(/\.css$/i, "a stylesheet. Name a file that ends in .css."))
    .default([])
    .describe("Stylesheets that restyle the site, by their paths from this folder."),
  areas: named(text).default({}).describe("Id prefixes and their names."),
  ids: word("a way to give out ids", ["sequential", "unique"])
    .default("sequential")
    .describe("With `unique`, `new` takes a random id such as `QU-7k2fx`, which no other branch will take."),
  severities: terms(term)
    .prefault({
      S1: "Serious harm, with no way around it.",
      S2: "Harm that is bounded, or has a workaround.",
      S3: "Latent or cosmetic.",
    })
    .describe("The scale, most severe first. `unrated` is always allowed."),
  statuses: terms(status)
    .prefault({
      open: "Still present.",
      untested: "Still present, and no test can show it yet.",
      fixed: "No longer present.",
      withdrawn: "Not a defect, or tracked elsewhere.",
    })
    .describe("A finding's statuses. A new finding gets the first open one."),
  verifications: terms(term)
    .prefault({
      verified: "Every step was observed or read in the source.",
      "partly-inferred": "Some steps were reasoned, not observed.",
      unverified: "Reported, and not checked yet.",
    })
    .describe("How sure a finding is, surest first."),
  provenances: terms(term).optional().describe("Where findings come from. If absent, any word is allowed."),
  decisionStatuses: terms(term)
    .prefault(["proposed", "accepted", "rejected", "deprecated", "superseded"])
    .describe("A decision's statuses."),
  runtimes: z
    .record(runtimeName, runtime)
    .optional()
    .describe("The runtimes, by name. If absent, those that the records use."),
  repositories: named(repository).default({}).describe("Code repositories, by name. The first is the default."),
  links: list(outsideLink).default([]).describe("Patterns that turn outside ids into links."),
  glossary: named(text).default({}).describe("Terms that explain themselves wherever a record uses them."),
  views: named(text).default({}).describe("Named filters for the table, each a query such as `severity=S1`."),
  rules: named(word("a level", ["error", "warning", "off"]))
    .default({})
    .describe("A level for each rule that should differ from its default."),
  triage: mapping({
    staleAfterDays: number(z.int().positive()).default(90).describe("How long an open finding may go untouched."),
    reviewedForDays: number(z.int().positive())
      .default(30)
      .describe("How long `reviewed` keeps a finding out of the queues."),
  })
    .prefault({})
    .describe("What puts a finding in a triage queue."),
  testPattern: text
    .refine(
      isTestPattern,
      "Use `{scenario}` and `{backend}`, and in braces nothing else but `{tier}` or `{assertion}`.",
    )
    .optional()
    .describe("How a cell appears in a test's name, with `{scenario}`, `{backend}`, `{tier}` and `{assertion}`."),
});

export type Config = z.output<typeof configSchema>;
export type Term = z.output<typeof term>;
export type Status = z.output<typeof status>;
export type RuntimeConfig = z.output<typeof runtime>;
export type Repository = z.output<typeof repository>;

function isTestPattern(pattern: string): boolean {
  const rest = pattern.replace(/\{(?:scenario|backend|tier|assertion)\}/g, "");
  return pattern.includes("{scenario}") && pattern.includes("{backend}") && !/[{}]/.test(rest);
}

function isRegularExpression(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}
