import { execFile, spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { parse } from "yaml";
import { routines } from "../support/code.js";
import { codeHost, TOKEN } from "../support/code-host.js";
import { deadLinks } from "../support/crawl.js";
import { installed } from "../support/programs.js";
import { finding, project } from "../support/project.js";
import { ENV_OUTSIDE, ROOT, run } from "../support/shell.js";

const DIR = "docs/our findings";
const CODE = routines("retry", "cancel");
const RECORD = finding("QU-1", { evidence: "src/job.ts:2-3" });
const ENV = { ...ENV_OUTSIDE, npm_config_offline: "true", npm_config_audit: "false" };

// The default branch is not called main. `change` edits a cited line and `broken` spoils a record, while `trunk` moves
// both down. The jobs install a package that only starts the packed bin, since install.test.js installs the real one.
const origin = project({ "package.json": '{ "private": true }\n', ".gitignore": "node_modules/\n" });
let base;
beforeAll(async () => {
  const starter = project({
    "package.json": '{ "name": "findings-catalogue", "version": "1.0.0", "bin": { "findings": "bin.mjs" } }',
    "bin.mjs": `#!/usr/bin/env node\nimport ${JSON.stringify(join(inject("packed").clone, "dist/src/cli/bin.js"))};`,
  });
  const tarball = run(starter.dir, ["npm", "pack", "--silent", "--pack-destination", origin.dir]).trim();
  run(origin.dir, ["npm", "install", "--save-dev", "--package-lock-only", "--offline", `./${tarball}`]);
  origin.git("init", "--quiet", "--initial-branch=trunk");
  await origin.run("init", "--dir", DIR, "--no-example", "--ci", "github", "--pages", "--comment");
  base = origin.commit("Start", { "src/job.ts": CODE, [`${DIR}/QU-1.md`]: RECORD });

  origin.git("switch", "--quiet", "--create", "change");
  origin.commit("Schedule later", { "src/job.ts": CODE.replace('schedule("retry"', 'defer("retry"') });
  origin.git("switch", "--quiet", "--create", "broken");
  origin.commit("Rate it", { [`${DIR}/QU-1.md`]: RECORD.replace("S2", "S9") });
  origin.git("switch", "--quiet", "trunk");
  origin.commit("Explain", {
    "src/job.ts": `// Jobs.\n${CODE}`,
    [`${DIR}/QU-1.md`]: RECORD.replace("id:", "# A note.\nid:"),
  });
});

/** As a runner checks out: a fresh clone, on a detached head. */
function checkOut(branch) {
  const clone = project();
  clone.git("clone", "--quiet", origin.dir, ".");
  clone.git("checkout", "--quiet", "--detach", `origin/${branch}`);
  clone.git("remote", "set-head", "origin", "--delete");
  return clone;
}

/** Asynchronous, so that the stand-in for the host can answer meanwhile. */
function execute(cwd, [program, ...args], variables) {
  return new Promise((resolve) =>
    execFile(program, args, { cwd, env: { ...ENV, ...variables } }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, log: stdout + stderr }),
    ),
  );
}

