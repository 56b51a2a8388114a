import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import fastGlob from "fast-glob";
import { expect, test } from "vitest";
import { ROOT } from "../support/project.js";

/** A file may import from its own folder and from the layers below. Folders of one layer don't import each other. */
const LAYERS = [
  ["src/cli/"],
  ["src/mcp/", "src/lsp/", "src/index.ts"],
  ["src/commands/"],
  ["src/site/build/"],
  ["src/site/integration/"],
  ["src/site/routes/"],
  ["src/site/components/"],
  ["src/site/client/"],
  ["src/site/"],
  ["src/triage/", "src/import/", "src/export/"],
  ["src/authoring/"],
  ["src/proof/"],
  ["src/code/"],
  ["src/catalogue/"],
  ["src/base/cache/"],
  ["src/base/git/"],
  ["src/base/yaml/"],
  ["src/base/text/"],
  ["schema/"],
];

const folderOf = (path) => LAYERS.flat().find((folder) => path.startsWith(folder));
const layerOf = (path) => LAYERS.findIndex((folders) => folders.includes(folderOf(path)));

const SOURCES = new Map(
  fastGlob
    .sync("{src,schema}/**/*.{ts,astro}", { cwd: ROOT })
    .map((path) => [path, readFileSync(join(ROOT, path), "utf8")]),
);
const filesWith = (pattern) => [...SOURCES].filter(([, text]) => pattern.test(text)).map(([path]) => path);

/** Packages by name, and our own files by their path. With `loaded`, only what is loaded along with the file. */
function importsOf(path, { loaded = false } = {}) {
  const pattern = loaded
    ? /^(?:import|export) (?!type )[^;]*?from "([^"]+)"/gm
    : /(?:\bfrom |\bimport\(?\s?)"([^"]+)"/g;
  return [...SOURCES.get(path).matchAll(pattern)].map(([, name]) =>
    name.startsWith(".") ? posix.join(posix.dirname(path), name) : name,
  );
}

function packagesLoadedBy(entries) {
  const reached = new Set(entries);
  for (const path of reached)
    if (SOURCES.has(path)) for (const each of importsOf(path, { loaded: true })) reached.add(each);
  return [...reached].filter((name) => !SOURCES.has(name)).sort();
}

test("every file belongs to a layer, and imports point down", () => {
  const upwards = [...SOURCES.keys()].flatMap((path) =>
    importsOf(path)
      .filter(
        (target) => layerOf(target) >= 0 && layerOf(target) <= layerOf(path) && folderOf(target) !== folderOf(path),
      )
      .map((target) => `${path} → ${target}`),
  );
  expect([...SOURCES.keys()].filter((path) => layerOf(path) < 0)).toEqual([]);
  expect(upwards).toEqual([]);
});

test("no files import each other in a circle, even for a type", () => {
  const circles = [];
  const done = new Set();
  const visit = (path, trail) => {
    if (trail.includes(path)) circles.push([...trail.slice(trail.indexOf(path)), path].join(" → "));
    if (trail.includes(path) || done.has(path) || !SOURCES.has(path)) return;
    // Astro files leave out the extension.
    for (const target of importsOf(path)) visit(SOURCES.has(target) ? target : `${target}.ts`, [...trail, path]);
    done.add(path);
  };
  for (const path of SOURCES.keys()) visit(path, []);
  expect(circles).toEqual([]);
});

test("only src/base/git starts a process", () => {
  expect(filesWith(/node:child_process/)).toEqual(["src/base/git/run.ts"]);
});

test("the catalogue is read and written without git", () => {
  expect(
    filesWith(/\/git\/|\/cache\/open/).filter((path) =>
      /^src\/catalogue\/(?:model|load|query|write|rules)\//.test(path),
    ),
  ).toEqual([]);
});

test("only src/cli prints or exits", () => {
  expect(
    filesWith(/(?<![\w.])console\.\w|process\.(?:stdout|stderr|exit)/).filter((path) => !path.startsWith("src/cli/")),
  ).toEqual([]);
});

test("state is passed in, not kept in the process", () => {
  expect(filesWith(/\bglobalThis\b|process\.chdir/)).toEqual([]);
});

test("pages leave their scripts and styles to our own bundle, which a host's settings can't inline", () => {
  const viaHost = /<script(?! is:inline)[ >]|<style[ >]|import "[^"]+\.css"/;
  expect(filesWith(viaHost).filter((path) => path.endsWith(".astro"))).toEqual([]);
});

test("Astro, Pagefind and the MCP SDK load only for the commands that need them", () => {
  expect(
    packagesLoadedBy([...SOURCES.keys()].filter((path) => /^src\/(?:cli\/|index)/.test(path))).filter((name) =>
      /^(?:astro|pagefind|vite|@modelcontextprotocol)/.test(name),
    ),
  ).toEqual([]);
});

test("a page reads its parameters as props, since Astro's runtime alone has no `Astro.params`", () => {
  expect(filesWith(/\bAstro\.(?!(?:props|url|self|slots)\b)[a-z]/)).toEqual([]);
});

test("browser code loads no framework and nothing of Node", () => {
  const entries = [...SOURCES.keys()].filter((path) => path.startsWith("src/site/client/"));
  expect(packagesLoadedBy(entries)).toEqual(["fastest-levenshtein", "stemmer"]);
});
