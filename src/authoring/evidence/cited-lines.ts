import { readBlobs } from "../../base/git/objects.ts";
import type { Catalogue, Evidence } from "../../catalogue/model/model.ts";
import { repositoryOf, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { type Checkout, findCheckouts } from "../../code/tracing/checkout.ts";

/** The lines that an item cites at its `commit`. Undefined if they can't be read. */
export type CodeReader = (item: Evidence) => string | undefined;

/** Reads cited lines from the catalogue's own clone, without their white space. git runs only once it is needed. */
export function codeReader(catalogue: Catalogue): CodeReader {
  let checkouts: Checkout[] | undefined;
  return (item) => {
    const cited = item.citations.filter(({ start, external }) => start && !external);
    if (!item.commit || cited.length === 0) return undefined;
    checkouts ??= findCheckouts(catalogue);
    const checkout = checkouts.find(({ repository }) => repository === repositoryOf(catalogue.config, item));
    if (!checkout) return undefined;

    const nameOf = (path: string): string => `${item.commit}:${toRepositoryPath(checkout.repository, path)}`;
    const names = cited.map(({ path }) => nameOf(path));
    const texts = readBlobs(checkout.top, names);
    const blocks = cited.map(({ path, start = 1, end }) => {
      const lines = texts.get(nameOf(path))?.split("\n") ?? [];
      return lines
        .slice(start - 1, end)
        .join("")
        .replace(/\s/g, "");
    });
    return blocks.every(Boolean) ? blocks.join("\n") : undefined;
  };
}
