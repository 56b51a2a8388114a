import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { describe, expect, onTestFinished, test } from "vitest";
import { TOKEN } from "../support/code-host.js";
import { EDITS, filed } from "../support/fixes.js";
import { project } from "../support/project.js";

const HOSTS = {
  gitlab: {
    path: "/api/v4/projects/42/merge_requests",
    list: "?state=opened&source_branch=findings-sync&target_branch=main",
    branches: { source_branch: "findings-sync", target_branch: "main" },
    ...{ number: "iid", text: "description", update: "PUT", closing: { state_event: "close" }, name: "!1" },
    env: (api, server) => ({
      CI_API_V4_URL: `${api}/api/v4`,
      CI_SERVER_URL: server,
      CI_PROJECT_ID: "42",
      CI_PROJECT_PATH: "team/queue",
      CI_COMMIT_BRANCH: "main",
    }),
  },
  github: {
    path: "/repos/team/queue/pulls",
    list: "?state=open&head=team%3Afindings-sync&base=main",
    branches: { head: "findings-sync", base: "main" },
    ...{ number: "number", text: "body", update: "PATCH", closing: { state: "closed" }, name: "#1" },
    env: (api, server) => ({
      GITHUB_API_URL: api,
      GITHUB_SERVER_URL: server,
      GITHUB_REPOSITORY: "team/queue",
      GITHUB_REF: "refs/heads/main",
    }),
  },
};

/** A stand-in for the host: its API on loopback, and a bare repository. */
async function standIn(host, team) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const answer = (status, body) => response.writeHead(status).end(JSON.stringify(body));
    if (headers.authorization !== `Bearer ${TOKEN}`) return answer(401, {});
    if (method === "GET" && url === host.path + host.list)
      return answer(
        200,
        requests.filter((each) => !each.state && !each.state_event),
      );
    if (method === "POST" && url === host.path)
      return answer(201, requests[requests.push({ [host.number]: requests.length + 1, ...(await json(request)) }) - 1]);
    const own = requests.find((each) => method === host.update && url === `${host.path}/${each[host.number]}`);
    return own ? answer(200, Object.assign(own, await json(request))) : answer(404, {});
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());

  const { dir } = project();
  const remote = `${dir}/team/queue.git`;
  team.git("clone", "-q", "--bare", ".", remote);
  const env = { ...host.env(`http://127.0.0.1:${server.address().port}`, dir), FINDINGS_TOKEN: TOKEN };
  return {
    requests,
    remote,
    env,
    tip: (branch) => execFileSync("git", ["rev-parse", branch], { cwd: remote, encoding: "utf8" }).trim(),
    /** Each job has a fresh checkout. */
    async job(...flags) {
      const result = await team.run("sync", "--merge-request", ...flags, { env });
      team.git("restore", ".");
      return result;
    },
  };
}

describe.each(Object.entries(HOSTS))("on %s", (_, host) => {
  test("one merge request is opened, kept up to date and closed, and the default branch is never pushed to", async () => {
    const team = filed({ witnessedBy: ["keeps it"], title: "Tell @all of #1" });
    const { requests, tip, job, remote } = await standIn(host, team);
    const main = tip("main");
    expect((await job()).stderr).toContain("No merge request is needed.");

    team.commit("Guard it\n\n/close", { "core/x.ts": EDITS.guarded });
    expect((await job()).stderr).toContain(`Opened ${host.name}.`);
    expect(requests).toMatchObject([
      { ...host.branches, [host.text]: expect.stringContaining("`findings close QU-1`") },
    ]);
    expect(requests[0][host.text]).not.toMatch(/@all|#1\b/);
    const first = tip("findings-sync");
    await job();
    expect(tip("findings-sync")).toBe(first);

    await job(...team.ran({ "keeps it": "passed" }));
    expect(requests).toMatchObject([{ [host.text]: expect.stringContaining("### Closed") }]);
    team.git("pull", "-q", "--ff-only", remote, "findings-sync");
    expect((await team.record()).status).toBe("fixed");
    expect((await job("--junit", "run.xml")).stderr).toContain(`Closed ${host.name}`);
    expect([requests, tip("main")]).toMatchObject([[host.closing], main]);
  });

  test("a reviewer's commit on its branch is not overwritten, and local edits are not pushed", async () => {
    const team = filed();
    const { tip, job, remote, env } = await standIn(host, team);
    team.commit("Guard it", { "core/x.ts": EDITS.guarded });
    await job();
    const reviewed = team.git("commit-tree", "HEAD^{tree}", "-p", tip("findings-sync"), "-m", "Accept it");
    team.git("push", "-q", remote, `${reviewed}:refs/heads/findings-sync`);
    expect((await job()).stderr).toContain("so it was left as it is");
    expect(tip("findings-sync")).toBe(reviewed);

    team.write({ "findings/private.txt": "Notes" });
    expect(await job()).toMatchObject({ status: 2, stderr: expect.stringContaining("uncommitted changes") });
    expect(await team.run("sync", "--merge-request", { env: { ...env, FINDINGS_TOKEN: "" } })).toMatchObject({
      status: 2,
    });
  });
});

test("a squash that copies the description of that merge request claims no fix", async () => {
  const team = filed();
  team.commit("Bring the findings up to date with the code (#9)\n\n- `findings close QU-1`");
  expect((await team.json("sync")).proposed).toEqual([]);
});
