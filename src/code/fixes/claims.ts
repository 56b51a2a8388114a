/** The findings that a commit message says it fixes, as in `Fixes QU-07`. */
import { changesByCommit, type LoggedCommit } from "../../base/git/log.ts";
import { readBlobs } from "../../base/git/objects.ts";
import { isSameRecord, readRecord } from "../../catalogue/history/collisions.ts";
import { type Catalogue, type CatalogueRecord, type Finding, findRecord } from "../../catalogue/model/model.ts";
import type { Checkout } from "../tracing/checkout.ts";
import { allFixedIn, listParts } from "./fix-commit.ts";

interface Claim {
  commit: LoggedCommit;
  finding: Finding;
}

/** A squash may copy the description of sync's merge request, whose proposals read like claims, into the message. */
export const SYNC_TITLE = "Bring the findings up to date with the code";

const KEYWORD = /^(?:(?:hot|bug)?fix(?:e[sd]|ing)?|(?:clos|resolv)(?:e[sd]?|ing))$/i;
const NEGATION = /^(?:not|never|partly|partially|\w+n['’]t)$/i;
const BETWEEN_IDS = /^(?:and|findings?)$/i;

/** Any word with a digit may be an id. A squashed commit lists its subjects after bullets. */
const IDS = String.raw`[a-z][\w-]{0,30}\d[\w-]{0,10}(?:(?:, ?| and | )[a-z][\w-]{0,30}\d[\w-]{0,10}){0,9}`;
const SUBJECT = new RegExp(String.raw`^(?:[*-] )?(\[?${IDS}\]?:? )?([a-z]+)(.{0,300})`, "i");
/** `pool: `, `[pool] ` or an emoji before the verb. A commit of a type such as `docs:` fixes no defect. */
const COMPONENT = /^(?:(?!(?:docs?|tests?|chore|style)\b)(?:[\w/.-]{1,40}:|\[[\w/. -]{1,40}\])|:\w+:|[^\w\s]{1,8}) /i;
const TAGS_IN_BRACKETS = new RegExp(String.raw`[([]${IDS}[)\]]`, "gi");
const TAGS_SET_OFF = new RegExp(String.raw`(?<=^ for |^(?:\(.*\))?!?: |^(?:\(.*\))?!?:.*(?:[,:-]| for) )${IDS}`, "i");
const HEDGE = /\b(?:partly|partial(?:ly)?|part (?:of|\d)|wip)\b/i;

export function findClaims(
  catalogue: Catalogue,
  commits: Iterable<LoggedCommit>,
  isWanted: (finding: Finding) => boolean,
): Claim[] {
  return [...commits].flatMap((commit) =>
    [...new Set(claimedIn(catalogue, commit.message))].filter(isWanted).map((finding) => ({ commit, finding })),
  );
}

function claimedIn(catalogue: Catalogue, message: string): Finding[] {
  if (message.includes(SYNC_TITLE)) return [];
  const lines = message.split("\n").filter((line) => !line.startsWith('Revert "'));
  const tagged = lines
    .flatMap((line) => [line, line.replace(COMPONENT, "")])
    .flatMap(tagsOfAFix)
    .flatMap((word) => findRecord(catalogue, word) ?? []);
  return [...afterKeywords(catalogue, lines.join("\n")), ...tagged.filter((record) => record.type === "finding")];
}

/**
 * The words that a subject like `fix(pool)!: close sockets (QU-02)` is tagged with: those before its verb, alone in
 * brackets, or set off after its colon. `Fix a typo in QU-02` and `fix: retry (see QU-02)` have none that is an id.
 */
function tagsOfAFix(line: string): string[] {
  const [, prefix = "", verb = "", rest = ""] = SUBJECT.exec(line) ?? [];
  if (!KEYWORD.test(verb) || HEDGE.test(rest)) return [];
  const bracketed = Array.from(rest.matchAll(TAGS_IN_BRACKETS), ([tags]) => tags);
  return [prefix, ...bracketed, TAGS_SET_OFF.exec(rest)?.[0] ?? ""].join(" ").match(/[\w-]+/g) ?? [];
}

function afterKeywords(catalogue: Catalogue, message: string): Finding[] {
  const findings: Finding[] = [];
  let [isClaiming, previous] = [false, ""];
  for (const [word] of message.matchAll(/[\p{L}\p{N}_-]+(?:['’]t)?|[.;]|\n\r?\n/gu)) {
    const record = isClaiming ? findRecord(catalogue, word) : undefined;
    if (record?.type === "finding") findings.push(record);
    if (KEYWORD.test(word)) isClaiming = !NEGATION.test(previous);
    else if (!record && !BETWEEN_IDS.test(word)) isClaiming = false;
    previous = word;
  }
  return findings;
}

/** The claims that still stand, given what each commit did to the catalogue. */
export function keepStanding(
  catalogue: Catalogue,
  { top, cataloguePrefix: prefix }: Checkout,
  claims: Claim[],
): Claim[] {
  if (!prefix) return claims;

  const versionsOf = ({ commit, finding }: Claim): string[] =>
    [`${commit.hash}^`, commit.hash].map((revision) => `${revision}:${prefix}${finding.source.path}`);
  const texts = readBlobs(top, claims.flatMap(versionsOf));
  const hashes = claims.map(({ commit }) => commit.hash);
  const paths = changesByCommit(top, hashes);

  return claims.filter((claim) => {
    const { commit, finding } = claim;
    const changed = paths.get(commit.hash)?.flatMap(({ before, after }) => (after ?? before)?.path ?? []) ?? [];
    // A commit of records alone, such as "Close QU-7 on Deno", tells of a fix and is none.
    if (changed.length > 0 && changed.every((path) => path.startsWith(prefix))) return false;

    // A merge or a squash may record how far its fix goes, under a hash of its branch.
    const [before, after] = versionsOf(claim).map((name) => readRecord(texts.get(name)));
    if (countFixes(after) > countFixes(before)) return false;
    const fixedParts = listParts(catalogue, finding).filter((part) => countFixes(part) > 0);
    if (fixedParts.some(({ source }) => changed.includes(prefix + source.path))) return false;

    // Its author meant a record that has been renumbered since.
    return !after || isSameRecord(after, finding) || !catalogue.findings.some((other) => isSameRecord(after, other));
  });
}

function countFixes(record?: CatalogueRecord): number {
  return record?.type === "finding" ? allFixedIn(record).length : 0;
}
