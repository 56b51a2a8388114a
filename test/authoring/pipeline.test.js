import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { installed } from "../support/programs.js";
import { project } from "../support/project.js";

const INCLUDED = ".gitlab/findings.yml";
const WORKFLOW = ".github/workflows/findings.yml";

async function init(files, ...args) {
  const folder = project(files);
  return { folder, ...(await folder.run("init", "--ci", ...args)) };
}

test.each([
  ["gitlab", ".gitlab-ci.yml"],
  ["github", WORKFLOW],
])("on %s, nothing is published or commented unless it is asked for", async (host, file) => {
  const plain = await init({}, host);
  expect(plain.folder.read(file)).not.toMatch(/pages|findings build|--comment|write$/im);
  expect(plain.stderr).toContain("The pipeline does not publish the site. To publish it on Pages, add --pages.");

  const again = await plain.folder.run("init", "--ci", host, "--pages");
  expect(again.stderr).toContain(`${file} is unchanged. To get these jobs, move it away and run this again.`);

  const whole = await init({}, host, "--pages", "--comment");
  expect(whole.folder.read(file)).toMatch(/--comment.*findings build/s);
  expect(whole.stderr).toContain("can be public even when the project is private");
});

test.each([
  ["gitlab", ".gitlab-ci.yml", "pages:\n  script: make docs\n"],
  ["gitlab", ".gitlab/ci/docs.yml", "docs:\n  script: make docs\n  pages: true\n"],
  ["gitlab", ".gitlab-ci.yml", "docs:\n  pages: # the site\n    publish: out\n"],
  ["gitlab", ".gitlab-ci.yml", "include:\n  - template: Pages/HTML.gitlab-ci.yml\n"],
  ["github", ".github/workflows/docs.yml", "jobs:\n  docs:\n    steps:\n      - uses: actions/deploy-pages@v5\n"],
])("on %s, --pages won't replace the site of %s, and writes nothing", async (host, file, text) => {
  const { folder, status, stderr } = await init({ [file]: text }, host, "--pages");
  expect([status, folder.snapshot()]).toEqual([2, { [file]: text }]);
  expect(stderr).toContain(`${file} already publishes to Pages.`);
});

test.each([
  ["rules:\n    - if: $CI_PIPELINE_SOURCE == 'merge_request_event'", true],
  ["rules:\n    - if: $CI_MERGE_REQUEST_IID\n      when: always", true],
  ["rules:\n    - if: >-\n        $CI_PIPELINE_SOURCE =~ /push|merge_request_event/", true],
  ["rules:\n    - when: never\n      if: $CI_MERGE_REQUEST_IID", false],
  ["only: [main, merge_requests]", true],
  ["only:\n    refs:\n      - main\n      - merge_requests", true],
  ['rules:\n    - if: $CI_PIPELINE_SOURCE == "merge_request_event"\n      when: never\n    - when: always', false],
  ["only:\n    - main\n  except:\n    - merge_requests", false],
  ["# rules: [if: $CI_MERGE_REQUEST_IID]", false],
])("beside a job with %j, ours ask for merge-request pipelines: %s", async (rule, asks) => {
  const { folder } = await init({ ".gitlab-ci.yml": `unit:\n  script: make\n  ${rule}\n` }, "gitlab");
  const included = parse(folder.read(INCLUDED));
  expect("rules" in included[".findings"]).toBe(asks);
  expect(Object.keys(included)).toEqual([".findings", "findings-check", "findings-affected"]);
});

test.each([
  [{ ".gitlab-ci.yml": "spec: {}\n---\n.all: &all [build, ship]\nstages: *all\n" }],
  [{ ".gitlab-ci.yml": "include: ci/base.yml\n", "ci/base.yml": "stages: [build, ship, .post]\n" }],
])("beside %j, the site is published in a stage that exists", async (files) => {
  const { folder } = await init(files, "gitlab", "--pages");
  expect(parse(folder.read(INCLUDED))["findings-pages"].stage).toBe("ship");
});

