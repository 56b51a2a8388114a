import { spawnSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { beforeAll, expect, inject, test } from "vitest";
import { parse } from "yaml";
import { routines } from "../support/code.js";
import { deadLinks } from "../support/crawl.js";
import { finding, project } from "../support/project.js";
import { ENV_OUTSIDE, run } from "../support/shell.js";

const DIR = "docs/our findings";
const CODE = routines("retry", "cancel");

// The default branch is not called main. `change` edits a cited line, and `broken` spoils a record.
const origin = project({ "package.json": '{ "private": true }\n', ".gitignore": "node_modules/\n" });
let base;
beforeAll(() => {
  origin.git("init", "--quiet", "--initial-branch=trunk");
  cpSync(inject("packed").tarball, origin.path("findings.tgz"));
  run(origin.dir, ["npm", "install", "--save-dev", "--package-lock-only", "--prefer-offline", "./findings.tgz"]);
  for (const host of ["gitlab", "github"]) origin.bin("init", "--dir", DIR, "--no-example", "--ci", host);
  base = origin.commit("Start", {
    "src/job.ts": CODE,
    [`${DIR}/QU-1.md`]: finding("QU-1", { evidence: "src/job.ts:2-3" }),
  });

  origin.git("switch", "--quiet", "--create", "change");
  origin.commit("Schedule later", { "src/job.ts": CODE.replace('schedule("retry"', 'defer("retry"') });
  origin.git("switch", "--quiet", "--create", "broken");
  origin.commit("Rate it", { [`${DIR}/QU-1.md`]: finding("QU-1", { severity: "S9" }) });
  origin.git("switch", "--quiet", "trunk");
});

/** Runs a job's lines as a runner does: in a fresh clone, on a detached head, stopping at the first that fails. */
function runJob(branch, lines, variables) {
  const clone = project();
  clone.git("clone", "--quiet", origin.dir, ".");
  clone.git("checkout", "--quiet", "--detach", `origin/${branch}`);
  const env = {
    ...ENV_OUTSIDE,
    CI: "true",
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
    ...variables,
  };
  const script = lines.join("\n");
  const { status, stdout, stderr } = spawnSync("bash", ["-eo", "pipefail", "-c", script], {
    cwd: clone.dir,
    env,
    encoding: "utf8",
  });
  return { status, log: stdout + stderr, clone };
}

function runOnGitLab(name, branch, variables) {
  const pipeline = parse(origin.read(".gitlab-ci.yml"));
  const job = { ...pipeline[pipeline[name].extends], ...pipeline[name] };
  return { job, ...runJob(branch, [...job.before_script, ...job.script], { ...job.variables, ...variables }) };
}

function runOnGitHub(name, branch, variables) {
  const { env, jobs } = parse(origin.read(".github/workflows/findings.yml"));
  const { steps } = jobs[name];
  return {
    steps,
    ...runJob(
      branch,
      steps.flatMap((step) => step.run ?? []),
      { ...env, ...variables },
    ),
  };
}

const codeQuality = ({ job, clone }) =>
  JSON.parse(clone.read(job.artifacts.reports.codequality)).map(
    ({ location }) => `${location.path}:${location.lines.begin}`,
  );

test("on GitLab, a broken record fails the check and is marked in the merge request", () => {
  const result = runOnGitLab("findings-check", "broken");
  expect(result).toMatchObject({ status: 1, log: expect.stringContaining('"S9" is not a severity') });
  expect(codeQuality(result)).toEqual([`${DIR}/QU-1.md:4`]);
});

test("on GitLab, a touched finding is marked on its line and listed in the artifact", () => {
  const result = runOnGitLab("findings-affected", "change", { CI_MERGE_REQUEST_DIFF_BASE_SHA: base });
  expect(result.status, result.log).toBe(0);
  expect(codeQuality(result)).toEqual(["src/job.ts:3"]);
  expect(result.clone.read(result.job.artifacts.paths[0])).toContain("QU-1");
});

test("on GitLab, Pages gets a site under the path of its address", () => {
  const { job, clone, status, log } = runOnGitLab("findings-pages", "trunk", {
    CI_PAGES_URL: "https://team.example.test/sub/queue",
  });
  expect(status, log).toBe(0);
  expect(clone.read(`${job.pages.publish}/index.html`)).toContain('href="/sub/queue/QU-1/"');
  expect(deadLinks(clone.path(job.pages.publish), "/sub/queue/")).toEqual([]);
});

test("on GitHub, a touched finding is annotated and listed in the job's summary", () => {
  const { clone, status, log } = runOnGitHub("check", "change", {
    GITHUB_BASE_REF: "trunk",
    GITHUB_STEP_SUMMARY: "summary",
  });
  expect(status, log).toBe(0);
  expect(log).toMatch(/^::\w+ file=src\/job\.ts,line=3.*QU-1/m);
  expect(clone.read("summary")).toContain("QU-1");
});

test("on GitHub, Pages gets a site at the top of its own domain", () => {
  const { steps, clone, status, log } = runOnGitHub("pages", "trunk", { PAGES_URL: "https://findings.example.test" });
  expect(status, log).toBe(0);
  const { path } = steps.find(({ uses }) => uses?.includes("upload-pages-artifact")).with;
  expect(existsSync(clone.path(path, "QU-1/index.html"))).toBe(true);
  expect(deadLinks(clone.path(path), "/")).toEqual([]);
});

test.skipIf(spawnSync("actionlint", ["-version"]).error)(
  "actionlint, where it is installed, accepts the workflow",
  () => {
    expect(spawnSync("actionlint", { cwd: origin.dir, encoding: "utf8" })).toMatchObject({ status: 0, stdout: "" });
  },
);
