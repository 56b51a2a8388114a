// The commands on a command line, with a warm cache: the everyday ones beside Backlog.md, and then all the others.
import assert from "node:assert/strict";
import { join } from "node:path";
import { COMMANDS } from "../dist/src/commands/all.js";
import { load } from "../dist/src/index.js";
import { findings, inTurns, measureOnce, median } from "./measure.js";
import { BACKLOG, backlog, writeBacklog } from "./rivals/backlog.js";
import { SHAPES } from "./shapes.js";
import { meetingOf, workloads } from "./workloads.js";

const WORDS = "deadline checkpoint";

/** Our arguments and Backlog.md's for one job, given the turn and a file of the code. */
const EVERYDAY = {
  list: () => [["list"], ["task", "list", "--plain"]],
  show: () => [
    ["show", "QU-07"],
    ["task", "view", "37", "--plain"],
  ],
  search: () => [
    ["search", WORDS],
    ["search", WORDS, "--plain"],
  ],
  set: (turn) => [
    ["set", "QU-07", `owner=team-${turn}`],
    ["task", "edit", "37", "--assignee", `team-${turn}`],
  ],
  new: (turn, path) => [
    ["new", "QU", `Job ${turn} is lost`, `evidence+=${path}:${turn + 1}`],
    ["task", "create", `Job ${turn} is lost`, "--ref", `${path}:${turn + 1}`],
  ],
};

const TARGETS = { 186: ["list", "show", "search", "set", "new"], 1860: ["set", "new"] };

export default async function ({ quick, runs, scratch, report }) {
  const env = { FINDINGS_CACHE: join(scratch, "cache") };
  const start = await inTurns(runs, {
    ours: () => measureOnce(findings("--version"), { env }),
    node: () => measureOnce([process.execPath, "--eval", "0"]),
  });
  report({ what: "`--version`", ours: start.ours, peer: { name: "Node's start", samples: start.node } });

  for (const [index, shape] of SHAPES.entries()) {
    const targeted = TARGETS[shape.total] ?? [];
    if (quick && targeted.length === 0) continue;
    const cwd = join(scratch, `ours-${index}`);
    const run = (args, status) => measureOnce(findings(...args), { cwd, env, status });
    const project = { cwd, run, paths: shape.make(cwd), catalogue: load(join(cwd, "findings")) };
    const reportAt = ({ what, ...row }) => report({ what: `${what} at ${shape.name}`, ...row });

    await timeEveryday(project, join(scratch, `backlog-${index}`), { quick, runs, targeted, report: reportAt });
    if (shape.total === 1860) await timeApply(project, runs, reportAt);
    if (!quick) await timeOthers(project, runs, reportAt);
  }
}

async function timeEveryday({ run, paths: [path], catalogue }, cwd, { quick, runs, targeted, report }) {
  writeBacklog(cwd, catalogue);
  for (const name of quick ? targeted : Object.keys(EVERYDAY)) {
    const argumentsAt = (turn) => EVERYDAY[name](turn, path);
    run(argumentsAt(0)[0]);
    const { ours, theirs } = await inTurns(runs, {
      ours: (turn) => run(argumentsAt(turn)[0]),
      theirs: (turn) => measureOnce(backlog(...argumentsAt(turn)[1]), { cwd }),
    });
    const target = targeted.includes(name) ? 0.5 : undefined;
    report({ what: `\`${name}\``, ours, peer: { name: BACKLOG, samples: theirs }, target });
  }
}

/** Ten times the decisions may take at most ten times as long. */
async function timeApply(project, runs, report) {
  const apply = (decisions) => () => project.run(["apply", meetingOf(project, decisions), "--dry-run"]);
  const { few, many } = await inTurns(runs, { few: apply(30), many: apply(300) });
  report({ what: "`apply` of 300 decisions", ours: many, peer: { name: "30 decisions", samples: few }, target: 10 });
}

async function timeOthers(project, runs, report) {
  const all = workloads(project);
  const timed = [...Object.keys(EVERYDAY), ...all.map(({ args }) => args[0]), "build"];
  assert.deepEqual(
    Object.keys(COMMANDS).filter((name) => !timed.includes(name)),
    [],
    "Every command is timed.",
  );

  for (const { args, status, before, after } of all) {
    const [what] = args;
    before?.();
    const first = project.run(args, status);
    const { ours } = await inTurns(runs, { ours: () => project.run(args, status) });
    after?.();
    const isHelped = first.seconds > 1.5 * median(ours.map(({ seconds }) => seconds));
    if (isHelped) report({ what: `\`${what}\`, the first time,`, ours: [first] });
    report({ what: `\`${what}\``, ours });
  }
}
