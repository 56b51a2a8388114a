/** Gives a file that is cited by a short name its whole path, and notices paths that the repository lacks. */
import type { Config } from "../../../schema/config.ts";
import { defaultRepository, toCitedPath, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { isOpen } from "../../catalogue/model/status.ts";
import { type Code, indexPaths, ownCitations, type PathIndex } from "./code.ts";
import { type Draft, fieldsOf, type Guess, type Run, unsure } from "./draft.ts";

/** With more paths than this and none of them found, the code is plainly elsewhere. */
const FEW_PATHS = 10;

export function citedPaths(drafts: readonly Draft[]): string[] {
  return drafts.flatMap((draft) => ownCitations(fieldsOf(draft).evidence ?? []).flat()).map(({ path }) => path);
}

/** Rewrites the drafts' evidence, and adds to their guesses. */
export function completePaths({ notes }: Run, config: Config, drafts: readonly Draft[], { paths: files }: Code): void {
  const repository = defaultRepository(config);
  const cited = citedPaths(drafts);
  const exists = (path: string): boolean => Boolean(files?.has(toRepositoryPath(repository, path)));
  const isCodeHere =
    files !== undefined &&
    (new Set(cited).size <= FEW_PATHS || cited.some((path) => exists(path) || files.endingIn(path)[0]));
  const inSource = indexPaths(cited);
  const isPartial = partialPaths(cited);

  for (const draft of drafts) {
    const { evidence = [], status = "" } = fieldsOf(draft);
    const citations = ownCitations(evidence);
    const own = citations.flat().map(({ path }) => path);
    const guesses: Guess[] = [];
    const complete = (path: string): string => {
      if (exists(path) || draft.author) return path;
      const inGit = only(files?.endingIn(path));
      const sure = only(indexPaths(own).endingIn(path)) ?? (inGit && toCitedPath(repository, inGit));
      const guessed = sure || !isPartial(path) ? undefined : guessPath(path, own, inSource);
      if (guessed) guesses.push({ kind: "guessed-path", words: `${path} as ${guessed}` });
      return sure ?? guessed ?? path;
    };

    for (const [index, item] of evidence.entries()) {
      for (const { path, pathSpan } of citations[index]?.toReversed() ?? []) {
        if (!pathSpan) continue;
        const whole = complete(path);
        if (whole !== path) item.text = item.text.slice(0, pathSpan.from) + whole + item.text.slice(pathSpan.to);
        // A fix may well have removed the file, and an item with a pin is about another version.
        const matters = isCodeHere && item.kind === "source" && !item.commit && isOpen(config, status);
        if (matters && !exists(whole)) guesses.push({ kind: "missing-path", words: whole });
      }
      if (item.path) item.path = complete(item.path);
    }
    if (draft.author !== "export") draft.guesses = [...(draft.guesses ?? []), ...guesses];
  }
  if (drafts[0] && files && !isCodeHere)
    notes.push(unsure(drafts[0].origin, "None of the cited paths is in this repository, so none was checked."));
}

function only(paths: readonly string[] = []): string | undefined {
  return paths.length === 1 ? paths[0] : undefined;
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
