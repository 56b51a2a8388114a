/** The relations that an ADR states, by a link or by a number. */
import { dirname, resolve } from "node:path";
import { resolveRelative } from "../../../base/text/markdown.ts";
import type { Draft, Link } from "../../pipeline/draft.ts";
import { decisionLinks } from "../../tables/words/relations.ts";

/** What an ADR's file name says of it. */
export interface Adr extends Pick<Draft, "id" | "spareId" | "prefix"> {
  file: string;
  folder: string;
  number?: number;
}

const FILE = /\[[^[\]]*\]\(\s*<?([^()\s<>]+)>?(?:\s+"[^"]*")?\)|(?<=^|\s)([\w./-]+\.md)\b/g;
const NUMBER = /(?<=\b(?:by|supersedes|replaces|amends)[*:]{0,3}\s+)#?(\d+)(?![\w-])|\bADR[\s-]?#?(\d+)(?![\w-])/gi;

/** For text such as `Superseded by [3. Use queues](0003-use-queues.md)` or `Amends ADR 2`. */
export function relationsIn(text: string, own: Adr, adrs: readonly Adr[]): Link[] {
  // Each reference becomes a stand-in with the shape of an id, since two folders may share the real ones.
  const targets: Pick<Link, "id" | "file">[] = [];
  const standIn = ({ file, id = file ?? "" }: Partial<Adr>): string => `TARGET-${targets.push({ id, file }) - 1}`;
  const byFile = (found: string, linked?: string, bare = ""): string => {
    const path = resolve(dirname(own.file), resolveRelative(".", linked ?? bare)?.path ?? "");
    const adr = adrs.find(({ file }) => resolve(file) === path);
    return adr ? standIn(adr) : found;
  };
  const byNumber = (found: string, bare?: string, prefixed?: string): string => {
    const all = adrs.filter(({ number }) => number === Number(bare ?? prefixed));
    const near = all.filter(({ folder }) => folder === own.folder);
    const [adr, rival] = near.length > 0 ? near : all;
    return adr ? standIn(rival ? { id: `one of the ADRs numbered ${bare ?? prefixed}` } : adr) : found;
  };

  const plain = text.replace(FILE, byFile).replace(/^ *> ?|[[\]`]|\([^()\s]+\)(?<=\]\S+)/gm, "");
  const links = decisionLinks(plain.replace(NUMBER, byNumber));
  return links.map((link) => ({ ...link, ...targets[Number(link.id.replace("TARGET-", ""))] }));
}
