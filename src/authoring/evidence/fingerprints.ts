import { isDeepStrictEqual } from "node:util";
import type { Config } from "../../../schema/config.ts";
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { hasLanded } from "../../base/git/refs.ts";
import { readEvidence } from "../../catalogue/model/evidence.ts";
import { toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { fingerprintItem } from "../../code/tracing/fingerprint.ts";
import type { Code } from "./code.ts";
import { codeOf } from "./paths.ts";

interface Context {
  /** The pin of items that have none of their own. */
  commit?: string;
  /** The items that stand before these. */
  earlier?: readonly EvidenceFields[];
}

/** Gives a fingerprint to each item whose lines are not on the default branch yet, since their commit may never be. */
export function withFingerprints(
  config: Config,
  codes: readonly Code[],
  items: readonly EvidenceFields[],
  { commit, earlier = [] }: Context = {},
): EvidenceFields[] {
  const evidence = readEvidence([...earlier, ...items]).slice(earlier.length);
  return items.map(({ fingerprint: _, ...item }, index) => {
    const [code, pin] = [codeOf(config, codes, item), item.commit ?? commit];
    const cited = evidence[index]?.citations.filter(({ start, external }) => start && !external) ?? [];
    const base = cited.length > 0 ? code?.at(pin ?? "HEAD") : undefined;
    if (!code || !base) return item;

    const paths = cited.map(({ path }) => toRepositoryPath(code.checkout.repository, path));
    const texts = paths.map((path) => (pin ? base : code.working).read(path));
    const isCommitted = pin || paths.every((path, at) => isDeepStrictEqual(base.read(path)?.lines, texts[at]?.lines));
    if (isCommitted && hasLanded(code.checkout.top, base.hash)) return item;
    const fingerprint = fingerprintItem(cited.map((citation, at) => [citation, texts[at]]));
    return fingerprint ? { ...item, fingerprint } : item;
  });
}
