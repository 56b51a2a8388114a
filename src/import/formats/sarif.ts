/** SARIF 2.1.0. A scan says where a result is and how grave, and never changes what people decided about it. */
import { hash } from "node:crypto";
import { basename } from "node:path";
import { UNRATED } from "../../../schema/config.ts";
import { commit } from "../../../schema/values.ts";
import { count } from "../../../schema/wording.ts";
import type { Source } from "../../base/text/diagnostic.ts";
import type { Finding } from "../../catalogue/model/model.ts";
import { isOpen } from "../../catalogue/model/status.ts";
import type { Context, Draft, Format, Origin, Reading } from "../pipeline/draft.ts";
import { problemAt, refusal, unsure } from "../pipeline/draft.ts";
import { refuseManyRows } from "../pipeline/limits.ts";
import { statusMeaning } from "../tables/words/status.ts";
import { deriveTitle } from "../tables/words/title.ts";
import { bodyFromPlain } from "./markdown/text.ts";
import { parseJson } from "./parse-json.ts";
import { evidenceAt, pathOf } from "./sarif/locations.ts";
import { failureOf, levelOf, messageOf, type Result, type Run, ruleOf, sarifLog } from "./sarif/log.ts";
import { matchResults, type Sighting } from "./sarif/match.ts";

/** A message that is a list of fields, `Package: …` and so on, says nothing in its first line. */
const FORM = /^[\w ]{1,20}: .*\n[\w ]{1,20}: /;

