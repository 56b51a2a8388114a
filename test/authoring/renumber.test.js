import { describe, expect, test } from "vitest";
import { finding, project } from "../support/project.js";

const mentioning = (id, link) => `\ufeff---
id: QU-10
title: 'Like ${id}, not QU-100'   # QU-1 in a comment
severity: S2
verification: verified
status: open
related: [ QU-100,${id} ]
evidence:
  - id: first
    text: >-
      docs/QU-1.md:3 (see
      ${id}.)
  - related: ${id} and \`QU-1\`
    id: second
extra: {see: [${id}]}
---

Café 😀 ${id}, **${id}**'s [cause](${link}#live-1), not QU-100, FU-QU-1, \`QU-1\` or https://example.com/QU-1.

| a |
|---|
| ${id} |
`;

test("every mention and link follows, whole ids only, and the old id stays as an alias", async () => {
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  const folder = project({
    "findings/README.md": "Start at qu-1.\n",
    "findings/QU/QU-1.md": finding("QU-1", { body: "QU-1 is like [it](QU-10.md)." }),
    "findings/QU/QU-10.md": crlf(mentioning("QU-1", "QU-1.md")),
    "findings/QU/QU-100.md": finding("QU-100"),
  });
  const before = folder.snapshot();
  expect((await folder.run("renumber", "qu-1", "ST-5", "--dry-run")).status).toBe(0);
  expect(folder.snapshot()).toEqual(before);

  expect(await folder.run("renumber", "qu-1", "ST-5")).toEqual({
    status: 0,
    stdout:
      "QU-1 → ST-5  findings/QU/QU-1.md → findings/ST/ST-5.md\nrewritten  findings/QU/QU-10.md\nrewritten  findings/README.md\n",
    stderr: "QU-1 stays as an alias.\n",
  });
  expect(folder.snapshot()).toEqual({
    "findings/README.md": "Start at ST-5.\n",
    "findings/ST/ST-5.md": finding("ST-5", { body: "ST-5 is like [it](../QU/QU-10.md)." }).replace(
      "\n---",
      "\naliases: [QU-1]\n---",
    ),
    "findings/QU/QU-10.md": crlf(mentioning("ST-5", "../ST/ST-5.md")),
    "findings/QU/QU-100.md": finding("QU-100"),
  });
  expect((await folder.run("check", "--strict")).status).toBe(0);
  expect((await folder.run("renumber", "QU-1")).stderr).toBe("Nothing to change: QU-1 is already ST-5.\n");
});

test("a link to an evidence item survives a new id in its words", async () => {
  const folder = project({
    "findings/QU-1.md": finding("QU-1"),
    "findings/QU-2.md": finding("QU-2", { evidence: ["a.ts:1 (as QU-1)", { related: "QU-1 has it" }, "b.ts:2"] }),
    "findings/QU-3.md": finding("QU-3", { evidence: "live: seen with QU-1" }),
  });
  const evidence = async () =>
    (await folder.json("list")).findings
      .filter(({ id }) => ["QU-2", "QU-3"].includes(id))
      .flatMap(({ evidence }) => evidence);
  const before = await evidence();
  await folder.run("renumber", "QU-1", "ST-5");
  expect(await evidence()).toMatchObject(
    before.map(({ kind, anchor, text }) => ({ kind, anchor, text: text.replace("QU-1", "ST-5") })),
  );
});

test("a record takes the next free id, can take its old one back, and can't take another's", async () => {
  const folder = project({ "findings/QU-1.md": finding("QU-1"), "findings/QU-2.md": finding("QU-2") });
  expect(await folder.run("renumber", "QU-1", "qu-2")).toMatchObject({
    status: 2,
    stderr: "error  qu-2 is taken by findings/QU-2.md. Leave it out to get the next free id.\n",
  });
  expect((await folder.run("renumber", "QU-1")).stdout).toContain("QU-1 → QU-3");
  await folder.run("renumber", "QU-3", "QU-1");
  expect(await folder.json("show", "QU-1")).toMatchObject({ id: "QU-1", aliases: ["QU-3"] });
});

test("what an import said of a record follows it when the old id is freed", async () => {
  const base = (id) => `${JSON.stringify({ source: "a.csv", records: { [id]: { title: "Slow" } } }, null, 2)}\n`;
  const folder = project({ "findings/QU-1.md": finding("QU-1"), "findings/.imports/a.json": base("QU-1") });
  await folder.run("renumber", "QU-1", "QU-5", "--no-alias");
  expect(folder.read("findings/.imports/a.json")).toBe(base("QU-5"));
});

describe("when two branches took one id", () => {
  const [published, proposed] = [finding("QU-2", { title: "On main" }), finding("QU-2", { title: "On topic" })];
  const mention = finding("QU-1", { related: "QU-2", body: "See QU-2." });

  function branches(topicPath) {
    const folder = project();
    folder.commit("Start", { "findings/QU-1.md": finding("QU-1") });
    folder.git("switch", "--create", "topic");
    folder.commit("Propose", { [topicPath]: proposed, "findings/QU-1.md": mention });
    folder.git("switch", "main");
    folder.commit("Publish", { "findings/QU-2.md": published });
    return folder;
  }

  test("after the merge, the newcomer moves and the mentions are listed", async () => {
    const folder = branches("findings/A/QU-2.md");
    folder.git("merge", "topic");
    const { stdout, stderr } = await folder.run("renumber", "QU-2");
    expect(stdout.match(/^\S+(?= {2}warning)/gm)).toEqual(["findings/QU-1.md:9:10", "findings/QU-1.md:12:5"]);
    expect(stderr).toBe("findings/QU-2.md keeps QU-2. 2 mentions are ambiguous.\n");
    expect(folder.snapshot()).toEqual({
      "findings/QU-1.md": mention,
      "findings/QU-2.md": published,
      "findings/A/QU-3.md": proposed.replace("QU-2", "QU-3"),
    });
  });

  test("a path chooses the file that moves", async () => {
    const folder = branches("findings/A/QU-2.md");
    folder.git("merge", "topic");
    await folder.run("renumber", "findings/QU-2.md", "QU-7");
    expect(folder.read("findings/QU-7.md")).toBe(published.replace("QU-2", "QU-7"));
  });

  test.each([
    ["main", "merge", "topic"],
    ["topic", "merge", "main"],
    ["topic", "rebase", "main"],
  ])("in a conflict on %s after `git %s %s`, the published record keeps the id", async (branch, ...command) => {
    const folder = branches("findings/QU-2.md");
    folder.git("switch", branch);
    expect(() => folder.git(...command)).toThrow();
    expect(await folder.json("renumber", "QU-2")).toEqual({ id: "QU-3" });
    expect(folder.git("diff", "--name-only")).toBe("");
    expect(folder.snapshot()).toEqual({
      "findings/QU-1.md": mention.replaceAll("QU-2", "QU-3"),
      "findings/QU-2.md": published,
      "findings/QU-3.md": proposed.replace("QU-2", "QU-3"),
    });
  });

  test("before the merge, mentions follow and no alias is kept, so the merge is clean", async () => {
    const folder = branches("findings/QU-2.md");
    folder.git("switch", "topic");
    expect((await folder.run("renumber", "QU-2")).stderr).toBe(
      'QU-2 is left to "On main", which has it on another branch.\n',
    );
    folder.commit("Renumber");
    folder.git("merge", "main");
    expect(folder.read("findings/QU-1.md")).toBe(mention.replaceAll("QU-2", "QU-3"));
    expect((await folder.run("check", "--strict")).status).toBe(0);
  });
});
