// Times `findings mcp` as the official client sees it. bench/servers.js calls this with its repository.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { findings, median } from "./measure.js";

export async function timeMcp(cwd, paths) {
  const [command, ...args] = findings("mcp");
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(new StdioClientTransport({ command, args, cwd, env: process.env }));
  const call = async (name, input) => {
    const started = performance.now();
    const { content, isError } = await client.callTool({ name, arguments: input });
    assert(!isError, content[0].text);
    return { text: content[0].text, milliseconds: performance.now() - started };
  };
  const report = async (what, name, inputs) => {
    const times = [];
    for (const input of inputs) times.push((await call(name, input)).milliseconds);
    console.log(`  mcp ${what}: ${median(times).toFixed(0)} ms, at most ${Math.max(...times).toFixed(0)} ms`);
  };

  try {
    // The server reads a file again for as long as it is less than two seconds old.
    await sleep(2000);
    const ids = (await call("list")).text.match(/^[\w-]+(?= \[)/gm).slice(0, paths.length);
    const places = paths.map((path) => ({ path }));
    await report("at, a file's first answer", "at", places);
    await report("at, later answers", "at", places);
    await report(
      "show",
      "show",
      ids.map((id) => ({ id })),
    );
    await report(
      "list",
      "list",
      ids.map((_, offset) => ({ severity: "S1", offset })),
    );
    await report(
      "search",
      "search",
      ids.map(() => ({ query: "retry drops the session's state" })),
    );
    await report(
      "check",
      "check",
      ids.map(() => ({})),
    );
    await report(
      "new",
      "new",
      [1, 2, 3].map((line) => ({ area: ids[0].split("-")[0], title: "Slow", evidence: `${paths[0]}:${line}` })),
    );
  } finally {
    await client.close();
  }
}
