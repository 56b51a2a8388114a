import type { Host } from "./host.ts";

/** Triage goes by the week, so the site is rebuilt even when nothing was pushed. */
const PAGES_EVENTS = { push: null, schedule: [{ cron: "17 5 * * 1" }], workflow_dispatch: null };

export const github: Host = {
  files: [".github/workflows/*.{yml,yaml}"],
  publishes: (text) => /^[^#\n]*(?:deploy-pages|gh-pages|gh-deploy|github-pages)/m.test(text),
  variables: ["env"],
  plan: (_files, { pages }) => ({
    path: ".github/workflows/findings.yml",
    edits: pages ? Object.entries(PAGES_EVENTS).map(([event, value]) => ({ path: ["on", event], value })) : [],
    advice: pages ? ["Under Settings > Pages, choose GitHub Actions as the source."] : [],
  }),
};
