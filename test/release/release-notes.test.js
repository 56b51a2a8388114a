import { expect, test } from "vitest";
import { finding, project } from "../support/project.js";

const CONFIG = "runtimes: {js: {}, edge: {label: Edge, embeds: [js]}, temporal: {}}\n";

function files(records, folder = "findings") {
  const text = (id, fields) => fields && finding(id, { title: `Defect ${id}`, runtimes: ["js"], ...fields });
  return Object.fromEntries(Object.entries(records).map(([id, fields]) => [`${folder}/${id}.md`, text(id, fields)]));
}

/** A repository with a commit for each state, tagged v1, v2 and so on. */
function releases(...states) {
  const repo = project();
  for (const [at, state] of states.entries()) repo.git("tag", `v${at + 1}`, repo.commit("Release", state));
  return repo;
}

const notes = (repo, ...args) => repo.json("release-notes", "--since", "v1", "--until", "v2", ...args);
const both = ["js", "temporal"];
const withdrawn = { status: "withdrawn", resolution: "Not a defect." };

const repo = releases(
  {
    "findings/catalogue.yaml": CONFIG,
    ...files({
      "QU-1": {},
      "QU-2": { runtimes: both },
      "QU-3": { status: "fixed" },
      "QU-4": {},
      "QU-5": { runtimes: [] },
      "QU-6": {},
      "QU-7": { status: "fixed" },
      "QU-8": { runtimes: both },
    }),
  },
  files({
    "QU-1": { status: "fixed", fixedIn: ["!12"] },
    "QU-2": { runtimes: both, byRuntime: { temporal: { status: "fixed" } } },
    "QU-3": {},
    "QU-4": withdrawn,
    "QU-6": null,
    "QU-8": { runtimes: both, byRuntime: { js: { status: "fixed" }, temporal: { status: "fixed" } } },
    "QU-9": { severity: "S1", runtimes: "all", title: "A <b> tag [stays](text)" },
    "QU-10": { status: "fixed", runtimes: ["temporal"] },
  }),
  files({ "QU-5": { status: "fixed", runtimes: [] } }),
);

test("without a runtime, a finding is fixed once it is open on none", async () => {
  expect(await notes(repo)).toMatchObject({
    fixed: ["QU-1", "QU-8", "QU-10"],
    new: ["QU-9", "QU-3"],
    known: ["QU-9", "QU-2", "QU-3", "QU-5"],
    reopened: ["QU-3"],
    closed: ["QU-4"],
    removed: ["QU-6"],
    findings: { "QU-1": { title: "Defect QU-1", status: "fixed", fixedIn: ["!12"] } },
  });
});

test("a runtime has its own statuses, what it inherits, and shared code", async () => {
  expect(await notes(repo, "--runtime", "temporal")).toMatchObject({
    fixed: ["QU-2", "QU-8", "QU-10"],
    new: ["QU-9"],
    known: ["QU-9", "QU-5"],
    closed: [],
  });
  expect(await notes(repo, "--runtime", "EDGE")).toMatchObject({
    runtime: "edge",
    fixed: ["QU-1", "QU-8"],
    known: ["QU-9", "QU-2", "QU-3", "QU-5"],
  });
});

test("the markdown names each finding once, and keeps titles as text", async () => {
  expect(
    (await repo.run("release-notes", "--since", "v1", "--until", "v2")).stdout,
  ).toBe(String.raw`# Findings from v1 to v2

## Fixed

- QU-1: Defect QU-1 (S2, !12)
- QU-8: Defect QU-8 (S2)
- QU-10: Defect QU-10 (S2)

## New known issues

- QU-9: A \<b> tag \[stays\](text) (S1)
- QU-3: Defect QU-3 (S2, reopened)

## Earlier known issues

- QU-2: Defect QU-2 (S2, fixed on 1 of 2)
- QU-5: Defect QU-5 (S2)

## Closed without a fix

- QU-4: Defect QU-4 (S2, withdrawn)

## No longer listed

- QU-6: Defect QU-6 (S2)
`);
});

test("the end is HEAD by default, whatever the work tree holds", async () => {
  repo.write({ "findings/QU-2.md": "---\nbroken" });
  const { stdout, status } = await repo.run("release-notes", "--since", "v2", "--site", "https://x.test/");
  expect(stdout).toContain("## Fixed\n\n- [QU-5](<https://x.test/QU-5/>): Defect QU-5 (S2)\n\n## Earlier");
  expect(status).toBe(0);
});

