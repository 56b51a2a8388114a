import { count, firstOf } from "../../../schema/wording.ts";
import { commentText } from "../../base/text/comment-text.ts";
import { markdownTable } from "../../base/text/markdown-text.ts";
import type { Collision } from "../../catalogue/history/collisions.ts";
import { reviewChanges } from "../../catalogue/history/review.ts";
import { locate } from "../../catalogue/load/place.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { type CatalogueRecord, findRecord } from "../../catalogue/model/model.ts";
import { fixProgress } from "../../catalogue/model/status.ts";
import {
  type AffectedFinding,
  distanceOf,
  type TouchedCitation,
  type UntouchedSite,
} from "../../code/affected/affected.ts";
import type { FixClaim } from "../../code/affected/claims.ts";
import type { Impact } from "../../code/affected/impact.ts";
import { shortHash } from "../../code/tracing/checkout.ts";
import type { Answer } from "../define.ts";
import type { Annotation } from "./annotations.ts";
import { placesText, recordLine } from "./brief.ts";
import { paint, section } from "./style.ts";

/** With these, a comment stays under GitHub's limit of 65,536 characters. */
const COMMENT = { rows: 25, characters: 160, citations: 3 };

const MOST_WARNINGS_FOR_AGENTS = 5;

const NEARBY = { adjacent: " (right beside)", function: " (same function)" };
const DECISIONS = "Decisions whose cited lines it touches";
const NOTHING = "This change touches no finding.";
const ASSUMED = "No usable pin, so the line numbers were taken as those of the merge base.";

interface Section {
  heading: string;
  /** The same about one finding, whose id follows. */
  sentence: string;
  findings: AffectedFinding[];
}

type Quote = (place: string) => string;

const isElsewhere = (affected: AffectedFinding): boolean => distanceOf(affected) === 2;

function sectionsOf(impact: Impact): Section[] {
  const restated = new Set(impact.changes.filter(({ field }) => field === "status").map(({ id }) => id));
  const onLines = impact.findings.filter(({ touch }) => touch === "lines");
  const fixed = onLines.filter(({ isOpen }) => !isOpen);
  return [
    {
      heading: "Open findings whose cited lines it touches",
      sentence: "This change touches lines cited by",
      findings: onLines.filter(({ isOpen }) => isOpen),
    },
    {
      heading: "Findings that it marks as fixed",
      sentence: "This change fixes",
      findings: fixed.filter(({ finding }) => restated.has(finding.id)),
    },
    {
      heading: "Fixes that it could undo",
      sentence: "This change could undo the fix of",
      findings: fixed.filter(({ finding }) => !restated.has(finding.id)),
    },
    {
      heading: "Findings with an edit close to their lines",
      sentence: "This change edits code close to the lines cited by",
      findings: impact.findings.filter(({ nearby }) => nearby),
    },
  ].filter(({ findings }) => findings.length > 0);
}

/** The citations that put a finding in its section. */
function decisive(affected: AffectedFinding): TouchedCitation[] {
  return affected.citations.filter((citation) => distanceOf(citation) === distanceOf(affected));
}

function placesOf(citations: TouchedCitation[], quote: Quote = String): string {
  const places = citations.map(
    ({ citation, nearby, assumed }) =>
      quote(formatCitation(citation)) + (nearby ? NEARBY[nearby.kind] : "") + (assumed ? " †" : ""),
  );
  return firstOf([...new Set(places)], COMMENT.citations);
}

function hasAssumed({ findings, decisions }: Impact): boolean {
  return [...findings, ...decisions].some(({ citations }) =>
    citations.some(({ touch, nearby, assumed }) => assumed && (touch === "lines" || nearby)),
  );
}

function statusOf({ catalogue }: Impact, { finding }: AffectedFinding): string {
  return fixProgress(catalogue, finding) ?? finding.status;
}

function changesByRecord({ catalogue, changes }: Impact): [id: string, what: string][] {
  return reviewChanges(catalogue.config, changes);
}

/** The findings that only share a file with the change are too many to act on, and are counted. */
function describeRest({ findings, decisions }: Impact): string {
  const rest = findings.filter(isElsewhere).length;
  if (rest > 0) return `Elsewhere in the same files: ${count(rest, "finding")}.`;
  return findings.length + decisions.length === 0 ? NOTHING : "";
}

function describeUntouched({ record, citation }: UntouchedSite, name = record.id, quote: Quote = String): string {
  return `${name} is marked as fixed, but its defect site ${quote(formatCitation(citation))} is untouched.`;
}

function describeClaim({ finding, commit }: FixClaim, name = finding.id): string {
  return `Commit ${shortHash(commit)} says that it fixes ${name}, which is still open.`;
}

function describeTaken({ id, ours }: Collision, quote = (title: string): string => `"${title}"`): string {
  return `${id} is taken on the target branch, by ${quote(ours.title)}. Run \`findings renumber ${id}\`, or merge the target and run \`findings resolve\`.`;
}

