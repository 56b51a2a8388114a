/** How a project installs its packages and runs ours, going by its lock file. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";

export interface PackageManager {
  install: string;
  /** The words before `findings` in a command. */
  run: string[];
  /** What a CI job must set. */
  variables?: Record<string, string>;
}

export const NPM: PackageManager = { install: "npm ci", run: ["npx", "--no-install"] };

export function findPackageManager(top: string): PackageManager {
  const has = (file: string): boolean => existsSync(join(top, file));
  if (has("package-lock.json")) return NPM;
  if (has("pnpm-lock.yaml")) return { ...NPM, install: "corepack pnpm install --frozen-lockfile" };
  if (!has("yarn.lock")) return { ...NPM, install: "npm install" };

  const isYarn1 = !/^__metadata:/m.test(readFileSync(join(top, "yarn.lock"), "utf8"));
  if (isYarn1) return { ...NPM, install: "corepack yarn install" };
  // Plug'n'Play makes no node_modules, which npx needs to find the bin and Astro needs to build the site.
  const variables = { YARN_NODE_LINKER: "node-modules" };
  return { install: "corepack yarn install --immutable", run: ["corepack", "yarn", "run"], variables };
}
