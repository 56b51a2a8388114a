/** The commits that an author means by a name such as HEAD. */

import type { EvidenceFields } from "../../schema/evidence.ts";
import { UsageError } from "../base/text/errors.ts";
import type { Catalogue } from "../catalogue/model/model.ts";
import { defaultRepository, repositoryOf } from "../catalogue/model/repositories.ts";
import { type Checkout, findCheckouts, requireCommit, shortHash } from "../code/tracing/checkout.ts";
import type { Edit } from "./edit/edit.ts";

/** Gives the hash of a revision, in the repository that `item` cites or else the default one. */
export type ResolveRevision = (revision: string, item?: EvidenceFields) => string;

/** `repos` are the clones that --repo names. git runs only once it is needed. */
export function revisionResolver(catalogue: Catalogue, repos: readonly string[] = []): ResolveRevision {
  const { config } = catalogue;
  let checkouts: Checkout[] | undefined;
  return (revision, item) => {
    // A hash is taken as it is, since no clone of its repository need be at hand.
    if (/^[0-9a-f]{7,64}$/i.test(revision)) return revision.toLowerCase();
    checkouts ??= findCheckouts(catalogue, repos);
    const repository = item ? repositoryOf(config, item) : defaultRepository(config);
    const checkout = checkouts.find((each) => each.repository === repository);
    if (checkout) return shortHash(requireCommit(checkout, revision));
    throw new UsageError(
      (spell) =>
        `"${revision}" is not a commit's hash, and there is no clone to look it up in. Give at least 7 digits of the hash, or name a clone with ${spell("repos")}.`,
    );
  };
}

/** `commit=HEAD` as `commit=HASH`. Any other edit stays as it is. */
export function withCommitResolved(edit: Edit, resolve: ResolveRevision): Edit {
  const { field, operator, value } = edit;
  return field === "commit" && operator === "set" && value ? { ...edit, value: resolve(String(value)) } : edit;
}
