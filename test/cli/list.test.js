import { expect, test } from "vitest";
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
  [["--not", "runtime=edge"], ["QU-10"]],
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
