import fc from "fast-check";
import { expect, test } from "vitest";
import { formatRecord } from "../../src/catalogue/write/edit-record.ts";
import { decisionsCsv, findingsCsv } from "../../src/export/csv.ts";
import { catalogueJson, ownFiles } from "../../src/export/json.ts";
import { decisionsMarkdown, findingsMarkdown } from "../../src/export/markdown.ts";
import { assemble } from "../support/catalogue.js";
import { importing } from "../support/importing.js";

const SETTINGS = { seed: Number(process.env.SEED ?? 20260105), numRuns: Number(process.env.RUNS ?? 60) };

const PIECES = [
  "word",
  " ",
  " ",
  "|",
  " | ",
  "`",
  "`a|b`",
  '"',
  "'",
  ",",
  "; ",
  "=1+1",
  "-",
  "@x",
  "*",
  "__x__",
  "<b>",
  "<br>",
  "&amp;",
  "\\",
  "[a](b)",
  "(",
  "#",
  "Größe",
  "日本語",
  "שלום",
  "🙂",
  "src/a.ts:12",
  "live: ",
];
const textOf = (pieces) =>
  fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 7 })
    .map((parts) => parts.join("").trim())
    .filter((text) => /\p{L}/u.test(text));
const line = textOf(PIECES);
const body = fc
  .array(textOf(PIECES.filter((piece) => piece !== "`")), { maxLength: 3 })
  .map((paragraphs) => paragraphs.join("\n\n"));
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const some = (arbitrary) => fc.uniqueArray(arbitrary, { maxLength: 3 });
const evidence = some(fc.record({ kind: fc.constantFrom("source", "contrast", "live", "note"), text: line }));

const findings = fc.record({
  title: line,
  severity: fc.constantFrom("S1", "S3", "unrated"),
  verification: fc.constantFrom("verified", "partly-inferred", "unverified"),
  status: fc.constantFrom("open", "fixed", "withdrawn", "untested"),
  resolution: line,
  provenance: fc.subarray(["source", "probe"]),
  runtimes: optional(fc.oneof(fc.constant("all"), fc.subarray(["go", "jvm"]))),
  owner: optional(line),
  opened: optional(fc.constant("2026-01-02")),
  commit: optional(fc.constantFrom("0123456", "1234e56")),
  tags: some(line),
  witnessedBy: some(line),
  fixedIn: fc.subarray(["!257", "#12"]),
  milestone: optional(line),
  verifiedOn: optional(fc.constant("2026-01-03")),
  inProgress: fc.subarray(["!258", "#13"]),
  expectedToFail: some(line),
  extra: optional(fc.record({ Effort: line, Status: line })),
  evidence,
  body,
});
const decisions = fc.record({
  type: fc.constant("decision"),
  title: line,
  status: fc.constantFrom("accepted", "rejected"),
  date: optional(fc.constant("2026-01-02")),
  evidence,
  body,
});

const catalogues = fc
  .tuple(fc.array(findings, { minLength: 1, maxLength: 4 }), fc.array(decisions, { minLength: 1, maxLength: 2 }))
  .map(([findings, decisions]) => {
    const files = (prefix, records) =>
      records.map(({ body, ...fields }, index) => {
        const id = `${prefix}-${index + 1}`;
        return [`any/${id}.md`, formatRecord({ id, ...fields, related: index > 0 ? [`${prefix}-1`] : [] }, body)];
      });
    const own = { "catalogue.yaml": "# Ours\nruntimes:\n  go: {paths: [src/]}\n  jvm: {}\n", "README.md": "# Ours\n" };
    const { catalogue, diagnostics } = assemble({
      ...own,
      ...Object.fromEntries([...files("QU", findings), ...files("D", decisions)]),
    });
    expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    return catalogue;
  });

function columnsOf(records, keys) {
  return records.map(({ fields, body }) => ({
    ...Object.fromEntries(keys.map((key) => [key, fields[key]])),
    body: body.trim(),
  }));
}

const forAnyCatalogue = (check) => fc.assert(fc.asyncProperty(catalogues, check), SETTINGS);
const exported = (catalogue) => JSON.stringify({ ...catalogueJson(catalogue), files: ownFiles(catalogue) });

test("JSON export and import return the same catalogue", async () => {
  await forAnyCatalogue(async (catalogue) => {
    expect(exported((await importing({ "all.json": exported(catalogue) })).catalogue)).toBe(exported(catalogue));
  });
});

const IN_MARKDOWN = [
  "id",
  "title",
  "severity",
  "verification",
  "status",
  "resolution",
  "provenance",
  "runtimes",
  "owner",
  "tags",
  "evidence",
  "milestone",
  "verifiedOn",
  "inProgress",
];
const IN_CSV = [...IN_MARKDOWN, "opened", "commit", "witnessedBy", "expectedToFail", "fixedIn", "related", "extra"];

test.each([
  ["csv", IN_CSV, ({ findings }) => findingsCsv(findings), decisionsCsv],
  ["md", IN_MARKDOWN, (catalogue) => findingsMarkdown(catalogue, catalogue.findings), decisionsMarkdown],
])("the %s round trip keeps every column that it carries", async (extension, keys, writeFindings, writeDecisions) => {
  await forAnyCatalogue(async (catalogue) => {
    const files = {
      [`findings.${extension}`]: writeFindings(catalogue),
      [`log.${extension}`]: writeDecisions(catalogue.decisions),
    };
    const back = (await importing(files)).catalogue;
    const ofDecisions = ["id", "title", "status", "date", "evidence"];
    expect(columnsOf(back.findings, keys)).toEqual(columnsOf(catalogue.findings, keys));
    expect(columnsOf(back.decisions, ofDecisions)).toEqual(columnsOf(catalogue.decisions, ofDecisions));
  });
});
