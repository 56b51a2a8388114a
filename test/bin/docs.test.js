import { spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generatedFiles } from "../../scripts/reference.js";
import { blocks, PAGES, read } from "../support/docs.js";
import { project, ROOT } from "../support/project.js";

const commandsOf = (page) =>
  blocks(page, "sh").flatMap((text) => text.replaceAll("\\\n", "").match(/^findings .*/gm) ?? []);

/** The arguments that a shell hands to `findings` for this line. */
function argumentsOf(line, cwd) {
  const script = `findings() { printf '%s\\0' "$@" >&3; }\n${line}`;
  const { output } = spawnSync("sh", ["-c", script], {
    cwd,
    encoding: "utf8",
    stdio: ["ignore", "ignore", "ignore", "pipe"],
  });
  return output[3].split("\0").slice(0, -1);
}

test.each(Object.entries(generatedFiles()))("%s is as `npm run generate` would write it", (path, text) => {
  expect(read(path)).toBe(text);
});

test.each(PAGES.filter((page) => commandsOf(page).length > 0))(
  "the commands in %s run on the shipped catalogue",
  async (page) => {
    const team = project();
    cpSync(join(ROOT, "findings"), team.path("findings"), { recursive: true });
    team.commit("Start the catalogue");
    for (const line of commandsOf(page)) {
      const args = argumentsOf(line, team.dir);
      const { status, stdout, stderr } = args[0] === "build" ? team.bin(...args) : await team.run(...args);
      expect(status, `${line}\n${stderr}`).toBe(0);
      const [, file] = / > (\S+)/.exec(line) ?? [];
      if (file) team.write({ [file]: stdout });
    }
  },
);
