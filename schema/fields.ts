/**
 * Every field of a record, once. The zod schemas, the commands, the exports, the site's table and the reference in the
 * docs are derived from these tables. It imports nothing, so that browser code can read it too.
 */

/** The kinds of value that are lists. `runtimes` may also be the word `all`. */
const LIST_KINDS = ["names", "tests", "ids", "provenances", "runtimes", "guesses", "evidence"] as const;

/** `prose` may mention records, and a `name` never does. `record.ts` has the schema of each kind. */
export type Kind =
  | ("id" | "prose" | "name" | "date" | "commit" | "flag")
  | ("severity" | "status" | "verification" | "decisionStatus")
  | (typeof LIST_KINDS)[number]
  | ("byRuntime" | "extra");

export interface Field {
  label: string;
  /** For editors and the docs. */
  description: string;
  kind: Kind;
  /**
   * How two versions merge. A `value` is replaced whole, and two new ones conflict, unless the `latest` of them holds.
   * `items` and `keys` merge one by one.
   */
  merge: "value" | "latest" | "items" | "keys";
  required?: true;
  /** An entry of `byRuntime` may override it. */
  perRuntime?: true;
  /** It says why a finding has its status, and is only true together with that status. */
  explainsStatus?: true;
  /** The commands that carry it to another finding: `merge` to the survivor, and `split` to the new one. */
  carriedBy?: readonly ("merge" | "split")[];
  /** Its name in filters and addresses, if findings can be filtered and grouped by it. */
  facet?: string;
  /** The site's table shows its facet as a column whenever a row has a value. */
  column?: true;
  /** Its column's heading in an exported sheet, where that is not the label. With `false`, it has no such column. */
  heading?: string | false;
  /** The field after which it is added to a file that lacks it, if not its neighbour here. See `place-fields.ts`. */
  after?: string;
  /** For a relation, what the record at its other end calls it. */
  inverse?: string;
}

type Table = Record<string, Field>;

const ID = {
  label: "ID",
  description: "Its permanent name, and the name of its file.",
  kind: "id",
  merge: "value",
  required: true,
} as const satisfies Field;

const SHARED_FIELDS = {
  commit: {
    label: "Commit",
    description: "The code revision that the line numbers refer to.",
    kind: "commit",
    merge: "value",
    carriedBy: ["split"],
  },
  evidence: {
    label: "Evidence",
    description: "What shows it: each item a string, `kind: text`, or a mapping.",
    kind: "evidence",
    merge: "items",
  },
  related: {
    label: "Related",
    description: "Records on the same subject.",
    kind: "ids",
    merge: "items",
    carriedBy: ["merge"],
    inverse: "related",
    after: "id",
  },
  tags: {
    label: "Tags",
    description: "Free labels, kept as typed.",
    kind: "names",
    merge: "items",
    carriedBy: ["merge", "split"],
    facet: "tag",
    after: "title",
  },
  aliases: {
    label: "Aliases",
    description: "Former ids, which still reach this record.",
    kind: "ids",
    merge: "items",
  },
  imported: {
    label: "Imported",
    description: "It came from another register, so its unpinned citations are of unknown age.",
    kind: "flag",
    merge: "value",
    carriedBy: ["split"],
    heading: false,
  },
  needsReview: {
    label: "Needs review",
    description: "What `import` guessed. An entry goes when its field, or `reviewed`, is set.",
    kind: "guesses",
    merge: "items",
    heading: false,
  },
  extra: {
    label: "Extra",
    description: "The team's own fields.",
    kind: "extra",
    merge: "keys",
    heading: false,
  },
} as const satisfies Table;

