import { beforeAll, describe, expect, test } from "vitest";
import { junit } from "../support/junit.js";
import { decision, finding, project } from "../support/project.js";
import { recordPages } from "../support/record-pages.js";

const byHeading = (sections, heading, items) => sections.map((each) => [each.one(heading).text, ...each.texts(items)]);
const answers = (page) =>
  Object.fromEntries(byHeading(page.all(".answers > div"), "dt", "dd").map(([name, ...values]) => [name, values]));
const links = (page) => byHeading(page.all(".links > section"), "h3", ".id");
const description = (page) => page.one("meta[name=description]").content;
const records = (make, fieldsById) =>
  Object.fromEntries(Object.entries(fieldsById).map(([id, fields]) => [`findings/${id}.md`, make(id, fields)]));

describe("a finding's page", () => {
  let pages;
  beforeAll(async () => {
    const work = project({
      "findings/catalogue.yaml": `severities: {S1: Data is lost., S2: It is slow.}
runtimes: {js: {paths: js/}, edge: {embeds: js}, temporal: , dbos: }`,
      ...records(finding, {
        "QU-1": {
          severity: "S1",
          runtimes: ["js", "temporal"],
          byRuntime: { temporal: { status: "fixed", fixedIn: "!7", provenBy: ["keeps it"] } },
          witnessedBy: ["drops it", "drops it twice"],
          inProgress: ["!9"],
          milestone: "2.5",
          evidence: [{ contrast: "ok/a.ts:1" }, "js/a.ts:1, :5", "js/b.ts:2", "js/c.ts:3", "js/d.ts:4"],
        },
        "QU-2": { status: "fixed", resolution: "15 cells", evidence: ["js/a.ts:1", { conformance: "They pass." }] },
        "QU-3": { status: "fixed", resolution: "It is sorted.", provenBy: ["sorts"], body: "As QU-4 and QU-5." },
        "QU-4": { body: "As QU-3." },
        "QU-5": { blockedBy: "QU-3", splitFrom: "QU-3", related: "QU-3" },
      }),
      "junit.xml": junit({ sorts: "failed", "drops it": "failed", "drops it twice": "failed", "keeps it": "passed" }),
    });
    pages = await recordPages(work, { junit: [work.path("junit.xml")] });
  });

  test("answers how bad it is, where, on which runtimes it is fixed, and what proves that", () => {
    expect(answers(pages["QU-1"])).toEqual({
      "How bad": ["Data is lost."],
      Where: ["js/a.ts:1 and 1 more place in it", "js/b.ts:2", "js/c.ts:3 and 1 more file"],
      Runtimes: [
        "open js tests say reproduced",
        "open edge inherited from js",
        "fixed temporal fixed in !7 · tests say proven",
        "not affected dbos",
      ],
      Fix: ["In progress in !9 · milestone 2.5"],
      Proof: [
        "The fix is checked by 1 test keeps it",
        "The defect is shown by 2 tests such as drops it",
        "In this site's test run: reproduced",
      ],
    });
  });

  test("opens with the other parts of a finding that was split, and their status", () => {
    expect(answers(pages["QU-3"])["Split into"]).toEqual([expect.stringMatching(/^QU-5 .* open$/)]);
    expect(answers(pages["QU-5"])["Split from"]).toEqual([expect.stringMatching(/^QU-3 .* fixed$/)]);
  });

  test("clears no runtime on the strength of derived ones", () => {
    expect(answers(pages["QU-2"]).Runtimes.at(-1)).toBe("not cited temporal, dbos");
  });

  test("gives a count of cells as a claim of proof, and not as the resolution", () => {
    const { Resolution, Proof } = answers(pages["QU-2"]);
    expect([Resolution, Proof[0]]).toEqual([
      undefined,
      "Its resolution counts 15 cells. No test is listed as proof of the fix. See 1 conformance note.",
    ]);
    expect(answers(pages["QU-3"]).Resolution).toEqual(["It is sorted."]);
  });

  test("says beside the status that a test run disputes it", () => {
    expect(pages["QU-3"].one(".state").text).toBe("S2 fixed tests say regressed verified");
  });

  test("lists each linked record once", () => {
    expect(links(pages["QU-3"])).toEqual([
      ["Blocks and split into", "QU-5"],
      ["Mentions and mentioned by", "QU-4"],
    ]);
  });
});

test.each([
  ["fixed on 1 of 2", { status: "fixed", runtimes: ["js", "edge"] }],
  ["open on <Edge>", { status: "fixed", runtimes: ["js"] }],
  ["open on <Edge>", { status: "fixed", runtimes: [] }],
  ["open on <Edge>", { status: "withdrawn", runtimes: ["js", "edge"] }],
])("a closed status that a runtime contradicts says %j in the head, a preview and a link: %j", async (said, fields) => {
  const pages = await recordPages(
    project({
      "findings/catalogue.yaml": "runtimes: {js: , edge: {label: <Edge>, embeds: js}}",
      ...records(finding, {
        "QU-1": { ...fields, resolution: "Done.", byRuntime: { edge: { status: "open" } } },
        "QU-2": { related: "QU-1" },
      }),
    }),
  );
  expect(description(pages["QU-1"])).toBe(`S2, ${fields.status}, ${said}. It goes wrong.`);
  for (const { text } of [pages["QU-1"].one(".state"), pages["QU-2"].one(".links li")])
    expect(text).toContain(`S2 ${fields.status} ${said.replace("fixed ", "")}`);
});

