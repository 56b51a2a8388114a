import type { Command } from "commander";
import { openCache } from "../../base/cache/open.ts";
import { loadCatalogue } from "../../catalogue/load/load.ts";
import { findingsAtOrFail, parsePlace } from "../../code/at/at.ts";
import { type CommonOptions, command, formatOption } from "../command.ts";
import { repoOption } from "../repo-option.ts";
import { atText } from "../reporters/at.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  format: "text" | "json";
  repo?: string[];
}

export const at = ({ print, printJson, warn }: Terminal): Command =>
  command(
    "at",
    "say what is known about a file, some of its lines or a folder",
    "src/retry.ts:84",
    "src/ --format json",
  )
    .argument("<place>", "PATH, PATH:LINE or PATH:LINE-LINE, as in the working tree")
    .addOption(repoOption())
    .addOption(formatOption(["text", "json"]))
    .action((typed: string, options: Options) => {
      const place = parsePlace(typed);
      const loaded = loadCatalogue(options.dir, openCache(options.dir, warn));
      const result = findingsAtOrFail(loaded, { ...place, repos: options.repo });
      if (options.format === "json") printJson(result);
      else print(atText(result));
      if (!result.exists) warn(`There is no ${place.path}. A relative path starts at the current folder.`);
    });
