import { createRequire } from "node:module";
import { Command } from "commander";
import { check } from "./commands/check.ts";
import { exportCommand } from "./commands/export.ts";
import { list } from "./commands/list.ts";
import { prove } from "./commands/prove.ts";
import { set } from "./commands/set.ts";
import { triage } from "./commands/triage.ts";

/** In the order of `--help`. A command with heavy libraries imports them in its action, so that `check` starts fast. */
const COMMANDS: Command[] = [set, check, list, triage, prove, exportCommand];

const { version, description } = createRequire(import.meta.url)("findings-catalogue/package.json");

export const program: Command = new Command("findings")
  .description(description)
  .version(version)
  .showHelpAfterError("Add --help for the options and an example.")
  .addHelpText("after", "\nExample:\n  findings import register.md && findings dev")
  .exitOverride();

for (const command of COMMANDS) program.addCommand(command.copyInheritedSettings(program));
