/** `findings-catalogue/astro`: mounts a catalogue in an Astro site. */
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { AstroIntegration } from "astro";
import { openCache } from "../../base/cache/open.ts";
import { addresses, cleanBase } from "../addresses.ts";
import { integration } from "./integration.ts";
import { type FindingsOptions, parseOptions } from "./options.ts";

export type { FindingsOptions };

export default function findings(options: FindingsOptions = {}): AstroIntegration {
  return integration((config, logger) => {
    const root = fileURLToPath(config.root);
    const { prefix, site, ...rest } = parseOptions(options, root);
    const trailingSlash = config.trailingSlash !== "never";
    let lastReport = "";
    const warn = (message: string): void => logger.warn(message);
    return {
      ...rest,
      root,
      prefix,
      base: `${config.base}/${prefix}`,
      hostHome: prefix ? addresses(cleanBase(config.base), trailingSlash).home : undefined,
      site: site ?? config.site,
      trailingSlash,
      warn,
      cache: openCache(rest.dir, warn),
      report(diagnostics) {
        const lines = diagnostics.map(
          ({ file, line, column, severity, rule, message }) =>
            `${relative(root, file)}:${line}:${column} ${severity} ${rule}: ${message}`,
        );
        const text = lines.join("\n");
        if (text && text !== lastReport) logger.warn(text);
        lastReport = text;
      },
    };
  });
}
