import { spellFlag } from "../../src/cli/terminal.ts";
import { openTools } from "../../src/mcp/tools.ts";

/** The server's tools without the protocol, for the catalogue of this project. */
export async function toolsOf(team, options) {
  const tools = await openTools({ dir: team.path("findings"), spell: spellFlag, ...options });
  tools.refresh();
  return tools;
}
