/** The only place that starts git. There is no shell, and a user's revision or path never stands where an option could. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UsageError } from "../text/errors.ts";

/** Settings that would otherwise let a user's own git configuration change the output that we parse, or stop a command. */
const PLAIN = [
  "core.quotePath=false",
  "color.ui=false",
  "log.showSignature=false",
  "diff.noprefix=false",
  "diff.relative=false",
  "core.safecrlf=false",
  "i18n.logOutputEncoding=UTF-8",
];

const PLAIN_ENV = { LC_ALL: "C", GIT_LITERAL_PATHSPECS: "1", GIT_OPTIONAL_LOCKS: "0", GIT_TERMINAL_PROMPT: "0" };

/** In a hook, git has set these for the repository at hand, and they would override the folder that we name. */
function withoutLocation(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const isLocation = /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX)$/;
  return Object.fromEntries(Object.entries(env).filter(([name]) => !isLocation.test(name)));
}

/** The first whose `rev-parse` takes `--end-of-options`. */
const OLDEST_GIT = "2.30";

/** git's way of saying no. Any other error means that git could not answer. */
export class GitError extends UsageError {
  override name = "GitError";
}

/** For git's standard input. A list gets a line for each item. */
type Input = string | readonly string[];

/** Runs git in `cwd`, and returns what it printed. Put paths after `--`, and pass revisions through `resolveCommit`. */
export function git(cwd: string, args: readonly string[], input?: Input, env?: NodeJS.ProcessEnv): string {
  return gitBytes(cwd, args, input, env).toString().trimEnd();
}

export function gitBytes(cwd: string, args: readonly string[], input?: Input, env?: NodeJS.ProcessEnv): Buffer {
  const result = spawnSync("git", [...PLAIN.flatMap((setting) => ["-c", setting]), ...args], {
    cwd,
    input: typeof input === "object" ? input.map((line) => `${line}\n`).join("") : input,
    maxBuffer: 2 ** 31,
    env: { ...withoutLocation(process.env), ...PLAIN_ENV, ...env },
  });
  if (result.status === 0) return result.stdout;
  if (result.status === null)
    throw new GitError(`git could not be run in ${cwd}. Check that it is installed and that the folder exists.`);
  const complaint = result.stderr.toString().trim();
  if (args.includes("--filter=blob:none") || complaint.includes("promisor remote")) {
    const cause = complaint.split("\n").find((line) => !line.startsWith("warning:"));
    throw new UsageError(
      `${cwd} is a partial clone, and files of older commits could not be fetched (${cause}). Try again when its remote can be reached, or clone without --filter.`,
    );
  }
  const isPlainNo = (result.status === 1 && !complaint) || complaint.includes("not a git repository");
  if (!isPlainNo) requireUsableGit(cwd, complaint);
  throw new GitError(`git ${args[0]} failed in ${cwd}: ${complaint}`);
}

/** Two causes of failure that would otherwise pass for a missing repository or commit. */
function requireUsableGit(cwd: string, complaint: string): void {
  const cure = /git config --global --add safe\.directory .*/.exec(complaint)?.[0];
  if (cure) {
    throw new UsageError(
      `git won't read the repository at ${cwd}, because another user owns it ("dubious ownership"). If you trust it, run: ${cure}`,
    );
  }
  const version = /\d+\.\d+/.exec(spawnSync("git", ["version"], { encoding: "utf8" }).stdout)?.[0];
  if (version && version.localeCompare(OLDEST_GIT, "en", { numeric: true }) < 0)
    throw new UsageError(`This is git ${version}. Install git ${OLDEST_GIT} or later.`);
}

/** For a question whose answer may be no: undefined when git fails. */
export function tryGit(cwd: string, args: readonly string[]): string | undefined {
  try {
    return git(cwd, args);
  } catch (error) {
    if (error instanceof GitError) return undefined;
    throw error;
  }
}

/** Lends a temporary folder, for an index or objects that must stay out of the repository. */
export function withScratchFolder<Result>(use: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), "findings-"));
  try {
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The host that a name stands for in the user's SSH settings. `-G` only prints them, and connects to nothing. */
export function resolveSshAlias(name: string): string {
  const { stdout } = spawnSync("ssh", ["-G", "-o", "CanonicalizeHostname=no", "--", name], { encoding: "utf8" });
  return /^hostname (\S+)/m.exec(stdout ?? "")?.[1] ?? name;
}
