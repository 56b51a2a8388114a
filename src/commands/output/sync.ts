import { commentText } from "../../base/text/comment-text.ts";
import { shellWord } from "../../base/text/shell-word.ts";
import { formatCitation } from "../../catalogue/model/cite.ts";
import { findRecord } from "../../catalogue/model/model.ts";
import { chooseFixes } from "../../code/fixes/signs.ts";
import { shortHash } from "../../code/tracing/checkout.ts";
import { asCited } from "../../code/tracing/drift.ts";
import { isBroken } from "../../code/tracing/trace.ts";
import { describeReasons } from "../../proof/describe.ts";
import type { Synced } from "../../triage/sync/sync.ts";
import { closedLines } from "./closed.ts";
import { paint, withoutColours } from "./style.ts";

type Result = Omit<Synced, "proposed"> & { proposed: { id: string; reason: string; command: string }[] };

interface Flags {
  dir?: string;
  repos?: readonly string[];
  junit?: readonly string[];
  /** The command may run where `maybeFixedIn` was not written. */
  isUnsaved?: boolean;
}

/** A line for a shell. */
export function acceptCommand(proposal: Synced["proposed"][number], flags: Flags): string {
  const { action, state, runtimes, evidence, commits } = proposal;
  const isFound = state.kept.length + chooseFixes(state, state.sites).length > 0;
  const by = flags.isUnsaved && !isFound ? commits.map(({ hash }) => shortHash(hash)) : [];
  const places = state.sites
    .filter(({ drift }) => isBroken(drift))
    .map(({ drift: { citation, repository, near } }) => {
      return `${formatCitation(citation)}=${near ? formatCitation(asCited(repository, near)) : "PATH:LINES"}`;
    });
  const own = action === "close" ? { runtime: runtimes, evidence, by, junit: flags.junit } : { at: places };
  const words = Object.entries({ ...own, dir: flags.dir, repo: flags.repos }).flatMap(([name, values]) =>
    [values ?? []].flat().flatMap((value) => [`--${name}`, String(value)]),
  );
  return ["findings", action, state.finding.id, ...words].map(shellWord).join(" ");
}

/** Each heading with its entries, and each entry as its lines. */
function sections({ catalogue, reopened, closed, proposed, repointed }: Result, quote = ""): [string, string[][]][] {
  const named = (id: string): string => `${paint("bold", id)}  ${findRecord(catalogue, id)?.title}`;
  const all: [string, string[][]][] = [
    ["Reopened", reopened.map((each) => [named(each.finding.id), `  ${describeReasons(each)}`])],
    ["Closed", closed.map(closedLines)],
    ["Proposed", proposed.map(({ id, reason, command }) => [named(id), `  ${reason}`, `  ${quote}${command}${quote}`])],
    ["Re-pointed", repointed.length > 0 ? [[repointed.join(", ")]] : []],
  ];
  return all.filter(([, entries]) => entries.length > 0);
}

export function syncText(result: Result): string {
  return sections(result)
    .map(([heading, entries]) => [paint("bold", heading), ...entries.flat().map((line) => `  ${line}`)].join("\n"))
    .join("\n\n");
}

export function syncMarkdown(result: Result): string {
  const item = (line: string, index: number): string =>
    `${index > 0 ? "  " : ""}- ${commentText(withoutColours(line))}`;
  return sections(result, "`")
    .map(([heading, entries]) => `### ${heading}\n\n${entries.flatMap((lines) => lines.map(item)).join("\n")}`)
    .join("\n\n");
}