/** In the order in which a file has them. */
export const FINDING_FIELDS = {
  id: ID,
  title: {
    label: "Title",
    description: "What is wrong, in one line.",
    kind: "prose",
    merge: "value",
    required: true,
  },
  severity: {
    label: "Severity",
    description: "A step of the catalogue's scale, or `unrated`.",
    kind: "severity",
    merge: "value",
    required: true,
    carriedBy: ["split"],
    facet: "severity",
    column: true,
  },
  verification: {
    label: "Verification",
    description: "How sure it is.",
    kind: "verification",
    merge: "value",
    required: true,
    carriedBy: ["split"],
    facet: "verification",
    column: true,
  },
  status: {
    label: "Status",
    description: "Whether it is still there.",
    kind: "status",
    merge: "value",
    required: true,
    perRuntime: true,
    carriedBy: ["split"],
    facet: "status",
    column: true,
  },
  resolution: {
    label: "Resolution",
    description: "Why it left `open`.",
    kind: "prose",
    merge: "value",
    perRuntime: true,
    explainsStatus: true,
    carriedBy: ["split"],
  },
  provenance: {
    label: "Provenance",
    description: "How it was found.",
    kind: "provenances",
    merge: "items",
    carriedBy: ["merge", "split"],
    facet: "provenance",
  },
  runtimes: {
    label: "Runtimes",
    description: "The runtimes that it affects, or `all`. Empty for shared code. If absent, derived from the evidence.",
    kind: "runtimes",
    merge: "items",
    facet: "runtime",
    column: true,
  },
  byRuntime: {
    label: "By runtime",
    description: "What differs on single runtimes",
    kind: "byRuntime",
    merge: "keys",
    heading: false,
    after: "evidence",
  },
  owner: {
    label: "Owner",
    description: "Who answers for it.",
    kind: "name",
    merge: "value",
    carriedBy: ["merge", "split"],
    facet: "owner",
    column: true,
    after: "id",
  },
  milestone: {
    label: "Milestone",
    description: "The release or date by which it should be fixed.",
    kind: "name",
    merge: "value",
    perRuntime: true,
    carriedBy: ["merge", "split"],
    facet: "milestone",
    column: true,
    after: "opened",
  },
  opened: {
    label: "Opened",
    description: "The day that it was found.",
    kind: "date",
    merge: "value",
    carriedBy: ["split"],
  },
  reviewed: {
    label: "Reviewed",
    description: "The last day that it was looked at and left as it is.",
    kind: "date",
    merge: "latest",
    after: "severity",
  },
  verifiedOn: {
    label: "Verified on",
    description: "The last day that someone confirmed it against the code.",
    kind: "date",
    merge: "latest",
    after: "verification",
  },
  deferUntil: {
    label: "Deferred until",
    description: "The day that it returns to the triage queues.",
    kind: "date",
    merge: "value",
    heading: "Defer until",
    after: "severity",
  },
  witnessedBy: {
    label: "Witnessed by",
    description: "Tests that fail because of it: cells or plain names.",
    kind: "tests",
    merge: "items",
    carriedBy: ["merge", "split"],
  },
  expectedToFail: {
    label: "Expected to fail",
    description: "Tests that witness it and are marked as expected failures, so that the runner reports a pass.",
    kind: "tests",
    merge: "items",
    perRuntime: true,
    carriedBy: ["merge", "split"],
  },
  provenBy: {
    label: "Proven by",
    description: "Tests that prove the fix.",
    kind: "tests",
    merge: "items",
    perRuntime: true,
    explainsStatus: true,
    carriedBy: ["merge", "split"],
    after: "resolution",
  },
  inProgress: {
    label: "In progress",
    description: "The merge requests that are fixing it.",
    kind: "names",
    merge: "items",
    perRuntime: true,
    carriedBy: ["merge", "split"],
    facet: "inProgress",
    column: true,
    after: "resolution",
  },
  maybeFixedIn: {
    label: "Maybe fixed in",
    description:
      "Commits that `sync` or `drift --fix` took for a possible fix. It goes once the finding is verified or closed.",
    kind: "names",
    merge: "items",
    carriedBy: ["merge"],
    heading: false,
  },
  fixedIn: {
    label: "Fixed in",
    description: "The merge requests or commits that fixed it.",
    kind: "names",
    merge: "items",
    perRuntime: true,
    explainsStatus: true,
    carriedBy: ["split"],
    after: "resolution",
  },
  duplicateOf: {
    label: "Duplicate of",
    description: "The finding that tracks this closed one.",
    kind: "id",
    merge: "value",
    explainsStatus: true,
    inverse: "duplicatedBy",
    after: "resolution",
  },
  blockedBy: {
    label: "Blocked by",
    description: "Records that must be settled first.",
    kind: "ids",
    merge: "items",
    carriedBy: ["merge"],
    inverse: "blocks",
    after: "id",
  },
  causedBy: {
    label: "Caused by",
    description: "The findings whose defect produces this one.",
    kind: "ids",
    merge: "items",
    carriedBy: ["merge", "split"],
    inverse: "causes",
  },
  splitFrom: {
    label: "Split from",
    description: "The finding that this one was part of.",
    kind: "id",
    merge: "value",
    inverse: "splitInto",
  },
  ...SHARED_FIELDS,
} as const satisfies Table;

