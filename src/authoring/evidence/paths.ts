/** From paths as an editor, a shell or a stack trace gives them to paths as records cite them. */
import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import type { EvidenceFields } from "../../../schema/evidence.ts";
import { applySplices } from "../../base/text/splice.ts";
import { findCitations } from "../../catalogue/model/cite.ts";
import { toCitedPath, toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { innermostCheckout } from "../../code/at/place.ts";
import type { Clone, Code } from "./code.ts";

const TOP = "/__top_of_the_repository__";
const LEADING_PLACE = /^(.+?)((?::\d.*)?)$/s;

/** Changes the paths that are absolute, or that lead somewhere only from the working folder. */
export function withCitedPaths(code: Code, typed: EvidenceFields): EvidenceFields {
  const item = withOwnRepository(code, { ...typed, text: typed.text.replaceAll("file:///", "/") });
  const clone = code.cloneFor(item);
  if (!clone) return typed;
  const cite = (path: string): string => citedPath(clone, path) ?? path;
  const opened = withLeadingPath(clone, item.path === undefined ? item : { ...item, path: cite(item.path) });

  // The top may hold a space, at which a citation would end.
  const { top } = clone.checkout;
  const shielded = opened.text.replaceAll(`${top}/`, `${TOP}/`);
  const splices = findCitations(shielded).flatMap(({ pathSpan, path: meant }) => {
    const path = pathSpan ? shielded.slice(pathSpan.from, pathSpan.to) : "";
    const isShortForEarlier = meant.endsWith(`/${path}`);
    return pathSpan && !isShortForEarlier ? { ...pathSpan, text: cite(path.replace(TOP, () => top)) } : [];
  });
  const text = applySplices(shielded, splices).replaceAll(`${TOP}/`, "");
  return text === item.text && opened.path === item.path ? { ...item, text: typed.text } : { ...opened, text };
}

/** An item may start with a name that prose can't hold, such as one with a space. That goes in its `path`. */
function withLeadingPath(clone: Clone, item: EvidenceFields): EvidenceFields {
  const [, first = "", rest = ""] = LEADING_PLACE.exec(item.text) ?? [];
  const mayBePath = isAbsolute(first) ? existsSync(first) : first.includes(" ") && rest !== "";
  const path = mayBePath ? citedPath(clone, first) : undefined;
  if (path === undefined) return item;
  const isReadable = findCitations(path + rest)[0]?.path === path;
  return isReadable || !rest ? { ...item, text: path + rest } : { ...item, path, text: rest };
}

/** An absolute path in the clone of another repository says which repository the item is about. */
function withOwnRepository(code: Code, item: EvidenceFields): EvidenceFields {
  const path = findCitations(item.text)[0]?.path;
  if (item.repo || !path || !isAbsolute(path)) return item;
  const checkout = innermostCheckout(code.checkouts(), path)?.checkout;
  if (!checkout || checkout === code.cloneFor(item)?.checkout) return item;
  const { repositories } = code.catalogue.config;
  return { ...item, repo: Object.keys(repositories).find((name) => repositories[name] === checkout.repository) };
}

/** Undefined for a path that we can do nothing about. */
function citedPath({ checkout, working }: Clone, typed: string): string | undefined {
  const { repository } = checkout;
  const isFromHere = isAbsolute(typed) || /^\.\.?[/\\]/.test(typed);
  if (!isFromHere && working.has(typed)) return toCitedPath(repository, toRepositoryPath(repository, typed));
  const fromHere = innermostCheckout([checkout], resolve(typed))?.path;
  const cited = fromHere && toCitedPath(repository, fromHere) + (typed.endsWith("/") ? "/" : "");
  return cited && (isAbsolute(typed) || working.has(cited)) ? cited : undefined;
}
