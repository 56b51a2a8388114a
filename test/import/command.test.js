import { expect, test } from "vitest";
import { table } from "../support/importing.js";
import { finding, project } from "../support/project.js";

const AUDIT = table(
  "ID | Sev | Finding | Evidence | Status",
  "QU-1 | S1 | It drops the job. | a/b.ts:9 | open",
  "QU-2 | S2 | It is slow. | a/c.ts:1 | open",
);

test("a record that differs and has no earlier import is left alone, and --prefer source keeps what only it has", async () => {
  const own = {
    title: "It drops the queued job",
    owner: "ops",
    runtimes: ["go"],
    tags: ["x"],
    status: "withdrawn",
    resolution: "Old.",
    commit: "abc1234",
  };
  const text = finding("QU-1", own).replace("owner: ops", "owner: ops # on call");
  const repository = project({ "audit.md": AUDIT, "findings/QU-1.md": text });

  expect((await repository.run("import", "audit.md")).stdout).toBe(`Read:
  audit.md: 2 rows like QU-1, from "It drops the job." (line 3) to "It is slow." (line 4)
  By status: 2 open
  By severity: 1 S1, 1 S2

To review:
  4  It differs from the source, and no earlier import says which of them changed, so it was left alone: QU-1 evidence, QU-1 severity, QU-1 status, QU-1 body
     Import again with --update --prefer source, or --update --prefer catalogue

catalogue.yaml is new.
findings: 1 record created, 0 updated, 0 unchanged, 1 kept that differ, 0 parts not imported.
`);
  expect(repository.read("findings/QU-1.md")).toBe(text);

  expect(await repository.json("import", "audit.md", "--update", "--prefer", "source")).toMatchObject({
    updated: ["QU-1"],
    unchanged: ["QU-2"],
  });
  const [updated] = (await repository.json("export")).findings;
  expect(updated).toMatchObject({
    title: "It drops the queued job",
    owner: "ops",
    runtimes: ["go"],
    tags: ["x"],
    severity: "S1",
    status: "open",
    body: "It drops the job.",
  });
  expect([updated.resolution, updated.commit]).toEqual([undefined, undefined]);
  expect(repository.read("findings/QU-1.md")).toContain("owner: ops # on call");
});

test("an area that two files name is reported once", async () => {
  const review = (id) => `# Review\n\n## Retries\n\n${table("ID | Sev | Finding", `${id} | S1 | It drops the job.`)}`;
  const repository = project({
    "findings/catalogue.yaml": "version: 1\ntitle: Queue\n",
    "first.md": review("RT-1"),
    "second.md": review("RT-2"),
  });
  expect((await repository.run("import", "first.md", "second.md")).stdout).toContain("catalogue.yaml gains areas RT.");
});

test("--commit resolves a name through git", async () => {
  const repository = project();
  const hash = repository.commit("Add the audit", { "audit.md": AUDIT });
  expect((await repository.run("import", "audit.md", "--commit", "nowhere")).status).toBe(2);
  await repository.run("import", "audit.md", "--commit", "main");
  expect(repository.read("findings/QU/QU-1.md")).toContain(`commit: ${hash}`);
});

test.each([
  [["audit.md", "--dry-run"], 0],
  [["audit.md", "twice.csv"], 1],
  [["audit.md", "escape.json"], 1],
  [["audit.md", "prose.md"], 2],
  [["audit.md", "missing.md"], 2],
  [["audit.md", "--map", "Sev=gravity"], 2],
])("import %j writes nothing, and exits with %i", async (args, status) => {
  const repository = project({
    "audit.md": AUDIT,
    "twice.csv": "ID,Title\nQU-1,Again\n",
    "escape.json": JSON.stringify({ decisions: [{ id: "../D-1", title: "Up", status: "accepted" }] }),
    "prose.md": "# Notes\n\nNo table.\n",
  });
  const before = repository.snapshot();
  expect((await repository.run("import", ...args)).status).toBe(status);
  expect(repository.snapshot()).toEqual(before);
});

test("a path in exported JSON can't lead out of the catalogue", async () => {
  const decisions = [{ id: "D-1", title: "Up", status: "accepted", file: "../D-1.md" }];
  const repository = project({ "in.json": JSON.stringify({ decisions, files: { "../x.md": "x" } }) });
  await repository.run("import", "in.json");
  expect(Object.keys(repository.snapshot())).toEqual([
    expect.stringMatching(/^findings\/\.imports\/in-json-/),
    "findings/decisions/D-1.md",
    "in.json",
  ]);
});

test("a correction that is refused removes no record", async () => {
  const repository = project({
    "a.md": "# Audit\n## Core\n### Q-1 One\n## Old\n### Q-2 Two\n",
    "b.csv": "ID,Title\nQ-1,Again\n",
  });
  await repository.run("import", "a.md");
  const before = repository.snapshot();
  expect((await repository.run("import", "a.md", "b.csv", "--update", "--exclude-section", "Old")).status).toBe(1);
  expect(repository.snapshot()).toEqual(before);
});