export const sarifFormat: Format = {
  accepts: ({ file, text }) =>
    /\.sarif(?:\.json)?$/i.test(file) ||
    (/^\s*\{/.test(text) &&
      /"runs"\s*:\s*\[\s*(?:\{|\]\s*\})/.test(text) &&
      !/"findings"\s*:\s*\[/.test(text.slice(0, 100))),
  read(sources, context) {
    const unseen = new Set(context.catalogue.findings.filter(({ extra }) => extra?.fingerprint));
    return sources.map((source) => readScan(source, context, unseen));
  },
};

/** `unseen` holds the scanners' findings that no result has been taken for, in this log or an earlier one. */
function readScan(source: Source, context: Context, unseen: Set<Finding>): Reading {
  const { catalogue, options } = context;
  const { runs } = parseJson(source, sarifLog, "SARIF 2.1.0");
  refuseManyRows(source.file, runs.flatMap(({ results = [] }) => results).length);
  const origin = { file: source.file, line: 1 };
  const results = runs.flatMap((run) => run.results?.map((result) => readResult(run, result, origin, context)) ?? []);
  const tools = new Set<unknown>(runs.map(({ tool }) => tool.driver.name));
  const earlier = new Set([...unseen].filter(({ extra }) => tools.has(extra?.tool)).map(sightingOf));
  const matches = matchResults(results, earlier);
  for (const { record } of matches.values()) unseen.delete(record);
  const drafts = results.map((result) => ({ ...result.draft, id: matches.get(result)?.record.id }));

  const failures = runs.flatMap((run) => {
    const failure = failureOf(run);
    return failure ? `The scan by ${run.tool.driver.name} did not finish cleanly: ${failure.replace(/\.$/, "")}.` : [];
  });
  // No results from a scan that crashed would read as a clean bill.
  if (failures[0] && results.length === 0) throw refusal(problemAt(origin, `${failures[0]} Run it again.`));
  const doubts = failures.map((failure) => `${failure} Its results may be incomplete.`);

  const absent = [...earlier].flatMap(({ record }) => (isOpen(catalogue.config, record.status) ? record.id : []));
  if (absent.length > 0 && failures.length === 0)
    doubts.push(`${count(absent.length, "finding")} not in this scan, and left open: ${absent.join(", ")}.`);
  const astray = results.find(({ path }) => path?.startsWith("/"))?.path;
  if (astray)
    doubts.push(`Paths such as ${astray} are absolute, and get no link. Import from the folder that was scanned.`);

  const areas = options.prefix
    ? {}
    : Object.fromEntries(drafts.map(({ prefix, stated }) => [prefix, `${stated.extra?.tool}`]));
  return { drafts, notes: doubts.map((message) => unsure(origin, message)), legend: { origin, areas } };
}

function digest(...parts: unknown[]): string {
  return hash("sha1", JSON.stringify(parts)).slice(0, 8);
}

function sightingOf(record: Finding): Sighting & { record: Finding } {
  const { path, start: line = 0 } = record.evidence[0]?.citations[0] ?? {};
  const { fingerprint, rule } = record.extra ?? {};
  return { record, line, keys: [...String(fingerprint).split("/"), looseKey(rule, path, line, record.title)] };
}

/** Made from a record's own fields, so it holds when a path or a message has come to be spelt in another way. */
function looseKey(rule: unknown, path = "", line: number, title: string): string {
  return digest(rule, basename(path), line, title.replace(/\P{L}/gu, "").slice(0, 30));
}

function readResult(run: Run, result: Result, origin: Origin, { catalogue, options }: Context) {
  const tool = run.tool.driver.name;
  const rule = ruleOf(run, result);
  const ruleId = result.ruleId ?? result.rule?.id ?? rule?.id;
  const message = messageOf(run, result, rule) || rule?.shortDescription?.text || ruleId || tool;
  const [location] = result.locations;
  const { startLine: line = 0, snippet } = location?.physicalLocation?.region ?? {};

  // Without an account, Semgrep gives every result the same words in place of a hash.
  const marks = Object.entries({ ...result.partialFingerprints, ...result.fingerprints })
    .filter(([, mark]) => !/^[a-z]+(?: [a-z]+)+$/.test(String(mark)))
    .sort();
  const path = pathOf(run, location);
  const place = [tool, ruleId, path];
  // Messages quote line numbers too.
  const words = message.replace(/\b(lines? |:)\d+/gi, "$1");
  const keys = [
    marks.length > 0 ? digest(place, words, marks) : digest(place, words, snippet?.text?.trim()),
    digest(place, words),
    marks.length > 0 ? digest(tool, ruleId, marks) : "",
  ];

  const sites = result.locations.flatMap((each) => evidenceAt(run, each, "source"));
  const related = result.relatedLocations
    .flatMap((each) => evidenceAt(run, each, "note"))
    .filter(({ text }) => !sites.some((site) => site.text === text));
  const level = levelOf(run, result);
  const revision = commit.safeParse(run.versionControlProvenance[0]?.revisionId).data;
  const resolution = reasonToWithdraw(result, tool);
  const status = statusMeaning(catalogue.config, resolution ? "withdrawn" : "open");
  const { title, isCut } = deriveTitle((FORM.test(message) && rule?.shortDescription?.text) || message);
  const explanation = rule?.fullDescription?.text ?? rule?.help?.text ?? rule?.shortDescription?.text;
  const score = rule?.properties?.["security-severity"];
  const draft: Draft = {
    origin,
    type: "finding",
    prefix: options.prefix ?? /[A-Z]{2,16}/.exec(tool.toUpperCase())?.[0] ?? "SCAN",
    author: "scan",
    stated: {
      severity: level === "none" ? UNRATED : level,
      evidence: [...sites, ...related],
      tags: [...new Set([rule, result].flatMap((each) => each?.properties?.tags ?? []))].filter((tag) => tag.trim()),
      extra: { tool, rule: ruleId, "security-severity": score, fingerprint: keys.join("/") },
      ...(revision && { commit: revision }),
    },
    derived: {},
    defaults: { title, verification: "unverified", status, resolution, imported: true },
    body: bodyFromPlain([...new Set([message, explanation, rule?.helpUri])].filter(Boolean).join("\n\n")),
    guesses: isCut ? [{ kind: "cut-title" }] : [],
  };
  return { draft, path, line, keys: [...keys, looseKey(ruleId, path, line, title)] };
}

function reasonToWithdraw({ kind, baselineState, suppressions }: Result, tool: string): string | undefined {
  const suppression = suppressions.find(({ status = "accepted" }) => status === "accepted");
  if (suppression) return suppression.justification?.trim() || `Suppressed in ${tool}.`;
  if (baselineState === "absent") return `${tool} no longer reports it.`;
  return kind === "pass" || kind === "notApplicable" ? `${tool} reports it as "${kind}".` : undefined;
}
