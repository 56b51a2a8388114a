/** Relations that a sentence states. */
import { findIds } from "../../../catalogue/model/ids.ts";
import type { Link } from "../../pipeline/draft.ts";

const REPLACED = "(?:super[sc]eded|replaced)";
/** "X was replaced by Y" is about X, so the passive must open its sentence, or go on from a status. */
const OPENING = String.raw`(?:^|[.(;:\n] ?|^\W*accepted\W+(?:[\d-]{10}\W+)?(?:(?:but|later|now|then) ){0,2})`;
const passive = (verb: string): RegExp => new RegExp(`${OPENING}(?:${verb}) by:? $`, "i");

/** What stands just before an id, tried in order. */
const PHRASES: [RegExp, Omit<Link, "id">][] = [
  [
    passive(`${REPLACED} (?:in part|partly|partially)|part(?:ly|ially) ${REPLACED}|amended`),
    { field: "amends", inverse: true },
  ],
  [passive(REPLACED), { field: "supersedes", inverse: true }],
  [
    /\b(?:amends:?|part(?:ly|ially) (?:super[sc]edes|replaces)|(?:super[sc]edes|replaces) [^.;()]{1,40} (?:of|in)) $/i,
    { field: "amends" },
  ],
  [/\b(?:super[sc]edes|replaces):? $/i, { field: "supersedes" }],
];

export function decisionLinks(text: string): Link[] {
  const links: Link[] = [];
  let previous: { to: number; link?: Omit<Link, "id"> } = { to: 0 };
  for (const { id, from, to } of findIds(text).filter(({ within }) => !within)) {
    const before = text.slice(Math.max(0, from - 80), from);
    const isListed = /^(?:,|,? and) $/.test(text.slice(previous.to, from));
    let link = (isListed && previous.link) || PHRASES.find(([phrase]) => phrase.test(before))?.[1];
    // "Supersedes D-3's wording" leaves the rest of D-3 in force.
    if (link && !link.inverse && /^['’]s/.test(text.slice(to, to + 2))) link = { field: "amends" };
    if (link) links.push({ ...link, id });
    previous = { to, link };
  }
  return links;
}

export function duplicateLinks(text: string): Link[] {
  return findIds(text)
    .filter(({ from }) => /\b(?:dup(?:licate|e)?\.? of|duplicates):? $/i.test(text.slice(Math.max(0, from - 20), from)))
    .slice(0, 1)
    .map(({ id }) => ({ field: "duplicateOf", id }));
}
