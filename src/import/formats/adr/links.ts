/** Links between ADR files, as links between records. */
import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, posix, resolve, sep } from "node:path";
import { encodePath } from "../../../catalogue/model/repositories.ts";
import { readBody, resolveRelative } from "../../../text/markdown.ts";
import type { Draft, Link } from "../../pipeline/draft.ts";
import { IMAGE } from "../../pipeline/sources.ts";
import { decisionLinks } from "../../tables/words/relations.ts";
import { plainText } from "../markdown/text.ts";

export interface Named {
  id: string;
  /** Its record's place in the catalogue. */
  path: string;
}

/** The ADRs of one import, by the absolute path of their files. */
export type AdrIndex = Map<string, Named>;

function follow(file: string, url: string): { path: string; absolute: string; hash: string } | undefined {
  const target = resolveRelative(".", url);
  return target && { ...target, absolute: resolve(dirname(file), target.path) };
}

/** Points a body's links at the records, and finds the images to bring along. */
export function relink(markdown: string, file: string, own: Named, index: AdrIndex) {
  const attachments: Record<string, string> = {};
  const missing: string[] = [];
  let body = markdown;
  // From the end, so that the offsets before stay true.
  for (const { url, from, to } of readBody(markdown).targets.toSorted((a, b) => b.to - a.to)) {
    const target = follow(file, url);
    if (!target) continue;
    const other = index.get(target.absolute);
    const at = body.lastIndexOf(url, to - url.length);
    if (other && at >= from) {
      const address = encodePath(posix.relative(posix.dirname(own.path), other.path)) + target.hash;
      body = body.slice(0, at) + address + body.slice(at + url.length);
    } else if (!/(?:^|\/)\./.test(target.path) && isImageWithin(dirname(file), target.absolute)) {
      attachments[target.path] = target.absolute;
    } else missing.unshift(url);
  }
  return { body, attachments, missing };
}

/** Whether a table's rows only stand for ADRs that are imported from their own files. */
export function isIndex(rows: readonly Draft[], file: string, adrs: readonly Draft[]): boolean {
  const numberIn = (id: string): string => id.replace(/^ADR-?0*/i, "");
  const numbers = new Set(adrs.map(({ id }) => numberIn(id)));
  const isListed = ({ id, type, stated }: Draft): boolean =>
    (type === "decision" && numbers.has(numberIn(id))) ||
    adrs.some(({ origin }) => resolve(origin.file) === follow(file, String(stated.extra?.Link))?.absolute);
  return rows.length > 0 && rows.every(isListed);
}

function isImageWithin(folder: string, file: string): boolean {
  if (!IMAGE.test(file) || !existsSync(file)) return false;
  return realpathSync(file).startsWith(realpathSync(folder) + sep) && statSync(file).isFile();
}

/** The relations in a line such as `Superseded by [3. Use queues](0003-use-queues.md)` or `Amends ADR 2`. */
export function relationsIn(line: string, file: string, index: AdrIndex): Link[] {
  const byNumber = (found: string, digits: string): string => {
    const hasNumber = ({ id }: Named): boolean => Number(/-(\d+)$/.exec(id)?.[1]) === Number(digits);
    return [...index.values()].find(hasNumber)?.id ?? found;
  };
  const byFile = (found: string, url: string): string => index.get(follow(file, url)?.absolute ?? "")?.id ?? found;
  const named = line
    .replace(/(?<=\b(?:by|supersedes|amends):? )(?:ADR[ -]?#?|#)?(\d+)(?![\w-])/gi, byNumber)
    .replace(/\[[^[\]]*\]\(([^()\s]+)\)/g, byFile)
    .replace(/(?<=^| )([\w./-]+\.md)\b/g, byFile)
    .replace(/(?<=\b(?:,|and) )ADR[ -]?(\d+)(?![\w-])/gi, byNumber);
  return decisionLinks(plainText(named, { addresses: false }));
}
