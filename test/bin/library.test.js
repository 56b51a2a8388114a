import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { finding, project, ROOT } from "../support/project.js";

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
