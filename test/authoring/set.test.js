import { describe, expect, test } from "vitest";
import { parseEdit } from "../../src/authoring/edit/parse-edit.ts";
import { planSet } from "../../src/authoring/edit/set.ts";
import { assemble } from "../support/catalogue.js";
import { decision, finding, project, withLine } from "../support/project.js";

const CONFIG = "runtimes:\n  node: {paths: [worker/]}\n  cf-do: {label: Durable Object}\n  deno:\n";
const HEAD = "---\nid: QU-1\ntitle: Slow\nseverity: S2\nverification: verified\nstatus: open\n";

/** The lines besides those of HEAD, once the assignments are made. */
function linesAfter(lines, assignments, runtime) {
  const text = `${HEAD}${lines}---\n`;
  const { files } = planSet(
    assemble({ "catalogue.yaml": CONFIG, "QU-1.md": text }),
    ["qu-1"],
    assignments.map(parseEdit),
    runtime,
  );
  return HEAD.split(/^/m)
    .reduce((rest, line) => rest.replace(line, ""), files[0]?.text ?? text)
    .slice(0, -4);
}

// biome-ignore format: a table
test.each([
  ["a value is text, never YAML", "", ["owner=a: b #c", "fixedIn=!257,#12"], 'owner: "a: b #c"\nfixedIn: ["!257", "#12"]\n'],
  ["a value may hold = and commas", "", ["resolution=a=b, c", "provenBy=[a, b]"], 'resolution: a=b, c\nprovenBy:\n  - "[a, b]"\n'],
  ["keys and dates may be spelt in other ways", "", ["defer-until=5 March 2026"], 'deferUntil: "2026-03-05"\n'],
  ["nothing after = removes the field", "owner: a # who\ntags: [x]\n", ["owner="], "tags: [x]\n"],
  ["the same value keeps its spelling", "runtimes: Durable Object\n", ["runtimes=cf-do"], "runtimes: Durable Object\n"],
  ["an item is added once", "tags: [a]\n", ["tags+=a,b", "tags+=b"], "tags: [a, b]\n"],
  ["tags keep their case and signs", "tags: [C, C++]\n", ["tags+=C#", "tags-=C"], "tags: [C++, C#]\n"],
  ["a list typed with commas grows", "tags: a, b\n", ["tags+=c"], "tags: [a, b, c]\n"],
  ["a single value grows", "fixedIn: !257\n", ["fixedIn+=#12"], 'fixedIn: ["!257", "#12"]\n'],
  ["a list may be typed in brackets", "", ["tags=[a, b]"], "tags: [a, b]\n"],
  ["an item is removed under any spelling", "runtimes: [Node, deno]\n", ["runtimes-=node"], "runtimes: [deno]\n"],
  ["the last item takes its key along", "tags: [a]\n", ["tags-=a"], ""],
  ["an invalid item is not lost", "related: [oops]\n", ["related+=QU-2"], "related: [oops, QU-2]\n"],
  ["no runtime left means shared code", "runtimes: [node]\n", ["runtimes-=node"], "runtimes: []\n"],
  ["all runtimes but one are spelt out", "runtimes: all\n", ["runtimes-=deno"], "runtimes: [node, cf-do]\n"],
  ["all that was just set is spelt out too", "runtimes: [node]\n", ["runtimes=all", "runtimes-=node"], "runtimes: [cf-do, deno]\n"],
  ["derived runtimes are kept", "evidence: worker/a.ts:1\n", ["runtimes+=deno"], "runtimes: [node, deno]\nevidence: worker/a.ts:1\n"],
  ["evidence takes a kind", "evidence:\n  - a.ts:1\n", ["evidence+=live: 3, of 10"], "evidence:\n  - a.ts:1\n  - live: 3, of 10\n"],
  ["the planning fields are set", "", ["milestone=2.10", "inProgress+=!3", "verifiedOn=5 March 2026"], 'verifiedOn: "2026-03-05"\nmilestone: "2.10"\ninProgress: ["!3"]\n'],
  ["one item gets new lines, and the others stay as typed", "evidence:\n  - 'a.ts:1' # first\n  - contrast: b.ts:2\n", ["evidence.2=b.ts:7"], "evidence:\n  - 'a.ts:1' # first\n  - contrast: b.ts:7\n"],
  ["a reworded item keeps its anchor", "evidence:\n  - id: log\n    text: seen\n", ["evidence.log=live: seen twice"], "evidence:\n  - kind: live\n    id: log\n    text: seen twice\n"],
  ["items are numbered as they were", "evidence: [a.ts:1, b.ts:2, c.ts:3]\n", ["evidence.1=", "evidence.2=", "evidence+=d.ts:4"], 'evidence: [c.ts:3, "d.ts:4"]\n'],
  ["a bare line keeps its file when the item that named it is removed", "evidence:\n  - a.ts:1\n  - b.ts:2\n  - also :5\n", ["evidence-=b.ts:2"], "evidence:\n  - a.ts:1\n  - text: also :5\n    path: b.ts\n"],
  ["a short name keeps its file when that item is removed", "evidence:\n  - src/a.ts:1\n  - a.ts:5\n", ["evidence-=src/a.ts:1"], "evidence:\n  - text: src/a.ts:5\n    id: source-019bb6\n"],
  ["a removed item takes its own comment along", "evidence:\n  - b.ts:2 # gone\n  - also :5 # stays\n", ["evidence-=b.ts:2"], "evidence:\n  - text: also :5 # stays\n    path: b.ts\n"],
  ["emptying a guessed field settles the guess", "fixedIn: [!1]\nneedsReview: [derived-fix]\n", ["fixedIn=[]"], ""],
  ["removing `reviewed` settles none", "reviewed: 2026-03-05\nneedsReview: [derived-fix]\n", ["reviewed="], "needsReview: [derived-fix]\n"],
  ["a bare line keeps its file when the list is set anew", "evidence:\n  - b.ts:2\n  - also :5\n", ['evidence=["a.ts:1", "also :5"]'], "evidence:\n  - a.ts:1\n  - text: also :5\n    path: b.ts\n"],
  ["evidence with an error can be replaced", "evidence:\n  - oops: a\n", ["evidence=a.ts:1"], "evidence:\n  - a.ts:1\n"],
  ["a pinned item is removed by its text", "evidence:\n  - {text: a.ts:1, commit: abcdef1}\n", ["evidence-=a.ts:1"], ""],
  ["a team's own field is set", "", ["extra.Found by=0123"], 'extra:\n  Found by: "0123"\n'],
  ["a team's own list grows", "extra: {seen: 7}\n", ["extra.seen+=7", "extra.seen+=x"], "extra: {seen: [7, x]}\n"],
  ["the last own field takes extra along", "extra:\n  a: b\n", ["extra.a="], ""],
])("%s", (_name, lines, assignments, expected) => {
  expect(linesAfter(lines, assignments)).toBe(expected);
});

