import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { plainPages } from "./pages.js";
import { node24, prepared, writeFiles } from "./toolbox.js";

const ours = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
const STARLIGHT = "0.43.1";
const MANIFEST = {
  private: true,
  type: "module",
  dependencies: { "@astrojs/starlight": STARLIGHT, astro: ours.dependencies.astro },
};

// A sidebar would put every page's link on every page, and make the build quadratic.
const CONFIG = `import starlight from "@astrojs/starlight";
export default { integrations: [starlight({ title: "Generated findings", sidebar: [], pagination: false })] };
`;

const COLLECTIONS = `import { defineCollection } from "astro:content";
import { docsLoader } from "@astrojs/starlight/loaders";
import { docsSchema } from "@astrojs/starlight/schema";
export const collections = { docs: defineCollection({ loader: docsLoader(), schema: docsSchema() }) };
`;

/** Starlight with its sidebar off. It builds beside its node_modules, so its project is the cache folder itself. */
export function starlight(total) {
  const { node, env } = node24();
  const cwd = prepared("starlight", MANIFEST, (folder) => {
    writeFiles(folder, { "package.json": JSON.stringify(MANIFEST) });
    const options = { cwd: folder, env: { ...process.env, ...env } };
    execFileSync("npm", ["install", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"], options);
  });
  rmSync(join(cwd, "src"), { recursive: true, force: true });
  writeFiles(cwd, {
    "astro.config.mjs": CONFIG,
    "src/content.config.ts": COLLECTIONS,
    ...plainPages("src/content/docs", total),
  });
  return {
    label: `Starlight ${STARLIGHT}, no sidebar`,
    command: [node, "node_modules/.bin/astro", "build"],
    cwd,
    env,
    out: "dist",
    caches: [".astro", "node_modules/.astro", "node_modules/.vite"],
  };
}
