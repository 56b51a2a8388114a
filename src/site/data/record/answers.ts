/** What someone who follows a link wants to know first: how bad it is, where, whether it is fixed, and the proof. */
import type { EvidenceKind } from "../../../../schema/evidence.ts";
import { count } from "../../../../schema/wording.ts";
import { formatCitation } from "../../../catalogue/model/cite.ts";
import { defectSites } from "../../../catalogue/model/evidence.ts";
import { groupBy } from "../../../catalogue/model/group.ts";
import type { CatalogueRecord, Finding } from "../../../catalogue/model/model.ts";
import { isFixed, isOpenAnywhere } from "../../../catalogue/model/status.ts";
import type { Site } from "../../site.ts";
import { codeHtml, escapeHtml } from "../../text/html.ts";
import { citationHtml, plainHtml } from "../../text/plain.ts";
import { lineOf } from "../entries.ts";
import { asideHtml, type Field, linkHtml, presentFields, type Values } from "./fields.ts";
import { isRetired } from "./head.ts";
import { relationsOf } from "./links.ts";
import { fixHtml, runtimeLines } from "./runtimes.ts";
import type { TestList, Tests } from "./tests.ts";

const MOST_LINES = 3;

/** A resolution such as `15 cells` tells of the proof, and not of the fix. */
const COUNT_OF_TESTS = /^\d+ (?:cell|test)s?\.?$/i;

export function answersOf(site: Site, record: CatalogueRecord, tests: Tests): Field[] {
  if (record.type === "decision")
    return presentFields([...laterChanges(site, record), ["Where", places(site, record)]]);

  const meaning = site.catalogue.config.severities.find(({ name }) => name === record.severity)?.meaning;
  const { resolution = "" } = record;
  const tellsOfFix = !isRetired(record) && !COUNT_OF_TESTS.test(resolution);
  return presentFields([
    ["How bad", [meaning && codeHtml(meaning)]],
    ["Where", places(site, record)],
    ["Runtimes", runtimeLines(site, record)],
    ["Fix", [fixHtml(site, record).replace(/^\w/, (first) => first.toUpperCase())]],
    ["Proof", isRetired(record) ? [] : proofLines(site, record, tests)],
    ["Resolution", [tellsOfFix && plainHtml(site, resolution, record.id)]],
  ]);
}

/** What changes a decision in part, or is about to. */
function laterChanges(site: Site, decision: CatalogueRecord): [string, Values][] {
  const changes = relationsOf(site.catalogue, decision).filter(
    ({ type, unadopted }) =>
      (type === "amendedBy" && !unadopted) || (type === "supersededBy" && unadopted === "proposed"),
  );
  return [...groupBy(changes, ({ label }) => label)].map(([label, own]) => [
    label,
    own.slice(0, MOST_LINES).map(({ other }) => lineOf(site, other)),
  ]);
}

/** The first defect site in each of the first few files. */
function places(site: Site, record: CatalogueRecord): Values {
  const files = [...groupBy(defectSites(record), ({ citation }) => citation.path).values()];
  const shown = files.slice(0, MOST_LINES);
  return shown.map(([first, ...others], index) => {
    if (!first) return undefined;
    const snippet = site.citedLines.snippetsOf.get(first.item)?.find(({ drift }) => drift.citation === first.citation);
    const state = snippet?.state === "intact" ? undefined : snippet?.state;
    const moreFiles = index === shown.length - 1 ? files.length - shown.length : 0;
    const more = [
      others.length > 0 && `${count(others.length, "more place")} in it`,
      moreFiles > 0 && linkHtml("#page-evidence", count(moreFiles, "more file")),
    ].filter(Boolean);
    return (
      citationHtml(site, { record, ...first }, formatCitation(first.citation)) +
      (state ? ` <span class="drift drift-${state}">${state}</span>` : "") +
      asideHtml(more.length > 0 && `and ${more.join(", and ")}`)
    );
  });
}

function proofLines({ catalogue: { config } }: Site, finding: Finding, { verdict, lists }: Tests): Values {
  const statuses = [finding, ...Object.values(finding.byRuntime)].map(({ status }) => status ?? "");
  const hasFix = statuses.some((status) => isFixed(config, status));
  const proofs = lists.filter(({ role }) => role === "proves");
  const witnesses = isOpenAnywhere(config, finding) ? lists.filter(({ role }) => role === "witnesses") : [];
  const claim = COUNT_OF_TESTS.test(finding.resolution ?? "") && finding.resolution?.replace(/\.$/, "");
  const gaps = [
    claim && `Its resolution counts ${claim}.`,
    hasFix && proofs.length === 0 && "No test is listed as proof of the fix.",
    !hasFix && witnesses.length === 0 && "No test is listed as showing it.",
  ];
  const isUnlisted = hasFix ? proofs.length === 0 : witnesses.length === 0;
  return [
    hasFix && testsLine("The fix is checked by", proofs),
    testsLine("The defect is shown by", witnesses),
    [...gaps, isUnlisted && otherProof(finding)].filter(Boolean).join(" "),
    verdict && `In this site's test run: <span data-verdict="${verdict}">${verdict}</span>`,
  ];
}

function testsLine(opening: string, lists: TestList[]): string | undefined {
  const names = [...new Set(lists.flatMap(({ tests }) => tests.map(({ name }) => name)))];
  if (!names[0]) return undefined;
  const example = `${names.length > 1 ? "such as " : ""}<span class="cite">${escapeHtml(names[0])}</span>`;
  return `${opening} ${linkHtml("#page-tests", count(names.length, "test"))}${asideHtml(example)}`;
}

/** Links to the evidence that tells of something which was run. */
function otherProof({ evidence }: Finding): string | undefined {
  const nouns: [EvidenceKind, string][] = [
    ["conformance", "conformance note"],
    ["live", "live observation"],
  ];
  const links = nouns.flatMap(([kind, noun]) => {
    const items = evidence.filter((item) => item.kind === kind);
    return items[0] ? linkHtml(`#${items[0].anchor}`, count(items.length, noun)) : [];
  });
  return links.length > 0 ? `See ${links.join(" and ")}.` : undefined;
}
