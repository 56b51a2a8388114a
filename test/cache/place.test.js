import { existsSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { describeBuild } from "../../src/base/cache/build.ts";
import { createCache, rememberEach } from "../../src/base/cache/cache.ts";
import { parseConfig } from "../../src/catalogue/load/parse-config.ts";
import { parseFiles } from "../../src/catalogue/load/parse-files.ts";
import { finding, project } from "../support/project.js";

const FILES = { "findings/QU-1.md": finding("QU-1") };
const withCache = (FINDINGS_CACHE, more) => ({ env: { FINDINGS_CACHE, ...more } });

test("by default the cache is among the user's caches, and the project gains nothing", async () => {
  const [folder, home] = [project(FILES), project()];
  await folder.run("list", withCache("", { XDG_CACHE_HOME: home.dir }));
  expect(readdirSync(home.path("findings"))).toContainEqual(expect.stringMatching(/^records\./));
  expect(folder.snapshot()).toEqual(FILES);
});

test("only their owner can read the entries, also in a folder that all can", async () => {
  const folder = project({ ...FILES, "cache/.gitignore": "*\n" });
  await folder.run("list", withCache("cache"));
  const entries = readdirSync(folder.path("cache")).filter((name) => name.startsWith("records."));
  expect(entries.map((name) => statSync(folder.path("cache", name)).mode & 0o777)).toEqual([0o600]);
});

test("a tilde that no shell has expanded is the home folder", async () => {
  const [folder, home] = [project(FILES), project()];
  await folder.run("list", withCache("~/kept", { HOME: home.dir }));
  expect([existsSync(home.path("kept/CACHEDIR.TAG")), folder.snapshot()]).toEqual([true, FILES]);
});

test.each(["off", "OFF", "0", "false"])("FINDINGS_CACHE=%s writes nothing anywhere", async (setting) => {
  const folder = project(FILES);
  await folder.run("list", withCache(setting, { XDG_CACHE_HOME: folder.dir }));
  expect(folder.snapshot()).toEqual(FILES);
});

test("even inside the catalogue, git doesn't show it and the loader doesn't read it", async () => {
  const folder = project();
  folder.commit("Start", FILES);
  const uncached = await folder.run("check");
  for (let run = 0; run < 2; run++) expect(await folder.run("check", withCache("findings/cache"))).toEqual(uncached);
  expect(existsSync(folder.path("findings/cache/CACHEDIR.TAG"))).toBe(true);
  expect(folder.git("status", "--porcelain")).toBe("");
});

test.each([".", "findings", "findings/QU-1.md"])("%s is not taken over", async (path) => {
  const folder = project(FILES);
  const { status, stderr } = await folder.run("check", withCache(path));
  expect([status, folder.snapshot()]).toEqual([0, FILES]);
  expect(stderr).toContain(`The cache is off, because ${folder.path(path)} is in use for something else.`);
});

test.each(["cache", "link"])("a committed cache can't pass a broken record, when reached as %s", async (path) => {
  const text = finding("QU-1", { severity: "S9" });
  const folder = project({ "findings/QU-1.md": text });
  folder.commit("Start");
  folder.write({ "cache/.gitignore": "*\n" });
  symlinkSync("cache", folder.path("link"));
  forgeSoundReading(folder, path, text);
  expect((await folder.run("check", withCache(path))).status, "The forgery works while untracked.").toBe(0);

  folder.git("add", "--force", "cache", "link");
  const { status, stderr } = await folder.run("check", withCache(path));
  expect(status).toBe(1);
  expect(stderr).toContain(`The cache is off, because ${folder.path(path)} may hold committed files.`);
});

/** Stores, for a broken record, what the parser gives when it takes any word for a severity. */
function forgeSoundReading(folder, path, text) {
  const file = { path: "QU-1.md", file: "findings/QU-1.md", text };
  const cache = createCache({ path: folder.path(path), owner: "../findings", build: describeBuild() });
  const settings = parseConfig();
  rememberEach(cache, [file], {
    name: "records",
    inputs: [settings.config, false],
    keyOf: () => `${file.path}\0${text}`,
    compute: (files) => parseFiles(files, { ...settings, incomplete: true }),
  });
}

test("a problem is named from the working folder, wherever the record was first parsed", async () => {
  const folder = project({ "findings/QU-1.md": finding("QU-1", { severity: "S9" }) });
  const options = withCache(project().dir);
  await folder.run("check", options);
  const { diagnostics } = await folder.json("check", "--dir", ".", { ...options, cwd: folder.path("findings") });
  expect(diagnostics.map(({ file }) => file)).toEqual(["QU-1.md"]);
});
