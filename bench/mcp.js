// Times `findings mcp` as the official client sees it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { findings, median } from "./measure.js";

export async function timeMcp({ cwd, env, paths, catalogue }, time, { quick, edits, report }) {
  const [command, ...args] = findings("mcp");
  const client = new Client({ name: "bench", version: "1" });
  const transport = new StdioClientTransport({ command, args, cwd, env });
  await client.connect(transport);
  const call = async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    assert(!isError, content[0].text);
    return content[0].text;
  };
  const timeTool = (name, inputOf, options) =>
    time(`MCP \`${name}\``, paths.keys(), (turn) => call(name, inputOf(turn)), options);
  const open = catalogue.findings.filter(({ status, relations }) => status === "open" && relations.length === 0);
  const ids = open.map(({ id }) => id);

  try {
    // The server reads a file again for as long as it is less than two seconds old.
    await sleep(2000);
    await time("MCP, the first answer", [{}], (input) => call("list", input));
    await client.listTools();
    await time("MCP `at`, a file's first answer", paths, (path) => call("at", { path }));
    await timeTool("at", (turn) => ({ path: paths[turn] }));
    await timeTool("show", (turn) => ({ id: ids[turn] }));
    await timeTool("list", (offset) => ({ severity: "S1", offset }));
    await timeTool("search", () => ({ query: "retry drops the session's state" }));
    await timeTool("check", () => ({}));
    // Its first answer follows every citation, and has no target.
    if (!quick) await time("MCP `affected`, the first answer", [{}], (input) => call("affected", input));
    if (!quick) await timeTool("affected", () => ({}));

    const filed = [];
    const file = async (path) => {
      const answer = await call("new", { area: "QU", title: `Job ${filed.length} is lost`, evidence: `${path}:3` });
      filed.push(/QU-\d+/.exec(answer)[0]);
    };
    await time("MCP `new`", paths, file, { target: 0.2 });
    await timeTool("set", (turn) => ({ ids: ids[turn], changes: "owner=platform" }));
    await timeTool("verify", (turn) => ({ ids: filed[turn] }));
    await timeTool("merge", (turn) => ({ ids: filed[turn], into: ids[turn] }));
    if (edits > 0) report(await watchMemory(transport.pid, edits, call, ids));
  } finally {
    await client.close();
  }
}

/** Compares the second sixth of the edits with the last, since the heap first grows to its working size. */
async function watchMemory(pid, edits, call, ids) {
  const sizes = [];
  for (let edit = 0; edit < edits; edit++) {
    await call("set", { ids: ids[edit % ids.length], changes: `owner=team-${edit}` });
    if (edit % 4 > 0) continue;
    await call("list", {});
    sizes.push((Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) * 1024) / 1e6);
  }
  const sixth = Math.floor(sizes.length / 6);
  const [early, late] = [sizes.slice(sixth, 2 * sixth), sizes.slice(-sixth)].map(median).map(Math.round);
  return {
    what: `The MCP server's memory over ${edits.toLocaleString("en")} edits at 1,860`,
    value: `${early} MB early, ${late} MB late`,
    target: "within a tenth",
    met: late <= 1.1 * early,
  };
}