export const DECISION_FIELDS = {
  id: ID,
  title: {
    label: "Title",
    description: "What was decided, in one line.",
    kind: "prose",
    merge: "value",
    required: true,
  },
  status: {
    label: "Status",
    description: "Whether it is in force.",
    kind: "decisionStatus",
    merge: "value",
    required: true,
  },
  date: {
    label: "Date",
    description: "The day that it was decided.",
    kind: "date",
    merge: "value",
  },
  supersedes: {
    label: "Supersedes",
    description: "Decisions that it replaces.",
    kind: "ids",
    merge: "items",
    inverse: "supersededBy",
  },
  amends: {
    label: "Amends",
    description: "Decisions that it changes in part, and that stay in force.",
    kind: "ids",
    merge: "items",
    inverse: "amendedBy",
  },
  ...SHARED_FIELDS,
} as const satisfies Table;

export type RecordType = "finding" | "decision";

type AllFields = typeof FINDING_FIELDS & Omit<typeof DECISION_FIELDS, keyof typeof FINDING_FIELDS>;

export type FieldName = keyof AllFields;

/** The names of the fields whose entry matches, as in `FieldWith<{ kind: "date" }>`. */
export type FieldWith<Traits> = { [Name in FieldName]: AllFields[Name] extends Traits ? Name : never }[FieldName];

/** The fields of both types of record. A name that both use has the finding's entry. */
export const FIELDS: { [Name in FieldName]: AllFields[Name] & Field } = { ...DECISION_FIELDS, ...FINDING_FIELDS };

export function isField(name: string): name is FieldName {
  return Object.hasOwn(FIELDS, name);
}

/** The entry for a name from outside, which may be no field. */
export function findField(name: string): Field | undefined {
  return isField(name) ? FIELDS[name] : undefined;
}

/** In the order in which a file has them. */
export function fieldNames(type: RecordType): FieldName[] {
  return Object.keys(type === "finding" ? FINDING_FIELDS : DECISION_FIELDS) as FieldName[];
}

/** A finding's come first. */
const ALL_NAMES = [...new Set([...fieldNames("finding"), ...fieldNames("decision")])];

export function fieldsWith<Trait extends keyof Field>(trait: Trait): FieldWith<Record<Trait, unknown>>[] {
  return ALL_NAMES.filter((name) => trait in FIELDS[name]) as FieldWith<Record<Trait, unknown>>[];
}

export function fieldsOfKind<Wanted extends Kind>(...kinds: Wanted[]): FieldWith<{ kind: Wanted }>[] {
  return ALL_NAMES.filter((name) => kinds.some((kind) => kind === FIELDS[name].kind)) as FieldWith<{ kind: Wanted }>[];
}

export const RUNTIME_FIELDS = fieldsWith("perRuntime");
export type RuntimeField = (typeof RUNTIME_FIELDS)[number];

export function isPerRuntime<Name extends string>(name: Name): name is Name & RuntimeField {
  return findField(name)?.perRuntime === true;
}

/** Whether it is the status, or explains it. */
export function goesWithStatus(name: string): boolean {
  return name === "status" || findField(name)?.explainsStatus === true;
}

export function isList(name: string): boolean {
  return LIST_KINDS.some((kind) => kind === findField(name)?.kind);
}

export function carriedBy(command: "merge" | "split"): FieldWith<{ carriedBy: unknown }>[] {
  return fieldsWith("carriedBy").filter((name) => (FIELDS[name] as Field).carriedBy?.includes(command));
}

/** The label in the middle of a sentence: `fixed in`. Any other name stays as it is. */
export function fieldPhrase(name: string): string {
  return findField(name)?.label.toLowerCase() ?? name;
}

/** The fields that a sheet has a column for. */
export function exportedFields(type: RecordType): FieldName[] {
  return fieldNames(type).filter((name) => FIELDS[name].heading !== false);
}

export function headingOf(name: FieldName): string {
  return FIELDS[name].heading || FIELDS[name].label;
}
