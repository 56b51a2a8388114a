/** Gives a file that is cited by a short name its whole path, and notices paths that the repository lacks. */
import { defaultRepository, toCitedPath, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { isOpen } from "../../catalogue/model/status.ts";
import { type Code, citedPaths, indexPaths, ownCitations, type PathIndex, proposeRepository } from "./code.ts";
import { type Draft, fieldsOf, type Legend, type Run, unsure } from "./draft.ts";
import { only } from "./pairs.ts";

/** With more paths than this and none of them found, the code is plainly elsewhere. */
const FEW_PATHS = 10;

/** Rewrites the drafts' evidence, and adds to their guesses. */
export function completePaths({ catalogue, notes }: Run, legends: readonly Legend[], all: Draft[], code: Code): void {
  const drafts = all.filter(({ author }) => author !== "export");
  const [cited, files] = [citedPaths(drafts), code.paths];
  const repository = { ...defaultRepository(catalogue.config), ...proposeRepository(catalogue, legends, cited, code) };
  const exists = (path: string): unknown => files?.has(toRepositoryPath(repository, path));
  const isCodeHere = new Set(cited).size <= FEW_PATHS || cited.some((path) => exists(path) || files?.endingIn(path)[0]);
  if (drafts[0] && files && !isCodeHere)
    notes.push(unsure(drafts[0].origin, "None of the cited paths is in this repository, so none was checked."));
  const [inSource, isPartial] = [indexPaths(cited), partialPaths(cited)];

  for (const draft of drafts) {
    const { evidence = [], status = "" } = fieldsOf(draft);
    const citations = ownCitations(evidence);
    const own = citations.flat().map(({ path }) => path);
    draft.guesses ??= [];
    const complete = (path: string): string => {
      if (exists(path) || draft.author) return path;
      const inGit = only(files?.endingIn(path));
      const sure = only(indexPaths(own).endingIn(path)) ?? (inGit && toCitedPath(repository, inGit));
      const guessed = sure || !isPartial(path) ? undefined : guessPath(path, own, inSource);
      if (guessed) draft.guesses?.push({ kind: "guessed-path", words: `${path} as ${guessed}` });
      return sure ?? guessed ?? path;
    };

    for (const [index, item] of evidence.entries()) {
      // A fix may well have removed the file, and an item with a pin is about another version.
      const mustExist =
        files && isCodeHere && item.kind === "source" && !item.commit && isOpen(catalogue.config, status);
      for (const { path, pathSpan } of citations[index]?.toReversed() ?? []) {
        if (!pathSpan) continue;
        const whole = complete(path);
        if (whole !== path) item.text = item.text.slice(0, pathSpan.from) + whole + item.text.slice(pathSpan.to);
        if (mustExist && !exists(whole)) draft.guesses.push({ kind: "missing-path", words: whole });
      }
      if (item.path) item.path = complete(item.path);
    }
  }
}

/** A path is partial if the source more often has its first folder further down, as with `src/`, or seldom omits folders. */
function partialPaths(cited: readonly string[]): (path: string) => boolean {
  const balance = new Map<string, number>();
  for (const path of new Set(cited)) {
    for (const [depth, folder] of path.split("/").slice(0, -1).entries())
      balance.set(folder, (balance.get(folder) ?? 0) + (depth > 0 ? 1 : -1));
  }
  const omitsFolders = cited.filter((path) => !path.includes("/")).length > cited.length / 5;
  return (path) => (path.includes("/") ? (balance.get(path.split("/")[0] ?? "") ?? 0) > 0 : !omitsFolders);
}

/** The one path in the source that ends so, or else the same folder as the record's citation before it. */
function guessPath(path: string, own: readonly string[], inSource: PathIndex): string | undefined {
  const folder = `/${path.split("/")[0]}/`;
  const neighbour = own.slice(0, own.indexOf(path)).findLast((each) => each.includes(folder));
  return only(inSource.endingIn(path)) ?? (neighbour && `${neighbour.slice(0, neighbour.indexOf(folder))}/${path}`);
}
