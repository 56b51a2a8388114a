// On the shipped catalogue, whose records name one another in many ways. test/site/rebuild.test.js compares real builds.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fileKeys, READINGS } from "../../src/site/build/file-keys.ts";
import { recordPage } from "../../src/site/data/record-page.ts";
import { filesOf } from "../../src/site/integration/files.ts";
import { gatherSite } from "../../src/site/site.ts";
import { project, ROOT } from "../support/project.js";

const team = project();
cpSync(join(ROOT, "findings"), team.path("findings"), { recursive: true });
const gather = () => gatherSite({ dir: team.path("findings") }, { refuseErrors: false });

function recordFiles(site) {
  const pages = site.catalogue.records.map((record) => [`${record.id}/index.html`, recordPage(site, record)]);
  const others = Array.from(filesOf({ site, assets: { files: [] } }), ([path, make]) => [path, make()]);
  return new Map([...pages, ...others]);
}

test("a record's files read no part of the site that their key leaves out", async () => {
  const read = new Set();
  recordFiles(new Proxy(await gather(), { get: (site, name) => read.add(name) && site[name] }));
  expect(read).toContain("citedLines");
  expect([...read].filter((name) => (READINGS[name] ?? "unread") === "unread")).toEqual([]);
});

test("after edits to some findings, most keys stay, and so do the files that have them", async () => {
  let before = await gather();
  for (const round of [0, 7, 14]) {
    const [keys, files] = [fileKeys(before), recordFiles(before)];
    for (const { source } of before.catalogue.findings.filter((_, index) => index % 20 === round)) {
      const edits = { title: "Retitled", status: "withdrawn", severity: "unrated", verification: "unverified" };
      const text = source.text.replace(
        /^(title|status|severity|verification): .*/gm,
        (_, key) => `${key}: ${edits[key]}`,
      );
      team.write({ [`findings/${source.path}`]: text });
    }
    const after = await gather();
    const [newKeys, newFiles] = [fileKeys(after), recordFiles(after)];
    const kept = [...newFiles.keys()].filter((path) => newKeys.get(path) === keys.get(path));
    expect(kept.length / newFiles.size).toSatisfy((share) => share > 0.5 && share < 0.96);
    for (const path of kept) expect(newFiles.get(path), path).toEqual(files.get(path));
    before = after;
  }
});
