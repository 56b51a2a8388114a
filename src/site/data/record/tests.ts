/** The tests that a finding names, with their results where the site has a test run. */
import type { CatalogueRecord } from "../../../catalogue/model/model.ts";
import { labelOf } from "../../../catalogue/query/rows.ts";
import { type Outcome, outcomeOf } from "../../../proof/results.ts";
import type { Judgement, Verdict } from "../../../proof/verdicts.ts";
import type { Site } from "../../site.ts";
import { cellPath, messagesOf } from "../conformance.ts";

export interface Tests {
  verdict?: Verdict;
  lists: TestList[];
}

export interface TestList {
  role: "witnesses" | "proves";
  title: string;
  meaning: string;
  tests: { name: string; href?: string; outcome?: Outcome; messages: string[] }[];
}

export function judgementOf({ proof }: Site, record: CatalogueRecord): Judgement | undefined {
  return proof?.judgements.find(({ finding }) => finding === record);
}

export function testsSayHtml(verdict: Verdict): string {
  return `<span>tests say <span data-verdict="${verdict}">${verdict}</span></span>`;
}

export function testsOf(site: Site, record: CatalogueRecord): Tests {
  if (record.type !== "finding") return { lists: [] };
  const { at, conformance, proof, table } = site;
  const list = (role: TestList["role"], title: string, meaning: string, names: string[] = []): TestList => ({
    role,
    title,
    meaning,
    tests: names.map((name) => {
      const [path, results] = [cellPath(conformance, name), proof?.run.named(name)];
      return {
        name,
        href: path && at.page(path),
        outcome: results && outcomeOf(results),
        messages: messagesOf(results),
      };
    }),
  });
  const lists = [
    list("witnesses", "Witnessed by", "fail because of it", record.witnessedBy),
    list("witnesses", "Expected to fail", "fail because of it, and are marked so", record.expectedToFail),
    list("proves", "Proven by", "prove the fix", record.provenBy),
    ...Object.entries(record.byRuntime).flatMap(([name, own]) => {
      const label = labelOf(table, "runtime", name);
      return [
        list("witnesses", `Expected to fail on ${label}`, "fail there, and are marked so", own.expectedToFail),
        list("proves", `Proven on ${label} by`, "prove the fix there", own.provenBy),
      ];
    }),
  ];
  return { verdict: judgementOf(site, record)?.verdict, lists: lists.filter(({ tests }) => tests.length > 0) };
}
