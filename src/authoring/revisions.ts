/** The commits that an author means: by a name such as HEAD, or by citing the code as it is now. */
import type { EvidenceFields } from "../../schema/evidence.ts";
import { readEvidence } from "../catalogue/model/evidence.ts";
import type { Catalogue, CatalogueRecord } from "../catalogue/model/model.ts";
import { defaultRepository, repositoryOf, toRepositoryPath } from "../catalogue/model/repositories.ts";
import { resolveCommit } from "../git/repository.ts";
import { lookUpObjects } from "../git/trees.ts";
import { UsageError } from "../text/errors.ts";
import { type Checkout, findCheckouts, requireCommit, shortHash } from "../tracing/checkout.ts";

export interface Revisions {
  /** The hash of a revision, in the repository that `item` cites or else the default one. */
  resolve(revision: string, item?: EvidenceFields): string;
  /** A new item, pinned to HEAD where it would otherwise fall under the record's old pin, or have none. */
  pinNew(record: CatalogueRecord, item: EvidenceFields): EvidenceFields;
}

/** `repos` are the clones that --repo names. git runs only once it is needed. */
export function revisionsOf(catalogue: Catalogue, repos: readonly string[] = []): Revisions {
  const { config } = catalogue;
  let checkouts: Checkout[] | undefined;
  const checkoutOf = (item?: EvidenceFields): Checkout | undefined => {
    checkouts ??= findCheckouts(catalogue, repos);
    const repository = item ? repositoryOf(config, item) : defaultRepository(config);
    return checkouts.find((checkout) => checkout.repository === repository);
  };

  return {
    resolve(revision, item) {
      // A hash is taken as it is, since no clone of its repository need be at hand.
      if (/^[0-9a-f]{7,64}$/i.test(revision)) return revision.toLowerCase();
      const checkout = checkoutOf(item);
      if (checkout) return shortHash(requireCommit(checkout, revision));
      throw new UsageError(
        `"${revision}" is not a commit's hash, and there is no clone to look it up in. Give at least 7 digits of the hash, or name a clone with --repo.`,
      );
    },

    pinNew(record, item) {
      const cited = readEvidence([item])[0]?.citations.filter(({ start, external }) => start && !external) ?? [];
      const checkout = (record.commit || record.imported) && cited.length > 0 ? checkoutOf(item) : undefined;
      const head = checkout && resolveCommit(checkout.top, "HEAD");
      if (!head || (record.commit && head.startsWith(record.commit))) return item;
      // The catalogue's own repository may not be the one that holds the code.
      const files = cited.map(({ path }) => `${head}:${toRepositoryPath(checkout.repository, path)}`);
      return lookUpObjects(checkout.top, files).size > 0 ? { ...item, commit: shortHash(head) } : item;
    },
  };
}

/** `commit=HEAD` as `commit=HASH`. Any other assignment stays as it is. */
export function withCommitResolved(assignment: string, revisions: Revisions): string {
  return assignment.replace(/(?<=^commit\s*=)\s*(\S+)\s*$/i, (_, revision) => revisions.resolve(revision));
}