describe("on one runtime", () => {
  test("a list goes on from the record's own", () => {
    expect(linesAfter("fixedIn: [!1]\n", ["status=Fixed", "fixedIn+=!2"], "Durable Object")).toBe(
      'byRuntime:\n  cf-do:\n    status: fixed\n    fixedIn: ["!1", "!2"]\nfixedIn: [!1]\n',
    );
  });

  test("the entry is found under another spelling, and goes with its last field", () => {
    const lines = "byRuntime:\n  Node: {status: fixed}\n";
    expect(linesAfter(lines, ["status=open"], "node")).toBe(lines.replace("fixed", "open"));
    expect(linesAfter(lines, ["status="], "node")).toBe("");
  });

  test("an entry under another spelling gets a copy of the reason that it shared", () => {
    const lines = "resolution: Not ours.\nbyRuntime:\n  Durable Object: # why\n    status: withdrawn\n";
    expect(linesAfter(lines, ["status=fixed", "fixedIn=!1"])).toBe(
      'status: fixed\nfixedIn: ["!1"]\nbyRuntime:\n  Durable Object: # why\n    status: withdrawn\n    resolution: Not ours.\n',
    );
  });

  test("an entry keeps the old reason when the finding gets a new one", () => {
    const entry = "byRuntime:\n  node:\n    status: withdrawn\n";
    expect(linesAfter(`resolution: Not ours.\n${entry}`, ["status=fixed", "resolution=Rewritten."])).toBe(
      `status: fixed\nresolution: Rewritten.\n${entry}    resolution: Not ours.\n`,
    );
  });

  test("an entry with an error is corrected under its own spelling", () => {
    const lines = "byRuntime:\n  Durable Object:\n    status: oops\n";
    expect(linesAfter(lines, ["status=fixed"], "cf-do")).toBe(lines.replace("oops", "fixed"));
  });

  test("a key that was left blank stays, with its comment", () => {
    const lines = "byRuntime:\n  node:\n    status: withdrawn\n    resolution: # ask Ann\n    fixedIn: [!1]\n";
    expect(linesAfter(lines, ["fixedIn=!2"], "node")).toBe(lines.replace("!1", '"!2"'));
  });

  test("two entries for one runtime are refused, since one would be lost", () => {
    const lines =
      "byRuntime:\n  Durable Object: {status: fixed}\n  cf-do: {resolution: Gone.}\n  Node: {status: fixed}\n";
    expect(() => linesAfter(lines, ["status=open"], "node")).toThrow('"byRuntime" has two entries for one runtime.');
    expect(linesAfter(lines, ["owner=ann"])).toContain(lines);
  });
});

