import { requireFolder } from "../../catalogue/load/read-files.ts";
import { defineCommand } from "../../commands/define.ts";
import { flag, repos } from "../../commands/inputs.ts";
import type { CliContext } from "../run-command.ts";

export default defineCommand({
  examples: [""],
  input: { repos, stdio: flag("the only transport, which some editors name") },

  async run({ repos }, { dir, isDirFound, spell, io }: CliContext) {
    if (!isDirFound) requireFolder(dir);
    const { serve } = await import("../../lsp/server.ts");
    const wasShutDown = await serve(io.stdin, io.stdout, { dir: isDirFound ? undefined : dir, repos, spell });
    // An editor may keep the pipe open after its last message.
    io.stdin.pause();
    return wasShutDown;
  },

  failed: (wasShutDown) => !wasShutDown,
});
