/** What a change touches: as a report for a terminal or a comment, as notes on its lines, and as JSON. */
import { count, firstOf } from "../../../schema/wording.ts";
import { commentText } from "../../base/text/comment-text.ts";
import { markdownTable } from "../../base/text/markdown-text.ts";
import { reviewChanges } from "../../catalogue/history/review.ts";
import { locate } from "../../catalogue/load/place.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import { fixProgress } from "../../catalogue/model/status.ts";
import type { Impact } from "../../code/affected/impact.ts";
import { type AffectedFinding, distanceOf, type TouchedCitation } from "../../code/affected/impact.ts";
import { shortHash } from "../../code/tracing/checkout.ts";
import type { Annotation } from "./annotations.ts";
import { paint, section } from "./style.ts";

/** With these, a comment stays under GitHub's limit of 65,536 characters. */
const COMMENT = { rows: 25, characters: 160, citations: 3 };

const NEARBY = { adjacent: " (right beside)", function: " (same function)" };
const ASSUMED = "No usable pin, so the line numbers were taken as those of the merge base.";

/** How a change meets a record: the report's heading, and the start of a note on its line. */
const CONTACTS = {
  open: { heading: "Open findings whose cited lines it touches", note: "This change touches lines cited by" },
  fixes: { heading: "Findings that it marks as fixed", note: "This change fixes" },
  undoes: { heading: "Fixes that it could undo", note: "This change could undo the fix of" },
  near: {
    heading: "Findings with an edit close to their lines",
    note: "This change edits code close to the lines cited by",
  },
  decision: {
    heading: "Decisions whose cited lines it touches",
    note: "This change touches lines cited by the decision",
  },
  // These are too many to act on, so the report only counts them.
  file: { heading: undefined, note: "This file is also cited by" },
};

interface Touched {
  record: CatalogueRecord;
  contact: keyof typeof CONTACTS;
  /** A finding's severity, and the status. */
  facts: string[];
  /** Those that make it this kind of contact. */
  citations: TouchedCitation[];
}

function touchedRecords({ catalogue, findings, decisions, changes }: Impact): Touched[] {
  const contactOf = ({ finding, touch, nearby, isOpen }: AffectedFinding): Touched["contact"] => {
    if (touch === "file") return nearby ? "near" : "file";
    if (isOpen) return "open";
    return changes.some(({ id, field }) => id === finding.id && field === "status") ? "fixes" : "undoes";
  };
  const order = Object.keys(CONTACTS);
  return [
    ...findings.map((each): Touched => {
      const facts = [each.finding.severity, fixProgress(catalogue, each.finding) ?? each.finding.status];
      const citations = each.citations.filter((citation) => distanceOf(citation) === distanceOf(each));
      return { record: each.finding, contact: contactOf(each), facts, citations };
    }),
    ...decisions.map(({ decision, citations }): Touched => {
      return { record: decision, contact: "decision", facts: [decision.status], citations };
    }),
  ].sort((a, b) => order.indexOf(a.contact) - order.indexOf(b.contact));
}

/** What differs between a terminal and a comment. */
interface Form {
  id(id: string): string;
  /** A record's own words, which may be cut at `most` characters. */
  words(text: string, most?: number): string;
  place(citation: string): string;
  warnings(warnings: Warning[]): string;
  table(heading: string, header: string[], rows: string[][]): string;
}

const PLAIN: Form = {
  id: String,
  words: String,
  place: String,
  warnings: (warnings) => warnings.map(({ message }) => paint("yellow", message)).join("\n"),
  table(heading, header, rows) {
    // Places follow their title at once, since a column for them would start past the longest.
    const withPlaces = (row: string[]): string[] => [
      ...row.slice(0, -2),
      `${row.at(-2)}  ${paint("dim", `${row.at(-1)}`)}`,
    ];
    return section(heading, header.includes("Cites") ? rows.map(withPlaces) : rows);
  },
};

function commentForm({ catalogue }: Impact, site: string | undefined): Form {
  const rest = (all: unknown[], noun: string): string =>
    all.length > COMMENT.rows ? `\n\nAnd ${count(all.length - COMMENT.rows, `more ${noun}`)}.` : "";
  return {
    id(id) {
      const page = findRecord(catalogue, id) && pageOf(site, id);
      return page
        ? `[${id}](${page.replace(/[()<>]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)})`
        : `\`${id}\``;
    },
    words: (text, most = COMMENT.characters) => commentText(text.length > most ? `${text.slice(0, most)}…` : text),
    place: (citation) => commentText(`\`${citation}\``),
    warnings(warnings) {
      const shown = warnings.slice(0, COMMENT.rows).map(({ label, message }) => `**${label}:** ${message}`);
      return shown.join("\n\n") + rest(warnings, "warning");
    },
    table: (heading, header, rows) =>
      `#### ${heading}\n\n${markdownTable([header, ...rows.slice(0, COMMENT.rows)])}${rest(rows, "record")}`,
  };
}

type Warning = Omit<Annotation, "severity"> & { label: string };

