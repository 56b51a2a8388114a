/** The names that teams give their columns. */
import { exportedFields, type FieldName, type FieldWith, headingOf } from "../../../schema/fields.ts";
import { fold } from "../../../schema/wording.ts";
import type { Context } from "../pipeline/draft.ts";

/** A field is known by the heading that `export` gives it. A decision's `date` stands for a finding's `opened` too. */
const HEADINGS = Object.fromEntries(
  [...exportedFields("finding"), ...exportedFields("decision")]
    .filter((name) => name !== "opened")
    .map((name) => [name, headingOf(name)]),
) as Record<Exclude<FieldName, "opened" | FieldWith<{ heading: false }>>, string>;

/**
 * Each role's usual names, best first. `subject` is a title or a description, `section` is prose for the body, and a
 * `remark` stands in the body already.
 */
const NAMES = {
  ...HEADINGS,
  id: "issue key, key, iid, id, finding id, bug id, defect id, issue id, risk id, decision id, ticket id, identifier, ref, reference, ticket, adr, #, no, nr, num, number",
  title: "title, summary, name, subject, headline, short description",
  otherTitle: "",
  description:
    "description, body, desc, details, detail, issue description, finding description, problem description, text",
  subject:
    "finding, issue, problem, bug, defect, decision, vulnerability, observation, risk, gap, limitation, debt, concern, hazard, threat, weakness, symptom, symptoms, item, topic, what",
  severity: "severity, sev, severity level, criticality, risk level, risk rating, priority, prio, pri, level, rating",
  status: "status, state, current status, fix status, disposition",
  statusCategory: "status category",
  verification: "verification, verified",
  evidence:
    "evidence, location, locations, file line, file lines, file, files, filename, path, file path, where, files touched, files affected, places, place",
  line: "line, lines, line number, line numbers, line no",
  runtimes: "runtimes, runtime",
  byRuntime: "",
  onRuntime: "on runtime",
  confidential:
    "confidential, is confidential, confidentiality, confidentiality level, security level, issue security, issue security level, private, is private, restricted, sensitive, embargo, embargoed",
  milestone: "milestone, fix version, fix versions, target release, target version",
  owner: "owner, assignee, assignees, assigned to, responsible",
  tags: "tags, tag, labels, label",
  date: "opened, date, created, created at, created on, created date, date created, date found, date opened, date reported, found, reported, discovered, identified, raised, date identified, date raised, date added, decided, date decided, when",
  related: "related, related to, see also",
  blockedBy: "blocked by, depends on, dependencies",
  blocks: "blocks",
  supersedes: "supersedes, replaces",
  supersededBy: "superseded by, replaced by",
  section:
    "rationale, justification, reasoning, choice, context, reason, why, consequences, alternatives, alternatives considered, recommendation, recommendations, remediation, mitigation, fix, fix applied, solution, solution applied, action, workaround, root cause, steps to reproduce, reproduction, notes, note, comment, comments",
  extra: "",
  remark: "",
};

export type Role = keyof typeof NAMES;
/** Those that `--map` may name. */
export const ROLES = (Object.keys(NAMES) as Role[]).filter(
  (role) => !["subject", "otherTitle", "byRuntime", "remark"].includes(role),
);

export interface Column {
  label: string;
  role: Role;
  /** Of two columns with one role, the lower rank has the better claim. */
  rank: number;
}

/** The ranks of a column that `--map` names, of the last name that only ids go by, and of one known by its cells alone. */
export const RANK = { mapped: -1, sureId: 3, qualified: 100, guessed: 1000 };

export function nameKey(name: string): string {
  const words = name.replace(/^custom field \((.*)\)$/i, "$1").replace(/(?<=\S) ?\([^()]*\)$/, "");
  return words.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "") || name.trim();
}

const KNOWN = new Map(
  Object.entries(NAMES).flatMap(([role, names]) =>
    names
      .split(", ")
      .filter(Boolean)
      .map((name, rank) => [nameKey(name), { role: role as Role, rank }] as const),
  ),
);

/** Our own columns, and Jira's links by direction and type. */
const PATTERNS: [RegExp, Role][] = [
  [/^extra\./, "extra"],
  [/^byRuntime\..+\.\w+$/, "byRuntime"],
  [/^outward issue link \(block/i, "blocks"],
  [/^inward issue link \(block/i, "blockedBy"],
  [/^outward issue link \(duplicat/i, "duplicateOf"],
  [/^(?:in|out)ward issue link \(/i, "related"],
];

/** Words that leave a name's meaning alone, as in "Problem summary". "Parent summary" is about something else. */
const QUALIFIERS =
  /^(?:(?:finding|issue|bug|defect|problem|risk|debt|tech|technical|decision|vulnerability|item|brief|short|one-line|current|code|source|affected|recommended|suggested|proposed|future|minimal) )+/i;

export function roleNamed(name: string, { options }: Context): Omit<Column, "label"> | undefined {
  const mapped = Object.entries(options.map ?? {}).find(([column]) => fold(column) === fold(name));
  if (mapped) return { role: mapped[1] as Role, rank: RANK.mapped };
  const role = PATTERNS.find(([pattern]) => pattern.test(name))?.[1];
  if (role) return { role, rank: 0 };
  if (name.length > 100) return undefined;

  // "Finding / Description" is known by either half.
  const known = [name, ...name.split(/ ?\/ ?| & | or /)].map((each) => KNOWN.get(nameKey(each))).find(Boolean);
  if (known) return known;
  const qualified = KNOWN.get(nameKey(name.replace(QUALIFIERS, "")));
  return qualified && { role: qualified.role, rank: RANK.qualified + qualified.rank };
}

/** How the sheets and pages of `findings export` begin. */
const OWN_HEADERS = [
  "ID,Title,Severity,Status,Resolution,Verification,Runtimes,Provenance,Owner,",
  "ID,Title,Status,Date,Supersedes,Amends,Tags,",
  "ID,Sev,Finding,Evidence,Provenance,Verification,Status,Title,",
  "ID,Date,Status,Title,Decision,",
];

export function isOwnExport(labels: readonly string[]): boolean {
  return OWN_HEADERS.some((header) => `${labels.join()},`.startsWith(header));
}

export function countKnownNames(cells: readonly string[], context: Context): number {
  return new Set(cells.flatMap((cell) => roleNamed(cell.trim(), context)?.role ?? [])).size;
}
