/** A reason that was given for one status never stays under another. */
import type { YamlEdit } from "../../base/yaml/edit.ts";
import type { Catalogue, Finding, Vocabulary } from "../model/model.ts";
import { openStatuses } from "../model/status.ts";

/** The runtimes whose own status has no reason but the finding's `resolution`. */
export function findLeaningRuntimes(
  { config }: Pick<Vocabulary, "config">,
  finding: Pick<Finding, "resolution" | "byRuntime">,
): string[] {
  return Object.entries(finding.resolution ? finding.byRuntime : {}).flatMap(([name, own]) => {
    const isExplained = own.resolution || own.fixedIn || own.provenBy || own.status === openStatuses(config)[0];
    return own.status && !isExplained ? name : [];
  });
}

/** The edits that go with a new status of the finding as a whole. */
export function dropResolution(catalogue: Catalogue, finding: Finding): YamlEdit[] {
  const copies = findLeaningRuntimes(catalogue, finding).map((name) => ({
    path: ["byRuntime", name, "resolution"],
    value: finding.resolution,
  }));
  return [...copies, { path: ["resolution"], value: undefined }];
}
