import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { input } from "../support/inputs.js";
import { project, ROOT } from "../support/project.js";

const DOCUMENTS = [input("team/conformance-findings.txt"), input("team/runner-decisions.txt")];
const [FINDINGS, DECISIONS] = DOCUMENTS.map((file) => readFileSync(file, "utf8"));
const EXPECTED = JSON.parse(readFileSync(input("team/expected.json"), "utf8"));

const byId = ({ findings, decisions }) =>
  Object.fromEntries([...findings, ...decisions].map((each) => [each.id, each]));
const wordsOf = (text) => text.replaceAll("\\", "").match(/[\p{L}\p{N}_]+/gu);

function expectTheTeamsFacts(exported) {
  const records = byId(exported);
  const expected = { ...EXPECTED.findings, ...EXPECTED.decisions };
  expect(Object.keys(records).sort()).toEqual(Object.keys(expected).sort());
  for (const [id, { mentions, provenance, ...fields }] of Object.entries(expected)) {
    expect(records[id], id).toMatchObject(fields);
    expect(records[id].provenance?.toSorted(), id).toEqual(provenance?.toSorted());
    const linked = new Set([...mentions, ...(records[id].causedBy ?? [])]);
    expect(records[id].links.toSorted(), id).toEqual([...linked].toSorted());
  }
}

const CONFIG = { "findings/catalogue.yaml": readFileSync(join(ROOT, "findings/catalogue.yaml"), "utf8") };

describe.each([
  ["an empty folder", {}],
  ["a folder with the shipped catalogue.yaml", CONFIG],
])("the team's documents, imported into %s", async (_, files) => {
  const repository = project(files);
  const result = await repository.json("import", ...DOCUMENTS);
  const exported = await repository.json("export");
  const records = byId(exported);

  test("give the expected records, and leave nothing out", async () => {
    expectTheTeamsFacts(exported);
    expect(result.notes.filter(({ kind }) => kind === "skipped")).toEqual([]);
    expect(repository.snapshot()).toMatchObject(files);
    expect((await repository.run("check")).status).toBe(0);
  });

  test("put the 50-row cap in one group on the agenda, and call none of it a duplicate", async () => {
    const { agenda, queues } = await repository.json("triage");
    const groups = agenda.map(({ id, members }) => [id, ...members.map((member) => member.id)]);
    expect(groups).toContainEqual(expect.arrayContaining(["RM-01", "RM-02", "RM-03", "RM-04"]));
    expect(queues.duplicates).toEqual([]);
  });

  test("keep every word of every row", () => {
    const rows = [...FINDINGS.match(/^\| [A-Z]{2}-\d.*/gm), ...DECISIONS.split(/^(?=\| D-)/m)];
    expect(rows).toHaveLength(214);
    for (const row of rows) {
      const id = /[\w-]+/.exec(row)[0];
      const { title, body, evidence, severity, status, resolution, verification, provenance, date } = records[id];
      const items = evidence.map(({ kind, text }) => `${kind} ${text}`);
      const kept = [id, title, body, items, severity, status, resolution, verification, provenance, date];
      const words = new Set(wordsOf(kept.flat().join(" ")));
      expect(
        wordsOf(row).filter((word) => !words.has(word)),
        id,
      ).toEqual([]);
      expect(title.length, id).toBeLessThanOrEqual(300);
    }
  });

  test("have their relations, reasons, pins and runtimes", () => {
    expect(exported.findings.flatMap(({ duplicateOf }) => duplicateOf ?? [])).toEqual(["CP-52"]);
    expect(records["D-M2-35-28"]).toMatchObject({ supersedes: ["D-M2-35-26"], amends: ["D-M2-35-19"] });
    expect(exported.decisions.filter(({ status }) => status !== "accepted").map(({ id }) => id)).toEqual([
      "D-M2-35-26",
    ]);
    expect(records["RM-29"].resolution).toBe("15 cells");
    expect(records["RM-29"].evidence[0].commit).toBe("f5c8a14bdf");
    expect(records["RM-10"].evidence[1].path).toBe("runtime-temporal/src/workflow.ts");
    expect(records["RM-10"].runtimes).toEqual(["temporal"]);
    expect(records["RM-33"].runtimes).toEqual(["dbos"]);
    expect(records["RM-34"].runtimes).not.toContain("js");
  });

  test("change no byte when imported again", async () => {
    const before = repository.snapshot();
    expect((await repository.json("import", ...DOCUMENTS, "--update")).unchanged).toHaveLength(214);
    expect(repository.snapshot()).toEqual(before);
  });
});

