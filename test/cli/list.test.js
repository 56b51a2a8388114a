import { describe, expect, test } from "vitest";
import { group, load } from "../../src/index.ts";
import { finding, project } from "../support/project.js";

const { run, json } = project({
  "findings/catalogue.yaml": "views:\n  Worst: severity=S1",
  "findings/QU-2.md": finding("QU-2", {
    runtimes: ["node", "edge"],
    byRuntime: { edge: { status: "fixed", fixedIn: "!1" } },
    opened: "2026-10-24",
    body: "See QU-10.",
  }),
  "findings/QU-10.md": finding("QU-10", { severity: "S1", runtimes: [], title: "Clears \u001b[2J the screen" }),
});

test("list prints a row for each finding, and no control character of a record's", async () => {
  expect((await run("list")).stdout).toBe(
    "QU-2   S2  open (fixed on 1 of 2)  node,edge  Retry drops the deadline\nQU-10  S1  open                    shared     Clears \uFFFD[2J the screen\n",
  );
});

test("asked about a runtime, list shows the status there", async () => {
  expect((await run("list", "--runtime", "edge")).stdout).toBe(
    "QU-2  S2  fixed  node,edge  Retry drops the deadline\n",
  );
});

test.each([
  [["--runtime", "edge", "--status", "open"], []],
  [["--not", "runtime=edge"], []],
  [["--not", "runtime=edge", "--state", "open"], ["QU-2"]],
  [["--view", "worst"], ["QU-10"]],
  [
    ["--sort", "severity"],
    ["QU-10", "QU-2"],
  ],
])("list %j gives %j", async (args, ids) => {
  expect((await json("list", ...args)).findings.map(({ id }) => id)).toEqual(ids);
});

test("a misspelt value is refused, not answered with no rows", async () => {
  expect(await run("list", "--runtime", "egde")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no runtime "egde". Did you mean "edge"?'),
  });
});

test.each(["Pacific/Kiritimati", "Pacific/Pago_Pago"])(
  "export gives fields, citations and links, the same in %s",
  async (TZ) => {
    const { version, findings, decisions } = JSON.parse(
      (await run("export", "--format", "json", { env: { TZ } })).stdout,
    );
    expect([version, decisions, findings[1].backlinks]).toEqual([1, [], ["QU-2"]]);
    expect(findings[0]).toMatchObject({
      opened: "2026-10-24",
      area: "QU",
      components: ["worker"],
      body: "See QU-10.",
      links: ["QU-10"],
      evidence: [{ kind: "source", citations: [{ path: "worker/src/retry.ts", start: 84, end: 104 }] }],
    });
  },
);

describe("with milestones and a team's own fields", () => {
  const { run, json, path } = project({
    "findings/catalogue.yaml": "views:\n  By team: state=open&group=extra.team",
    "findings/QU-1.md": finding("QU-1", {
      runtimes: ["node"],
      milestone: "2.4",
      inProgress: ["!7"],
      extra: { team: "pay" },
    }),
    "findings/QU-2.md": finding("QU-2", { runtimes: ["edge"], status: "untested" }),
  });

  test.each([
    [
      ["--state", "open"],
      ["QU-1", "QU-2"],
    ],
    [["--milestone", "2.4"], ["QU-1"]],
    [["--in-progress"], ["QU-1"]],
    [["--not", "in-progress=!7"], ["QU-2"]],
    [["--extra", "team=pay"], ["QU-1"]],
    [["--not", "extra.team=pay"], ["QU-2"]],
  ])("list %j gives %j", async (args, ids) => {
    expect((await json("list", ...args)).findings.map(({ id }) => id)).toEqual(ids);
  });

  test("list, its JSON and the library group alike", async () => {
    expect((await run("list", "--view", "by team")).stdout).toBe(
      "pay (1)\nQU-1  S2  open  2.4  !7  node  Retry drops the deadline\n\nnone (1)\nQU-2  S2  untested  edge  Retry drops the deadline\n",
    );
    const groups = [
      { value: "2.4", label: "2.4", ids: ["QU-1"] },
      { value: "(none)", label: "none", ids: ["QU-2"] },
    ];
    expect((await json("list", "--group", "milestone")).groups).toEqual(groups);
    expect(
      group(load(path("findings")), "milestone").map(({ findings, ...rest }) => ({
        ...rest,
        ids: findings.map(({ id }) => id),
      })),
    ).toEqual(groups);
  });

  test.each([
    [["--group", "team"], 'Can\'t group by "team"'],
    [["--extra", "team"], "--extra takes FIELD=VALUES"],
  ])("list %j is refused", async (args, message) => {
    expect(await run("list", ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });
});
