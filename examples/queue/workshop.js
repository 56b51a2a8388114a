// A scratch git project, and the means to act in it as a person would, showing each command and what it prints.
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../../dist/src/cli/bin.js", import.meta.url));

export const folder = resolve(process.argv[2] ?? mkdtempSync(join(tmpdir(), "findings-example-")));

export function setUp() {
  if (existsSync(folder) && readdirSync(folder).length > 0) stop(`${folder} is not empty. Name a new folder.`);
  cpSync(new URL("project", import.meta.url), folder, { recursive: true });
  writeFileSync(join(folder, ".gitignore"), "junit.xml\nsite/\ntriage-*.json\n");
  git("init", "--quiet", "--initial-branch=main");
  git("config", "user.name", "Example");
  git("config", "user.email", "example@example.test");
  git("config", "commit.gpgSign", "false");
  commit("Add the queues");
}

export function step(title) {
  console.log(`\n## ${title}\n`);
}

export function git(...args) {
  execFileSync("git", args, { cwd: folder, stdio: "pipe" });
}

export function commit(message) {
  git("add", "--all");
  git("commit", "--message", message);
  console.log(`(committed: ${message})`);
}

export function edit(path, before, after) {
  const text = readFileSync(join(folder, path), "utf8");
  if (!text.includes(before)) stop(`${path} doesn't hold "${before}".`);
  writeFileSync(join(folder, path), text.replace(before, after));
}

/** Stands in for a meeting in the browser, which ends by downloading this file. */
export function download(name) {
  cpSync(new URL(`outcomes/${name}`, import.meta.url), join(folder, name));
  console.log(`(the meeting downloaded ${name})`);
}

/** Failing tests are part of the story, so their exit code is not checked. */
export function runTests() {
  const args = ["--test", "--test-reporter=junit", "--test-reporter-destination=junit.xml", "test/cells.js"];
  show("node", args);
  spawnSync(process.execPath, args, { cwd: folder, stdio: "inherit" });
}

/** Runs a command, and stops the example unless it exits with `status`. */
export function findings(args, { status = 0 } = {}) {
  show("findings", args);
  const result = spawnSync(process.execPath, [BIN, ...args], { cwd: folder, stdio: ["ignore", 1, 1] });
  if (result.status !== status) stop(`That exited with ${result.status}, where ${status} was expected.`);
}

function show(program, args) {
  const quoted = args.map((argument) => (/^[\w./=+,-]+$/.test(argument) ? argument : `'${argument}'`));
  console.log(`$ ${program} ${quoted.join(" ")}`);
}

function stop(message) {
  console.error(message);
  process.exit(1);
}
