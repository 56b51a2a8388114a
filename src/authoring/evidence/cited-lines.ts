import { readBlobs } from "../../base/git/objects.ts";
import type { Evidence } from "../../catalogue/model/model.ts";
import { toRepositoryPath } from "../../catalogue/model/repositories.ts";
import type { Code } from "./code.ts";
import { citedLines } from "./move-evidence.ts";

/** The lines that an item cites at its `commit`, without their white space. Undefined if they can't be read. */
export function readCitedCode(code: Code, item: Evidence): string | undefined {
  const cited = citedLines(item);
  const checkout = item.commit && cited.length > 0 ? code.cloneFor(item)?.checkout : undefined;
  if (!checkout?.head) return undefined;
  // Each item may have another pin, so listing the commit's files, as `Clone.at` does, would cost too much.
  const names = cited.map(({ path }) => `${item.commit}:${toRepositoryPath(checkout.repository, path)}`);
  const texts = readBlobs(checkout.top, names);
  const blocks = cited.map(({ start = 1, end }, index) => {
    const lines = texts.get(names[index] ?? "")?.split("\n") ?? [];
    return lines.slice(start - 1, end).join("");
  });
  return blocks.every((block) => block.trim()) ? blocks.map((block) => block.replace(/\s/g, "")).join("\n") : undefined;
}