describe.runIf(installed("rsync"))("on GitLab", () => {
  const BRANCH = { CI_PIPELINE_SOURCE: "push", CI_COMMIT_BRANCH: "change" };
  const TRUNK = { CI_PIPELINE_SOURCE: "push", CI_COMMIT_BRANCH: "trunk" };
  const MERGE_REQUEST = { CI_PIPELINE_SOURCE: "merge_request_event", CI_MERGE_REQUEST_IID: "7", CI_COMMIT_BRANCH: "" };
  const OURS = ["findings-check", "findings-affected"];

  /** A checkout in which `init` has written our jobs, beside the project's own if it has any. */
  async function pipeline(branch, own, ...flags) {
    const clone = checkOut(branch);
    if (own) clone.write({ ".gitlab-ci.yml": `include:\n  - local: .gitlab/findings.yml\n${own}` });
    expect((await clone.run("init", "--dir", DIR, "--ci", "gitlab", ...flags)).status).toBe(0);
    clone.git("add", "--all");
    const start = (variables, ...args) => {
      const given = Object.entries({ CI_DEFAULT_BRANCH: "trunk", ...variables });
      const options = [
        "--force-shell-executor",
        "--no-color",
        ...given.flatMap((pair) => ["--variable", pair.join("=")]),
      ];
      return execute(clone.dir, [join(ROOT, "node_modules/.bin/gitlab-ci-local"), ...options, ...args]);
    };
    const jobs = async (variables) => {
      const { stdout, status, log } = await start(variables, "--list-json");
      expect(status, log).toBe(0);
      // It warns of the variables that we set before it prints the list.
      return JSON.parse(stdout.slice(stdout.search(/^\[/m))).filter(({ when }) => when !== "never");
    };
    return { clone, start, jobs, names: async (variables) => (await jobs(variables)).map(({ name }) => name) };
  }

  const marked = (clone, report) =>
    JSON.parse(clone.read(report)).map(({ location }) => `${location.path}:${location.lines.begin}`);

  test("beside jobs with no rules, ours have none, so the failing test stays in the pipeline that decides", async () => {
    const own =
      "stages: [verify]\ndefault:\n  after_script: [touch leaked-$CI_JOB_NAME]\nunit:\n  stage: verify\n  script: exit 3\n";
    const { clone, start, jobs } = await pipeline("change", own, "--comment");
    // gitlab-ci-local lists a job without rules in any pipeline. GitLab starts no merge-request pipeline for one.
    expect((await jobs(MERGE_REQUEST)).filter(({ rules }) => rules)).toEqual([]);

    const { comments, env } = await codeHost("gitlab");
    const { CI_API_V4_URL, FINDINGS_TOKEN } = env;
    const { status, log } = await start(
      { ...BRANCH, CI_API_V4_URL, FINDINGS_TOKEN, CI_OPEN_MERGE_REQUESTS: "team/queue!7" },
      "--concurrency=1",
    );
    expect(status, log).toBe(1);
    expect(log).toMatch(/FAIL +unit/);
    expect(marked(clone, "findings-affected.json")).toEqual(["src/job.ts:3"]);
    expect(clone.read("findings-affected.md")).toContain("QU-1");
    expect(comments.map(({ body }) => body)).toEqual([expect.stringContaining("QU-1")]);
    expect(log).not.toContain(TOKEN);
    expect(existsSync(clone.path("leaked-findings-check"))).toBe(false);
    expect(clone.git("status", "--porcelain")).not.toContain(".findings-cache");
  });

  test("beside jobs that run for merge requests, ours do too, and the project's Pages job stays", async () => {
    const own = `unit:
  script: "true"
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
pages:
  script: make docs
  rules:
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
`;
    const { clone, start, jobs, names } = await pipeline("broken", own);
    expect(await names(MERGE_REQUEST)).toEqual([...OURS, "unit"]);
    expect(await names(TRUNK)).toEqual([...OURS, "pages"]);
    // GitLab starts no pipeline that has only this stage.
    expect((await jobs(BRANCH)).map(({ stage }) => stage)).toEqual([".post", ".post"]);

    const result = await start({ ...MERGE_REQUEST, CI_MERGE_REQUEST_DIFF_BASE_SHA: base }, "findings-check");
    expect(result).toMatchObject({ status: 1, log: expect.stringContaining('"S9" is not a severity') });
    expect(marked(clone, "findings-check.json")).toEqual([`${DIR}/QU-1.md:4`]);
  });

  test("a job saves the cache, even when it fails", async () => {
    const { clone, start } = await pipeline("broken");
    // Without isolation, gitlab-ci-local saves no cache.
    const { status, log } = await start(TRUNK, "findings-check", "--shell-isolation");
    expect(status, log).toBe(1);
    const saved = readdirSync(clone.path(".gitlab-ci-local/cache"), { recursive: true });
    expect(saved).toContainEqual(expect.stringMatching(/^findings-check-.*\/\.findings-cache\/records\./));
  });

  test("with --pages, the default branch publishes from the project's last stage, under the path of its address", async () => {
    const { clone, start, names } = await pipeline(
      "trunk",
      "stages: [verify]\nunit:\n  stage: verify\n  script: make\n",
      "--pages",
    );
    expect(await names(BRANCH)).not.toContain("findings-pages");
    clone.git("remote", "set-url", "origin", "https://gitlab.example.test/team/queue.git");
    const { status, log } = await start(
      { ...TRUNK, CI_PAGES_URL: "https://team.example.test/sub/queue" },
      "findings-pages",
    );
    expect(status, log).toBe(0);
    expect(clone.read("findings-site/index.html")).toContain('href="/sub/queue/QU-1/"');
    expect(clone.read("findings-site/QU-1/index.html")).toContain("/team/queue/-/edit/trunk/docs/");
    expect(deadLinks(clone.path("findings-site"), "/sub/queue/")).toEqual([]);
  });

  test("a file of our own has a workflow, so a job that the project adds later joins the merge request", async () => {
    const { clone, names } = await pipeline("change");
    clone.write({ ".gitlab-ci.yml": `${clone.read(".gitlab-ci.yml")}\nunit:\n  script: make\n` });
    expect(await names(MERGE_REQUEST)).toEqual([...OURS, "unit"]);
    expect(parse(clone.read(".gitlab-ci.yml")).workflow.rules.at(-1)).toEqual({ when: "always" });
  });
});

describe("on GitHub", () => {
  /** Runs a job's scripts. After a failure only those with a condition run, as ours all say `!cancelled()`. */
  async function runJob(name, clone, variables) {
    const { env, jobs } = parse(origin.read(".github/workflows/findings.yml"));
    const outcome = { steps: jobs[name].steps, status: 0, log: "" };
    for (const step of outcome.steps) {
      if (!step.run || (outcome.status !== 0 && !step.if)) continue;
      const { status, log } = await execute(clone.dir, ["bash", "-e", "-c", step.run], { ...env, ...variables });
      outcome.status ||= status;
      outcome.log += log;
    }
    return outcome;
  }

  /** A pull request's job checks out the merged result. */
  async function runOnPullRequest(name, branch, variables) {
    const clone = checkOut("trunk");
    clone.git("merge", "--quiet", "--no-edit", `origin/${branch}`);
    const known = {
      BASE: "origin/trunk",
      GITHUB_BASE_REF: "trunk",
      GITHUB_STEP_SUMMARY: "summary",
      HEAD_SHA: origin.git("rev-parse", branch),
    };
    return { clone, ...(await runJob(name, clone, { ...known, ...variables })) };
  }

  test("a touched finding is annotated on the pull request's own line, and listed in the job's summary", async () => {
    const { clone, status, log } = await runOnPullRequest("check", "change");
    expect(status, log).toBe(0);
    expect(log).toMatch(/^::\w+ file=src\/job\.ts,line=3,.*QU-1/m);
    expect(clone.read("summary")).toContain("QU-1");
  });

  test("a broken record fails the job, and is annotated on the pull request's own line", async () => {
    const { status, log } = await runOnPullRequest("check", "broken");
    expect(status).toBe(1);
    expect(log.match(/^::error file=.*?,line=\d+/gm)).toEqual([`::error file=${DIR}/QU-1.md,line=4`]);
  });

  test("in a merge queue, which names no base branch, a broken record fails the job and a sound change passes", async () => {
    const inQueue = (branch) =>
      runOnPullRequest("check", branch, {
        BASE: origin.git("rev-parse", "trunk"),
        GITHUB_BASE_REF: "",
        HEAD_SHA: "HEAD",
      });
    expect([await inQueue("broken"), await inQueue("change")]).toMatchObject([{ status: 1 }, { status: 0 }]);
  });

  test("the comment's job posts the report", async () => {
    const { comments, env } = await codeHost("github");
    const { status, log } = await runOnPullRequest("comment", "change", env);
    expect(status, log).toBe(0);
    expect(comments.map(({ body }) => body)).toEqual([expect.stringContaining("QU-1")]);
  });

  test("Pages gets a site at the top of its own domain", async () => {
    const clone = checkOut("trunk");
    const { steps, status, log } = await runJob("pages", clone, { PAGES_URL: "https://findings.example.test" });
    expect(status, log).toBe(0);
    const { path } = steps.find(({ uses }) => uses?.includes("upload-pages-artifact")).with;
    expect(existsSync(clone.path(path, "QU-1/index.html"))).toBe(true);
    expect(deadLinks(clone.path(path), "/")).toEqual([]);
  });

  test.runIf(installed("actionlint"))("actionlint accepts the workflow", () => {
    expect(spawnSync("actionlint", { cwd: origin.dir, encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
  });
});
