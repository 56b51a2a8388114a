import { defineCommand } from "../../commands/define.ts";
import { flag, repos } from "../../commands/inputs.ts";
import type { CliContext } from "../run-command.ts";
import { print } from "../terminal.ts";

export default defineCommand({
  examples: ["", "--read-only"],
  input: { readOnly: flag("offer no tool that writes"), repos },

  async run({ readOnly, repos }, { dir, isDirFound, spell, warn, io }: CliContext) {
    const { serve } = await import("../../mcp/server.ts");
    if (io.stdin.isTTY) print(io, "stderr", "Waiting for an MCP client. `findings init --agents` sets one up.");
    await serve(io.stdin, io.stdout, { dir: isDirFound ? undefined : dir, repos, readOnly, spell, warn });
  },
});
