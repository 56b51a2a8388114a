/** Warnings about citations that lead nowhere. */
import { isAbsolute, posix } from "node:path";
import { count, didYouMean } from "../../../schema/wording.ts";
import { type Diagnostic, diagnose } from "../../base/text/diagnostic.ts";
import { locator } from "../../catalogue/load/place.ts";
import type { Citation } from "../../catalogue/model/cite.ts";
import { isDefectSite } from "../../catalogue/model/evidence.ts";
import type { Catalogue, CatalogueRecord, Evidence } from "../../catalogue/model/model.ts";
import type { Clone, Code } from "./code.ts";
import { citedLines } from "./move-evidence.ts";

const FEW_FILES = 3;
const ELSEWHERE = "The cited code is not in this repository, so it was neither checked nor pinned.";

/** Looks up the citations of `items`, which are the record's, in the version that their numbers refer to. */
export function findMissingPlaces(
  code: Code,
  record: CatalogueRecord,
  items: readonly Evidence[] = record.evidence,
): { warnings: Diagnostic[]; advice: string[] } {
  const locate = locator(record);
  const warnings = new Map<string, Diagnostic>();
  let isElsewhere = false;
  for (const item of items) {
    for (const citation of item.citations) {
      const clone = code.cloneFor(item);
      const { external, span } = citation;
      const problem =
        clone && (external ? outside(item, citation) : missing(clone, citation, item.commit ?? record.commit));
      if (!problem) continue;
      const place = { field: ["evidence", record.evidence.indexOf(item)], word: item.text.slice(span.from, span.to) };
      if (external || mayHoldTheCode(code.catalogue, clone))
        warnings.set(problem, diagnose(record.source, locate(place), "warning", "no-such-place", problem));
      else isElsewhere = true;
    }
  }
  const advice = isElsewhere ? [`${ELSEWHERE} Name its clone with ${code.spell("repos")}.`] : [];
  return { warnings: [...warnings.values()], advice };
}

function outside(item: Evidence, { path }: Citation): string | undefined {
  if (!isDefectSite(item) || !(isAbsolute(path) || path.startsWith("../"))) return undefined;
  return `${path} lies outside the repository, where nobody else can open it. Cite it from the repository's top.`;
}

function missing({ at, working }: Clone, { path, start, end = start }: Citation, pin?: string): string | undefined {
  const [head, commit] = [at("HEAD"), pin === undefined ? undefined : at(pin)];
  if (pin && !commit) return head && `Commit ${pin} is not in this clone, so ${path} could not be looked up.`;
  const version = commit ?? working;
  const when = commit && commit.hash !== head?.hash ? ` in commit ${pin}` : "";

  // A pin is about line numbers, so a whole file may be newer than it.
  if (start === undefined && working.has(path)) return undefined;
  if (!version.has(path))
    return `There is no ${path}${when}.${suggestPath(path, (commit ?? head)?.listFiles() ?? []) || " Check the path."}`;
  const length = version.read(path)?.lines.length;
  if (end === undefined || length === undefined || end <= length) return undefined;
  return `${path} has ${count(length, "line")}${when}, so there is no line ${end}.`;
}

/** A file of that name in another folder, or a neighbour whose name is a typo away. */
function suggestPath(path: string, known: readonly string[]): string {
  const { dir, base } = posix.parse(path);
  const namesakes = known.filter((each) => posix.basename(each) === base);
  const [only, second] = namesakes.length > 1 ? namesakes.filter((each) => each.endsWith(`/${path}`)) : namesakes;
  if (only && !second) return ` Did you mean "${only}"?`;
  const neighbours = known.map((each) => posix.parse(each)).flatMap((each) => (each.dir === dir ? each.base : []));
  return didYouMean(base, neighbours);
}

/** A catalogue may be kept apart from its code. Then none of the files that it cites are here, and none is a mistake. */
function mayHoldTheCode({ records }: Catalogue, { working }: Clone): boolean {
  const paths = new Set(records.flatMap(({ evidence }) => evidence.flatMap(citedLines)).map(({ path }) => path));
  return paths.size <= FEW_FILES || [...paths].some(working.has);
}
