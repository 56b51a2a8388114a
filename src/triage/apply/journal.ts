/**
 * Files are replaced one by one, so a kill can leave half an outcome, which a second run would take for a colleague's
 * edits. While `apply` writes, a journal holds its plan, and a second run finishes that.
 */
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { Outcome } from "../../../schema/meeting.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { checkPublishable } from "../../catalogue/model/publishable.ts";
import { replaceFiles } from "../../catalogue/write/replace-files.ts";
import type { Plan } from "./plan.ts";

const JOURNAL = ".findings.journal";

interface Journal extends Plan {
  outcome: Outcome;
  /** The text that each file had, by its path. */
  before: Record<string, string | undefined>;
}

export function withJournal<Result>(catalogue: Catalogue, outcome: Outcome, plan: Plan, write: () => Result): Result {
  const texts = textsByPath(catalogue);
  const before = Object.fromEntries(plan.files.map(({ path }) => [path, texts.get(path)]));
  const journal: Journal = { ...plan, outcome, before };
  replaceFiles(catalogue.dir, [{ path: JOURNAL, text: JSON.stringify(journal) }]);
  try {
    return write();
  } finally {
    rmSync(join(catalogue.dir, JOURNAL));
  }
}

/** The plan of a killed run of this outcome, unless one of its files has been edited since. */
export function findInterruptedPlan(catalogue: Catalogue, outcome: Outcome): Plan | undefined {
  const { file } = checkPublishable(catalogue.dir, JOURNAL, /^\.journal$/);
  if (!file) return undefined;
  const { files, results, before, outcome: interrupted }: Journal = JSON.parse(readFileSync(file, "utf8"));
  if (JSON.stringify(interrupted) !== JSON.stringify(outcome)) return undefined;
  const texts = textsByPath(catalogue);
  const isIntact = files.every(({ path, text }) => [before[path], text].includes(texts.get(path)));
  return isIntact ? { files, results } : undefined;
}

function textsByPath({ files }: Catalogue): Map<string, string> {
  return new Map(files.map(({ path, text }) => [path, text]));
}