test.each([
  ["in the usual words", "title: Ours", (status) => status],
  [
    "with capitals",
    "decisionStatuses: [Proposed, Accepted, Rejected, Superseded]",
    (status) => status[0].toUpperCase() + status.slice(1),
  ],
])("only an accepted decision supersedes another, %s", async (_, config, spell) => {
  const pages = await recordPages(
    project({
      "findings/catalogue.yaml": config,
      ...records(decision, {
        "D-1": { status: spell("superseded") },
        "D-2": { status: spell("accepted"), supersedes: "D-1" },
        "D-3": { status: spell("accepted"), supersedes: "D-2" },
        "D-4": { status: spell("rejected"), supersedes: "D-3" },
        "D-5": { status: spell("proposed"), supersedes: "D-3" },
      }),
    }),
  );
  expect(pages["D-1"].texts(".retired .record-line")).toEqual([
    `D-2 Retry at most three times ${spell("superseded")}`,
    `D-3 Retry at most three times ${spell("accepted")}`,
  ]);
  expect(pages["D-2"].one(".retired p").text).toBe(`The file of D-2 still says status: ${spell("accepted")}.`);
  expect(description(pages["D-2"])).toBe(`${spell("superseded")}. It goes wrong.`);
  expect(pages["D-3"].one(".retired")).toBeUndefined();
  expect(links(pages["D-3"])).toEqual([
    ["Replacement not adopted", "D-4"],
    ["Proposed replacement", "D-5"],
    ["Supersedes", "D-2"],
  ]);
  expect(pages["D-3"].texts(".graph .closed")).toEqual(["D-4", "D-2"]);
  expect(pages["D-4"].one(".retired strong").text).toBe(`This decision is ${spell("rejected")}.`);
});

describe("beside a clone of the code", () => {
  const HOST = "https://gitlab.example.test/code/-/";
  let pages;
  let commit;
  beforeAll(async () => {
    const work = project();
    commit = work.commit("Start", {
      "app/src/a.ts": "a\n",
      "app/x/b.ts": "b\n",
      "lib/x/b.ts": "b\n",
      "app/old.ts": "c\n",
    });
    work.commit("Remove", { "app/old.ts": null });
    work.write({
      "findings/catalogue.yaml": 'repositories: {code: {url: "https://gitlab.example.test/code"}}',
      ...records(finding, {
        "QU-1": {
          evidence: ["app/src/a.ts:1", "src/a.ts:1", "app/src/", "x/b.ts:1", "zod/v4/core.js:9", "app/old.ts:1"],
        },
        "QU-2": { commit, status: "fixed", evidence: ["app/old.ts:1", "app/never.ts:1"], imported: true },
      }),
    });
    pages = await recordPages(work);
  });
  const targets = (id) => pages[id].all(".kind-source li").map((item) => item.one(".cite").href?.replace(HOST, ""));

  test("a citation links only to what the repository holds, and a partial path to the one file that it fits", () => {
    const whole = "blob/main/app/src/a.ts#L1";
    expect(targets("QU-1")).toEqual([whole, whole, "tree/main/app/src/", undefined, undefined, undefined]);
    expect(targets("QU-2")).toEqual([`blob/${commit}/app/old.ts#L1`, undefined]);
  });

  test("only a record that came from an import is said to be imported, before the first commit too", () => {
    const opening = (id) => pages[id].one(".timeline div").text;
    expect([opening("QU-1"), opening("QU-2")]).toEqual(["added as S2, open", "imported as S2, fixed"]);
  });
});

test.each([
  ["a handbook", "https://gitlab.example.test/team/handbook.git", ["docs/index.md"], false],
  ["a handbook with both folders", "git@gitlab.example.test:team/handbook.git", ["docs/a.md", "src/site.js"], false],
  ["a handbook with no origin", undefined, ["docs/index.md"], false],
  ["the repository itself", "git@gitlab.example.test:Team/Code.git", ["docs/index.md"], true],
  ["a fork", "https://gitlab.example.test/ana/fork.git", ["docs/a.md", "src/a.ts"], true],
])("only a clone of the code takes away the link to a file that it lacks: %s", async (_, origin, files, isClone) => {
  const work = project();
  work.commit("Start", {
    ...Object.fromEntries(files.map((path) => [path, "a\n"])),
    "findings/catalogue.yaml": 'repositories: {code: {url: "https://gitlab.example.test/team/code"}}',
    "findings/QU-1.md": finding("QU-1", { evidence: ["src/gone.ts:1", "src/a.ts:1", "docs/a.md:1"] }),
  });
  if (origin) work.git("remote", "add", "origin", origin);
  const warnings = [];
  const pages = await recordPages(work, { warn: (message) => warnings.push(message) });
  expect(pages["QU-1"].one(".evidence .cite").href === undefined).toBe(isClone);
  expect(warnings.some((message) => message.includes("get no link"))).toBe(isClone && files.length === 1);
});
