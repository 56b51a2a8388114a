import { openCode } from "../authoring/filing/code.ts";
import { withCitedPaths } from "../authoring/filing/paths.ts";
import { pinToHead } from "../authoring/filing/pin.ts";
import { UsageError } from "../base/text/errors.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import { today } from "../catalogue/history/today.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { planVerify, type Verified, type VerifyRequest } from "../code/drift/verify.ts";

export interface VerifyOptions extends Omit<VerifyRequest, "today"> {
  dir: string;
  dryRun?: boolean;
}

/** Records that the findings are still there, and pins their citations to HEAD: all of them, or none. */
export function verifyFindings({ dir, dryRun, ...request }: VerifyOptions): Promise<{ verified: Verified[] }> {
  return changeCatalogue(dir, { dryRun }, (loaded, save) => {
    const note = request.note && citedAtHead(loaded.catalogue, request.note, request.repos);
    const { files, verified } = planVerify(loaded, { ...request, note, today: today() });
    save(files);
    return { verified };
  });
}

/** The note will be pinned to HEAD, and its author counted lines on the disk. */
function citedAtHead(catalogue: Catalogue, note: string, repos?: readonly string[]): string {
  const codes = openCode(catalogue, { repos });
  const item = withCitedPaths(catalogue.config, codes, { kind: "note", text: note });
  // Only the text is kept, so it must name its own files.
  if (item.path || item.repo) return note;
  const { evidence, hasUncommitted } = pinToHead(catalogue.config, codes, [item]);
  if (hasUncommitted)
    throw new UsageError("The note cites uncommitted lines, and it is pinned to a commit. Commit them first.");
  return evidence[0]?.text ?? note;
}
