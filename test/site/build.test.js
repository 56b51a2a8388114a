import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { restoreSite } from "../../src/site/build/output.ts";
import { deadLinks } from "../support/crawl.js";
import { BIN, ENV, finding, project, ROOT } from "../support/project.js";

const RECORDS = {
  "findings/QU-1.md": finding("QU-1", { runtimes: "node", body: "Like QU-2." }),
  "findings/QU-2.md": finding("QU-2"),
};
const BUILD = ["build", "--base", "g/p"];

const team = project(RECORDS);
let result;
let first;
beforeAll(() => {
  team.commit("Start");
  team.git("remote", "add", "origin", "https://ci:secret@gitlab.example.test/group/notes.git");
  result = team.bin(...BUILD);
  first = team.snapshot("site");
});

function expectLinksUnder(base, built, { status, stderr }) {
  expect([status, stderr]).toEqual([0, expect.stringContaining("Built 2 findings and 0 decisions into site.\n")]);
  expect(built.read("site/QU-1/index.html")).toContain(`href="${base}QU-2/"`);
  expect(deadLinks(built.path("site"), base)).toEqual([]);
  expect(readdirSync(built.dir).filter((name) => name !== ".git")).toEqual(["findings", "site"]);
}

test("with --base, every link lies under it", () => expectLinksUnder("/g/p/", team, result));

test("with --site, every link lies under its path", () => {
  const other = project(RECORDS);
  expectLinksUnder("/my%20group/p/", other, other.bin("build", "--site", "https://pages.example.test/my group/p"));
});

test("an empty catalogue builds, at the top of its host", () => {
  const empty = project({ "findings/catalogue.yaml": "site: https://pages.example.test/elsewhere" });
  expect(empty.bin("build", "--base", "/").status).toBe(0);
  expect(empty.read("site/index.html")).toContain("There are no findings yet.");
  expect(deadLinks(empty.path("site"), "/")).toEqual([]);
});

test("the edit link comes from origin, without its credentials", () => {
  expect(team.read("site/QU-1/index.html")).toContain(
    'href="https://gitlab.example.test/group/notes/-/edit/main/findings/QU-1.md"',
  );
});

test.skipIf(!existsSync("/dev/shm"))("a site built far away, on another device, has the same bytes", () => {
  const far = mkdtempSync("/dev/shm/findings-test-");
  onTestFinished(() => rmSync(far, { recursive: true }));
  expect(team.bin(...BUILD, "--out", `${far}/a/b`).status).toBe(0);
  expect(readFileSync(`${far}/a/b/index.html`, "utf8")).toBe(first["site/index.html"]);
  expect(readdirSync(team.dir)).toEqual([".git", "findings", "site"]);
});

test("a killed rebuild leaves the last site whole, and two at once then finish it with the same bytes", async () => {
  const env = { ...ENV, FINDINGS_CACHE: project().dir };
  const start = () => spawn(process.execPath, [BIN, ...BUILD], { cwd: team.dir, env, stdio: "ignore" });
  await once(start(), "exit");
  team.write({ "findings/QU-2.md": finding("QU-2", { title: "Never published" }) });
  const killed = start();
  const isStaging = () => readdirSync(team.dir).some((name) => existsSync(team.path(name, "site")));
  await expect.poll(isStaging, { timeout: 120_000, interval: 1 }).toBe(true);
  killed.kill("SIGKILL");
  await once(killed, "exit");
  expect(team.snapshot("site")).toEqual(first);

  team.write({ ...RECORDS, "site/stale.html": "of an earlier build" });
  const codes = await Promise.all([start(), start()].map(async (child) => (await once(child, "exit"))[0]));
  expect([codes, readdirSync(team.dir)]).toEqual([
    [0, 0],
    [".git", "findings", "site"],
  ]);
  expect(team.snapshot("site")).toEqual(first);
});

test("a kill at any step of putting the site in place loses neither it nor the last one", () => {
  const urlOf = (path) => pathToFileURL(join(ROOT, path)).href;
  const script = `import { publish } from "${urlOf("dist/src/site/build/output.js")}";
    publish("scratch/site", "site");`;
  const args = ["--import", urlOf("test/support/kill-at-step.js"), "--input-type=module", "--eval", script];
  const seen = [];
  for (let step = 1, isKilled = true; isKilled; step++) {
    const folder = project({ "site/index.html": "last", "scratch/site/index.html": "new" });
    isKilled = spawnSync(process.execPath, args, { cwd: folder.dir, env: { ...ENV, KILL_AT: step } }).signal;
    restoreSite(folder.path("site"));
    seen.push(folder.read("site/index.html"));
  }
  expect(seen.join(" ")).toMatch(/^(last )+new( new)+$/);
});

test.each([
  ["customCss: gone.css", "`customCss` in catalogue.yaml names findings/gone.css, and there is no such file."],
  ["customCss: team.css", /The custom CSS can't be read\. .*team\.css:2:\d: /],
])("with %s, the error names the file, and the last site stays", (line, message) => {
  team.write({ "findings/catalogue.yaml": line, "findings/team.css": "a { color: red }\n] {}" });
  onTestFinished(() => team.write({ "findings/catalogue.yaml": null, "findings/team.css": null }));
  const { status, stderr } = team.bin(...BUILD);
  expect(stderr).toMatch(message);
  expect([status, team.snapshot("site")]).toEqual([2, first]);
});
