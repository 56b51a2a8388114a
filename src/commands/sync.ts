import { count, firstOf } from "../../schema/wording.ts";
import { changeCatalogue } from "../catalogue/change-catalogue.ts";
import { judgeDrift } from "../code/drift/gate.ts";
import { openSyncRequest } from "../code/host/sync-request.ts";
import { requireCheckouts } from "../code/tracing/checkout.ts";
import { readReports } from "../proof/junit.ts";
import { syncCatalogue } from "../triage/sync/sync.ts";
import { defineCommand } from "./define.ts";
import { dryRun, flag, junit, repos } from "./inputs.ts";
import { closedJson, closingAdvice } from "./output/closed.ts";
import { acceptCommand, syncMarkdown, syncText } from "./output/sync.ts";

export default defineCommand({
  examples: ["", "--junit reports/ --dry-run"],
  input: {
    junit,
    mergeRequest: flag("in a CI job, keep one merge request open with the result, using FINDINGS_TOKEN"),
    repos,
    dryRun,
  },

  async run({ junit, mergeRequest, repos, dryRun }, { dir, isDirFound, progress, warn }) {
    const request = mergeRequest && !dryRun ? openSyncRequest(process.env, dir) : undefined;
    progress("Following citations…");
    const results = junit && readReports(junit, warn);
    const synced = await changeCatalogue(dir, { dryRun }, ({ catalogue }, save) =>
      syncCatalogue(catalogue, save, requireCheckouts(catalogue, repos), results),
    );
    const where = { dir: isDirFound ? undefined : dir, repos, isUnsaved: mergeRequest };
    const proposed = synced.proposed.map((proposal) => {
      // A job's reports are gone by the time that someone reads its merge request.
      const command = acceptCommand(proposal, { ...where, junit: request ? undefined : junit });
      return { id: proposal.state.finding.id, reason: proposal.reason, command };
    });
    const result = { ...synced, proposed };
    const { blindSpot } = judgeDrift(synced.catalogue, synced.drifts);
    return { ...result, blindSpot, outcome: blindSpot ? undefined : await request?.update(syncMarkdown(result)) };
  },

  formats: {
    text: syncText,
    json: ({ closed, reopened, repointed, proposed }) => ({
      closed: closed.map(({ id }) => id),
      reopened: reopened.map(({ finding }) => finding.id),
      repointed,
      proposed,
      details: closed.map(closedJson),
    }),
  },
  notes: ({ catalogue, closed, reopened, repointed, proposed, unfollowed, outcome }, { dryRun, junit }, spell) => [
    `${count(closed.length, "finding")} closed, ${reopened.length} reopened, ${repointed.length} re-pointed, ${proposed.length} proposed.`,
    ...closed.flatMap((each) => closingAdvice(catalogue, each)),
    unfollowed.length > 0 &&
      `Some lines of ${firstOf(unfollowed, 5)} could not be followed, so a fix there is missed. \`findings drift\` says why.`,
    !junit && `Only test results close or reopen a finding. Give them with ${spell("junit")}.`,
    dryRun && "Nothing was written.",
    outcome,
  ],
  blindSpot: ({ blindSpot }) => blindSpot,
});