test("the team's document needs little mending", async () => {
  const repository = project();
  await repository.run("import", ...DOCUMENTS);
  const exported = await repository.json("export");
  const { findings } = exported;
  const records = byId(exported);
  expect(new Set(findings.flatMap(({ runtimes }) => runtimes)).size).toBe(5);
  expect(findings.filter(({ title }) => title.endsWith("…")).length).toBeLessThan(3);
  expect(findings.flatMap(({ inProgress = [] }) => inProgress)).toEqual(["!279", "!279"]);
  expect(findings.flatMap(({ components }) => components).filter((name) => /^(?:dist|latest|src)$/.test(name))).toEqual(
    [],
  );
  expect(["RM-29", "RM-50", "DI-17"].map((id) => records[id].provenBy.length)).toEqual([15, 2, 9]);
  expect(records["RM-29"].fixedIn).toEqual(["!257"]);
  expect(records["RM-33"].witnessedBy).toEqual(["smoke.branch-completes|dbos-postgres"]);
});

test("the same tables as proper GFM give the same records", async () => {
  const escaped = (text) => text.replace(/[\\`*_<[\]|~]/g, "\\$&");
  const row = (cells) => `| ${cells.map(escaped).join(" | ")} |`;
  const findings = FINDINGS.replace(/^(.*)\n(?=\| ID)/gm, "\n## $1\n\n").replace(
    /^\| ([A-Z]{2}-\d.*) \|$/gm,
    (_, line) => {
      const cells = line.split(" | ");
      return row([...cells.slice(0, 3), cells.slice(3, -3).join(" | "), ...cells.slice(-3)]);
    },
  );
  const decisions = DECISIONS.trim()
    .split(/\n(?=\| D-)/)
    .map((text) => row(text.slice(2, -2).split(" |\n")));
  const proper = project({
    "findings.md": `# ${findings}`,
    "log.md": `# Log\n\n| ID | Date | Decision | Rationale |\n|---|---|---|---|\n${decisions.join("\n")}\n`,
  });
  const plain = project();
  await proper.run("import", "findings.md", "log.md");
  await plain.run("import", ...DOCUMENTS);
  const [a, b] = [await proper.json("export"), await plain.json("export")].map((each) => Object.values(byId(each)));
  const unescaped = (record) => ({
    ...record,
    body: record.body.replaceAll("\\", ""),
    needsReview: record.needsReview?.filter((kind) => kind !== "uneven-row"),
  });
  expect(a.map(unescaped)).toEqual(b.map(unescaped));
});

test("--update --prefer source brings the full wording into the shipped catalogue, and keeps what only it has", async () => {
  const repository = project();
  cpSync(join(ROOT, "findings"), repository.path("findings"), { recursive: true });
  const before = byId(await repository.json("export"));
  expect((await repository.run("import", ...DOCUMENTS, "--update", "--prefer", "source")).status).toBe(0);

  const exported = await repository.json("export");
  const after = byId(exported);
  for (const [id, { title, runtimes, witnessedBy, provenBy, fixedIn, tags }] of Object.entries(before))
    expect(after[id], id).toMatchObject(
      runtimes ? { title, runtimes, witnessedBy, provenBy, fixedIn, tags } : { title },
    );
  expect(FINDINGS.includes(`| ${after["RM-01"].body} |`)).toBe(true);
  expectTheTeamsFacts(exported);
  expect((await repository.run("check")).status).toBe(0);

  const snapshot = repository.snapshot();
  await repository.run("import", ...DOCUMENTS, "--update");
  expect(repository.snapshot()).toEqual(snapshot);
});
