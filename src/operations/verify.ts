import { planVerify, type Verified, type VerifyRequest } from "../drift/verify.ts";
import { today } from "../history/today.ts";
import { changeCatalogue } from "./change-catalogue.ts";

export interface VerifyOptions extends Omit<VerifyRequest, "today"> {
  dir: string;
  dryRun?: boolean;
}

/** Records that the findings are still there, and pins their citations to HEAD: all of them, or none. */
export function verifyFindings({ dir, dryRun, ...request }: VerifyOptions): Promise<{ verified: Verified[] }> {
  return changeCatalogue(dir, { dryRun }, (loaded, save) => {
    const { files, verified } = planVerify(loaded, { ...request, today: today() });
    save(files);
    return { verified };
  });
}
