import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { BIN, ENV } from "./shell.js";

/** The official client, connected to the real bin. `call` gives an answer's text, and `refusal` an error's. */
export function connect(cwd, ...flags) {
  return connectAs(new Client({ name: "test", version: "1" }), cwd, ...flags);
}

export async function connectAs(client, cwd, ...flags) {
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [BIN, "mcp", ...flags], cwd, env: ENV }),
  );
  const expecting = (wantsError) => async (name, input) => {
    const { content, isError = false } = await client.callTool({ name, arguments: input });
    if (isError !== wantsError) throw new Error(`${name} ${isError ? "failed" : "did not fail"}: ${content[0].text}`);
    return content[0].text;
  };
  return { client, call: expecting(false), refusal: expecting(true) };
}
