/** A reason that was given for one status never stays under another. */
import type { Catalogue, Finding, Vocabulary } from "../model/model.ts";
import { openStatuses } from "../model/status.ts";

/** The runtimes whose own status has no reason but the finding's `resolution`. */
export function runtimesSharingResolution(
  { config }: Pick<Vocabulary, "config">,
  finding: Pick<Finding, "resolution" | "byRuntime">,
): string[] {
  return Object.entries(finding.resolution ? finding.byRuntime : {}).flatMap(([name, own]) => {
    const isExplained = own.resolution || own.fixedIn || own.provenBy || own.status === openStatuses(config)[0];
    return own.status && !isExplained ? name : [];
  });
}

/** The fields that change when the finding as a whole gets a new status. */
export function withoutResolution(catalogue: Catalogue, finding: Finding): Partial<Finding> {
  const { resolution, byRuntime } = finding;
  const copies = runtimesSharingResolution(catalogue, finding).map((name) => [
    name,
    { ...byRuntime[name], resolution },
  ]);
  return {
    resolution: undefined,
    ...(copies.length > 0 && { byRuntime: { ...byRuntime, ...Object.fromEntries(copies) } }),
  };
}
