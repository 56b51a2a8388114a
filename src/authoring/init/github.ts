import type { Host } from "./host.ts";

/** Triage goes by the week, so the site is rebuilt even when nothing was pushed. */
const PAGES_EVENTS = { push: null, schedule: [{ cron: "17 5 * * 1" }], workflow_dispatch: null };
const PAGES_ADVICE = "Under Settings > Pages, choose GitHub Actions as the source.";
const SYNC_ADVICE =
  "For sync, fill in FINDINGS_TEST and FINDINGS_JUNIT in the workflow, and under Settings > Actions, let workflows create pull requests.";

export const github: Host = {
  files: [".github/workflows/*.{yml,yaml}"],
  publishes: (text) => /^[^#\n]*(?:deploy-pages|gh-pages|gh-deploy|github-pages)/m.test(text),
  variables: ["env"],
  plan(_files, { pages, sync }) {
    const events = { ...(sync && { push: null }), ...(pages && PAGES_EVENTS) };
    return {
      path: ".github/workflows/findings.yml",
      edits: Object.entries(events).map(([event, value]) => ({ path: ["on", event], value })),
      advice: [...(pages ? [PAGES_ADVICE] : []), ...(sync ? [SYNC_ADVICE] : [])],
    };
  },
};