function warningsOf({ checkout, takenIds, claims, untouched }: Impact, form: Form): Warning[] {
  const fileOf = ({ source }: Pick<CatalogueRecord, "source">): string =>
    checkout.cataloguePrefix === undefined ? source.file : checkout.cataloguePrefix + source.path;
  return [
    ...takenIds.map(({ id, ours, theirs }) => {
      const message = `${id} is taken on the target branch, by "${form.words(ours.title)}". Run \`findings renumber ${id}\`, or merge the target and run \`findings resolve\`.`;
      return { file: fileOf(theirs), line: 1, rule: "id-taken", label: "Id taken", message };
    }),
    ...claims.map(({ finding, commit }) => {
      const line = finding.source.text.slice(0, locate(finding, { field: ["status"] }).from).split("\n").length;
      const message = `Commit ${shortHash(commit)} says that it fixes ${form.id(finding.id)}, which is still open.`;
      return { file: fileOf(finding), line, rule: "still-open", label: "Still open", message };
    }),
    ...untouched.map(({ record, citation, at }) => {
      const message = `${form.id(record.id)} is marked as fixed, but its defect site ${form.place(formatCitation(citation))} is untouched.`;
      return { file: at.path, line: at.line, rule: "untouched-site", label: "Untouched", message };
    }),
  ];
}

function report(impact: Impact, form: Form): string {
  const touched = touchedRecords(impact);
  const place = ({ citation, nearby, assumed }: TouchedCitation): string =>
    form.place(formatCitation(citation)) + (nearby ? NEARBY[nearby.kind] : "") + (assumed ? " †" : "");
  const row = ({ record, facts, citations }: Touched): string[] => [
    form.id(record.id),
    ...[...facts, record.title].map((text) => form.words(text)),
    firstOf([...new Set(citations.map(place))], COMMENT.citations),
  ];
  const tables = Object.entries(CONTACTS).map(([contact, { heading }]) => {
    const rows = touched.filter((each) => heading && each.contact === contact).map(row);
    const header = contact === "decision" ? ["Decision"] : ["Finding", "Severity"];
    return heading && rows.length > 0 && form.table(heading, [...header, "Status", "Title", "Cites"], rows);
  });
  const listed = touched.filter(({ contact }) => contact !== "file");
  const changes = reviewChanges(impact.catalogue.config, impact.changes).map(([id, what]) => [
    form.id(id),
    form.words(what, 2 * COMMENT.characters),
  ]);
  const parts = [
    form.warnings(warningsOf(impact, form)),
    ...tables,
    touched.length === 0 && "This change touches no finding.",
    touched.length > listed.length &&
      `Elsewhere in the same files: ${count(touched.length - listed.length, "finding")}.`,
    listed.some(({ citations }) => citations.some(({ assumed }) => assumed)) && `† ${ASSUMED}`,
    changes.length > 0 && form.table("Changes to the catalogue", ["Record", "Change"], changes),
  ];
  return parts.filter(Boolean).join("\n\n");
}

export function affectedText(impact: Impact): string {
  return report(impact, PLAIN);
}

/** `site` is the address that records are linked under. */
export function affectedMarkdown(impact: Impact, site: string | undefined): string {
  return `### Findings and this change\n\n${report(impact, commentForm(impact, site))}\n`;
}

/** One for each record in each file, on the first line that matters. GitHub shows only the first few. */
export function affectedAnnotations(impact: Impact, site: string | undefined): Annotation[] {
  const onLines = touchedRecords(impact).flatMap(({ record: { id, title }, contact, facts, citations }) => {
    const firstInFile = new Map(citations.toReversed().map((each) => [each.at.path, each]));
    const about = `${CONTACTS[contact].note} ${id} (${facts.join(", ")}): ${title}`;
    const severity = contact === "file" ? "notice" : "warning";
    return Array.from(firstInFile.values(), ({ at, touch, nearby, assumed }): Annotation => {
      const message = [about, pageOf(site, id), assumed && contact !== "file" && `(${ASSUMED})`]
        .filter(Boolean)
        .join(" ");
      return { file: at.path, line: nearby?.line ?? at.line, severity, rule: `affected-${touch}`, message };
    });
  });
  return [...warningsOf(impact, PLAIN).map((each): Annotation => ({ ...each, severity: "warning" })), ...onLines];
}

export function affectedJson(impact: Impact, site: string | undefined) {
  const citationJson = ({ citation: { path, start, end }, touch, nearby, at, assumed }: TouchedCitation) => {
    return { path, start, end, touch, nearby, at, assumed };
  };
  const findings = impact.findings.map(
    ({ finding: { id, title, severity, status }, touch, nearby, isOpen, ...each }) => {
      const citations = each.citations.map(citationJson);
      return {
        id,
        touch,
        nearby: nearby?.kind,
        title,
        severity,
        status,
        open: isOpen,
        url: pageOf(site, id),
        citations,
      };
    },
  );
  const decisions = impact.decisions.map(({ decision: { id, title, status }, citations }) => {
    return { id, title, status, url: pageOf(site, id), citations: citations.map(citationJson) };
  });
  const untouched = impact.untouched.map(({ record: { id }, citation: { path, start, end }, at }) => {
    return { id, path, start, end, at };
  });
  const stillOpen = impact.claims.map(({ finding, commit }) => ({ id: finding.id, commit }));
  const taken = impact.takenIds.map(({ id, ours, theirs }) => ({ id, title: theirs.title, takenBy: ours.title }));
  const takenIds = taken.length > 0 ? taken : undefined;
  const { base, head, pending, changes } = impact;
  return { base, head, pending, findings, decisions, changes, stillOpen, takenIds, untouched };
}

function pageOf(site: string | undefined, id: string): string | undefined {
  return site && `${site.replace(/\/$/, "")}/${id}/`;
}