test("no key is set on top of text", () => {
  expect(() => linesAfter("extra: text\n", ["extra.a=b"])).toThrow('In QU-1, "extra" must hold keys with values.');
});

test.each([
  ["severity=S4", undefined, 'severity=S4: "S4" is not a severity. Use S1, S2, S3 or unrated, or add it'],
  ["ownr=a", undefined, '"ownr" is not a field of a finding. Did you mean "owner"?'],
  ["title=", undefined, "Every finding has a title, so it can't be removed."],
  ["owner+=a", undefined, '"owner" is not a list.'],
  ["tags+=", undefined, "Name the item after +=."],
  ["id=QU-2", undefined, "An id changes with `findings renumber`"],
  ["reviewed=01/02/2026", undefined, "could be day first or month first"],
  ["loose", undefined, '"loose" is not KEY=VALUE.'],
  ["evidence.3=a.ts:1", undefined, 'QU-1 has no evidence item "3".'],
  ["body=Text", "node", "Leave out `runtime`."],
  ["owner=a", "node", '"owner" is the same on every runtime.'],
  ["status=open", "nod", '"nod" is not a runtime. Did you mean "node"?'],
  ["status=open", "all", "`runtime` takes the names of runtimes."],
])("%s is refused", (assignment, runtime, message) => {
  expect(() => linesAfter("", [assignment], runtime)).toThrow(message);
});

