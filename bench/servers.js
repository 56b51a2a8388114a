// Times the answers of the running language server and agent server. `node bench/servers.js [FINDINGS] [FILES] [COMMITS]`
import assert from "node:assert/strict";
import { join } from "node:path";
import { at, load } from "../dist/src/index.js";
import { timeLanguageServer } from "./lsp.js";
import { timeMcp } from "./mcp.js";
import { median, withScratch } from "./measure.js";
import { citedCode, commitAll } from "./repositories.js";

const [total = 1860, files = 400, commits = 500] = process.argv.slice(2).map(Number);

async function time(what, items, work, before) {
  const times = [];
  for (const item of items) {
    before?.();
    const started = performance.now();
    await work(item);
    times.push(performance.now() - started);
  }
  console.log(`  ${what}: ${median(times).toFixed(0)} ms, at most ${Math.max(...times).toFixed(0)} ms`);
}

await withScratch(async (cwd) => {
  const paths = citedCode(cwd, { total, files, commits });
  const catalogue = load(join(cwd, "findings"));
  console.log(`${total} findings, ${files} files, ${commits} commits\nthe language server`);
  await timeLanguageServer({
    cwd,
    sources: paths,
    records: catalogue.findings.slice(0, paths.length).map(({ source }) => join(catalogue.dir, source.path)),
    commit: () => commitAll(cwd),
    time,
  });

  const idsIn = (result) => result.findings.map(({ id }) => id).sort();
  const everywhere = at({ path: cwd }, { catalogue }).findings;
  for (const path of paths) {
    const expected = idsIn({
      findings: everywhere.filter(({ citations }) => citations.some((each) => join(cwd, each.path) === path)),
    });
    assert.deepEqual(
      idsIn(at({ path }, { catalogue: catalogue.dir })),
      expected,
      "Following fewer citations loses none.",
    );
  }

  // Last, because it files findings.
  console.log("the agent server");
  await timeMcp(cwd, paths);
});
