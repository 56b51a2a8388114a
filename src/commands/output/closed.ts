import type { Closed } from "../../authoring/close/close.ts";
import { onClosedCause } from "../../authoring/edit/advice.ts";
import { type Catalogue, type Finding, findRecord } from "../../catalogue/model/model.ts";
import { describeCommit } from "../../code/fixes/fix-commit.ts";
import { paint } from "./style.ts";

export function closedLines({ id, splitFrom, runtimes, commits, proofs }: Closed): string[] {
  const scope = [
    runtimes && `on ${runtimes.join(" and ")}`,
    splitFrom && `as a part of ${splitFrom}, which stays open`,
  ];
  return [
    `${paint("bold", id)}  ${["fixed", ...scope.filter(Boolean)].join(" ")}`,
    ...commits.map((commit) => `  by ${describeCommit(commit)}${commit.request ? ` in ${commit.request}` : ""}`),
    ...proofs.map((test) => `  proven by ${test}`),
  ];
}

export function closedJson({ id, splitFrom, runtimes, commits, proofs, untouched }: Closed) {
  return { id, splitFrom, runtimes, commits, provenBy: proofs, untouched };
}

/** `catalogue` has the closing already. */
export function closingAdvice(catalogue: Catalogue, { id, runtimes, advice = [] }: Closed): string[] {
  return [...advice, ...onClosedCause(catalogue, findRecord(catalogue, id) as Finding, runtimes?.[0])];
}
