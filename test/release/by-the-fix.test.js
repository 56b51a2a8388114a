import { expect, test } from "vitest";
import { finding, project } from "../support/project.js";

const record = (id, fields) => ({ [`findings/${id}.md`]: finding(id, { title: `Defect ${id}`, ...fields }) });
const fixedIn = (...references) => ({ status: "fixed", fixedIn: references });
const day = (number) => `2026-01-${String(number).padStart(2, "0")}T12:00:00Z`;

/** The code has three releases, with a fix before v2 and one before v3. The catalogue is in `home`, or with the code. */
function releases(home) {
  const code = project();
  const catalogue = home ?? code;
  catalogue.commit(
    "File",
    { ...record("QU-1"), ...record("QU-2", { runtimes: ["a", "b"] }), ...record("QU-3") },
    day(1),
  );
  const release = (name, message, number) => {
    const commit = code.commit(message, { "a.ts": message }, day(number));
    code.git("tag", name);
    return commit.slice(0, 10);
  };
  release("v1", "Start", 2);
  const early = release("v2", "Mend one (#12)", 4);
  const late = release("v3", "Mend another", 8);
  const repo = home ? ["--repo", code.dir] : [];
  const notes = (since, until, ...flags) =>
    catalogue.json("release-notes", "--since", since, "--until", until, ...repo, ...flags);
  return { code, catalogue, early, late, notes };
}

test.each([
  ["with the code", () => undefined],
  ["in a repository of its own", project],
])("a catalogue %s credits a late closing to the release that holds the fix", async (_, home) => {
  const { catalogue, early, late, notes } = releases(home());
  const onA = { runtimes: ["a", "b"], byRuntime: { a: fixedIn("#12") } };
  const closings = [
    record("QU-1", fixedIn(early)),
    record("QU-2", onA),
    record("QU-3", fixedIn(early, late)),
    record("QU-4", fixedIn(early)),
  ];
  catalogue.commit("Close them late", Object.assign({}, ...closings), day(10));

  expect(await notes("v1", "v2")).toMatchObject({ fixed: ["QU-1", "QU-4"], known: ["QU-2", "QU-3"], new: [] });
  expect(await notes("v1", "v2", "--runtime", "a")).toMatchObject({ fixed: ["QU-1", "QU-2", "QU-4"] });
  expect(await notes("v2", "v3")).toMatchObject({ fixed: ["QU-3"], known: ["QU-2"] });
  expect(await notes("v3", "HEAD")).toMatchObject({ fixed: [], warnings: [] });
});

test("a finding that was filed after the release is fixed there only on the runtimes whose fix it holds", async () => {
  const { code, early, late, notes } = releases();
  const filed = [
    { ...fixedIn(early), byRuntime: { b: { status: "open" } } },
    { ...fixedIn(early), byRuntime: { b: fixedIn(late) } },
    { ...fixedIn(early), byRuntime: { b: { status: "withdrawn", resolution: "Not here." } } },
    { byRuntime: { a: fixedIn(early) } },
  ].map((fields, index) => record(`ST-${index + 1}`, { runtimes: ["a", "b"], ...fields }));
  code.commit("File them late", Object.assign({}, ...filed));
  expect(await notes("v1", "v2", "--runtime", "a")).toMatchObject({ fixed: ["ST-1", "ST-2", "ST-3", "ST-4"] });
  expect(await notes("v1", "v2", "--runtime", "b")).toMatchObject({ fixed: [], new: ["ST-1", "ST-2", "ST-4"] });
});

test("a finding that was closed before its fix was merged is a known issue of the release in between", async () => {
  const { code, notes } = releases();
  code.git("switch", "-qc", "fix");
  const fix = code.commit("Mend it", { "b.ts": "" });
  code.git("switch", "-q", "main");
  code.commit("Close early", record("QU-1", fixedIn(fix)));
  code.git("tag", "v4");
  code.git("merge", "-q", "--no-edit", "fix");
  expect(await notes("v3", "v4")).toMatchObject({ fixed: [], known: ["QU-1", "QU-2", "QU-3"] });
  expect(await notes("v4", "HEAD")).toMatchObject({ fixed: ["QU-1"] });
});

test("a fix that was undone doesn't count for the release that has the regression", async () => {
  const { code, early, notes } = releases();
  code.commit("Reopen", record("QU-1", { fixedIn: [early] }));
  code.git("tag", "v4");
  code.commit("Close again", record("QU-1", fixedIn(early)));
  expect(await notes("v3", "v4")).toMatchObject({ reopened: ["QU-1"] });
});

test("a commit that is not in the history is named, and goes by the record", async () => {
  const { code, notes } = releases();
  code.commit("Close", record("QU-1", fixedIn("abcdef1234")));
  expect(await notes("v3", "HEAD")).toMatchObject({
    fixed: ["QU-1"],
    warnings: [expect.stringContaining("QU-1 are not in this history")],
  });
});
