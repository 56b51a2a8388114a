/** Relations that a sentence states. */
import { findIds } from "../../../catalogue/model/ids.ts";
import type { Link } from "../../pipeline/draft.ts";

/** The last verb of a clause that names a relation, with the words on both sides of it. */
const VERB =
  /^(?<before>.*)\b(?:(?<passive>super[sc]eded|replaced|amended)(?<how>.{0,40}?) by|(?<active>super[sc]edes|replaces|amends))\b(?<after>.{0,45})$/is;
/** "The cache was replaced by X" is about the cache, so only these may stand before a passive. */
const ABOUT_ITSELF =
  /^(?:\P{L}|\b(?:status|accepted|deprecated|obsolete|but|and|later|now|then|since|this|decision|adr|record|it|is|was|has|been|in part|\w+ly)\b)*$/iu;
const IN_PART = /\b(?:part(?:s|ly|ially)?|largely|mostly|amend\w+|for|regarding)\b/i;

/** "Superseded by X", "Partly superseded in May by X" or "Replaces the limits of X", on one line or several. */
export function decisionLinks(markdown: string): Link[] {
  const text = markdown.replace(/^( *)\* /gm, "$1- ").replace(/\*|\b_|_\b/g, "");
  const links: Link[] = [];
  let previous: { to: number; link?: Omit<Link, "id">; isItem?: boolean } = { to: 0 };
  for (const { id, from, to } of findIds(text).filter(({ within }) => !within)) {
    const between = text.slice(Math.max(previous.to, from - 160), from);
    const isItem = /\n *[-+] $/.test(between);
    const goesOn = /^(?:,|,?\sand)\s$/.test(between) || (previous.isItem && isItem && !/\p{L}/u.test(between));
    const link = goesOn ? previous.link : readRelation(between, text.slice(to, to + 20));
    if (link) links.push({ ...link, id });
    previous = { to, link, isItem };
  }
  return links;
}

function readRelation(textBefore: string, textAfter: string): Omit<Link, "id"> | undefined {
  const clause = textBefore.split(/[.;]\s|(?<![:\s])\n\s*(?:\n|[-+] )/).at(-1) ?? "";
  const {
    before = "",
    passive,
    how = "",
    active,
    after = "",
  } = VERB.exec(clause.replace(/\s(?=by\b)/g, " "))?.groups ?? {};
  const lead = before.split(/[(:\n]/).at(-1) ?? "";
  const isDirect = /^\W*(?:(?:the|new\w*|later|earlier|old\w*|decision|adr|both)\W+){0,3}$/i.test(after);
  const isOfAPart = Boolean(active) && /^[^()]*\s(?:of|in)\s$/.test(after);
  if (!(isDirect || isOfAPart) || !(active || (passive && ABOUT_ITSELF.test(lead)))) return undefined;
  // "Supersedes D-3's wording" leaves the rest of D-3 in force.
  const qualifiers = [
    before.slice(-12),
    passive ?? active,
    how,
    /^\W*(?:in part|part\w+ly)|^ for /i.exec(textAfter)?.[0],
  ];
  const isPartial = isOfAPart || IN_PART.test(qualifiers.join(" ")) || (Boolean(active) && /^['’]s/.test(textAfter));
  return { field: isPartial ? "amends" : "supersedes", ...(passive && { inverse: true }) };
}

export function duplicateLinks(text: string): Link[] {
  return findIds(text)
    .filter(({ from }) => /\b(?:dup(?:licate|e)?\.? of|duplicates):? $/i.test(text.slice(Math.max(0, from - 20), from)))
    .slice(0, 1)
    .map(({ id }) => ({ field: "duplicateOf", id }));
}
