import { spellFlag } from "../../src/cli/terminal.ts";
import { openSession } from "../../src/mcp/session.ts";
import { openTools } from "../../src/mcp/tools.ts";

/** The server's tools without the protocol, for the catalogue of this project. */
export async function toolsOf(team) {
  const tools = await openTools(openSession({ dir: team.path("findings") }), { spell: spellFlag });
  tools.refresh();
  return tools;
}
