import { defineConfig } from "vitest/config";

// Most tests start the real bin, git or a browser. The limits only catch a hang; speed is measured in bench/.
const patient = { testTimeout: 180_000, hookTimeout: 180_000, expect: { poll: { timeout: 30_000 } } };

export default defineConfig({
  test: {
    globalSetup: "test/support/chromium.js",
    projects: [
      {
        test: {
          name: "product",
          include: ["test/**/*.test.js"],
          exclude: ["test/inputs/**", "test/package/**"],
          ...patient,
        },
      },
      { test: { name: "inputs", include: ["test/inputs/**/*.test.js"], ...patient } },
      {
        test: {
          name: "package",
          include: ["test/package/**/*.test.js"],
          globalSetup: "test/support/pack.js",
          ...patient,
          hookTimeout: 600_000,
        },
      },
    ],
  },
});
