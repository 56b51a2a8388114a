import { execFileSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(ROOT, "dist/src/cli/bin.js");

/** The environment of a user's shell: nothing of the test runner, a CI job or the developer's own git settings. */
export const ENV = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(CI$|CI_|GITHUB_|GIT_|VITEST|NODE_ENV|BASE_URL|MODE$|DEV$|PROD$|SSR$|TEST$)/.test(name),
    ),
  ),
  FINDINGS_CACHE: "off",
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_AUTHOR_NAME: "Test author",
  GIT_AUTHOR_EMAIL: "author@example.test",
  GIT_COMMITTER_NAME: "Test author",
  GIT_COMMITTER_EMAIL: "author@example.test",
};

/** The same without what `npm run` adds, which would lend the checkout's own packages and settings to an install. */
export const ENV_OUTSIDE = {
  ...Object.fromEntries(Object.entries(ENV).filter(([name]) => !/^(npm_(?!config_)|INIT_CWD$|NODE_PATH$)/.test(name))),
  PATH: ENV.PATH.split(delimiter)
    .filter((folder) => !folder.includes("node_modules"))
    .join(delimiter),
};

/** Runs a program outside the checkout, and returns what it printed. It must succeed. */
export function run(cwd, [program, ...args]) {
  return execFileSync(program, args, { cwd, env: ENV_OUTSIDE, encoding: "utf8", stdio: "pipe" });
}

export const NPM_INSTALL = ["npm", "install", "--no-audit", "--no-fund", "--prefer-offline"];
