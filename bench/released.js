import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The version without a cache, which some targets are ratios to. */
export const RELEASED = "db22b73";

/** The command line of that version: from the `built` copy of it, or else from one that is built in `scratch`. */
export function releasedFindings(built, scratch, commit = RELEASED) {
  const folder = built ? resolve(built) : build(join(scratch, commit), commit);
  const bin = join(folder, "dist/src/cli/bin.js");
  if (!existsSync(bin)) throw new Error(`There is no ${bin}. Run \`npm ci\` in a checkout of ${commit}.`);
  return (...args) => [process.execPath, bin, ...args];
}

function build(cwd, commit) {
  const root = fileURLToPath(new URL("..", import.meta.url));
  mkdirSync(cwd);
  const input = execFileSync("git", ["archive", commit], { cwd: root, maxBuffer: 2 ** 30 });
  execFileSync("tar", ["-x"], { cwd, input });
  execFileSync("npm", ["ci", "--no-audit", "--no-fund", "--prefer-offline"], { cwd, stdio: "pipe" });
  return cwd;
}
