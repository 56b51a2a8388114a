/** A team's own CSS as one stylesheet, with the fonts and images that it names. */
import { dirname, join } from "node:path";
import { build, type InlineConfig, normalizePath, type Plugin, type Rolldown } from "vite";
import { UsageError } from "../../base/text/errors.ts";
import { MANIFEST, type Theme } from "./assets.ts";
import type { SiteFile } from "./files.ts";

const PACKAGE = dirname(MANIFEST);
const NAME = "custom";

export interface TeamStyle {
  /** Absent if the stylesheets hold no rule. */
  path?: string;
  files: SiteFile[];
  /** The stylesheets that were read. */
  inputs: string[];
}

export async function bundleTeamStyle(theme: Required<Theme>): Promise<TeamStyle> {
  const inputs = new Set<string>();
  const { output } = (await build(viteSettings(theme, inputs)).catch(explain)) as Rolldown.RolldownOutput;
  const assets = output.filter((file) => file.type === "asset");
  return {
    path: assets.find(({ names }) => names.includes(`${NAME}.css`))?.fileName,
    files: assets.map(({ fileName, source }) => [fileName, () => source]),
    inputs: [...inputs],
  };
}

/** Adds each file that the bundler reads to `inputs`. */
function viteSettings({ root, customCss }: Required<Theme>, inputs: Set<string>): InlineConfig {
  const stylesheet = normalizePath(join(root, "findings-style.css"));
  const imports: Plugin = {
    name: "findings:theme",
    enforce: "pre",
    resolveId: (id) => (id === stylesheet ? id : null),
    load: (id) =>
      id === stylesheet ? customCss.map((path) => `@import ${JSON.stringify(normalizePath(path))};`).join("\n") : null,
  };
  const noteImports = {
    postcssPlugin: "findings:note-imports",
    Once(_root: unknown, { result }: { result: { messages: { type: string; file?: string }[] } }) {
      for (const { type, file } of result.messages) if (type === "dependency" && file) inputs.add(file);
    },
  };
  return {
    root: PACKAGE,
    base: "./",
    configFile: false,
    envDir: false,
    publicDir: false,
    logLevel: "silent",
    css: { postcss: { plugins: [noteImports] } },
    plugins: [imports],
    build: {
      write: false,
      assetsInlineLimit: 0,
      reportCompressedSize: false,
      // Paths from `cwd` reach the hashes in file names, which must not depend on where the site is built.
      rolldownOptions: { cwd: PACKAGE, input: { [NAME]: stylesheet } },
    },
  };
}

/** A fault in a team's CSS comes wrapped in the bundler's stack frames. */
function explain(error: { errors?: { plugin?: string; message: string }[] }): never {
  const fault = error.errors?.find(({ plugin }) => plugin?.startsWith("vite:css"));
  throw fault ? new UsageError(`The custom CSS can't be read. ${fault.message.split("\n")[0]}`) : error;
}
