import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { ENV, finding, project, ROOT } from "../support/project.js";

test("the package offers load, check and query", () => {
  const repository = project({
    "findings/QU-1.md": finding("QU-1"),
    "findings/QU-2.md": finding("QU-2", { status: "withdrawn", resolution: "Meant.", related: ["QU-9"] }),
  });
  mkdirSync(repository.path("node_modules"));
  symlinkSync(ROOT, repository.path("node_modules/findings-catalogue"));
  const script = `import { check, load, query } from "findings-catalogue";
    const ids = (filter) => query(load(), filter).map(({ id }) => id);
    console.log(JSON.stringify([ids("status=open"), ids({ sort: "id", descending: true }), check().map(({ rule }) => rule)]));`;
  const { stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd: repository.dir,
    encoding: "utf8",
  });
  expect(JSON.parse(stdout)).toEqual([["QU-1"], ["QU-2", "QU-1"], ["unknown-relation"]]);
});

test("the package looks up a place, and files and changes records", () => {
  const repository = project({
    "findings/QU-1.md": finding("QU-1", { runtimes: ["node", "deno"], evidence: "a.ts:2" }),
    "a.ts": "one\ntwo\n",
  });
  mkdirSync(repository.path("node_modules"));
  symlinkSync(ROOT, repository.path("node_modules/findings-catalogue"));
  const script = `import * as findings from "findings-catalogue";
    const created = await findings.create({ area: "QU", title: "Retry drops the deadline again", evidence: [process.cwd() + "/a.ts:2"] });
    const hits = findings.at("a.ts:2").findings.map(({ id }) => id);
    const set = await findings.set(created.id, "severity=S1");
    const merged = await findings.merge(created.id, "QU-1", { dryRun: true });
    const split = await findings.split("QU-1", "On Deno", { runtime: "deno" });
    const renumbered = await findings.renumber(split.id, "DE");
    const verified = await findings.verify("QU-1");
    const refused = await findings.set("QU-1", "severity=S9").catch((error) => error instanceof findings.UsageError);
    const statuses = findings.load().findings.map(({ id, status }) => id + " " + status);
    console.log(JSON.stringify({ created, hits, set, merged, split, renumbered, verified, refused, statuses }));`;
  const options = { cwd: repository.dir, encoding: "utf8", env: ENV };
  expect(JSON.parse(spawnSync(process.execPath, ["--input-type=module", "-e", script], options).stdout)).toMatchObject({
    created: { id: "QU-2", file: "findings/QU-2.md", duplicates: [{ id: "QU-1" }], warnings: [] },
    hits: ["QU-1", "QU-2"],
    set: { changes: [{ id: "QU-2", field: "severity", from: "unrated", to: "S1" }] },
    merged: { changes: expect.arrayContaining([expect.objectContaining({ field: "duplicateOf", to: "QU-1" })]) },
    split: { id: "QU-3" },
    renumbered: { id: "DE-01" },
    verified: [{ id: "QU-1" }],
    refused: true,
    statuses: ["DE-01 open", "QU-1 open", "QU-2 open"],
  });
});
