/** What tells a coding agent about the catalogue. It only ever adds to a file. */
import { existsSync, lstatSync, readFileSync, realpathSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { isMapping } from "../../../schema/values.ts";
import { lineEndOf } from "../../base/text/splice.ts";
import { DEFAULT_FOLDER } from "../../catalogue/load/find-folder.ts";
import { template } from "./template.ts";

const SERVER = "findings";

export interface AgentSettings {
  /** Whole texts, by their path from `top`. */
  texts: Record<string, string>;
  /** About each file that could not be added to. */
  advice: string[];
}

/** `dir` is relative to `top`, and `run` is what starts a package's bin. */
export function agentSettings(top: string, dir: string, run: string[]): AgentSettings {
  const section = template("agents.md")
    .replaceAll("{dir}", () => dir)
    .replace("{run}", run.join(" "))
    .replace("{flag}", () => (dir === DEFAULT_FOLDER ? "" : ` Give each command \`--dir ${dir}\`.`));
  const [command, ...args] = [...run, "findings", "mcp", ...(dir === DEFAULT_FOLDER ? [] : ["--dir", dir])];
  const entry = { command, args };
  const byHand = `Add this under "mcpServers": "${SERVER}": ${JSON.stringify(entry)}`;

  const settings: AgentSettings = { texts: {}, advice: [] };
  const extend = (path: string, change: (text: string) => string | undefined, cure: string): void => {
    const old = readOwnFile(top, path);
    const text = old && change(old.text);
    if (old && text !== undefined) settings.texts[old.path] = text;
    else
      settings.advice.push(
        `${path} was left as it is, because it ${old ? "is not plain JSON" : "is no UTF-8 file of this project"}. ${cure}`,
      );
  };
  extend("AGENTS.md", (text) => withSection(text, section), "See docs/agents.md for what to add.");
  extend(".mcp.json", (text) => withServer(text, entry), byHand);
  if (existsSync(join(top, ".cursor"))) extend(".cursor/mcp.json", (text) => withServer(text, entry), byHand);
  return settings;
}

/** AGENTS.md is often a link to another client's file, which is then the one to add to. */
function readOwnFile(top: string, path: string): { path: string; text: string } | undefined {
  const file = join(top, path);
  if (!existsSync(file)) return lstatSync(file, { throwIfNoEntry: false }) ? undefined : { path, text: "" };
  const real = relative(realpathSync(top), realpathSync(file)).split(sep).join("/");
  if (real.startsWith("../") || !lstatSync(join(top, real)).isFile()) return undefined;
  const bytes = readFileSync(file);
  return bytes.equals(Buffer.from(bytes.toString())) ? { path: real, text: bytes.toString() } : undefined;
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
