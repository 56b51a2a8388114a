import type { Readable, Writable } from "node:stream";
import { defineCommand } from "../../commands/define.ts";
import { flag, repos } from "../../commands/inputs.ts";
import type { CliContext } from "../attach.ts";

export default defineCommand({
  examples: ["", "--read-only"],
  input: { readOnly: flag("offer no tool that writes"), repos },

  async run({ readOnly, repos }, { dir, isDirFound, version, spell, warn, terminal: { io, tell } }: CliContext) {
    const { serve } = await import("../../mcp/server.ts");
    if ("isTTY" in io.stdin && io.stdin.isTTY) tell("Waiting for an MCP client. `findings init --agents` sets one up.");
    const onError = ({ message }: Error): void => warn(message);
    await serve(io.stdin as Readable, io.stdout as Writable, {
      dir: isDirFound ? undefined : dir,
      repos,
      readOnly,
      version,
      spell,
      onError,
    });
  },
});
