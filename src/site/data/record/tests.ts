/** The tests that a finding names, and what the site's test run says of it. */
import type { CatalogueRecord, Finding } from "../../../catalogue/model/model.ts";
import { labelOf } from "../../../catalogue/query/rows.ts";
import type { Judgement } from "../../../proof/verdicts.ts";
import type { Site } from "../../site.ts";

interface TestList {
  role: "witnesses" | "proves";
  title: string;
  meaning: string;
  names: string[];
}

export function judgementOf({ proof }: Site, record: CatalogueRecord): Judgement | undefined {
  return proof?.judgements.find(({ finding }) => finding === record);
}

export function testLists({ table }: Site, finding: Finding): TestList[] {
  const lists: TestList[] = [];
  const add = (role: TestList["role"], title: string, meaning: string, names: string[] = []): void => {
    if (names.length > 0) lists.push({ role, title, meaning, names });
  };
  add("witnesses", "Witnessed by", "fail because of it", finding.witnessedBy);
  add("witnesses", "Expected to fail", "fail because of it, and are marked so", finding.expectedToFail);
  add("proves", "Proven by", "prove the fix", finding.provenBy);
  for (const [name, own] of Object.entries(finding.byRuntime)) {
    const label = labelOf(table, "runtime", name);
    add("witnesses", `Expected to fail on ${label}`, "fail there, and are marked so", own.expectedToFail);
    add("proves", `Proven on ${label} by`, "prove the fix there", own.provenBy);
  }
  return lists;
}
