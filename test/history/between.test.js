import { expect, test } from "vitest";
import { changesBetween } from "../../src/catalogue/history/between.ts";
import { describeChange } from "../../src/catalogue/history/describe.ts";
import { loadCatalogue } from "../../src/catalogue/load/load.ts";
import { finding, project } from "../support/project.js";

test("the changes between two revisions are net, and those to the work tree have no commit", () => {
  const repo = project();
  const base = repo.commit("Start", { "findings/QU-01.md": finding("QU-01"), "findings/QU-02.md": finding("QU-02") });
  repo.commit("Escalate", { "findings/QU-01.md": finding("QU-01", { severity: "S1" }) });
  const head = repo.commit(
    "Lower",
    { "findings/QU-01.md": finding("QU-01", { severity: "S3" }) },
    "2026-01-07T09:00:00Z",
  );
  repo.write({ "findings/QU-02.md": finding("QU-02", { owner: "storage" }) });
  const { catalogue } = loadCatalogue(repo.path("findings"));

  const origin = { date: "2026-01-07", commit: head, author: "Test author" };
  const lowered = { id: "QU-01", field: "severity", from: "S2", to: "S3", ...origin };
  expect(changesBetween(catalogue, base, head)).toEqual([lowered]);
  expect(changesBetween(catalogue, base)).toEqual([
    lowered,
    { id: "QU-02", field: "owner", from: null, to: "storage", date: null, commit: null, author: null },
  ]);
});

const source = (text) => ({ kind: "source", text });

test.each([
  [{ field: "status", from: "open", to: "fixed", runtime: "temporal" }, "status on temporal: open → fixed"],
  [{ field: "owner", from: null, to: "storage" }, "owner: storage"],
  [{ field: "owner", from: "storage", to: null }, "owner: storage → none"],
  [{ field: "fixedIn", from: [], to: ["!279"] }, "fixed in: !279"],
  [{ field: "tags", from: ["a", "b"], to: ["b", "c"] }, "tags: added c; removed a"],
  [{ field: "runtimes", from: ["js"], to: "all" }, "runtimes: js → all"],
  [{ field: "id", from: "QU-01", to: "QU-09" }, "renumbered from QU-01 to QU-09"],
  [{ field: "extra", from: { team: "a", due: 1 }, to: { team: "b", due: 1 } }, "extra fields edited: team"],
  [{ field: "evidence", from: [source("a.ts:1 (x)")], to: [source("lib/b.ts:7-9 (x)")] }, "citations re-pointed"],
  [{ field: "evidence", from: [source("a.ts:1 (x)")], to: [source("a.ts:1 (y)")] }, "evidence edited"],
  [{ field: "evidence", from: [], to: [source("a.ts:1")] }, "evidence: 1 item added"],
])("%j reads as %s", (change, words) => {
  expect(describeChange(change)).toBe(words);
});
