import { oneOf } from "../../../schema/wording.ts";
import type { Citation } from "../model/cite.ts";
import { citedFiles, mayBePartial } from "../model/cited-files.ts";
import { defectSites } from "../model/evidence.ts";
import { addTo } from "../model/group.ts";
import type { Catalogue } from "../model/model.ts";
import { isShortName, repositoryOf } from "../model/repositories.ts";
import type { Rule } from "./rule.ts";

const MOST_SUGGESTIONS = 3;

export const partialPath: Rule = {
  name: "partial-path",
  level: "warning",
  reason: "A defect site that gives only the end of a path can't be linked, and which file it means is a guess.",
  bad: { "QU-1.md": { evidence: ["worker/retry.ts:84"] }, "QU-2.md": { evidence: ["retry.ts:120"] } },
  good: { "QU-1.md": { evidence: ["worker/retry.ts:84"] }, "QU-2.md": { evidence: ["worker/retry.ts:120"] } },
  checkFinding: (finding, { config }, once) =>
    defectSites(finding).flatMap(({ item, citation }) => {
      const { path } = citation;
      const repository = repositoryOf(config, item);
      const isShort = repository && isShortName(repository, path);
      if (!repository || !(isShort || mayBePartial(repository, item, citation))) return [];
      const meant = once(guessFiles).get(citation)?.slice(0, MOST_SUGGESTIONS);
      if (!meant && !isShort) return [];
      const hint = meant ? ` Did you mean ${oneOf(meant.map((key) => `"${key}"`))}?` : "";
      const message = isShort
        ? `"${path}" names no folder.${hint} Write the whole path.`
        : `"${path}" looks like the end of a path.${hint} Write the whole path, or "./${path}" if this is it.`;
      return { field: ["evidence", finding.evidence.indexOf(item)], word: path, message };
    }),
};

function guessFiles(catalogue: Catalogue): Map<Citation, string[]> {
  const guesses = new Map<Citation, string[]>();
  for (const { key, sites } of citedFiles(catalogue).values())
    for (const { citation, isPartial } of sites) if (isPartial) addTo(guesses, citation, key);
  return guesses;
}
