// What `build` and `preview` refuse before Astro starts.
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { finding, project } from "../support/project.js";

const small = (files) => project({ "findings/QU-1.md": finding("QU-1"), ...files });
const BROKEN = { "findings/QU-3.md": finding("QU-3", { related: "QU-9" }) };
const lastSite = (folder) => ({ [`${folder}/.findings-site.json`]: "{}", [`${folder}/index.html`]: "last" });

test("a catalogue with an error is refused, and the last site stays", async () => {
  const team = small({ ...BROKEN, ...lastSite("site") });
  expect(await team.run("build")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/unknown-relation.*Nothing was built, because of 1 error/s),
  });
  expect(team.read("site/index.html")).toBe("last");
});

test("even a build that is refused puts back the site that a killed one had moved aside", async () => {
  const team = small({ ...BROKEN, ...lastSite(".findings-previous-site") });
  await team.run("build", "--dry-run");
  expect(existsSync(team.path("site"))).toBe(false);
  await team.run("build");
  expect(team.read("site/index.html")).toBe("last");
});

test.each([
  ["notes", "holds files that `findings build` did not make"],
  ["notes/todo.txt", "is a file"],
  [".", "holds the catalogue or the working folder"],
  ["findings/site", "lies in the catalogue"],
])("--out %s is refused, because it %s", async (out, cause) => {
  const team = small({ "notes/todo.txt": "mine" });
  const before = team.snapshot();
  expect(await team.run("build", "--out", out)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`--out ${out} ${cause}.`),
  });
  expect(team.snapshot()).toEqual(before);
});

test.skipIf(!existsSync("/dev/shm"))("a mount point is refused before any work is done", async () => {
  expect(await small().run("build", "--out", "/dev/shm", "--dry-run")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is a mount point, which can't be replaced. Name a folder inside it."),
  });
});

test("preview without a site says what to do", async () => {
  expect(await small().run("preview")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Run `findings build` first"),
  });
});

test.each([
  ["logo: ../.env", '"../.env" is not an image.'],
  ["customCss: team.scss", '"team.scss" is not a stylesheet.'],
])("%s in catalogue.yaml is refused", async (line, message) => {
  const { status, stderr } = await small({ "findings/catalogue.yaml": line }).run("build");
  expect([status, stderr]).toEqual([1, expect.stringContaining(message)]);
});
