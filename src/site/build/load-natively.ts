import { fileURLToPath, pathToFileURL } from "node:url";
import type { AstroUserConfig } from "astro";

type VitePlugin = NonNullable<NonNullable<AstroUserConfig["vite"]>["plugins"]>[number];

/**
 * Keeps our modules out of the bundle that renders the pages. That bundle runs in a scratch folder, from where their
 * dependencies could not be found, and Node has loaded most of them already.
 */
export function loadNatively(source: URL): VitePlugin {
  const root = fileURLToPath(new URL("../", source)).replaceAll("\\", "/");
  const isOurs = (file: string): boolean =>
    file.startsWith(root) && /^(?:schema|src\/(?!pages\/|components\/))[^?]*\.[jt]s$/.test(file.slice(root.length));
  return {
    name: "findings:load-natively",
    enforce: "pre",
    apply: "build",
    applyToEnvironment: ({ config }) => config.consumer === "server",
    async resolveId(specifier, importer) {
      if (!specifier.startsWith(".")) return null;
      const resolved = await this.resolve(specifier, importer);
      return resolved && isOurs(resolved.id) ? { id: pathToFileURL(resolved.id).href, external: true } : resolved;
    },
  };
}
