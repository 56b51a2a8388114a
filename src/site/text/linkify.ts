/** Turns prose into HTML in which ids, merge requests, outside ids, addresses and glossary terms are live. */
import { findIds } from "../../catalogue/model/ids.ts";
import { type Catalogue, findRecord } from "../../catalogue/model/model.ts";
import { defaultRepository, referenceUrl } from "../../catalogue/model/repositories.ts";
import type { Addresses } from "../addresses.ts";
import { escapeHtml } from "./html.ts";

/** `self` is the id of the record that the text belongs to, which needs no link. */
export type Linkify = (prose: string, self?: string) => string;

interface Mark {
  from: number;
  to: number;
  wrap(html: string): string;
}

const WEB_ADDRESS = /\bhttps?:\/\/[^\s<>"`]*[^\s<>"`.,;:!?')\]]/g;
const REFERENCE = /(?<![\w&/])(?:[!#]\d+|(?=[a-f]{0,39}\d)(?=\d{0,39}[a-f])(?:[0-9a-f]{40}|[0-9a-f]{10,12}))(?![\w-])/g;
/** Most prose has no address and no digit, and so needs no closer look. */
const MAY_LINK = /\d|:\/\//;
const wholeWord = (pattern: string): RegExp => new RegExp(`(?<![\\w-])(?:${pattern})(?![\\w]|-\\w)`, "g");

export function linkifier(catalogue: Catalogue, at: Addresses): Linkify {
  const { links, glossary } = catalogue.config;
  const repository = defaultRepository(catalogue.config);
  const outside = links.map(({ pattern, url }) => ({ pattern: wholeWord(pattern), url }));
  const terms = Object.keys(glossary).sort((a, b) => b.length - a.length);
  const term =
    terms.length > 0 ? wholeWord(terms.map((each) => each.replace(/[^\w\s]/g, "\\$&")).join("|")) : undefined;

  return (prose, self) => {
    if (!term && outside.length === 0 && !MAY_LINK.test(prose)) return escapeHtml(prose);
    // Where two marks overlap, the one that starts first wins, and then the one listed first.
    const marks: Mark[] = [];
    const mark = (match: RegExpExecArray, wrap: Mark["wrap"]): void => {
      if (match[0]) marks.push({ from: match.index, to: match.index + match[0].length, wrap });
    };

    for (const match of prose.matchAll(WEB_ADDRESS)) mark(match, linkTo(match[0]));
    for (const { id, from, to } of findIds(prose)) {
      const record = findRecord(catalogue, id);
      if (record && record.id !== self)
        marks.push({ from, to, wrap: (html) => `<a class="id" href="${at.record(record.id)}">${html}</a>` });
    }
    for (const { pattern, url } of outside) {
      for (const match of prose.matchAll(pattern)) {
        mark(match, linkTo(url.replace(/\$(\d)/g, (_, group) => encodeURIComponent(match[Number(group)] ?? ""))));
      }
    }
    for (const match of repository.url ? prose.matchAll(REFERENCE) : [])
      mark(match, linkTo(referenceUrl(repository, match[0]) ?? ""));
    const explained = new Set<string>();
    for (const match of term ? prose.matchAll(term) : []) {
      if (explained.has(match[0]) || /[./]/.test(prose[match.index - 1] ?? "")) continue;
      explained.add(match[0]);
      mark(match, (html) => `<abbr title="${escapeHtml(glossary[match[0]] ?? "")}" tabindex="0">${html}</abbr>`);
    }

    let [html, position] = ["", 0];
    for (const { from, to, wrap } of marks.sort((a, b) => a.from - b.from)) {
      if (from < position) continue;
      html += escapeHtml(prose.slice(position, from)) + wrap(escapeHtml(prose.slice(from, to)));
      position = to;
    }
    return html + escapeHtml(prose.slice(position));
  };
}

function linkTo(url: string): Mark["wrap"] {
  return (html) => `<a href="${escapeHtml(url)}">${html}</a>`;
}
