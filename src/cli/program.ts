import { createRequire } from "node:module";
import { Command } from "commander";
import { checkFlags } from "./flag-checks.ts";
import type { Terminal } from "./terminal.ts";

/** In the order of `--help`. */
const COMMANDS: Record<string, () => Promise<(terminal: Terminal) => Command>> = {
  // Writing records
  init: async () => (await import("./commands/init.ts")).init,
  new: async () => (await import("./commands/new.ts")).newCommand,
  set: async () => (await import("./commands/set.ts")).set,
  merge: async () => (await import("./commands/merge.ts")).merge,
  split: async () => (await import("./commands/split.ts")).split,
  renumber: async () => (await import("./commands/renumber.ts")).renumber,
  import: async () => (await import("./commands/import.ts")).importCommand,
  review: async () => (await import("./commands/review.ts")).review,
  // Reading them
  check: async () => (await import("./commands/check.ts")).check,
  list: async () => (await import("./commands/list.ts")).list,
  show: async () => (await import("./commands/show.ts")).show,
  export: async () => (await import("./commands/export.ts")).exportCommand,
  // The site
  build: async () => (await import("./commands/build.ts")).build,
  dev: async () => (await import("./commands/dev.ts")).dev,
  preview: async () => (await import("./commands/preview.ts")).preview,
  // Following git, the code and the tests
  triage: async () => (await import("./commands/triage.ts")).triage,
  "release-notes": async () => (await import("./commands/release-notes.ts")).releaseNotesCommand,
  at: async () => (await import("./commands/at.ts")).at,
  apply: async () => (await import("./commands/apply.ts")).apply,
  affected: async () => (await import("./commands/affected.ts")).affected,
  drift: async () => (await import("./commands/drift.ts")).drift,
  verify: async () => (await import("./commands/verify.ts")).verify,
  prove: async () => (await import("./commands/prove.ts")).prove,
  // Serving other programs
  lsp: async () => (await import("./commands/lsp.ts")).lsp,
  mcp: async () => (await import("./commands/mcp.ts")).mcp,
  completion: async () => (await import("./commands/completion.ts")).completion,
};

const { version, description } = createRequire(import.meta.url)("findings-catalogue/package.json");

/** Given a command's name, only that command's code is loaded, so that `check` starts fast. */
export async function createProgram(terminal: Terminal, name = ""): Promise<Command> {
  const program = new Command("findings")
    .description(description)
    .version(version)
    .showHelpAfterError("Add --help for the options and an example.")
    .addHelpText("after", "\nExample:\n  findings import register.md && findings dev")
    .configureOutput({
      writeOut: (text) => terminal.io.stdout.write(text),
      writeErr: (text) => terminal.io.stderr.write(text),
    })
    .exitOverride();
  for (const [each, load] of Object.entries(COMMANDS)) {
    if (each === name || !Object.hasOwn(COMMANDS, name))
      program.addCommand(checkFlags((await load())(terminal), terminal).copyInheritedSettings(program));
  }
  return program;
}
