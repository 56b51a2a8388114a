/** From paths as an editor, a shell or a stack trace gives them to paths as records cite them. */
import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { Config } from "../../../schema/config.ts";
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { applySplices } from "../../base/text/splice.ts";
import { findCitations } from "../../catalogue/model/cite.ts";
import { repositoryOf, toCitedPath, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { innermostCheckout } from "../../code/at/place.ts";
import type { Code } from "./code.ts";

export function codeOf(config: Config, codes: readonly Code[], item: EvidenceFields): Code | undefined {
  return codes.find(({ checkout }) => checkout.repository === repositoryOf(config, item));
}

/** Changes the paths that are absolute, or that lead somewhere only from the working folder. */
export function withCitedPaths(config: Config, codes: readonly Code[], typed: EvidenceFields): EvidenceFields {
  const item = withOwnRepository(config, codes, { ...typed, text: typed.text.replaceAll("file:///", "/") });
  const code = codeOf(config, codes, item);
  if (!code) return typed;

  const cite = (path: string): string => citedPath(code, path) ?? path;
  const withField = item.path === undefined ? item : { ...item, path: cite(item.path) };
  const [, first = "", rest = ""] = LEADING_PLACE.exec(item.text) ?? [];
  const mayBePath = isAbsolute(first) ? existsSync(first) : first.includes(" ") && rest !== "";
  const leading = mayBePath ? citedPath(code, first) : undefined;
  const opened = leading === undefined ? withField : startingWith(withField, leading, rest);

  // The top may hold a space, at which a citation would end.
  const shielded = opened.text.replaceAll(`${code.checkout.top}/`, `${TOP}/`);
  const splices = findCitations(shielded).flatMap(({ pathSpan, path: meant }) => {
    const path = pathSpan ? shielded.slice(pathSpan.from, pathSpan.to) : "";
    const isShortForEarlier = meant.endsWith(`/${path}`);
    if (!pathSpan || isShortForEarlier) return [];
    return [{ ...pathSpan, text: cite(path.replace(TOP, () => code.checkout.top)) }];
  });
  const text = applySplices(shielded, splices).replaceAll(`${TOP}/`, "");
  return text === item.text && opened.path === item.path ? { ...item, text: typed.text } : { ...opened, text };
}

const TOP = "/__top_of_the_repository__";
const LEADING_PLACE = /^(.+?)((?::\d.*)?)$/s;

/** A name that prose can't hold, such as one with a space, goes in the item's `path`. */
function startingWith(item: EvidenceFields, path: string, rest: string): EvidenceFields {
  const isReadable = findCitations(path + rest)[0]?.path === path;
  return isReadable || !rest ? { ...item, text: path + rest } : { ...item, path, text: rest };
}

/** An absolute path in the clone of another repository says which repository the item is about. */
function withOwnRepository(config: Config, codes: readonly Code[], item: EvidenceFields): EvidenceFields {
  const path = findCitations(item.text)[0]?.path;
  if (item.repo || !path || !isAbsolute(path)) return item;
  const checkouts = codes.map(({ checkout }) => checkout);
  const repository = innermostCheckout(checkouts, path)?.checkout.repository;
  if (!repository || repository === repositoryOf(config, item)) return item;
  return { ...item, repo: Object.keys(config.repositories).find((name) => config.repositories[name] === repository) };
}

/** Undefined for a path that we can do nothing about. */
function citedPath({ checkout, working }: Code, typed: string): string | undefined {
  const { repository } = checkout;
  const isFromHere = isAbsolute(typed) || /^\.\.?[/\\]/.test(typed);
  const asCited = toRepositoryPath(repository, typed);
  if (!isFromHere && working.has(asCited)) return toCitedPath(repository, asCited);
  const fromHere = innermostCheckout([checkout], resolve(typed))?.path;
  const path = [fromHere, typed].find((each) => each && !isAbsolute(each) && working.has(each));
  const found = isAbsolute(typed) ? fromHere : path;
  return found ? toCitedPath(repository, found.replace(/\/$/, "")) + (typed.endsWith("/") ? "/" : "") : undefined;
}
