import { spawn } from "node:child_process";
import { cpSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { ENV, project, ROOT } from "../support/project.js";

test("npm start builds and serves the shipped catalogue, with its search index", async () => {
  const clone = project({ "package.json": readFileSync(join(ROOT, "package.json")) });
  for (const name of ["findings", "public", "schema", "scripts", "src", "tsconfig.json"])
    cpSync(join(ROOT, name), clone.path(name), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), clone.path("node_modules"));

  const npm = spawn("npm", ["start", "--", "--port", "0"], { cwd: clone.dir, env: ENV, detached: true });
  onTestFinished(() => process.kill(-npm.pid));
  let output = "";
  for (const stream of [npm.stdout, npm.stderr]) stream.on("data", (chunk) => (output += chunk));
  await expect.poll(() => output, { timeout: 170_000 }).toMatch(/Serving site at http\S+\n/);

  const [url] = /http:\/\/127\S+/.exec(output);
  expect((await (await fetch(url)).text()).match(/<tr data-id=/g)).toHaveLength(186);
  expect((await (await fetch(`${url}pagefind/pagefind-entry.json`)).json()).languages.en.page_count).toBe(214);
});