function pageOf(site: string | undefined, id: string): string | undefined {
  return site && `${site.replace(/\/$/, "")}/${id}/`;
}

/** `site` is the address that records are linked under. */
export function affectedJson(impact: Impact, site: string | undefined) {
  const citationJson = ({ citation: { path, start, end }, touch, nearby, at, assumed }: TouchedCitation) => ({
    path,
    start,
    end,
    touch,
    nearby,
    at,
    assumed,
  });
  const findings = impact.findings.map(
    ({ finding: { id, title, severity, status }, touch, nearby, isOpen, citations }) => ({
      id,
      touch,
      nearby: nearby?.kind,
      title,
      severity,
      status,
      open: isOpen,
      url: pageOf(site, id),
      citations: citations.map(citationJson),
    }),
  );
  const decisions = impact.decisions.map(({ decision: { id, title, status }, citations }) => ({
    id,
    title,
    status,
    url: pageOf(site, id),
    citations: citations.map(citationJson),
  }));
  const { base, head, pending, changes, claims } = impact;
  const taken = impact.takenIds.map(({ id, ours, theirs }) => ({ id, title: theirs.title, takenBy: ours.title }));
  const stillOpen = claims.map(({ finding, commit }) => ({ id: finding.id, commit }));
  const untouched = impact.untouched.map(({ record: { id }, citation: { path, start, end }, at }) => ({
    id,
    path,
    start,
    end,
    at,
  }));
  return {
    base,
    head,
    pending,
    findings,
    decisions,
    changes,
    stillOpen,
    ...(taken.length > 0 && { takenIds: taken }),
    untouched,
  };
}

export function affectedAnswer(impact: Impact): Answer {
  const { catalogue, decisions, unplaced, claims, untouched } = impact;
  const findings = impact.findings.filter((each) => !isElsewhere(each));
  const relationOf = ({ touch, isOpen }: AffectedFinding): string => {
    if (touch === "file") return "Edits close by";
    return isOpen ? "Edits its lines" : "Edits the lines of a fix";
  };
  const line = (relation: string, record: CatalogueRecord, citations: TouchedCitation[]): string => {
    const places = citations.map(({ citation, assumed }) => ({ ...citation, mark: assumed ? "?" : "" }));
    return `${relation}: ${recordLine(catalogue, record)} (${placesText(places)})`;
  };
  return {
    head: [`The change touches ${count(findings.length, "finding")}.`],
    items: [
      ...findings.map((each) => line(relationOf(each), each.finding, decisive(each))),
      ...decisions.map(({ decision, citations }) => line("Edits the lines of a decision", decision, citations)),
    ],
    foot: [
      impact.findings.some(isElsewhere) && describeRest(impact),
      hasAssumed(impact) && "? marks lines that have no usable pin, and may have moved.",
      unplaced.length > 0 &&
        `No single file of this repository fits ${count(unplaced.length, "citation")}, so those were not checked.`,
      ...impact.takenIds.slice(0, MOST_WARNINGS_FOR_AGENTS).map((taken) => describeTaken(taken)),
      ...claims.slice(0, MOST_WARNINGS_FOR_AGENTS).map((claim) => describeClaim(claim)),
      ...untouched.slice(0, MOST_WARNINGS_FOR_AGENTS).map((site) => describeUntouched(site)),
    ],
  };
}

export function affectedText(impact: Impact): string {
  const about = (title: string, citations: TouchedCitation[]): string =>
    `${title}  ${paint("dim", placesOf(citations))}`;
  const row = (affected: AffectedFinding): string[] => {
    const { id, severity, title } = affected.finding;
    return [id, severity, statusOf(impact, affected), about(title, decisive(affected))];
  };
  const warnings = [
    ...impact.takenIds.map((taken) => describeTaken(taken)),
    ...impact.claims.map((claim) => describeClaim(claim)),
    ...impact.untouched.map((site) => describeUntouched(site)),
  ];
  const parts = [
    ...sectionsOf(impact).map(({ heading, findings }) => section(heading, findings.map(row))),
    section(
      DECISIONS,
      impact.decisions.map(({ decision: { id, status, title }, citations }) => [id, status, about(title, citations)]),
    ),
    describeRest(impact),
    hasAssumed(impact) && `† ${ASSUMED}`,
    section("Changes to the catalogue", changesByRecord(impact)),
    warnings.map((line) => paint("yellow", line)).join("\n"),
  ];
  return parts.filter(Boolean).join("\n\n");
}

