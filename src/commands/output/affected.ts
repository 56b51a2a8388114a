import { count, firstOf } from "../../../schema/wording.ts";
import { commentText } from "../../base/text/comment-text.ts";
import { markdownTable } from "../../base/text/markdown-text.ts";
import { describeChange } from "../../catalogue/history/describe.ts";
import { locate } from "../../catalogue/load/place.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { findRecord } from "../../catalogue/model/model.ts";
import { fixProgress } from "../../catalogue/model/status.ts";
import { type AffectedFinding, distanceOf, type TouchedCitation } from "../../code/affected/affected.ts";
import type { FixClaim } from "../../code/affected/claims.ts";
import type { Impact } from "../../code/affected/impact.ts";
import { shortHash } from "../../code/tracing/checkout.ts";
import type { Answer } from "../define.ts";
import type { Annotation } from "./annotations.ts";
import { placesText, recordLine } from "./brief.ts";
import { paint, section } from "./style.ts";

/** With these, a comment stays under GitHub's limit of 65,536 characters. */
const COMMENT = { rows: 25, characters: 160, citations: 3 };

const MOST_CLAIMS_FOR_AGENTS = 5;

const NEARBY = { adjacent: " (right beside)", function: " (same function)" };
const NOTHING = "This change touches no finding.";
const ASSUMED = "No usable pin, so the line numbers were taken as those of the merge base.";

interface Section {
  heading: string;
  /** The same about one finding, whose id follows. */
  sentence: string;
  findings: AffectedFinding[];
  /** Worth a glance only, so a comment folds it. */
  isMinor?: boolean;
}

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
    {
      heading: "Findings elsewhere in the same files",
      sentence: "This file is also cited by",
      findings: impact.findings.filter(({ touch, nearby }) => touch === "file" && !nearby),
      isMinor: true,
    },
  ].filter(({ findings }) => findings.length > 0);
}

/** The citations that put a finding in its section. */
function decisive(affected: AffectedFinding): TouchedCitation[] {
  return affected.citations.filter((citation) => distanceOf(citation) === distanceOf(affected));
}

function placesOf(affected: AffectedFinding, quote: (place: string) => string): string {
  const places = decisive(affected).map(({ citation, touch, nearby, assumed }) => {
    if (touch === "file" && !nearby) return quote(citation.path);
    return quote(formatCitation(citation)) + (nearby ? NEARBY[nearby.kind] : "") + (assumed ? " †" : "");
  });
  return firstOf([...new Set(places)], COMMENT.citations);
}

function hasAssumed({ findings }: Impact): boolean {
  return findings.some(({ citations }) =>
    citations.some(({ touch, nearby, assumed }) => assumed && (touch === "lines" || nearby)),
  );
}

function statusOf({ catalogue }: Impact, { finding }: AffectedFinding): string {
  return fixProgress(catalogue, finding) ?? finding.status;
}

/** Each changed record's id, and what happened to it. */
function changesByRecord({ changes }: Impact): [id: string, what: string][] {
  const described = new Map<string, Set<string>>();
  for (const change of changes) {
    const isWhole = change.field === "added" || change.field === "removed";
    const what = isWhole ? `${change.field}: ${change.to ?? change.from}` : describeChange(change);
    described.set(change.id, (described.get(change.id) ?? new Set<string>()).add(what));
  }
  return Array.from(described, ([id, whats]) => [id, [...whats].join("; ")]);
}

function describeClaim({ finding, commit }: FixClaim, name = finding.id): string {
  return `Commit ${shortHash(commit)} says that it fixes ${name}, which is still open.`;
}

function pageOf(site: string | undefined, id: string): string | undefined {
  return site && `${site.replace(/\/$/, "")}/${id}/`;
}

/** `site` is the address that records are linked under. */
export function affectedJson(impact: Impact, site: string | undefined) {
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
      citations: citations.map(({ citation: { path, start, end }, touch, nearby, at, assumed }) => ({
        path,
        start,
        end,
        touch,
        nearby,
        at,
        assumed,
      })),
    }),
  );
  const { base, head, pending, changes, claims } = impact;
  const stillOpen = claims.map(({ finding, commit }) => ({ id: finding.id, commit }));
  return { base, head, pending, findings, changes, stillOpen };
}

export function affectedAnswer({ catalogue, findings, unplaced, claims }: Impact): Answer {
  const relationOf = ({ touch, nearby, isOpen }: AffectedFinding): string => {
    if (touch === "lines") return isOpen ? "Edits its lines" : "Edits the lines of a fix";
    return nearby ? "Edits close by" : "Same file";
  };
  return {
    head: [`The change touches ${count(findings.length, "finding")}.`],
    items: findings.map((each) => {
      const places = decisive(each).map(({ citation, assumed }) => ({ ...citation, mark: assumed ? "?" : "" }));
      return `${relationOf(each)}: ${recordLine(catalogue, each.finding)} (${placesText(places)})`;
    }),
    foot: [
      findings.some(({ citations }) => citations.some(({ assumed }) => assumed)) &&
        "? marks lines that have no usable pin, and may have moved.",
      unplaced.length > 0 &&
        `No single file of this repository fits ${count(unplaced.length, "citation")}, so those were not checked.`,
      ...claims.slice(0, MOST_CLAIMS_FOR_AGENTS).map((claim) => describeClaim(claim)),
    ],
  };
}

