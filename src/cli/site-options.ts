/** The flags that `build`, `dev` and `preview` share. */
import { join } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { type CommonOptions, junitOption } from "./command.ts";
import { repoOption } from "./repo-option.ts";

export interface SiteFlags extends CommonOptions {
  junit?: string[];
  repo?: string[];
  base?: string;
  site?: string;
}

export function addSiteOptions(command: Command): Command {
  return command
    .addOption(junitOption())
    .addOption(repoOption())
    .option("--base <path>", "the path that the site is served under (default: the path of --site, or /)")
    .option("--site <url>", "where the site is published, for feeds and link previews", webAddress);
}

/** The default lies beside the catalogue that was found, so that it is one folder from wherever the command is run. */
export function addOutOption(command: Command, description: string): Command {
  return command.option("--out <folder>", description, "site").hook("preAction", (self) => {
    if (["dir", "out"].every((name) => self.getOptionValueSource(name) === "default"))
      self.setOptionValue("out", join(self.opts().dir, "..", "site"));
  });
}

export function addListenOptions(command: Command): Command {
  return command
    .option("--port <number>", "the port, or the next free one after it", port, 4321)
    .option("--host <address>", "the address to listen on; 0.0.0.0 opens it to the network", "127.0.0.1");
}

/** Ends on Ctrl-C through `exit`, so that the scratch folder is removed. */
export function exitOnSignal(): void {
  process.once("SIGINT", () => process.exit(130));
  process.once("SIGTERM", () => process.exit(143));
}

function webAddress(typed: string): string {
  if (/^https?:\/\//.test(typed) && URL.canParse(typed)) return typed;
  throw new InvalidArgumentError("Give a whole address, such as https://example.org/findings.");
}

function port(typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) < 65536) return Number(typed);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}
