/** Where someone who has read the code says that a citation's lines are now. */
import { count } from "../../../schema/wording.ts";
import { readStatus } from "../../base/git/status.ts";
import { UsageError } from "../../base/text/errors.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { toRepositoryPath } from "../../catalogue/model/repositories.ts";
import { readSources } from "../tracing/checkout.ts";
import type { Drift } from "../tracing/drift.ts";
import { type CodeRange, submoduleOf } from "../tracing/target.ts";

/** `a.ts:93-94`, `a.ts`, or within the same file `:93-94` or `93-94`. */
const PLACE = /^(?<path>.*?)(?:(?:^|:)(?<start>\d+)(?:[-–](?<end>\d+))?)?$/s;

/** Each of `typed` is `OLD=NEW`, or just `NEW` where `waiting` holds only one place. */
export function readNewPlaces(
  drifts: readonly Drift[],
  waiting: readonly Drift[],
  typed: readonly string[],
): Map<Drift, CodeRange> {
  const citedAs = ({ citation }: Drift): string => formatCitation(citation);
  const waitingFor = [...new Set(waiting.map(citedAs))];
  const places = new Map<Drift, CodeRange>();
  for (const argument of typed) {
    const [old = waitingFor.length === 1 ? waitingFor[0] : undefined, place] = splitPair(argument, drifts.map(citedAs));
    const meant = drifts.filter((drift) => citedAs(drift) === old);
    if (meant.length === 0) {
      const cited = waitingFor.length > 0 ? waitingFor : [...new Set(drifts.map(citedAs))];
      const advice = `Write OLD=NEW, where OLD is one of: ${cited.join(", ") || "none"}.`;
      throw new UsageError((spell) => `${spell("at")} ${argument} names no citation. ${advice}`);
    }
    if (meant.some((drift) => places.has(drift)))
      throw new UsageError((spell) => `${spell("at")} gives ${old} two places. Give it one.`);
    for (const drift of meant) places.set(drift, requirePlace(drift, place.trim()));
  }
  return places;
}

/** A path may hold `=` too, as in `year=2024/a.sql`, so the sign that counts follows a citation or line numbers. */
function splitPair(argument: string, cited: string[]): [old: string | undefined, place: string] {
  for (const { index } of argument.matchAll(/=(?=.)/g)) {
    const old = argument.slice(0, index).trim();
    if (cited.includes(old) || /:[\d-]+$/.test(old)) return [old, argument.slice(index + 1)];
  }
  return [undefined, argument];
}

function requirePlace({ target, repository, citation, to, near, reason }: Drift, typed: string): CodeRange {
  if (!target) throw new UsageError(`${formatCitation(citation)} can't be given a place. ${reason}`);
  const { path: typedPath = "", start, end = start } = PLACE.exec(typed)?.groups ?? {};
  const sameFile = (to ?? near)?.path ?? toRepositoryPath(repository, citation.path);
  const cited = typedPath.replaceAll("\\", "/").replace(/^\.\//, "");
  const paths = cited ? [toRepositoryPath(repository, cited), cited] : [sameFile];
  const path = paths.find((each) => target.files.has(each));
  const blob = path && target.files.get(path);
  if (!path && submoduleOf(target, paths[0] ?? ""))
    throw new UsageError(`${paths[0]} lies in a submodule. Give its lines with \`findings set\`, which pins them.`);
  if (!path || !blob)
    throw new UsageError(`There is no ${paths[0]} at HEAD. Check the path, or commit the file first.`);
  if ((start === undefined) !== (citation.start === undefined)) {
    const form = start === undefined ? "lines, so give lines" : "a whole file, so give no lines";
    throw new UsageError(`${formatCitation(citation)} cites ${form} for it.`);
  }
  if (start === undefined) return { path, blob };

  if (readStatus(target.checkout.top).paths.includes(path))
    throw new UsageError(`${path} has uncommitted changes, and a citation is pinned to a commit. Commit them first.`);
  const file = { path, blob };
  const length = readSources(target.checkout, [file])(file)?.lines.length ?? 0;
  const range = { path, blob, start: Number(start), end: Number(end) };
  if (range.start < 1 || range.end < range.start || range.end > length)
    throw new UsageError(`${typed} is not a range of ${path}, which has ${count(length, "line")}.`);
  return range;
}