test.each([
  [["--since", "v9"], '"v9" is not a tag, branch or commit'],
  [["--since", "v2", "--until", "v1"], "Swap them."],
  [["--since", "v1", "--runtime", "temporl"], 'no runtime "temporl" at HEAD. Did you mean'],
])("%j is refused", async (args, message) => {
  expect(await repo.run("release-notes", ...args)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

test("a finding that was renumbered, split or merged is no news", async () => {
  const renamed = releases(
    {
      "findings/catalogue.yaml": CONFIG,
      ...files({ "QU-1": {}, "QU-2": {}, "QU-3": { runtimes: both }, "QU-4": {}, "QU-5": { runtimes: ["temporal"] } }),
    },
    files({
      "QU-1": null,
      "ST-1": { aliases: ["QU-1"], status: "fixed" },
      "QU-2": { title: "Another that took the id" },
      "QU-6": { title: "Defect QU-2" },
      "QU-3": {},
      "QU-7": { runtimes: ["temporal"], splitFrom: "QU-3" },
      "QU-4": { runtimes: both },
      "QU-5": { ...withdrawn, runtimes: ["temporal"], duplicateOf: "QU-4" },
    }),
  );
  expect(await notes(renamed)).toMatchObject({ fixed: ["ST-1"], new: ["QU-2"], closed: ["QU-5"], removed: [] });
  expect(await notes(renamed, "--runtime", "temporal")).toMatchObject({
    new: [],
    known: ["QU-4", "QU-7"],
    removed: [],
  });
});

test("each revision is read in its own folder, by its own statuses", async () => {
  const config = "statuses: [{name: todo, state: open}, {name: done, state: closed, fixed: true}]\n";
  const old = { "QU-1": { status: "todo" }, "QU-2": { status: "done" } };
  const at = (folder) => ({ [`${folder}/catalogue.yaml`]: config, ...files(old, folder) });
  const moved = releases(at("bugs"), files({ "QU-1": { status: "done" } }, "bugs"));
  moved.git("mv", "bugs", "findings");
  moved.commit("Move");
  moved.commit("Use the usual words", {
    "findings/catalogue.yaml": null,
    ...files({ "QU-1": { status: "fixed" }, "QU-2": { status: "fixed" } }),
  });
  for (const until of ["v2", "HEAD"])
    expect(await moved.json("release-notes", "--since", "v1", "--until", until)).toMatchObject({
      fixed: ["QU-1"],
      new: [],
      errors: [],
    });
});

test("before there was a catalogue all is new, and an import's old fixes are not this release's", async () => {
  const imported = { imported: true };
  const young = releases(
    { "README.md": "Hello" },
    files({ "QU-1": imported, "QU-2": { ...imported, status: "fixed" }, "QU-3": imported }),
    files({ "QU-3": { ...imported, status: "fixed" } }),
  );
  expect(await young.json("release-notes", "--since", "v1")).toMatchObject({
    fixed: ["QU-3"],
    new: ["QU-1"],
    warnings: [expect.stringContaining("no catalogue at v1"), expect.stringContaining("left out: QU-2.")],
  });
  expect((await young.run("release-notes", "--since", "v1", "--until", "v1")).stderr).toContain("v1 has no catalogue");
});

test("a record that can't be read is named, and fails the command", async () => {
  const broken = releases(files({ "QU-1": {} }), { "findings/QU-1.md": "---\nid: [\n---\n" });
  const { status, stderr } = await broken.run("release-notes", "--since", "v1");
  expect([status, stderr]).toEqual([1, expect.stringContaining("At HEAD, findings/QU-1.md:")]);
});

test("a finding is not fixed while `list` shows it as open", async () => {
  const jsFixed = { js: { status: "fixed", fixedIn: ["!7"] } };
  const unlisted = releases(
    files({ "QU-1": { runtimes: "all" } }),
    files({ "QU-1": { runtimes: "all", byRuntime: jsFixed } }),
  );
  expect(await notes(unlisted)).toMatchObject({ fixed: [], known: ["QU-1"] });
  expect((await unlisted.run("check", "--strict")).status).toBe(0);

  const config = "runtimes: {js: {}, temporal: {}, edge: {embeds: [js, temporal]}}\n";
  const embedding = releases(
    { "findings/catalogue.yaml": config, ...files({ "QU-1": { runtimes: both }, "QU-2": {} }) },
    files({
      "QU-1": { runtimes: both, byRuntime: jsFixed },
      "QU-2": { byRuntime: { ...jsFixed, edge: { milestone: "3" } } },
    }),
  );
  expect((await embedding.run("list", "--runtime", "edge", "--inherited", "--status", "open")).stdout).toMatch(
    /QU-1.*QU-2/s,
  );
  expect(await notes(embedding, "--runtime", "edge")).toMatchObject({ fixed: [], known: ["QU-1", "QU-2"] });
});

test("an earlier release's fix is not announced again when its runtime is split off", async () => {
  const split = releases(
    files({ "QU-1": { runtimes: both, byRuntime: { js: { status: "fixed" } } } }),
    files({ "QU-1": { runtimes: ["temporal"] }, "QU-2": { status: "fixed", splitFrom: "QU-1" } }),
  );
  for (const flags of [[], ["--runtime", "js"]]) expect((await notes(split, ...flags)).fixed).toEqual([]);
});
