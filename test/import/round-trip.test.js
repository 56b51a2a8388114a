import { expect, test } from "vitest";
import { importing, refusalOf } from "../support/importing.js";
import { finding, project } from "../support/project.js";

test.each(["json", "csv", "markdown"])("what differs by runtime comes back from %s", async (format) => {
  const byRuntime = {
    go: { status: "fixed", resolution: "Drained, at last", fixedIn: ["!1"], provenBy: [] },
    jvm: { milestone: "2.4", inProgress: ["!2"], expectedToFail: ["retry"] },
  };
  const repository = project({ "findings/QU-1.md": finding("QU-1", { runtimes: ["go", "jvm"], byRuntime }) });
  const { stdout } = await repository.run("export", "--format", format);
  expect((await importing({ [`all.${format}`]: stdout })).records["QU-1"].byRuntime).toEqual(byRuntime);
});

test("a meeting's minutes come back from JSON", async () => {
  const minutes = "---\ntype: meeting\ndate: 2026-01-05\n---\n\nWe met.\n";
  const repository = project({ "findings/QU-1.md": finding("QU-1"), "findings/meetings/2026-01-05.md": minutes });
  const copy = await importing({ "all.json": (await repository.run("export")).stdout });
  expect(copy.repository.read("findings/meetings/2026-01-05.md")).toBe(minutes);
});

test("a fault in an export's settings is reported at their line, with its place in them", async () => {
  const files = { "catalogue.yaml": "version: 1\ntitel: A\n" };
  const text = JSON.stringify({ findings: [], files }, null, 2);
  expect(await refusalOf({ "all.json": text })).toMatch(/^4: catalogue\.yaml can't be written\. At its line 2: /);
});