export function affectedMarkdown(impact: Impact, site: string | undefined): string {
  const link = (id: string): string => {
    const page = findRecord(impact.catalogue, id) && pageOf(site, id);
    return page ? `[${id}](${page.replace(/[()<>]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)})` : `\`${id}\``;
  };
  const brief = (text: string, most = COMMENT.characters): string =>
    commentText(text.length > most ? `${text.slice(0, most)}…` : text);
  const table = (header: string[], rows: string[][]): string => {
    const rest = rows.length > COMMENT.rows ? `\n\nAnd ${count(rows.length - COMMENT.rows, "more record")}.` : "";
    return markdownTable([header, ...rows.slice(0, COMMENT.rows)]) + rest;
  };
  const quote = (place: string): string => commentText(`\`${place}\``);
  const row = (affected: AffectedFinding): string[] => {
    const { id, severity, title } = affected.finding;
    return [
      link(id),
      brief(severity),
      brief(statusOf(impact, affected)),
      brief(title),
      placesOf(decisive(affected), quote),
    ];
  };

  const parts = ["### Findings and this change"];
  for (const taken of impact.takenIds.slice(0, COMMENT.rows))
    parts.push(`**Id taken:** ${describeTaken(taken, (title) => `"${brief(title)}"`)}`);
  for (const claim of impact.claims.slice(0, COMMENT.rows))
    parts.push(`**Still open:** ${describeClaim(claim, link(claim.finding.id))}`);
  for (const site of impact.untouched.slice(0, COMMENT.rows))
    parts.push(`**Untouched:** ${describeUntouched(site, link(site.record.id), quote)}`);
  for (const { heading, findings } of sectionsOf(impact))
    parts.push(`#### ${heading}`, table(["Finding", "Severity", "Status", "Title", "Cites"], findings.map(row)));
  const decisions = impact.decisions.map(({ decision: { id, status, title }, citations }) => [
    link(id),
    brief(status),
    brief(title),
    placesOf(citations, quote),
  ]);
  if (decisions.length > 0) parts.push(`#### ${DECISIONS}`, table(["Decision", "Status", "Title", "Cites"], decisions));
  parts.push(describeRest(impact));
  if (hasAssumed(impact)) parts.push(`† ${ASSUMED}`);
  const changes = changesByRecord(impact).map(([id, what]) => [link(id), brief(what, 2 * COMMENT.characters)]);
  if (changes.length > 0) parts.push("#### Changes to the catalogue", table(["Record", "Change"], changes));
  return `${parts.filter(Boolean).join("\n\n")}\n`;
}

/** One note for each finding in each file, on the first line that matters. */
export function affectedAnnotations(impact: Impact, site: string | undefined): Annotation[] {
  const onLines = (sentence: string, id: string, about: string, citations: TouchedCitation[]): Annotation[] => {
    const firstInFile = new Map(citations.toReversed().map((each) => [each.at.path, each]));
    return Array.from(firstInFile.values(), ({ at, touch, nearby, assumed }) => {
      const severity = touch === "lines" || nearby ? "warning" : "notice";
      const doubt = assumed && severity === "warning" && `(${ASSUMED})`;
      const message = [sentence, id, about, pageOf(site, id), doubt].filter(Boolean).join(" ");
      return { file: at.path, line: nearby?.line ?? at.line, severity, rule: `affected-${touch}`, message };
    });
  };
  const onFinding = (sentence: string, affected: AffectedFinding): Annotation[] => {
    const { id, severity, title } = affected.finding;
    return onLines(sentence, id, `(${severity}, ${statusOf(impact, affected)}): ${title}`, decisive(affected));
  };
  const onFindings = sectionsOf(impact).flatMap(({ sentence, findings }) =>
    findings.flatMap((each) => onFinding(sentence, each)),
  );
  const onSameFiles = impact.findings
    .filter(isElsewhere)
    .flatMap((each) => onFinding("This file is also cited by", each));
  const onDecisions = impact.decisions.flatMap(({ decision: { id, status, title }, citations }) =>
    onLines("This change touches lines cited by the decision", id, `(${status}): ${title}`, citations),
  );
  const onSites = impact.untouched.map((each): Annotation => {
    return {
      file: each.at.path,
      line: each.at.line,
      severity: "warning",
      rule: "untouched-site",
      message: describeUntouched(each),
    };
  });
  const onRecords = impact.claims.map((claim): Annotation => {
    const { source } = claim.finding;
    const prefix = impact.checkout.cataloguePrefix;
    const line = source.text.slice(0, locate(claim.finding, { field: ["status"] }).from).split("\n").length;
    const file = prefix === undefined ? source.file : prefix + source.path;
    return { file, line, severity: "warning", rule: "still-open", message: describeClaim(claim) };
  });
  const onIds = impact.takenIds.map((taken): Annotation => {
    const file = impact.checkout.cataloguePrefix + taken.theirs.source.path;
    return { file, line: 1, severity: "warning", rule: "id-taken", message: describeTaken(taken) };
  });
  // GitHub shows only the first few.
  return [...onIds, ...onRecords, ...onSites, ...onFindings, ...onDecisions, ...onSameFiles];
}
