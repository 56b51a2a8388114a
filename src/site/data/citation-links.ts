/** Where a citation leads. With a clone at hand, that is only ever a file which the repository holds. */
import { posix } from "node:path";
import type { Config } from "../../../schema/config.ts";
import { lookUpObjects } from "../../base/git/objects.ts";
import type { Citation } from "../../catalogue/model/cite.ts";
import type { Catalogue } from "../../catalogue/model/model.ts";
import { citationUrl, repositoryOf, toCitedPath, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { type Checkout, requireCommit } from "../../code/tracing/checkout.ts";
import { citationsOf, type Drift } from "../../code/tracing/drift.ts";
import type { Cited } from "../../code/tracing/pins.ts";
import { filesMeant, openTarget } from "../../code/tracing/target.ts";

/** The address on the code host of each citation that a clone was asked about. Undefined if it has no such file. */
export type CitationUrls = Map<Citation, string | undefined>;

/** What a clone said of it, or else the address that its words give. */
export function urlOnHost(config: Config, checked: CitationUrls, cited: Cited): string | undefined {
  if (checked.has(cited.citation)) return checked.get(cited.citation);
  const repository = repositoryOf(config, cited.item);
  return repository && citationUrl(repository, cited.citation, statedCommit(cited));
}

export function checkCitationUrls(catalogue: Catalogue, drifts: readonly Drift[], checkouts: Checkout[]): CitationUrls {
  const hosted = checkouts.filter(({ repository }) => repository.url);
  return new Map(hosted.flatMap((checkout) => urlsIn(catalogue, drifts, checkout)));
}

function urlsIn(catalogue: Catalogue, drifts: readonly Drift[], checkout: Checkout): [Citation, string | undefined][] {
  const { repository, top } = checkout;
  const citations = citationsOf(catalogue, catalogue.records).filter((cited) => cited.repository === repository);
  const followed = new Map(drifts.map((drift) => [drift.citation, drift]));
  const head = openTarget(checkout, requireCommit(checkout, "HEAD"));
  const nameAt = (commit: string, path: string): string => `${commit}:${posix.normalize(path)}`;
  const fullPath = ({ citation }: Cited): string => toRepositoryPath(repository, citation.path);
  const filesAtHead = ({ citation }: Cited): string[] =>
    filesMeant(head, head.commit, citation.path).map(({ path }) => path);
  const names = citations.flatMap((cited) => {
    const commit = statedCommit(cited) ?? head.commit;
    const paths = [fullPath(cited), ...filesAtHead(cited)];
    return [commit, nameAt(head.commit, fullPath(cited)), ...paths.map((path) => nameAt(commit, path))];
  });
  const objects = lookUpObjects(top, names);

  const urlOf = (cited: Cited): string | undefined => {
    const stated = statedCommit(cited);
    const urlAt = (path: string, commit?: string): string | undefined =>
      citationUrl(repository, { ...cited.citation, path: toCitedPath(repository, path) }, commit);
    // A shallow clone lacks commits that the host has, so there the newest files are the best evidence.
    const known = stated && objects.has(stated) ? stated : head.commit;
    const partial = filesAtHead(cited);
    const candidates = [fullPath(cited), ...(partial.length === 1 ? partial : [])];
    const path = candidates.find((each) => objects.has(nameAt(known, each)));
    if (path) return urlAt(path, stated);
    const { from, pin } = followed.get(cited.citation) ?? {};
    return from && pin && urlAt(from.path, pin.commit);
  };
  return citations.map((cited) => [cited.citation, urlOf(cited)]);
}

function statedCommit({ item, record }: Cited): string | undefined {
  return item.commit ?? record.commit;
}
