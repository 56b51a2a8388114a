import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { ENV, project, ROOT } from "../support/project.js";

const example = project();
let transcript;
beforeAll(() => {
  transcript = execFileSync(process.execPath, [join(ROOT, "examples/queue/run.js"), example.dir], {
    env: ENV,
    encoding: "utf8",
  });
});

test("the example prints what the walkthrough shows", () => {
  const walkthrough = readFileSync(join(ROOT, "docs/walkthrough.md"), "utf8");
  const shown = [...walkthrough.matchAll(/^```console\n(.*?)^```/gms)]
    .slice(1)
    .map(([, block]) => block.replaceAll("\\\n    ", ""));
  expect(shown).toHaveLength(10);
  for (const part of shown.flatMap((block) => block.split(/…\n?|^(?=\$ )/m))) expect(transcript).toContain(part);
});

test("the example's site shows the reopened finding with its cited lines", () => {
  const page = example.read("site/QU-01/index.html");
  expect(page).toContain('data-verdict="reproduced"');
  expect(page).toMatch(/<figure class="snippet">.*src\/journal-queue\.js:9-12.*retry/s);
});

test("the example's site has both meetings, and the finding keeps the colleague's edits", () => {
  expect(example.read("site/triage/meetings/2026-11-03/index.html")).toContain("One regression this week.");
  expect(example.read("site/triage/meetings/2026-11-10/index.html")).toContain("on journal: in progress:");
  expect(example.read("findings/QU/QU-01.md")).toMatch(/^(?=.*owner: storage\n)(?=.*milestone: v2\.1\n)/s);
});
