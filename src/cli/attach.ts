/** Runs a command for a command line: its result goes to stdout, and its notes to stderr. */
import { text } from "node:stream/consumers";
import type { Command as Commander } from "commander";
import { UsageError } from "../base/text/errors.ts";
import { findFolder } from "../catalogue/load/find-folder.ts";
import { type Context, createContext } from "../commands/context.ts";
import type { Command } from "../commands/define.ts";
import { execute } from "../commands/execute.ts";
import { choose, isInteractive } from "./choose.ts";
import { declareInputs } from "./flags.ts";
import { spellFlag, type Terminal } from "./terminal.ts";

interface Program {
  terminal: Terminal;
  version: string;
  /** The program with only this command loaded. */
  programFor(name: string): Promise<Commander>;
}

/** What the command line's own commands get. */
export type CliContext = Context & Program;

export function attach(subcommand: Commander, command: Command, program: Program): void {
  const { terminal } = program;
  const examples = command.examples.map((example) => `  findings ${subcommand.name()} ${example}`.trimEnd());
  subcommand.addHelpText("after", `\n${examples.length > 1 ? "Examples" : "Example"}:\n${examples.join("\n")}`);
  const readGiven = declareInputs(subcommand, command);

  subcommand.action(async () => {
    const { dir, ...given } = readGiven();
    if (dir === "") throw new UsageError("--dir is empty. Name the catalogue's folder, or leave it out.");
    const context = createContext({
      ...program,
      dir: dir === undefined ? findFolder() : String(dir),
      isDirFound: dir === undefined,
      readStdin: () => text(terminal.io.stdin),
      choose: isInteractive(terminal.io) ? (question, choices) => choose(terminal, question, choices) : undefined,
      spell: spellFlag,
      progress: terminal.progress,
      warn: terminal.warn,
      exitOnSignal,
    });
    const { format, output, notes, failed, blindSpot } = await execute(command, given, context);

    if (format === "text") {
      if (output) terminal.print(String(output));
    } else terminal.printData(typeof output === "string" ? output : `${JSON.stringify(output, null, 2)}\n`);
    for (const note of notes) terminal.tell(note);
    if (blindSpot) throw new UsageError(blindSpot);
    if (failed) terminal.fail();
  });
}

/** Ends on Ctrl-C through `exit`, so that the scratch folder is removed. */
function exitOnSignal(): void {
  process.once("SIGINT", () => process.exit(130));
  process.once("SIGTERM", () => process.exit(143));
}