test("with Yarn's Plug'n'Play, the jobs and the editor's task run the bin through Yarn", async () => {
  const { folder } = await init({ "yarn.lock": "__metadata:\n  version: 8\n" }, "github", "--pages", "--comment");
  expect(parse(folder.read(WORKFLOW)).env.YARN_NODE_LINKER).toBe("node-modules");
  expect(folder.read(WORKFLOW)).toContain("corepack yarn run findings check");
  expect(folder.read(WORKFLOW) + folder.read(".vscode/tasks.json")).not.toMatch(/npx|npm ci/);
});

test("the Pages actions are releases that run on Node 24", async () => {
  const { folder } = await init({}, "github", "--pages");
  const versionOf = (action) => Number(folder.read(WORKFLOW).split(`actions/${action}@v`)[1].split(/\D/)[0]);
  for (const [action, first] of Object.entries({ "configure-pages": 6, "upload-pages-artifact": 5, "deploy-pages": 5 }))
    expect(versionOf(action), action).toBeGreaterThanOrEqual(first);
});

test("every GitHub job restores the cache before its first command, under a key that no other run has saved", async () => {
  const { folder } = await init({}, "github", "--pages", "--comment", "--sync");
  for (const { steps } of Object.values(parse(folder.read(WORKFLOW)).jobs)) {
    const before = steps.slice(
      0,
      steps.findIndex(({ run }) => run?.includes("findings ")),
    );
    const cache = before.find(({ uses }) => uses?.startsWith("actions/cache@")).with;
    expect(cache.path).toBe("~/.cache/findings");
    expect(cache.key).toBe(`${cache["restore-keys"]}\${{ github.run_id }}`);
  }
});

test("--sync adds a job for the default branch, which alone may write", async () => {
  const { folder } = await init({}, "github", "--sync");
  const { on, permissions, jobs } = parse(folder.read(WORKFLOW));
  expect(on).toHaveProperty("push");
  expect([permissions.contents, jobs.sync.permissions.contents]).toEqual(["read", "write"]);
  expect(jobs.sync.if).toContain("github.event.repository.default_branch");
  expect(jobs.sync.steps.at(-1).run).toContain('findings sync --dir "$FINDINGS_DIR" --merge-request');

  const beside = await init({ ".gitlab-ci.yml": "unit:\n  script: make\n" }, "gitlab", "--sync");
  expect(parse(beside.folder.read(INCLUDED))["findings-sync"]).toMatchObject({
    needs: null,
    rules: [{ if: "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH", when: "always" }],
    script: [expect.stringContaining("--merge-request")],
  });
});

test.runIf(installed("actionlint"))("actionlint accepts the workflow with --sync", async () => {
  const { folder } = await init({}, "github", "--sync");
  expect(spawnSync("actionlint", [WORKFLOW], { cwd: folder.dir, encoding: "utf8" })).toMatchObject({
    status: 0,
    stdout: "",
  });
});

test("--pages without a pipeline is refused", async () => {
  expect(await project().run("init", "--pages")).toMatchObject({ status: 2, stderr: expect.stringContaining("--ci") });
});

test("in a merge queue the check runs, on the queue's own commits, and nothing is commented", async () => {
  const { folder } = await init({}, "github", "--pages", "--comment");
  const { on, jobs } = parse(folder.read(WORKFLOW));
  expect(on).toHaveProperty("merge_group");
  expect(jobs.check.if).toContain("github.event_name == 'merge_group'");
  expect(jobs.check.env.BASE).toContain("merge_group.base_sha");
  expect(jobs.check.env.HEAD_SHA).toContain("merge_group.head_sha");
  expect(JSON.stringify(jobs.check.steps)).not.toContain("GITHUB_BASE_REF");
  expect(jobs.comment.if).toBe("github.event_name == 'pull_request'");
});
