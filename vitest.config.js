import { defineConfig } from "vitest/config";

// The limits only catch a hang. Speed is measured in bench/.
const patient = { testTimeout: 180_000, hookTimeout: 180_000, expect: { poll: { timeout: 30_000 } } };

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
        test: {
          name: "unit",
          include: testsIn("*"),
          exclude: testsIn("{properties,bin,site,inputs,package}"),
          // The source keeps no state in its modules, so test files can share them.
          isolate: false,
          ...patient,
        },
      },
      { test: { name: "properties", include: testsIn("properties"), isolate: false, ...patient } },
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
