import { expect, test } from "vitest";
import { finding, project } from "../support/project.js";

const team = project({
  ".git/HEAD": "",
  "findings/QU/QU-1.md": finding("QU-1"),
  "src/findings/index.ts": "",
  "src/queue/retry.ts": "",
  "app/findings/AP-1.md": finding("AP-1"),
  "app/src/main.ts": "",
  "docs/defects/catalogue.yaml": "",
  "docs/defects/DE/DE-1.md": finding("DE-1"),
  "vendor/lib/.git": "",
});
const from = (folder) => ({ cwd: team.path(folder) });

test.each([
  ["inside the catalogue", "findings/QU", "QU-1"],
  ["the catalogue's own folder", "findings", "QU-1"],
  ["code, past a folder of code named findings", "src/queue", "QU-1"],
  ["code, beside that folder", "src", "QU-1"],
  ["a package with a catalogue of its own", "app/src", "AP-1"],
  ["inside a catalogue of another name", "docs/defects/DE", "DE-1"],
])("the catalogue is found from %s", async (_, folder, id) => {
  expect((await team.json("list", from(folder))).findings).toMatchObject([{ id }]);
});

test("the search ends at the top of the repository, and a typed --dir starts none", async () => {
  expect((await team.run("list", from("vendor/lib"))).status).toBe(2);
  expect((await team.run("list", "--dir", "findings", from("src/queue"))).status).toBe(2);
});

test("paths are printed from the working folder, and the site goes beside the catalogue", async () => {
  expect((await team.json("new", "QU", "Slow", "--dry-run", from("src/queue"))).file).toBe("../../findings/QU/QU-2.md");
  expect((await team.run("build", "--dry-run", from("findings/QU"))).stderr).toContain("into ../../site.");
});
