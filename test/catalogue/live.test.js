import { statSync, utimesSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { liveCatalogue } from "../../src/catalogue/load/live-catalogue.ts";
import { loadCatalogue } from "../../src/catalogue/load/load.ts";
import { finding, project } from "../support/project.js";

afterEach(() => vi.useRealTimers());

const FILES = { "findings/QU-1.md": finding("QU-1"), "findings/QU-2.md": finding("QU-2") };
const content = ({ catalogue: { cache, ...catalogue }, diagnostics }) => ({ catalogue, diagnostics });

test.each([
  ["an edited record", { "findings/QU-1.md": finding("QU-1", { severity: "S1" }) }],
  ["a record in a new folder", { "findings/AP/AP-1.md": finding("AP-1") }],
  ["a deleted record", { "findings/QU-2.md": null }],
  ["new settings", { "findings/catalogue.yaml": "title: Ours\n" }],
  ["a file that is refused", { "findings/QU-3.markdown": finding("QU-3") }],
])("a live catalogue stays the same object until %s, and then equals a fresh load", (_, change) => {
  const team = project(FILES);
  const live = liveCatalogue(team.path("findings"));
  const before = live.read();
  expect(live.read()).toBe(before);

  team.write(change);
  expect(content(live.read())).not.toEqual(content(before));
  expect(content(live.read())).toEqual(content(loadCatalogue(team.path("findings"))));
});

test("an edit to an old file is noticed though it keeps the size and the modification time", async () => {
  const team = project(FILES);
  const [live, file] = [liveCatalogue(team.path("findings")), team.path("findings/QU-1.md")];
  utimesSync(file, 1, 1);
  const { ctimeMs } = statSync(file);
  vi.setSystemTime(Date.now() + 60_000);
  live.read();

  await vi.waitUntil(() => {
    team.write({ "findings/QU-1.md": finding("QU-1", { severity: "S1" }) });
    utimesSync(file, 1, 1);
    return statSync(file).ctimeMs > ctimeMs;
  });
  expect(live.read().catalogue.findings[0].severity).toBe("S1");
});

test("an unsaved text stands in for its file for one reading", () => {
  const live = liveCatalogue(project(FILES).path("findings"));
  const unsaved = { path: "QU-1.md", text: finding("QU-1", { severity: "S1" }) };
  expect(live.edit(unsaved).catalogue.findings[0].severity).toBe("S1");
  expect(live.read().catalogue.findings[0].severity).toBe("S2");
});
