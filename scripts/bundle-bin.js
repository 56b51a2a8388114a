// Bundles the command line into dist/bin/, since loading hundreds of modules took most of a command's time.
// The bundle is CommonJS, where a module can be loaded at its first use and not at the start.
import { writeFileSync } from "node:fs";
import { dirname, relative, resolve } from "node:path";
import { build, normalizePath } from "vite";

const OUT = resolve("dist/bin");
const BIN = resolve("dist/src/cli/bin.js");
const OURS = normalizePath(resolve("dist/"));

/**
 * Node loads these from their own files. The site's modules are shared with Astro and the prebuilt pages, and both
 * copies of the rest must throw and catch the same classes of error.
 */
const SHARED = /^\/src\/(?:site\/|base\/text\/errors\.js)/;

/** It finds its native code by its own place on the disk. */
const NATIVE = ["satteri"];

/** Packages that a command often imports and doesn't call, as when the cache has the answer. Each gets its own file. */
const SELDOM_CALLED = ["yaml", "js-yaml", "gray-matter", "fast-glob", "unified", "remark-gfm", "remark-stringify"];

/** It calls js-yaml as it loads, so it must not share a file with what every command needs. */
const READ_QUICKLY = resolve("dist/src/base/yaml/read-quickly.js");

const fromOut = (file) => normalizePath(relative(OUT, file));

const link = {
  name: "findings:link",
  enforce: "pre",
  resolveId(specifier, importer) {
    if (!importer?.startsWith(OURS)) return null;
    if (SELDOM_CALLED.includes(specifier)) return { id: `./${specifier}.cjs`, external: true };
    const file = specifier.startsWith(".") && normalizePath(resolve(dirname(importer), specifier));
    return file && SHARED.test(file.slice(OURS.length))
      ? { id: fromOut(file), external: true, moduleSideEffects: false }
      : null;
  },
  // We give gray-matter engines of our own, and its own bring an old js-yaml and esprima.
  load: (id) => (id.endsWith("/gray-matter/lib/engines.js") ? "module.exports = {};" : null),
  // A module that reads a file beside itself still finds it.
  transform: (code, id) =>
    id.startsWith(OURS) && code.includes("import.meta.url")
      ? code.replaceAll("import.meta.url", `new URL(${JSON.stringify(fromOut(id))}, import.meta.url).href`)
      : null,
};

/** The bundler's own, and commander's, which loads what starts a process although no command of ours has it do so. */
const REQUIRE = /^(?:const|let|\tvar(?= childProcess)) ([\w$]+) = (require\("[^"]+"\));$/gm;

/** Each module is a stand-in until one of its exports is read, which puts the real one in its place. */
function requireLazily(code) {
  for (const [statement, name, load] of code.matchAll(REQUIRE)) {
    const pattern = name.replaceAll("$", "\\$");
    // The bundler adapts a module for a default import in a line of its own.
    const [adapt = ""] = code.match(new RegExp(`^${pattern} = .*__toESM\\(.*`, "m")) ?? [];
    const [before, after] = code.replace(adapt, "").split(statement);
    const isUsedWhole = new RegExp(`(?<![\\w$."/-])${pattern}(?![\\w$.])`).test(after);
    const standIn = `new Proxy({}, { get(_, key) { ${name} = ${load}; ${adapt} return ${name}[key]; } })`;
    if (!isUsedWhole) code = `${before}let ${name} = ${standIn};${after}`;
  }
  return code;
}

export async function bundleBin() {
  await build({
    configFile: false,
    envDir: false,
    publicDir: false,
    logLevel: "error",
    plugins: [link, { name: "findings:lazy-requires", renderChunk: requireLazily }],
    ssr: { noExternal: true, external: NATIVE },
    build: {
      ssr: true,
      outDir: OUT,
      license: { fileName: "licences.md" },
      rolldownOptions: {
        input: {
          bin: BIN,
          "read-quickly": READ_QUICKLY,
          ...Object.fromEntries(SELDOM_CALLED.map((name) => [name, name])),
        },
        makeAbsoluteExternalsRelative: false,
        output: { format: "cjs", entryFileNames: "[name].cjs", chunkFileNames: "[name]-[hash].cjs", comments: false },
        // Or a module is loaded, and builds its schemas, for the sake of one word.
        optimization: { inlineConst: { mode: "all" } },
        treeshake: { moduleSideEffects: (id) => !id.startsWith(OURS) },
        experimental: { attachDebugInfo: "none" },
      },
    },
  });
  writeFileSync(
    BIN,
    '#!/usr/bin/env node\nprocess.getBuiltinModule("module").createRequire(import.meta.url)("../../bin/bin.cjs");\n',
  );
}
