import { count } from "../../../schema/wording.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { groupBy } from "../../catalogue/model/group.ts";
import type { Repointing } from "../../code/drift/repoint.ts";
import { shortHash } from "../../code/tracing/checkout.ts";
import { asCited, type Drift } from "../../code/tracing/drift.ts";
import type { DiffLine } from "../../code/tracing/edited-block.ts";
import { describeNearby } from "../../code/tracing/nearby.ts";
import { DRIFT_STATES, isBroken } from "../../code/tracing/trace.ts";
import { paint } from "./style.ts";

const COLOURS = { intact: "green", moved: "yellow", changed: "red", gone: "red", unknown: "dim" } as const;
const SIGN_COLOURS = { " ": "dim", "-": "red", "+": "green" } as const;
const SHOWN = { diffLines: 20, characters: 160, commits: 5, ids: 8 };

export function driftJson(drifts: readonly Drift[], fix?: Repointing): unknown {
  const citations = drifts.map((drift) => {
    const { record, item, citation, repository, state, reason, pin, to, near, diff, commits, nearby, closedOn } = drift;
    return {
      id: record.id,
      anchor: item.anchor,
      path: citation.path,
      start: citation.start,
      end: citation.end,
      state,
      reason,
      pin,
      to: to && asCited(repository, to),
      near: near && asCited(repository, near),
      diff: diff?.map(({ sign, text }) => sign + text).join("\n") || undefined,
      commits,
      nearby,
      closedOn,
      ...(fix && state === "moved" && { fixed: !fix.left.has(drift), notFixed: fix.left.get(drift) }),
    };
  });
  return { citations };
}

/** What needs attention, by record. Unknown citations are gathered by reason, since a thousand may share one. */
export function driftText(drifts: readonly Drift[], fix: Repointing | undefined, verbose?: boolean): string {
  const unknown = drifts.filter(({ state }) => !verbose && state === "unknown");
  const listed = drifts.filter(
    ({ state, nearby }) => verbose || (state !== "unknown" && (state !== "intact" || nearby)),
  );
  const records = [...groupBy(listed, ({ record }) => record)].map(([{ id, title }, own]) =>
    [`${paint("bold", id)}  ${title}`, ...own.flatMap((drift) => describe(drift, fix?.left.get(drift)))].join("\n"),
  );
  const blocks = [...records, ...[...groupBy(unknown, ({ reason }) => reason)].map(describeUnknown)];
  return blocks.map((block) => `${block}\n`).join("\n");
}

export function driftSummary(drifts: readonly Drift[]): string {
  const tallies = DRIFT_STATES.flatMap((state) => {
    const amount = drifts.filter((drift) => drift.state === state).length;
    return amount ? count(amount, state, state) : [];
  });
  return `${count(drifts.length, "citation")}${tallies.length > 0 ? ": " : ""}${tallies.join(", ")}.`;
}

function describe(drift: Drift, notFixed: string | undefined): string[] {
  const { state, citation, repository, to, near, nearby, closedOn, diff = [], commits = [] } = drift;
  let place = formatCitation(citation);
  if (closedOn && isBroken(drift))
    return [`  ${paint("dim", `${state.padEnd(7)}  ${place}, closed on ${closedOn.join(" and ")}`)}`];
  if (to && state === "moved") place += ` → ${formatCitation(asCited(repository, to))}`;
  if (near && state === "changed") place += paint("dim", `, now near ${formatCitation(asCited(repository, near))}`);

  const details = notFixed ? [`Not fixed. ${notFixed}`] : [];
  if (isBroken(drift) || state === "unknown") details.push(drift.reason);
  if (nearby) details.push(paint("yellow", describeNearby(nearby)));
  const log = commits.map(({ commit, date, author, subject }) => `${shortHash(commit)} ${date} ${author}: ${subject}`);
  details.push(...head(log, SHOWN.commits, "commit"), ...head(diff.map(diffLine), SHOWN.diffLines, "line"));
  return [`  ${paint(COLOURS[state], state.padEnd(7))}  ${place}`, ...details.map((line) => `           ${line}`)];
}

function diffLine({ sign, text }: DiffLine): string {
  const shown = text.length > SHOWN.characters ? `${text.slice(0, SHOWN.characters)}…` : text;
  return paint(SIGN_COLOURS[sign], `${sign} ${shown}`.trimEnd());
}

function head(lines: string[], most: number, noun: string): string[] {
  if (lines.length <= most) return lines;
  return [...lines.slice(0, most), paint("dim", `and ${count(lines.length - most, `more ${noun}`)}`)];
}

function describeUnknown([reason, drifts]: [string, Drift[]]): string {
  const [first] = drifts;
  const ids = head([...new Set(drifts.map(({ record }) => record.id))], SHOWN.ids, "record").join(", ");
  const what = first && drifts.length === 1 ? formatCitation(first.citation) : count(drifts.length, "citation");
  return `${paint("dim", "unknown")}  ${what} in ${ids}\n         ${reason}`;
}
