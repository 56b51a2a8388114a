import { chmodSync } from "node:fs";
import { delimiter } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { findOrigin } from "../../src/base/git/origin.ts";
import { fetchBranch } from "../../src/base/git/push.ts";
import { ENV, finding, project } from "../support/project.js";

const FILES = { "findings/QU-1.md": finding("QU-1") };
const repo = project();
repo.commit("Start", FILES);

test.each([["triage"], ["drift"], ["affected", "--base", "main"], ["check", "--format", "gitlab"]])(
  "%s gives the cure for a repository that another user owns",
  async (...args) => {
    const { status, stderr } = await repo.run(...args, { env: { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" } });
    expect(stderr).toContain(`If you trust it, run: git config --global --add safe.directory ${repo.dir}\n`);
    expect(status).toBe(2);
  },
);

test("a repository that git can't read is not taken for none", async () => {
  const broken = project();
  broken.commit("Start", FILES);
  const result = await broken.write({ ".git/config": "[core" }).run("triage");
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("bad config line") });
});

test("a git that is too old is named, with the oldest that works", async () => {
  const old = project({ git: '#!/bin/sh\n[ "$1" = version ] && echo "git version 2.9.5" || exit 129\n' });
  chmodSync(old.path("git"), 0o755);
  const { status, stderr } = await repo.run("triage", { env: { PATH: old.dir + delimiter + ENV.PATH } });
  expect([status, stderr]).toEqual([2, "error  This is git 2.9. Install git 2.30 or later.\n"]);
});

test("history is read without the options that git 2.30 lacks", async () => {
  const script = `#!/bin/sh\ncase "$*" in *--diff-merges* | *--path-format*) exit 129;; esac\nPATH=\${PATH#*:} exec git "$@"\n`;
  const old = project({ git: script });
  chmodSync(old.path("git"), 0o755);
  const env = { PATH: old.dir + delimiter + ENV.PATH };
  expect((await repo.json("triage", "--since", "2026-01-01", { env })).imports).toMatchObject([{ findings: 1 }]);
});

test("a detached checkout learns its branch from the job's variables, or from the remote branch that it is at", () => {
  const job = project();
  job.commit("Start", FILES);
  job.git("remote", "add", "origin", "https://gitlab.example.test/team/queue.git");
  job.git("update-ref", "refs/remotes/origin/release/2", "HEAD");
  job.git("switch", "--quiet", "--detach");
  const branchWith = (variables) => {
    for (const name of ["CI_DEFAULT_BRANCH", "GITHUB_BASE_REF", "GITHUB_REF"]) vi.stubEnv(name, variables[name]);
    const { branch } = findOrigin(job.dir);
    vi.unstubAllEnvs();
    return branch;
  };
  expect(branchWith({ CI_DEFAULT_BRANCH: "trunk" })).toBe("trunk");
  expect(branchWith({ GITHUB_BASE_REF: "develop", GITHUB_REF: "refs/pull/7/merge" })).toBe("develop");
  expect(branchWith({ GITHUB_BASE_REF: "", GITHUB_REF: "refs/heads/master" })).toBe("master");
  expect(branchWith({ GITHUB_REF: "refs/tags/v1" })).toBe("release/2");
});

test("settings that a job gives git in its environment still hold when a token is added", () => {
  const job = project();
  const tip = job.commit("Start", FILES);
  const settings = {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${job.dir}.insteadOf`,
    GIT_CONFIG_VALUE_0: "./mirror",
  };
  for (const [name, value] of Object.entries(settings)) vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(fetchBranch(job.dir, { url: "./mirror", authorization: "Basic eDp5" }, "main").hash).toBe(tip);
});

test("a claim of a fix is read without the options that git 2.30 lacks", async () => {
  const script = `#!/bin/sh\ncase "$*" in *--diff-merges*) exit 129;; esac\nPATH=\${PATH#*:} exec git "$@"\n`;
  const [old, team] = [project({ git: script }), project()];
  chmodSync(old.path("git"), 0o755);
  team.commit("Start", FILES);
  team.commit("Fixes QU-1", { "a.ts": "fixed\n" });
  const env = { PATH: old.dir + delimiter + ENV.PATH };
  expect((await team.json("sync", "--dry-run", { env })).proposed).toMatchObject([{ id: "QU-1" }]);
});

test("a merge of records alone claims no fix, however the user likes to see merges", async () => {
  const team = project();
  team.commit("Start", FILES);
  team.git("switch", "--quiet", "--create", "note");
  team.commit("Add a note", { "findings/QU-1.md": finding("QU-1", { body: "It is fixed on Deno." }) });
  team.git("switch", "--quiet", "main");
  team.git("merge", "--no-ff", "note", "--message", "Close QU-1 on Deno");
  team.git("config", "log.diffMerges", "combined");
  expect((await team.json("sync", "--dry-run")).proposed).toEqual([]);
});

test("a commit is named by the first line of its message, even with no blank line after it", async () => {
  const team = project();
  team.commit("Start", FILES);
  team.commit("Keep the deadline\n- Fixes QU-1\n- Tidies up", { "a.ts": "fixed\n" });
  const { proposed } = await team.json("sync", "--dry-run");
  expect(proposed).toMatchObject([{ reason: expect.stringContaining('("Keep the deadline") claims') }]);
});

test("a file named HEAD is not taken for the revision", async () => {
  const work = project();
  work.commit("Start", { ...FILES, HEAD: "A method of HTTP.\n" });
  expect((await work.run("new", "QU", "Other", "evidence+=note: none")).stderr).toBe("Created QU-2.\n");
});
