/** Warnings about citations that lead nowhere. */
import { isAbsolute, posix } from "node:path";
import { count, didYouMean } from "../../../schema/wording.ts";
import { type Diagnostic, diagnose } from "../../base/text/diagnostic.ts";
import type { Citation } from "../../catalogue/model/cite.ts";
import { isDefectSite } from "../../catalogue/model/evidence.ts";
import type { Catalogue, CatalogueRecord, Evidence } from "../../catalogue/model/model.ts";
import { toCitedPath, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import type { Code } from "./code.ts";
import { codeOf } from "./paths.ts";

export interface PlaceCheck {
  warnings: Diagnostic[];
  advice: string[];
}

const FEW_FILES = 3;

/** Looks up the citations of `items`, which are the record's, in the version that their numbers refer to. */
export function findMissingPlaces(
  catalogue: Catalogue,
  codes: readonly Code[],
  record: CatalogueRecord,
  items: readonly Evidence[] = record.evidence,
): PlaceCheck {
  const warnings = new Map<string, Diagnostic>();
  const advice = new Set<string>();
  for (const item of items) {
    const code = codeOf(catalogue.config, codes, item);
    if (!code) continue;
    for (const citation of item.citations) {
      const problem = citation.external
        ? outside(item, citation)
        : missing(code, citation, item.commit ?? record.commit);
      if (!problem) continue;
      if (citation.external || mayHoldTheCode(catalogue, code, record))
        warnings.set(
          problem,
          diagnose(record.source, spanOf(record, item, citation), "warning", "no-such-place", problem),
        );
      else
        advice.add(
          "The cited code is not in this repository, so it was neither checked nor pinned. Name its clone with --repo.",
        );
    }
  }
  return { warnings: [...warnings.values()], advice: [...advice] };
}

function outside(item: Evidence, { path }: Citation): string | undefined {
  if (!isDefectSite(item) || !(isAbsolute(path) || path.startsWith("../"))) return undefined;
  return `${path} lies outside the repository, where nobody else can open it. Cite it from the repository's top.`;
}

function missing(code: Code, { path, start, end = start }: Citation, pin?: string): string | undefined {
  const { repository } = code.checkout;
  const head = code.at("HEAD");
  const commit = pin === undefined ? undefined : code.at(pin);
  if (pin && !commit) return head && `Commit ${pin} is not in this clone, so ${path} could not be looked up.`;
  const version = commit ?? code.working;
  const when = commit && commit.hash !== head?.hash ? ` in commit ${pin}` : "";

  const file = toRepositoryPath(repository, path);
  // A pin is about line numbers, so a whole file may be newer than it.
  if (start === undefined && code.working.has(file)) return undefined;
  if (!version.has(file)) {
    const known = ((commit ?? head)?.paths ?? []).map((each) => toCitedPath(repository, each));
    return `There is no ${path}${when}.${suggestion(path, known) || " Check the path."}`;
  }
  const length = version.read(file)?.lines.length;
  if (end === undefined || length === undefined || end <= length) return undefined;
  return `${path} has ${count(length, "line")}${when}, so there is no line ${end}.`;
}

/** A file of that name in another folder, or a neighbour whose name is a typo away. */
function suggestion(path: string, known: readonly string[]): string {
  const { dir, base } = posix.parse(path);
  const namesakes = known.filter((each) => posix.basename(each) === base);
  const [only, second] = namesakes.length > 1 ? namesakes.filter((each) => each.endsWith(`/${path}`)) : namesakes;
  if (only && !second) return ` Did you mean "${only}"?`;
  const neighbours = known.map((each) => posix.parse(each)).filter((each) => each.dir === dir);
  return didYouMean(
    base,
    neighbours.map((each) => each.base),
  );
}

/** A catalogue may be kept apart from its code. Then none of the files that it cites are here, and none is a mistake. */
function mayHoldTheCode({ records }: Catalogue, code: Code, record: CatalogueRecord): boolean {
  const cited = records.flatMap((each) => (each === record ? [] : each.evidence.flatMap(({ citations }) => citations)));
  const paths = new Set(cited.filter(({ external, start }) => start && !external).map(({ path }) => path));
  const isHere = (path: string): boolean => code.working.has(toRepositoryPath(code.checkout.repository, path));
  return paths.size <= FEW_FILES || [...paths].some(isHere);
}

function spanOf({ source }: CatalogueRecord, { text }: Evidence, { span }: Citation): { from: number; to: number } {
  const typed = text.slice(span.from, span.to);
  const from = Math.max(0, source.text.indexOf(typed, source.text.indexOf("\nevidence:")));
  return { from, to: from + typed.length };
}