describe("the command", () => {
  const files = {
    "findings/QU-1.md": finding("QU-1", { runtimes: ["node"], resolution: "Not ours." }),
    "findings/QU-2.md": finding("QU-2", { aliases: ["QU-9"] }),
    "findings/D-1.md": decision("D-1"),
  };

  test("changes several records and says how, after a dry run that writes nothing", async () => {
    const folder = project(files);
    const stdout = "QU-2  tags  none → [db]\nD-1   tags  none → [db]\n";
    const dry = await folder.run("set", "qu-9", "D-1", "tags+=db", "--dry-run");
    expect(dry).toEqual({ status: 0, stdout, stderr: "Would change 2 records.\n" });
    expect(folder.snapshot()).toEqual(files);
    expect(await folder.run("set", "qu-9,D-1", "tags+=db")).toEqual({
      status: 0,
      stdout,
      stderr: "Changed 2 records.\n",
    });
    expect(folder.read("findings/D-1.md")).toBe(withLine(decision("D-1"), "title", "tags: [db]"));
  });

  test("changes no record when one of them can't take it", async () => {
    const folder = project(files);
    const broken = await folder.run("set", "QU-1", "QU-2", "status=withdrawn");
    expect([broken.status, broken.stderr]).toEqual([
      1,
      expect.stringContaining("QU-2 is withdrawn, and doesn't say why"),
    ]);
    const missing = await folder.run("set", "QU-1", "QU-02", "owner=core");
    expect([missing.status, missing.stderr]).toEqual([2, 'error  No record has the id QU-02. Did you mean "QU-2"?\n']);
    expect(folder.snapshot()).toEqual(files);
  });

  test("says when the last runtime is fixed, and when the finding doesn't reach the runtime", async () => {
    const folder = project(files);
    expect((await folder.run("set", "QU-1", "--runtime", "node", "status=fixed")).stderr).toContain(
      "QU-1 is fixed on each of its runtimes. Close it with `findings close QU-1`.",
    );
    expect((await folder.run("set", "QU-1", "--runtime", "deno", "status=open")).stderr).toContain(
      "QU-1 doesn't list deno.",
    );
  });

  test.each([
    [
      "status=fixed fixedIn=!7",
      "QU-1 stays open on node. To change that too, run `findings set QU-1 --runtime node status=`.",
    ],
    ["commit=2222222", "In QU-1, this leaves 1 evidence item with a `commit` of its own."],
    ["evidence+=b.ts:9", "The new lines in QU-1 are read as of its commit, 1111111."],
    ["evidence.1= evidence+=b.ts:9", "If they are newer, set `evidence.1.commit`."],
  ])("says what still overrides %s", async (line, advice) => {
    const evidence = [{ text: "a.ts:1", commit: "3333333" }];
    const fields = { runtimes: ["node"], byRuntime: { node: { status: "open" } }, commit: "1111111", evidence };
    const folder = project({ "findings/QU-1.md": finding("QU-1", fields) });
    expect(await folder.run("set", "QU-1", ...line.split(" "))).toMatchObject({
      status: 0,
      stderr: expect.stringContaining(advice),
    });
  });

  test("changes several runtimes at once", async () => {
    const folder = project({ "findings/QU-1.md": finding("QU-1", { runtimes: ["a", "b", "c", "d"] }) });
    await folder.run("set", "QU-1", "--runtime", "a", "--runtime", "b,c", "milestone=2.4");
    const planned = { milestone: "2.4" };
    expect((await folder.json("show", "QU-1")).byRuntime).toEqual({ a: planned, b: planned, c: planned });
  });

  test("replaces the body, or adds to it once", async () => {
    const folder = project(files);
    await folder.run("set", "D-1", "--body", "First.");
    for (const _ of [1, 2]) await folder.run("set", "D-1", "body+=a = b", "status=rejected");
    expect(folder.read("findings/D-1.md")).toBe(decision("D-1", { status: "rejected", body: "First.\n\na = b" }));
  });

  test("looks up a revision, and pins new lines to HEAD where the record's pin is older", async () => {
    const folder = project();
    const old = folder.commit("Start", {
      "src/a.ts": "one\n",
      "findings/QU-1.md": finding("QU-1", { evidence: "src/a.ts:1" }),
    });
    const head = folder.commit("Edit", { "src/a.ts": "one\ntwo\n" });
    const pins = async () => {
      const { commit, evidence } = await folder.json("show", "QU-1");
      return [commit, ...evidence.map((item) => item.commit)];
    };
    await folder.run("set", "QU-1", "commit=HEAD~1");
    await folder.run("set", "QU-1", "evidence+=src/a.ts:2", "evidence+=elsewhere/b.ts:2");
    expect(await pins()).toEqual([old.slice(0, 10), undefined, head.slice(0, 10), undefined]);
    await folder.run("set", "QU-1", "evidence.1=src/a.ts:1-2", "evidence.2.commit=", "evidence.3.commit=HEAD");
    expect(await pins()).toEqual([old.slice(0, 10), head.slice(0, 10), undefined, head.slice(0, 10)]);
    expect((await folder.run("set", "QU-1", "commit=nope", "--dry-run")).stderr).toContain('"nope" is not a commit in');
  });

  test("takes an id from a list in any case", async () => {
    const folder = project({ ...files, "findings/QU-3.md": finding("QU-3", { related: ["QU-1", "QU-2"] }) });
    expect((await folder.json("set", "QU-3", "related-=qu-1")).changes).toMatchObject([{ to: ["QU-2"] }]);
  });

  test("mends a flawed record while another file can't be read", async () => {
    const folder = project({ "findings/QU-1.md": finding("QU-1", { severity: "S9" }), "findings/QU-2.md": "Notes" });
    expect(await folder.json("set", "QU-1", "severity=s1")).toEqual({
      changes: [{ id: "QU-1", field: "severity", from: "S9", to: "S1" }],
    });
  });
});
