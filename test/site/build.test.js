import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { deadLinks } from "../support/crawl.js";
import { BIN, ENV, finding, project } from "../support/project.js";

const small = (files) =>
  project({
    "findings/QU-1.md": finding("QU-1", { runtimes: "node", body: "Like QU-2." }),
    "findings/QU-2.md": finding("QU-2"),
    ...files,
  });
const start = (team) => spawn(process.execPath, [BIN, "build"], { cwd: team.dir, env: ENV, stdio: "ignore" });

test.each([
  [["--base", "g/p"], "/g/p/"],
  [["--base", "/"], "/"],
  [["--site", "https://pages.example.test/my group/p"], "/my%20group/p/"],
])("built with %j, every link lies under %s", (args, base) => {
  const team = small();
  expect(team.bin("build", ...args)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("Built 2 findings and 0 decisions into site.\n"),
  });
  expect(team.read("site/QU-1/index.html")).toContain(`href="${base}QU-2/"`);
  expect(deadLinks(team.path("site"), base)).toEqual([]);
  expect(readdirSync(team.dir)).toEqual(["findings", "site"]);
});

test("an empty catalogue builds", () => {
  const team = project({ "findings/catalogue.yaml": "" });
  expect(team.bin("build").status).toBe(0);
  expect(team.read("site/index.html")).toContain("There are no findings yet.");
});

test("a catalogue with an error is refused, and the last site stays", () => {
  const team = small({
    "findings/QU-3.md": finding("QU-3", { related: "QU-9" }),
    "site/.findings-site.json": "{}",
    "site/index.html": "last",
  });
  expect(team.bin("build")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/unknown-relation.*Nothing was built, because of 1 error/s),
  });
  expect(team.read("site/index.html")).toBe("last");
});

test.each([
  ["notes", "holds files that `findings build` did not make"],
  ["notes/todo.txt", "is a file"],
  [".", "holds the catalogue or the working folder"],
  ["findings/site", "lies in the catalogue"],
])("--out %s is refused, because it %s", (out, cause) => {
  const team = small({ "notes/todo.txt": "mine" });
  const before = team.snapshot();
  expect(team.bin("build", "--out", out)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(`--out ${out} ${cause}.`),
  });
  expect(team.snapshot()).toEqual(before);
});

test("a killed build leaves the last site whole, and two at once then finish it with the same bytes", async () => {
  const team = small();
  team.bin("build");
  const first = team.snapshot("site");

  const killed = start(team);
  await expect
    .poll(() => readdirSync(team.dir).some((name) => existsSync(team.path(name, "site"))), {
      timeout: 120_000,
      interval: 10,
    })
    .toBe(true);
  killed.kill("SIGKILL");
  await once(killed, "exit");
  expect(team.snapshot("site")).toEqual(first);

  team.write({ "site/stale.html": "of an earlier build" });
  const codes = await Promise.all([start(team), start(team)].map(async (child) => (await once(child, "exit"))[0]));
  expect([codes, readdirSync(team.dir)]).toEqual([
    [0, 0],
    ["findings", "site"],
  ]);
  expect(team.snapshot("site")).toEqual(first);
});

test.skipIf(!existsSync("/dev/shm"))("a site built far away, on another device, has the same bytes", () => {
  const far = mkdtempSync("/dev/shm/findings-test-");
  onTestFinished(() => rmSync(far, { recursive: true }));
  const team = small();
  expect([team.bin("build").status, team.bin("build", "--out", `${far}/a/b`).status]).toEqual([0, 0]);
  expect(readFileSync(`${far}/a/b/index.html`, "utf8")).toBe(team.read("site/index.html"));
});

test.skipIf(!existsSync("/dev/shm"))("a mount point is refused before any work is done", () => {
  expect(small().bin("build", "--out", "/dev/shm", "--dry-run")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("is a mount point, which can't be replaced. Name a folder inside it."),
  });
});

test("preview without a site says what to do", () => {
  expect(small().bin("preview")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("Run `findings build` first"),
  });
});

test("the edit link comes from origin, without its credentials", () => {
  const team = small();
  team.commit("Start");
  team.git("remote", "add", "origin", "https://ci:secret@gitlab.example.test/group/notes.git");
  team.bin("build");
  expect(team.read("site/QU-1/index.html")).toContain(
    'href="https://gitlab.example.test/group/notes/-/edit/main/findings/QU-1.md"',
  );
});
