// Bundles what is the same in every site into dist/prebuilt/, so that `findings build` runs no bundler.
import { writeFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import astro from "@astrojs/vite-plugin-astro";
import { build, normalizePath } from "vite";

const OUT = resolve("dist/prebuilt");
const QUIET = { configFile: false, envDir: false, publicDir: false, logLevel: "error", css: { postcss: {} } };

/** The scripts and the stylesheet that pages load, with the list of their names. */
export async function bundleClient(names) {
  const stylesheet = normalizePath(resolve("src/site/styles/index.css"));
  const layered = normalizePath(resolve("style.css"));
  const { output } = await build({
    ...QUIET,
    base: "./",
    plugins: [
      {
        name: "findings:layer",
        enforce: "pre",
        resolveId: (id) => (id === layered ? id : null),
        // A rule outside any layer beats every rule in one, so a team's CSS needs no long selectors.
        load: (id) => (id === layered ? `@import ${JSON.stringify(stylesheet)} layer(findings);` : null),
      },
    ],
    build: {
      outDir: OUT,
      emptyOutDir: false,
      assetsInlineLimit: 0,
      modulePreload: false,
      reportCompressedSize: false,
      rolldownOptions: {
        input: { style: layered, ...Object.fromEntries(names.map((name) => [name, `src/site/client/${name}.ts`])) },
      },
    },
  });
  const scripts = output.filter(({ isEntry }) => isEntry).map(({ name, fileName }) => [name, fileName]);
  const style = output.find((file) => file.names?.includes("style.css")).fileName;
  const files = output.map(({ fileName }) => fileName).sort();
  writeFileSync(join(OUT, "client.json"), JSON.stringify({ scripts: Object.fromEntries(scripts), style, files }));
}

/** The routes and components as Astro compiles them, with the part of Astro that renders them. */
export async function bundleRoutes(isOwnModule) {
  const entry = normalizePath(resolve("dist/src/site/build/renderer.js"));
  const link = {
    name: "findings:link",
    enforce: "pre",
    async resolveId(specifier, importer) {
      if (specifier === "virtual:findings/site") return entry;
      const id = specifier.startsWith(".") && (await this.resolve(specifier, importer))?.id;
      // Node loads our other modules, so that the pages and the command share them.
      return id && id !== entry && isOwnModule(id) ? { id: normalizePath(relative(OUT, id)), external: true } : null;
    },
  };
  // Astro notes each component's file, and the package must not tell where it was made.
  const forgetRoot = {
    name: "findings:forget-root",
    renderChunk: (code) => code.replaceAll(normalizePath(resolve()), ""),
  };
  await build({
    ...QUIET,
    plugins: [link, astro(), forgetRoot],
    ssr: { noExternal: true },
    build: {
      ssr: entry,
      outDir: OUT,
      emptyOutDir: false,
      license: { fileName: "renderer-licences.md" },
      rolldownOptions: {
        makeAbsoluteExternalsRelative: false,
        output: { entryFileNames: "renderer.js", codeSplitting: false, comments: false },
        experimental: { attachDebugInfo: "none" },
      },
    },
  });
}
