import astro from "@astrojs/vite-plugin-astro";
import { defineConfig } from "vitest/config";

// The limits only catch a hang. Speed is measured in bench/.
const patient = { testTimeout: 180_000, hookTimeout: 180_000, expect: { poll: { timeout: 30_000 } } };

// The source keeps no state in its modules, so test files can share them.
const inProcess = { ...patient, isolate: false };

/** The features whose tests spend most of their time in real git repositories. */
const GIT = "affected,at,branches,drift,fixes,git,history,lsp,release";

const testsIn = (folders) => [`test/${folders}/**/*.test.js`];

// Tests of the cache give it a folder. No other may fill the developer's own.
process.env.FINDINGS_CACHE = "off";

export default defineConfig({
  test: {
    globalSetup: ["test/support/scratch.js", "test/support/chromium.js"],
    // The main process mostly waits, so it needs no core of its own.
    maxWorkers: "100%",
    projects: [
      {
        // Pages are rendered in process, as `findings build` renders them.
        plugins: [astro()],
        resolve: { alias: { "virtual:findings/site": "/src/site/build/renderer.ts" } },
        test: {
          name: "unit",
          include: testsIn("*"),
          exclude: testsIn(`{${GIT},properties,bin,site,inputs,package}`),
          ...inProcess,
        },
      },
      { test: { name: "git", include: testsIn(`{${GIT}}`), ...inProcess } },
      { test: { name: "properties", include: testsIn("properties"), ...inProcess } },
      { test: { name: "system", include: testsIn("{bin,site}"), ...patient } },
      { test: { name: "inputs", include: testsIn("inputs"), ...patient } },
      {
        test: {
          name: "package",
          include: testsIn("package"),
          globalSetup: "test/support/pack.js",
          ...patient,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
