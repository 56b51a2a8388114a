import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test, vi } from "vitest";
import { rowIds, visit } from "../support/browser.js";
import { CHROMIUM } from "../support/chromium.js";
import { project, ROOT } from "../support/project.js";
import { ENV_OUTSIDE as env, NPM_INSTALL, run } from "../support/shell.js";

const OTHER_DEVICE = "/dev/shm";

const REGISTER = `| ID | Sev | Finding | Evidence | Status |
|---|---|---|---|---|
| QU-1 | S1 | Retry drops the deadline. | worker/src/retry.ts:84-104 | open |
| QU-2 | S2 | Order is lost, as with QU-1. | worker/src/queue.ts:12 | open |
`;

const { tarball, clone } = inject("packed");

test("the package holds the compiled program, its assets and its docs, and no catalogue, tests or sources", () => {
  const paths = run(".", ["tar", "-tzf", tarball]).trim().split("\n");
  const tops = new Set(paths.map((path) => path.split("/")[1]));
  tops.delete("README.md");
  expect([...tops].sort()).toEqual(["CHANGELOG.md", "LICENSE", "dist", "docs", "package.json", "public", "schema"]);
  expect(paths).toContain("package/docs/agents.md");
  expect(paths.filter((path) => /(?<!\.d)\.ts$/.test(path))).toEqual([]);
});

// The tests below then hold for it too, since npm packs a git dependency and installs the result like any tarball.
test("a git URL gives the same package as the tarball", () => {
  const folder = project();
  const name = run(folder.dir, ["npm", "pack", "--silent", "--prefer-offline", `git+${pathToFileURL(clone)}`]).trim();
  const listing = (file) => run(folder.dir, ["tar", "-tvzf", file]);
  expect(listing(name)).toBe(listing(tarball));
  expect(readFileSync(folder.path(name)).equals(readFileSync(tarball))).toBe(true);
});

