// Backlog.md, a tracker of markdown files in git, with the same text as a generated catalogue.
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { commitAll } from "../repositories.js";
import { prepared, writeFiles } from "./toolbox.js";

const VERSION = "1.52.0";
const PRIORITIES = { S1: "high", S2: "medium", S3: "low" };

export const BACKLOG = `Backlog.md ${VERSION}`;

/** The command line that runs the bin which npm installs. */
export function backlog(...args) {
  const folder = prepared("backlog", VERSION, (cwd) => {
    writeFiles(cwd, { "package.json": JSON.stringify({ private: true, dependencies: { "backlog.md": VERSION } }) });
    execFileSync("npm", ["install", "--ignore-scripts"], { cwd, stdio: "ignore" });
  });
  return [process.execPath, join(folder, "node_modules/backlog.md/cli.js"), ...args];
}

/** A repository with a task for each finding of a loaded catalogue, in one commit. */
export function writeBacklog(cwd, { findings }) {
  mkdirSync(cwd, { recursive: true });
  const run = ([program, ...args]) => execFileSync(program, args, { cwd, stdio: "ignore" });
  run(["git", "init"]);
  run(backlog("init", "Benchmark", "--defaults", "--integration-mode", "none"));
  // There is no remote to fetch from.
  run(backlog("config", "set", "remoteOperations", "false"));
  writeFiles(join(cwd, "backlog/tasks"), Object.fromEntries(findings.map(task)));
  run(["git", "add", "."]);
  commitAll(cwd);
}

function task({ title, status, severity, owner, tags, body, evidence }, index) {
  const fields = {
    id: `TASK-${index + 1}`,
    title,
    status: status === "open" ? "To Do" : "Done",
    assignee: owner ? [owner] : [],
    created_date: "2026-01-05",
    labels: tags,
    dependencies: [],
    priority: PRIORITIES[severity],
  };
  const description = [body.trim(), evidence.map(({ text }) => `- ${text}`).join("\n")].join("\n\n");
  const section = `<!-- SECTION:DESCRIPTION:BEGIN -->\n${description}\n<!-- SECTION:DESCRIPTION:END -->`;
  return [`task-${index + 1} - Finding.md`, `---\n${stringify(fields)}---\n\n## Description\n\n${section}\n`];
}