export function affectedText(impact: Impact): string {
  const row = (affected: AffectedFinding): string[] => {
    const { id, severity, title } = affected.finding;
    return [id, severity, statusOf(impact, affected), `${title}  ${paint("dim", placesOf(affected, String))}`];
  };
  const parts = sectionsOf(impact).map(({ heading, findings }) => section(heading, findings.map(row)));
  if (parts.length === 0) parts.push(NOTHING);
  if (hasAssumed(impact)) parts.push(`† ${ASSUMED}`);
  if (impact.changes.length > 0) parts.push(section("Changes to the catalogue", changesByRecord(impact)));
  if (impact.claims.length > 0)
    parts.push(impact.claims.map((claim) => paint("yellow", describeClaim(claim))).join("\n"));
  return parts.join("\n\n");
}

export function affectedMarkdown(impact: Impact, site: string | undefined): string {
  const link = (id: string): string => {
    const page = findRecord(impact.catalogue, id) && pageOf(site, id);
    return page ? `[${id}](${page.replace(/[()<>]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`)})` : `\`${id}\``;
  };
  const brief = (text: string): string =>
    commentText(text.length > COMMENT.characters ? `${text.slice(0, COMMENT.characters)}…` : text);
  const table = (header: string[], rows: string[][]): string => {
    const rest = rows.length > COMMENT.rows ? `\n\nAnd ${count(rows.length - COMMENT.rows, "more record")}.` : "";
    return markdownTable([header, ...rows.slice(0, COMMENT.rows)]) + rest;
  };
  const row = (affected: AffectedFinding): string[] => {
    const { id, severity, title } = affected.finding;
    const places = placesOf(affected, (place) => commentText(`\`${place}\``));
    return [link(id), brief(severity), brief(statusOf(impact, affected)), brief(title), places];
  };

  const parts = ["### Findings and this change"];
  for (const claim of impact.claims.slice(0, COMMENT.rows))
    parts.push(`**Still open:** ${describeClaim(claim, link(claim.finding.id))}`);
  for (const { heading, findings, isMinor } of sectionsOf(impact)) {
    const body = table(["Finding", "Severity", "Status", "Title", "Cites"], findings.map(row));
    if (isMinor) parts.push(`<details><summary>${heading} (${findings.length})</summary>`, body, "</details>");
    else parts.push(`#### ${heading}`, body);
  }
  if (impact.findings.length === 0) parts.push(NOTHING);
  if (hasAssumed(impact)) parts.push(`† ${ASSUMED}`);
  const changes = changesByRecord(impact).map(([id, what]) => [link(id), brief(what)]);
  if (changes.length > 0) parts.push("#### Changes to the catalogue", table(["Record", "Change"], changes));
  return `${parts.join("\n\n")}\n`;
}

/** One note for each finding in each file, on the first line that matters. */
export function affectedAnnotations(impact: Impact, site: string | undefined): Annotation[] {
  const onCode = sectionsOf(impact).flatMap(({ sentence, findings, isMinor }) =>
    findings.flatMap((affected) => {
      const { id, severity, title } = affected.finding;
      const firstInFile = new Map(
        decisive(affected)
          .toReversed()
          .map((each) => [each.at.path, each]),
      );
      return Array.from(firstInFile.values(), ({ at, nearby, assumed }): Annotation => {
        const about = `${id} (${severity}, ${statusOf(impact, affected)}): ${title}`;
        const message = [sentence, about, pageOf(site, id), assumed && !isMinor && `(${ASSUMED})`];
        const level = isMinor ? "notice" : "warning";
        const rule = `affected-${affected.touch}`;
        return {
          file: at.path,
          line: nearby?.line ?? at.line,
          severity: level,
          rule,
          message: message.filter(Boolean).join(" "),
        };
      });
    }),
  );
  const onRecords = impact.claims.map((claim): Annotation => {
    const { source } = claim.finding;
    const prefix = impact.checkout.cataloguePrefix;
    const line = source.text.slice(0, locate(claim.finding, { field: ["status"] }).from).split("\n").length;
    const file = prefix === undefined ? source.file : prefix + source.path;
    return { file, line, severity: "warning", rule: "still-open", message: describeClaim(claim) };
  });
  // GitHub shows only the first few.
  return [...onRecords, ...onCode];
}
