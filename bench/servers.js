// The answers of the running language server and agent server.
import { join } from "node:path";
import { load } from "../dist/src/index.js";
import { timeLanguageServer } from "./lsp.js";
import { timeMcp } from "./mcp.js";
import { timed } from "./measure.js";
import { SHAPES } from "./shapes.js";

export default async function ({ quick, scratch, report }) {
  const env = { ...process.env, FINDINGS_CACHE: join(scratch, "cache") };
  for (const [index, { name, total, make }] of SHAPES.entries()) {
    const hasTargets = total === 1860;
    if (quick && !hasTargets) continue;
    const cwd = join(scratch, String(index));
    const project = { cwd, env, paths: make(cwd), catalogue: load(join(cwd, "findings")) };

    /** Reports on `work` for each item. `before` is not timed. */
    const time = async (what, items, work, { before, target } = {}) => {
      const ours = [];
      for (const item of items) {
        before?.();
        ours.push(await timed(() => work(item)));
      }
      if (target || !quick) report({ what: `${what} at ${name}`, ours, target: hasTargets ? target : undefined });
    };
    await timeLanguageServer(project, (what, ...rest) => time(`Editor: ${what}`, ...rest));
    // Last, because it files findings.
    const edits = hasTargets ? (quick ? 180 : 1200) : 0;
    await timeMcp(project, time, { quick, edits, report });
  }
}
