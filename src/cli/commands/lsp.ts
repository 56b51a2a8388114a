import { type Command, Option } from "commander";
import { requireFolder } from "../../catalogue/load/read-files.ts";
import { type CommonOptions, command } from "../command.ts";
import { repoOption } from "../repo-option.ts";
import type { Terminal } from "../terminal.ts";

export const lsp = ({ io, fail }: Terminal): Command =>
  command("lsp", "serve an editor, as a language server on stdio", "")
    .addOption(repoOption())
    .addOption(new Option("--stdio", "the only transport, which some editors name").hideHelp())
    .action(async ({ dir, repo }: CommonOptions & { repo?: string[] }, self: Command) => {
      const isNamed = self.getOptionValueSource("dir") !== "default";
      if (isNamed) requireFolder(dir);
      const { serve } = await import("../../lsp/server.ts");
      if (!(await serve(io.stdin, io.stdout, { dir: isNamed ? dir : undefined, repos: repo }))) fail();
      // An editor may keep the pipe open after its last message.
      io.stdin.pause();
    });
