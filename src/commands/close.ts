import { join, resolve } from "node:path";
import { type Closed, chooseOpenRuntimes, planClose } from "../authoring/close/close.ts";
import { needsClosing, readFixStates } from "../authoring/close/fix-state.ts";
import { requireFinding } from "../authoring/edit/require-finding.ts";
import { takingIds } from "../authoring/ids/taking-ids.ts";
import { UsageError } from "../base/text/errors.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import { findInCheckouts } from "../code/at/place.ts";
import { readFixCommit } from "../code/fixes/fix-commit.ts";
import { requireCheckouts } from "../code/tracing/checkout.ts";
import { readReports, reportFiles } from "../proof/junit.ts";
import { defineCommand } from "./define.ts";
import { dryRun, evidenceNumbers, ids, junit, operand, option, optionalText, repos, texts } from "./inputs.ts";
import { closedJson, closedLines, closingAdvice } from "./output/closed.ts";
import { warning } from "./output/style.ts";

export default defineCommand({
  examples: ["QU-07 --junit junit.xml", "QU-07 --runtime temporal --by HEAD~2", "QU-07 --evidence 1"],
  input: {
    ids: operand("ids", "the findings that are fixed", ids),
    by: option(
      "revision",
      "the commit that fixed them (default: what changed their sites, or claims it)",
      optionalText,
    ),
    evidence: evidenceNumbers.describe("close only these items, counted from 1, as a finding of their own"),
    title: option("text", "that finding's title", optionalText).meta({ needs: ["evidence"] }),
    runtime: option("name", "close it on this runtime alone; may be repeated", texts.optional()),
    junit,
    repos,
    dryRun,
  },

  run({ ids, evidence, runtime, repos, dryRun, ...input }, { dir, reload, progress, warn }) {
    if (evidence && (ids.length > 1 || runtime))
      throw new UsageError((spell) => `${spell("evidence")} takes one finding, and no ${spell("runtime")}.`);
    progress("Looking for the fix…");
    const results = input.junit && readReports(input.junit, warn);
    const close = () =>
      changeCatalogue(dir, { reload, dryRun, allowInvalidRecords: true }, (loaded, save) => {
        const { catalogue } = loaded;
        const findings = [...new Set(ids.map((id) => requireFinding(loaded, id, "closed")))];
        const open = findings.filter((finding) => needsClosing(catalogue, finding));
        const checkouts = requireCheckouts(catalogue, repos);
        const by = input.by === undefined ? undefined : readFixCommit(checkouts, input.by);
        const closed = readFixStates(catalogue, open, checkouts, results).states.flatMap((state): Closed | [] => {
          const runtimes = runtime && chooseOpenRuntimes(catalogue, state.finding, runtime);
          return runtimes?.length === 0
            ? []
            : planClose(catalogue, state, { by, evidence, title: input.title, runtimes });
        });
        const after = save(closed.flatMap(({ files }) => files));
        const already = findings.filter(({ id }) => !closed.some((each) => (each.splitFrom ?? each.id) === id));
        return {
          closed,
          advice: closed.flatMap((each) => closingAdvice(after, each)),
          already: already.map(({ id }) => id),
        };
      });
    return takingIds({ dir, dryRun: dryRun || !evidence }, close);
  },

  formats: {
    text: ({ closed }) => closed.flatMap(closedLines).join("\n"),
    json: ({ closed }) => ({ closed: closed.map(({ id }) => id), details: closed.map(closedJson) }),
  },
  notes: ({ closed, already, advice }, { dryRun, junit, runtime }, spell) => [
    ...closed.flatMap(({ id, untouched, unproven }) => [
      untouched.length > 0 &&
        warning(
          `No commit has touched ${untouched.join(" or ")}, which ${id} cites as wrong. If the defect is still there, undo this and close only the fixed items, with ${spell("evidence")}.`,
        ),
      unproven.length > 0 &&
        `${id} keeps these as witnesses, since no run shows that they prove the fix: ${unproven.join(", ")}.${junit ? "" : ` Give the run with ${spell("junit")}.`}`,
    ]),
    ...advice,
    ...already.map((id) => `${id} is closed${runtime ? " there" : ""} already.`),
    dryRun && "Nothing was written.",
  ],

  tool: {
    description:
      "Close findings that you fixed, once the fix is committed. It finds the commit, moves passing witnesses to provenBy, and names any defect site that is untouched. For a partial fix, give `evidence` or `runtime`.",
    effect: "changes",
    prepare({ junit, ...given }, { catalogue }) {
      const checkouts = requireCheckouts(catalogue(), given.repos);
      const inRepository = (typed: string): string => {
        const { checkout, path } = findInCheckouts(checkouts, resolve(checkouts[0].top, typed));
        return join(checkout.top, path);
      };
      // A folder or a glob may hold links that lead out.
      return { ...given, junit: junit?.map(inRepository).flatMap(reportFiles).map(inRepository) };
    },
  },
});
