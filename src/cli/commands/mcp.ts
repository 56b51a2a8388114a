import type { Readable, Writable } from "node:stream";
import type { Command } from "commander";
import { type CommonOptions, command } from "../command.ts";
import { repoOption } from "../repo-option.ts";
import type { Terminal } from "../terminal.ts";

interface Options extends CommonOptions {
  readOnly?: boolean;
  repo?: string[];
}

export const mcp = ({ io, tell, warn }: Terminal): Command =>
  command("mcp", "serve the catalogue to a coding agent, over the Model Context Protocol on stdio", "", "--read-only")
    .option("--read-only", "offer no tool that writes")
    .addOption(repoOption())
    .action(async ({ dir, readOnly, repo }: Options, self: Command) => {
      const { serve } = await import("../../mcp/server.ts");
      if ("isTTY" in io.stdin && io.stdin.isTTY)
        tell("Waiting for an MCP client. `findings init --agents` sets one up.");
      await serve(io.stdin as Readable, io.stdout as Writable, {
        dir,
        repos: repo,
        readOnly,
        version: self.parent?.version() ?? "",
        onError: ({ message }) => warn(message),
      });
    });
