import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { inject } from "vitest";
import { stringify } from "yaml";
import { runInProcess } from "./in-process.js";
import { BIN, ENV, ROOT } from "./shell.js";

export { BIN, ENV, ROOT };

/** One script, because starting a process costs far more from a large test worker than from a shell. */
const COMMIT = `[ -e .git ] || git init --quiet --initial-branch=main
git add --all
git -c maintenance.auto=false commit --quiet --allow-empty --message "$1"
git rev-parse HEAD`;

/** A user's working folder, holding `files` by path. It is removed when the tests end. */
export function project(files = {}) {
  const dir = realpathSync(mkdtempSync(join(inject("scratch"), "project-")));

  const self = {
    dir,
    path: (...parts) => join(dir, ...parts),
    read: (path) => readFileSync(join(dir, path), "utf8"),

    /** `null` deletes a file. */
    write(changes) {
      for (const [path, text] of Object.entries(changes)) {
        mkdirSync(dirname(join(dir, path)), { recursive: true });
        if (text === null) rmSync(join(dir, path), { recursive: true });
        else writeFileSync(join(dir, path), text);
      }
      return self;
    },

    /** Every file under a folder, by path. */
    snapshot(folder = ".") {
      const entries = readdirSync(join(dir, folder), { recursive: true, withFileTypes: true }).filter((entry) =>
        entry.isFile(),
      );
      const paths = entries
        .map((entry) => relative(dir, join(entry.parentPath, entry.name)))
        .filter((path) => !path.startsWith(".git/"));
      return Object.fromEntries(paths.sort().map((path) => [path, self.read(path)]));
    },

    /** Runs a command in this process. A last argument that is an object may hold `cwd`, `env` and `input`. */
    run(...args) {
      const options = typeof args.at(-1) === "object" ? args.pop() : {};
      return runInProcess(args, { cwd: dir, ...options });
    },

    /** The same with `--format json`. Gives what it printed. */
    async json(...args) {
      const options = typeof args.at(-1) === "object" ? args.pop() : {};
      const { stdout, stderr } = await self.run(...args, "--format", "json", options);
      if (!stdout) throw new Error(`findings ${args.join(" ")} printed no result:\n${stderr}`);
      return JSON.parse(stdout);
    },

    /** Runs the real bin. A last argument that is an object holds options for `spawnSync`, with `env` added to. */
    bin(...args) {
      const { env, ...options } = typeof args.at(-1) === "object" ? args.pop() : {};
      const settings = { cwd: dir, encoding: "utf8", maxBuffer: 2 ** 30, env: { ...ENV, ...env }, ...options };
      const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], settings);
      return { status, stdout, stderr };
    },

    git: (...args) => execFileSync("git", args, { cwd: dir, env: ENV, encoding: "utf8", stdio: "pipe" }).trim(),

    /** Writes `changes`, commits everything (starting a repository if need be) and returns the hash. */
    commit(message, changes = {}, date = "2026-01-05T12:00:00Z") {
      self.write(changes);
      const env = { ...ENV, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
      return execFileSync("sh", ["-ec", COMMIT, "sh", message], {
        cwd: dir,
        env,
        encoding: "utf8",
        stdio: "pipe",
      }).trim();
    },
  };
  return self.write(files);
}

function record({ body = "It goes wrong.", ...fields }) {
  return `---\n${stringify(fields, { lineWidth: 0 })}---\n\n${body}\n`;
}

/** The text of a sound finding. `fields` override its own, `undefined` removes one, and `body` is the markdown. */
export function finding(id, fields = {}) {
  const sound = { severity: "S2", verification: "verified", status: "open", evidence: ["worker/src/retry.ts:84-104"] };
  return record({ id, title: "Retry drops the deadline", ...sound, ...fields });
}

export function decision(id, fields = {}) {
  return record({ type: "decision", id, title: "Retry at most three times", status: "accepted", ...fields });
}

/** A record's text with one more line, after the field `above`. */
export function withLine(text, above, line) {
  return text.replace(new RegExp(`^${above}:.*\\n`, "m"), (found) => `${found}${line}\n`);
}
