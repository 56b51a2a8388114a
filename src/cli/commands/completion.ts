import { readFileSync } from "node:fs";
import { Argument, type Command } from "commander";
import { command } from "../command.ts";
import { candidates } from "../completion/candidates.ts";
import { createProgram } from "../program.ts";
import type { Terminal } from "../terminal.ts";

export const completion = (terminal: Terminal): Command =>
  command(
    "completion",
    "print the script with which a shell completes commands, ids and values",
    "bash",
    "fish | source",
  )
    .addArgument(new Argument("<shell>", "the shell that will load it").choices(["bash", "zsh", "fish"]))
    .argument("[words...]", "after --, a command line to list the candidates for, as the script does")
    .action(async (shell: string, words: string[]) => {
      if (words.length === 0)
        return terminal.printData(readFileSync(new URL(`../completion/findings.${shell}`, import.meta.url), "utf8"));
      const program = await createProgram(terminal, words.length > 1 ? words[0] : undefined);
      const lines = candidates(program, words)
        .filter(({ value }) => !/[\t\r\n]/.test(value))
        .map(({ value, description }) => (description ? `${value}\t${description.replace(/\s+/g, " ")}` : value));
      if (lines.length > 0) terminal.print(lines.join("\n"));
    });
