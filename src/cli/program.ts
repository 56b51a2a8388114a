import { createRequire } from "node:module";
import { Command as Commander } from "commander";
import { COMMANDS, entry, JOBS } from "../commands/all.ts";
import type { Command } from "../commands/define.ts";
import type { Io } from "./terminal.ts";

/** These keep running or need the process's streams, so no other front has them. */
// biome-ignore format: one line for each command
const OWN_COMMANDS = {
  dev: entry("site", "serve the site, following each edit", () => import("./commands/dev.ts")),
  preview: entry("site", "serve a built site, under the base that it was built for", () => import("./commands/preview.ts")),
  lsp: entry("setup", "serve an editor, as a language server on stdio", () => import("./commands/lsp.ts")),
  mcp: entry("setup", "serve the catalogue to a coding agent, over the Model Context Protocol on stdio", () => import("./commands/mcp.ts")),
  "merge-driver": entry("setup", "merge one file for git, which runs this once `init` has registered it", () => import("./commands/merge-driver.ts")),
  completion: entry("setup", "print the script with which a shell completes commands, ids and values", () => import("./commands/completion.ts")),
};

const LISTED = { ...COMMANDS, ...OWN_COMMANDS };

export function loadCommand(name: string): Promise<Command> {
  return LISTED[name as keyof typeof LISTED].load() as Promise<Command>;
}

/** Given a name, only that command is loaded, and the others have just their line in the help. */
export async function createProgram(io: Io, only?: string): Promise<Commander> {
  const { version, description } = createRequire(import.meta.url)("findings-catalogue/package.json");
  const program = new Commander("findings")
    .description(description)
    .version(version)
    .showHelpAfterError("Add --help for the options and an example.")
    .addHelpText("after", "\nExample:\n  findings import register.md && findings dev")
    .configureHelp({ subcommandTerm: (command) => command.name() })
    .configureOutput({ writeOut: (text) => io.stdout.write(text), writeErr: (text) => io.stderr.write(text) })
    .exitOverride();

  for (const [job, heading] of Object.entries(JOBS)) {
    program.commandsGroup(`${heading}:`);
    for (const [name, listed] of Object.entries(LISTED)) {
      if (listed.job !== job) continue;
      const subcommand = program.command(name).description(listed.summary);
      if (only !== undefined && name !== only) continue;
      const { declareInputs } = await import("./flags.ts");
      declareInputs(subcommand, await loadCommand(name));
    }
  }
  return program.helpCommand(true);
}
