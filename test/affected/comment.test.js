import { describe, expect, test } from "vitest";
import { routines } from "../support/code.js";
import { codeHost, TOKEN } from "../support/code-host.js";
import { finding, project } from "../support/project.js";

const CODE = routines("retry", "cancel");
const repo = project();
const base = repo.commit("Start", {
  "src/job.ts": CODE,
  "findings/QU-1.md": finding("QU-1", { evidence: "src/job.ts:2-3" }),
});
const touching = repo.commit("Defer", { "src/job.ts": CODE.replace('schedule("retry"', 'defer("retry"') });
const claiming = repo.commit("Fixes QU-1");

async function comment({ env }, head, more = {}) {
  const result = await repo.run("affected", "--base", base, "--head", head, "--comment", { env: { ...env, ...more } });
  expect(result.stdout + result.stderr).not.toContain(TOKEN);
  return result;
}

const writes = ({ requests }) => requests.filter((method) => method !== "GET");

describe.each(["gitlab", "github"])("on %s", (name) => {
  test("one comment is made, kept, updated and removed, beside pages of other people's and a copy of it", async () => {
    const host = await codeHost(name);
    const chatter = (from) => Array.from({ length: 110 }, (_, at) => ({ id: from + at, author: null, body: "Fine." }));
    host.comments.push(...chatter(1));
    await comment(host, touching);
    const ours = host.comments.at(-1);
    expect(ours.body).toMatch(/^<!-- findings .*QU-1/s);

    const copy = { id: 500, author: "reviewer", body: ours.body };
    host.comments.push({ ...copy }, { id: 501, author: host.bot, body: "Coverage is 90%." }, ...chatter(2000));
    const others = structuredClone(host.comments.filter((each) => each !== ours));
    expect((await comment(host, touching)).stderr).toContain("is up to date.");
    await comment(host, claiming);
    expect(ours.body).toContain("Still open");
    expect(await comment(host, base)).toMatchObject({ status: 0, stderr: expect.stringContaining("Removed") });
    await comment(host, base);
    expect(host.comments).toEqual(others);
    expect(writes(host)).toHaveLength(3);
  });

  test("a job with no token, or with a fork's read-only one, warns and passes", async () => {
    const host = await codeHost(name, { readOnly: true });
    const missing = await comment(host, touching, { FINDINGS_TOKEN: "" });
    expect(missing).toMatchObject({ status: 0, stderr: expect.stringMatching(/^warning.*FINDINGS_TOKEN is not set/) });
    expect(host.requests).toEqual([]);
    expect(await comment(host, touching)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^warning.*read-only/),
    });
  });
});

test("of two comments that racing jobs made, the first stays", async () => {
  const host = await codeHost("gitlab");
  await comment(host, touching);
  host.comments.push({ ...host.comments[0], id: 5000 });
  await comment(host, touching);
  expect(host.comments.map(({ id }) => id)).toEqual([1000]);
});

test("a GitLab branch pipeline comments on the branch's merge request, if it has one", async () => {
  const host = await codeHost("gitlab");
  expect((await comment(host, touching, { CI_MERGE_REQUEST_IID: "" })).stderr).toContain("no merge request");
  await comment(host, touching, { CI_MERGE_REQUEST_IID: "", CI_OPEN_MERGE_REQUESTS: "team/queue!7" });
  expect(host.comments).toHaveLength(1);
});

test.each([
  [`${TOKEN}-expired`, "was answered with 401. Check that FINDINGS_TOKEN"],
  [`${TOKEN}\nsecond line`, "got no answer"],
])("a token that doesn't work fails the step, and is not printed", async (token, message) => {
  const result = await comment(await codeHost("github"), touching, { FINDINGS_TOKEN: token });
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("the token doesn't follow a redirect", async () => {
  const elsewhere = await codeHost("gitlab");
  const host = await codeHost("gitlab", { answer: [307, {}, { location: `${elsewhere.url}/api/v4/user` }] });
  expect(await comment(host, touching)).toMatchObject({ status: 2, stderr: expect.stringContaining("307") });
  expect(elsewhere.requests).toEqual([]);
});

test("outside CI, the flag is refused", async () => {
  expect(await comment({}, touching)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("GitLab or GitHub job"),
  });
});

test.each([
  ["one note short", (at) => at === 200],
  ["empty", (at) => at >= 100],
  ["short, and so is the next", (at) => at % 2 === 0],
])("our comment is found behind a page that is %s", async (_, isInternal) => {
  const host = await codeHost("gitlab");
  await comment(host, touching);
  for (let at = 0; at < 250; at++)
    host.comments.push({ id: 2000 + at, author: "reviewer", body: "Fine.", internal: isInternal(at) });
  await comment(host, claiming);
  expect(writes(host)).toEqual(["POST", "PUT"]);
});

describe("a rate limit", () => {
  test.each([
    ["github", [403, {}, { "retry-after": "0" }]],
    ["github", [403, {}, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "1" }]],
    ["gitlab", [429, {}, { "retry-after": "0" }]],
  ])("that is over soon is waited for: %s, %j", async (name, limited) => {
    const host = await codeHost(name, { firstAnswers: [limited, limited] });
    expect(await comment(host, touching)).toMatchObject({ status: 0, stderr: expect.stringContaining("Commented") });
  });

  test.each([
    ["github", [403, {}, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "9999999999" }]],
    ["github", [403, { message: "You have exceeded a secondary rate limit." }]],
    ["github", [429, {}, { "retry-after": "0" }]],
    ["gitlab", [429, "Retry later"]],
  ])("that lasts is named, and the token is not blamed: %s, %j", async (name, answer) => {
    const { status, stderr } = await comment(await codeHost(name, { answer }), touching);
    expect([status, stderr]).toEqual([2, expect.stringContaining("rate limit")]);
    expect(stderr).not.toMatch(/token/i);
  });
});

test("a report that is too long for a comment is cut after a whole row, and says so", async () => {
  const paths = ["a", "b", "c"].map((name) => `src/${`${name.repeat(200)}/`.repeat(4)}job.ts`);
  const fields = { title: "<&> ".repeat(39).trim(), evidence: paths.map((path) => `${path}:2-3`) };
  const records = Array.from({ length: 30 }, (_, at) => [`findings/QU-${at}.md`, finding(`QU-${at}`, fields)]);
  const codeOf = (text) => Object.fromEntries(paths.map((path) => [path, text]));
  const large = project();
  const start = large.commit("Start", { ...codeOf(CODE), ...Object.fromEntries(records) });
  large.commit("Defer", codeOf(CODE.replace('schedule("retry"', 'defer("retry"')));

  const { env, comments } = await codeHost("github");
  expect(await large.run("affected", "--base", start, "--comment", { env })).toMatchObject({ status: 0 });
  expect(comments[0].body).toMatch(/cut short.*\|$/s);
});
