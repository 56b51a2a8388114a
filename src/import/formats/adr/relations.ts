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

const NUMBER = /(?<=\b(?:by|supersedes|replaces|amends)[*:]{0,3}\s+)#?(\d+)(?![\w-])|\bADR[\s-]?#?(\d+)(?![\w-])/gi;

/** For text such as `Superseded by [3. Use queues](0003-use-queues.md)` or `Amends ADR 2`. */
export function relationsIn(text: string, own: Adr, adrs: readonly Adr[]): Link[] {
  // Each reference becomes a stand-in with the shape of an id, since two folders may share the real ones.
  const targets = new Map<string, Adr>();
  const standIn = (adr: Adr | undefined, otherwise: string): string => {
    if (!adr) return otherwise;
    const name = `TARGET-${targets.size}`;
    targets.set(name, adr);
    return name;
  };
  const byFile = (found: string, url: string): string => {
    const path = resolve(dirname(own.file), resolveRelative(".", url)?.path ?? "");
    return standIn(
      adrs.find(({ file }) => resolve(file) === path),
      found,
    );
  };
  const byNumber = (found: string, bare?: string, prefixed?: string): string => {
    const all = adrs.filter(({ number }) => number === Number(bare ?? prefixed));
    const near = all.filter(({ folder }) => folder === own.folder);
    const [adr, rival] = near.length > 0 ? near : all;
    return rival ? `AMBIGUOUS-${bare ?? prefixed}` : standIn(adr, found);
  };

  const linked = text
    .replace(/\[[^[\]]*\]\(\s*<?([^()\s<>]+)>?(?:\s+"[^"]*")?\)/g, byFile)
    .replace(/(?<=^|\s)([\w./-]+\.md)\b/g, byFile);
  return decisionLinks(linked.replace(/^ *> ?|[[\]`]|\([^()\s]+\)(?<=\]\S+)/gm, "").replace(NUMBER, byNumber)).map(
    (link) => {
      const target = targets.get(link.id);
      if (target) return { ...link, id: target.id ?? target.file, file: target.file };
      return { ...link, id: link.id.replace(/^AMBIGUOUS-(.*)/, "one of the ADRs numbered $1") };
    },
  );
}
