/** The CI configuration that `init --ci` writes. */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { editYaml } from "../yaml/edit.ts";
import { template } from "./template.ts";

export const CI_HOSTS = ["gitlab", "github"] as const;
export type CiHost = (typeof CI_HOSTS)[number];

export interface Pipeline {
  /** From the top of the repository. */
  path: string;
  text: string;
  /** What is left for a person to do. */
  advice: string[];
}

const INSTALLERS = {
  "package-lock.json": "npm ci",
  "pnpm-lock.yaml": "corepack pnpm install --frozen-lockfile",
  "yarn.lock": "corepack yarn install",
};

/** `dir` is the catalogue's folder, from `top`. */
export function pipelineFor(host: CiHost, top: string, dir: string): Pipeline {
  const read = (path: string): string => (existsSync(join(top, path)) ? readFileSync(join(top, path), "utf8") : "");
  const install = Object.entries(INSTALLERS).find(([lock]) => existsSync(join(top, lock)))?.[1] ?? "npm install";
  const variables = host === "gitlab" ? [".findings", "variables"] : ["env"];
  const text = editYaml(template(`${host}.yml`).replaceAll("npm ci", install), [
    { path: [...variables, "FINDINGS_DIR"], value: dir },
  ]);

  const advice = read("package.json").includes('"findings-catalogue"')
    ? []
    : ["The pipeline runs the version in package.json. Add findings-catalogue to its devDependencies."];
  if (host === "github") {
    advice.push("Under Settings > Pages, choose GitHub Actions as the source.");
    return { path: ".github/workflows/findings.yml", text, advice };
  }

  advice.push("For a weekly rebuild, add a schedule under Build > Pipeline schedules.");
  const existing = read(".gitlab-ci.yml");
  if (!existing || existing.includes("findings-check:")) return { path: ".gitlab-ci.yml", text, advice };
  const path = ".gitlab/findings.yml";
  if (!existing.includes(path)) advice.unshift(`Add \`- local: ${path}\` under \`include:\` in .gitlab-ci.yml.`);
  return { path, text, advice };
}