describe.each([
  ["npm", [...NPM_INSTALL, tarball]],
  ["pnpm", ["npx", "--yes", "pnpm@10", "add", "--prefer-offline", tarball]],
])("installed with %s", (_, install) => {
  const home = project({
    "our repo/package.json": '{ "name": "theirs", "private": true }\n',
    "our repo/.gitignore": "node_modules/\n",
    "our repo/register.md": REGISTER,
    // The user's own tooling, which our build must not pick up.
    "our repo/tsconfig.json": '{ "extends": "not-installed/tsconfig.json" }\n',
    "our repo/postcss.config.cjs": 'throw new Error("The user\'s PostCSS settings were read.");\n',
  });
  const repo = home.path("our repo");
  const modules = join(repo, "node_modules");
  const bin = join(modules, ".bin/findings");
  const findings = (...args) => run(repo, [bin, ...args]);
  const untracked = () => run(repo, ["git", "status", "--porcelain", "--ignored"]).trim().split("\n").sort();
  let installed;

  beforeAll(() => {
    run(repo, install);
    // Root ignores modes, so each test also compares the folder with how it was. Files may be links into a shared store.
    run(repo, ["find", modules, "-type", "d", "-exec", "chmod", "a-w", "{}", "+"]);
    installed = lastChanges(modules);
    run(repo, ["git", "init", "--quiet"]);
    findings("init");
    findings("import", "register.md");
    run(repo, ["git", "add", "--all"]);
    run(repo, ["git", "commit", "--quiet", "--message", "Start the catalogue"]);
  });
  afterAll(() => existsSync(modules) && run(repo, ["find", modules, "-type", "d", "-exec", "chmod", "u+w", "{}", "+"]));

  test("init and import make a catalogue that passes check", () => {
    const { diagnostics } = JSON.parse(findings("check", "--format", "json"));
    expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
    expect(JSON.parse(findings("export")).findings.map(({ id }) => id)).toEqual(["EX-01", "QU-1", "QU-2"]);
    expect(lastChanges(modules)).toEqual(installed);
  });

  test("a program in TypeScript can use the library, and its mistakes are caught", () => {
    home.write({
      "our repo/report.mts": `import { check, load, query } from "findings-catalogue";
        import type findings from "findings-catalogue/astro";
        // @ts-expect-error
        const options: Parameters<typeof findings>[0] = { prefix: "/defects", customCSS: [] };
        const ids: string[] = query(load(), { include: { severity: ["S1"] } }).map(({ id }) => id);
        // @ts-expect-error
        const misspelt = () => query(load(), { include: { severty: ["S1"] } });
        console.log(ids.join(), check().length);`,
    });
    onTestFinished(() => home.write({ "our repo/report.mts": null, "our repo/report.mjs": null }));
    const tsc = [process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"), "--ignoreConfig", "--strict"];
    run(repo, [...tsc, "--module", "nodenext", "--skipLibCheck", "report.mts"]);
    expect(run(repo, [process.execPath, "report.mjs"])).toBe("QU-1 0\n");
  });

  test("build leaves the site and nothing else", () => {
    findings("build");
    onTestFinished(() => rmSync(join(repo, "site"), { recursive: true }));
    expectSite(join(repo, "site"));
    expect(untracked().map((line) => line.slice(3))).toEqual(["node_modules/", "site/"]);
    expect(lastChanges(modules)).toEqual(installed);
  });

  test.skipIf(!existsSync(OTHER_DEVICE))("build writes to another device", () => {
    const parent = mkdtempSync(join(OTHER_DEVICE, "findings test-"));
    onTestFinished(() => rmSync(parent, { recursive: true }));
    expect(statSync(parent).dev).not.toBe(statSync(repo).dev);
    findings("build", "--out", join(parent, "site"));
    expectSite(join(parent, "site"));
    expect(readdirSync(parent)).toEqual(["site"]);
    expect(untracked()).toEqual(["!! node_modules/"]);
  });

  test("dev serves pages with their scripts, follows an edit, and leaves nothing", async () => {
    const server = spawn(bin, ["dev", "--port", "0"], { cwd: repo, env, stdio: ["ignore", "pipe", "inherit"] });
    onTestFinished(() => server.kill());
    const exit = once(server, "exit");
    const [greeting] = await Promise.race([once(server.stdout, "data"), exit]);
    const [address] = /http:\S+/.exec(greeting);
    const get = async (path) => {
      const response = await fetch(new URL(path, address));
      expect(`${path} ${response.status}`).toBe(`${path} 200`);
      return response.text();
    };

    expect(await get("QU-1/")).toContain("Retry drops the deadline");
    if (CHROMIUM) {
      const page = await visit(`${address}?severity=S1`);
      await expect.poll(() => rowIds(page), { timeout: 60_000 }).toEqual(["QU-1"]);
      await page.close();
    }

    findings("set", "QU-1", "title=Edited while serving");
    await vi.waitFor(async () => expect(await get("QU-1/")).toContain("Edited while serving"), 60_000);
    server.kill();
    await exit;
    run(repo, ["git", "checkout", "--quiet", "findings"]);
    expect(untracked()).toEqual(["!! node_modules/"]);
    expect(lastChanges(modules)).toEqual(installed);
  });
});

function expectSite(folder) {
  const page = readFileSync(join(folder, "QU-2/index.html"), "utf8");
  expect(page).toContain('href="/QU-1/"');
  const assets = [...page.matchAll(/"\/(assets\/[^"]+)"/g)].map(([, path]) => path);
  expect(assets.filter((path) => path.endsWith(".css"))).not.toEqual([]);
  expect([...assets, "icon.svg", "pagefind/pagefind.js"].filter((path) => !existsSync(join(folder, path)))).toEqual([]);
}

/** A folder's time moves when anything is made or removed in it, so even a passing write shows. */
function lastChanges(folder) {
  const entries = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return entry.isDirectory() ? lastChanges(path) : `${path} ${lstatSync(path).mtimeMs}`;
  });
  return [`${folder} ${lstatSync(folder).mtimeMs}`, ...entries];
}
