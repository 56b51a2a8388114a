/** What tells a coding agent about the catalogue. It only ever adds to a file. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { isMapping } from "../../../schema/values.ts";
import { lineEndOf } from "../../base/text/splice.ts";
import { DEFAULT_FOLDER } from "../../catalogue/load/find-folder.ts";
import { type FileUpdate, template } from "./files.ts";

const SERVER = "findings";

/** `dir` is relative to `top`, and `run` is what starts a package's bin. */
export function agentFiles(top: string, dir: string, run: string[]): FileUpdate[] {
  const section = template("agents.md")
    .replaceAll("{dir}", () => dir)
    .replace("{run}", run.join(" "))
    .replace("{flag}", () => (dir === DEFAULT_FOLDER ? "" : ` Give each command \`--dir ${dir}\`.`));
  const [command, ...args] = [...run, "findings", "mcp", ...(dir === DEFAULT_FOLDER ? [] : ["--dir", dir])];
  const entry = { command, args };
  const cure = `Add this under "mcpServers": "${SERVER}": ${JSON.stringify(entry)}`;
  const serverLists = [".mcp.json", ...(existsSync(join(top, ".cursor")) ? [".cursor/mcp.json"] : [])];
  return [
    {
      path: "AGENTS.md",
      update: (text = "") => withSection(text, section),
      cure: "See docs/agents.md for what to add.",
    },
    ...serverLists.map((path) => ({ path, update: (text = "") => withServer(text, entry), cure })),
  ];
}

/** A team may reword the section, so its heading or the server's name is sign enough that it is there. */
function withSection(text: string, section: string): string {
  const [heading = ""] = section.split("\n");
  if (text.includes(heading) || text.includes("`findings` MCP")) return text;
  const gap = text === "" || /\n\r?\n$/.test(text) ? "" : "\n".repeat(text.endsWith("\n") ? 1 : 2);
  return text + (gap + section).replaceAll("\n", lineEndOf(text));
}

/** Undefined for a file that we would damage by writing it back, such as one with comments. */
function withServer(text: string, entry: object): string | undefined {
  let data: unknown;
  try {
    data = JSON.parse(text.trim() || "{}");
  } catch {
    return undefined;
  }
  const servers = isMapping(data) && (data.mcpServers ?? {});
  if (!isMapping(data) || !isMapping(servers)) return undefined;
  if (SERVER in servers) return text;
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? 2;
  const json = JSON.stringify({ ...data, mcpServers: { ...servers, [SERVER]: entry } }, null, indent);
  return `${json}\n`.replaceAll("\n", lineEndOf(text));
}
