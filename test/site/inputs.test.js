// The build skips work when its sources are unchanged, which is right only if pages can read nothing else.
import { join } from "node:path";
import astro from "@astrojs/vite-plugin-astro";
import fastGlob from "fast-glob";
import { build } from "vite";
import { expect, test } from "vitest";
import { project, ROOT } from "../support/project.js";

/** The cache is left out, since it finds a value only by all that the value was computed from. */
const CACHE = /\/base\/cache\/folder\.ts$/;
const HARMLESS = /^node:(?:crypto|path|querystring|url|util|v8|zlib)$/;
const OUTSIDE =
  /\bDate\.now\b|new Date\(\)|\bperformance\.now\b|\bMath\.random\b|\brandomUUID\b|\bprocess\.(?:env|cwd)\b/g;

/** What the exports can reach outside their arguments, on any input: the bundler drops all code that they can't call. */
async function reachOf(exports) {
  const entry = Object.entries(exports).map(
    ([file, names]) => `export ${names} from "${join(ROOT, "src/site", file)}";`,
  );
  const { output } = await build({
    configFile: false,
    plugins: [astro()],
    logLevel: "silent",
    build: {
      ssr: project({ "entry.js": entry.join("\n") }).path("entry.js"),
      write: false,
      rolldownOptions: {
        external: (id, importer) => CACHE.test(join(importer ?? "", "..", id)) || !/^[./]/.test(id),
        treeshake: { moduleSideEffects: false },
        output: { codeSplitting: false, comments: false },
      },
    },
  });
  const [{ code, imports }] = output;
  const modules = imports.filter((name) => /^node:|^fast-glob$/.test(name) && !HARMLESS.test(name));
  return [...new Set([...modules, ...(code.match(OUTSIDE) ?? [])])].sort();
}

test("no page can read git, a file or the clock", async () => {
  const routes = fastGlob.sync("routes/**", { cwd: join(ROOT, "src/site") });
  const pages = {
    ...Object.fromEntries(routes.map((route, index) => [route, `* as route${index}`])),
    "site.ts": "{ siteFrom }",
    "integration/record-files.ts": "{ recordFiles }",
  };
  expect(await reachOf(pages)).toEqual([]);
});

test("the same check finds all three in what reads the sources", async () => {
  expect(await reachOf({ "sources.ts": "{ readSources }" })).toEqual(
    expect.arrayContaining(["node:child_process", "node:fs", "Date.now"]),
  );
});
