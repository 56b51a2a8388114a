import { lstatSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { project } from "../support/project.js";

const ENTRY = { command: "npx", args: ["--no-install", "findings", "mcp"] };

test("init --agents writes the section and the server, and a second run changes nothing", async () => {
  const team = project({ ".cursor/rules/a.mdc": "" });
  await team.run("init", "--agents", "--dir", "docs/defects");
  expect(team.read("AGENTS.md")).toMatch(/^## Known defects and decisions\n\n`docs\/defects\/` is a catalogue/);
  expect(team.read("AGENTS.md")).toContain("Give each command `--dir docs/defects`.");
  const findings = { ...ENTRY, args: [...ENTRY.args, "--dir", "docs/defects"] };
  for (const file of [".mcp.json", ".cursor/mcp.json"])
    expect(JSON.parse(team.read(file))).toEqual({ mcpServers: { findings } });
  expect((await team.run("init", "--agents", "--dir", "docs/defects")).stderr).toBe("Nothing to change.\n");
});

test("it adds to the files that are there, in their style and through a link", async () => {
  const other = { command: "other" };
  const team = project({
    "RULES.md": "# Rules\r\n\r\nBe brief.",
    ".mcp.json": JSON.stringify({ mcpServers: { other } }, null, "\t"),
  });
  symlinkSync("RULES.md", team.path("AGENTS.md"));
  await team.run("init", "--agents");
  expect(team.read("RULES.md")).toMatch(/^# Rules\r\n\r\nBe brief.\r\n\r\n## Known defects and decisions\r\n/);
  expect(lstatSync(team.path("AGENTS.md")).isSymbolicLink()).toBe(true);
  expect(team.read(".mcp.json")).toBe(`${JSON.stringify({ mcpServers: { other, findings: ENTRY } }, null, "\t")}\n`);
});

test("it leaves a server of the team's own, a file with comments, and a file outside the project", async () => {
  const files = { ".mcp.json": '{"mcpServers": {"findings": {"command": "ours"}}}', ".cursor/mcp.json": "// Ours\n{}" };
  const [team, outside] = [project(files), project({ "AGENTS.md": "Theirs\n" })];
  symlinkSync(outside.path("AGENTS.md"), team.path("AGENTS.md"));
  const { stderr } = await team.run("init", "--agents");
  expect(team.snapshot()).toMatchObject(files);
  expect(outside.read("AGENTS.md")).toBe("Theirs\n");
  expect(stderr).toContain(
    `.cursor/mcp.json was left as it is, because it is not plain JSON. Add this under "mcpServers"`,
  );
});
