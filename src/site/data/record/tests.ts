/** The tests that a finding names. */
import type { Catalogue, Finding } from "../../../catalogue/model/model.ts";
import { runtimeLabel } from "./facts.ts";

interface TestList {
  role: "witnesses" | "proves";
  title: string;
  meaning: string;
  names: string[];
}

export function testLists(catalogue: Catalogue, finding: Finding): TestList[] {
  const lists: TestList[] = [];
  const add = (role: TestList["role"], title: string, meaning: string, names: string[] = []): void => {
    if (names.length > 0) lists.push({ role, title, meaning, names });
  };
  add("witnesses", "Witnessed by", "fail because of it", finding.witnessedBy);
  add("witnesses", "Expected to fail", "fail because of it, and are marked so", finding.expectedToFail);
  add("proves", "Proven by", "prove the fix", finding.provenBy);
  for (const [name, own] of Object.entries(finding.byRuntime)) {
    const label = runtimeLabel(catalogue, name);
    add("witnesses", `Expected to fail on ${label}`, "fail there, and are marked so", own.expectedToFail);
    add("proves", `Proven on ${label} by`, "prove the fix there", own.provenBy);
  }
  return lists;
}

/** A resolution such as `15 cells` tells of the proof, and not of the fix. */
export function claimedTests({ resolution = "" }: Finding): string | undefined {
  return /^(\d+ (?:cell|test)s?)\.?$/i.exec(resolution)?.[1];
}
