import { createRequire } from "node:module";
import { Command } from "commander";
import { affected } from "./commands/affected.ts";
import { build } from "./commands/build.ts";
import { check } from "./commands/check.ts";
import { dev } from "./commands/dev.ts";
import { drift } from "./commands/drift.ts";
import { exportCommand } from "./commands/export.ts";
import { importCommand } from "./commands/import.ts";
import { init } from "./commands/init.ts";
import { list } from "./commands/list.ts";
import { newCommand } from "./commands/new.ts";
import { preview } from "./commands/preview.ts";
import { prove } from "./commands/prove.ts";
import { renumber } from "./commands/renumber.ts";
import { set } from "./commands/set.ts";
import { show } from "./commands/show.ts";
import { triage } from "./commands/triage.ts";

/** In the order of `--help`. A command with heavy libraries imports them in its action, so that `check` starts fast. */
const COMMANDS: Command[] = [
  // Writing records
  init,
  newCommand,
  set,
  renumber,
  importCommand,
  // Reading them
  check,
  list,
  show,
  exportCommand,
  // The site
  build,
  dev,
  preview,
  // Following git, the code and the tests
  triage,
  affected,
  drift,
  prove,
];

const { version, description } = createRequire(import.meta.url)("findings-catalogue/package.json");

export const program: Command = new Command("findings")
  .description(description)
  .version(version)
  .showHelpAfterError("Add --help for the options and an example.")
  .addHelpText("after", "\nExample:\n  findings import register.md && findings dev")
  .exitOverride();

for (const command of COMMANDS) program.addCommand(command.copyInheritedSettings(program));
