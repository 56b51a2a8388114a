// The programs that we are compared with, installed once into a cache folder outside the checkout.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";

export const CACHE =
  process.env.FINDINGS_BENCH_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "findings-bench");

/** Fills a folder of the cache, unless an earlier run finished doing so from the same `recipe`. */
export function prepared(name, recipe, install) {
  const folder = join(CACHE, name);
  const stamp = join(CACHE, `${name}.json`);
  if (existsSync(folder) && existsSync(stamp) && readFileSync(stamp, "utf8") === JSON.stringify(recipe)) return folder;
  console.error(`Installing ${name} into ${folder}`);
  mkdirSync(CACHE, { recursive: true });
  install(folder);
  writeFileSync(stamp, JSON.stringify(recipe));
  return folder;
}

/** The path of a program from conda-forge. */
export function condaProgram(program, specification) {
  const folder = prepared(program, specification, (prefix) => {
    try {
      execFileSync("micromamba", ["create", "--yes", "--quiet", "-p", prefix, "-c", "conda-forge", specification]);
    } catch (error) {
      if (error.code !== "ENOENT") throw error;
      throw new Error(`Installing ${specification} needs micromamba on the PATH.`);
    }
  });
  return join(folder, "bin", program);
}

/** Astro's own command needs a newer Node than some machines have, so both Astro builds get this one. */
export function node24() {
  const node = condaProgram("node", "nodejs=24");
  return { node, env: { PATH: dirname(node) + delimiter + process.env.PATH, ASTRO_TELEMETRY_DISABLED: "1" } };
}

export function versionOf(program, argument = "--version") {
  return /\d+\.\d+\.\d+/.exec(execFileSync(program, [argument], { encoding: "utf8" }))[0];
}

export function writeFiles(folder, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}
