import { describe, expect, test } from "vitest";
import { routines } from "../support/code.js";
import { finding, project } from "../support/project.js";

describe("a revision or a path never reaches git as an option, or a shell", () => {
  const DIR = "--output=$(touch made) *";
  const team = project();
  const file = "--output=made.ts";
  const first = team.commit("Start", {
    [file]: routines("retry"),
    [`${DIR}/QU-1.md`]: finding("QU-1", { evidence: [{ text: ":2-3", path: file }] }),
  });
  team.commit("Edit", {
    [file]: routines("start", "retry"),
    [`${DIR}/QU-2.md`]: finding("QU-2", { evidence: "live: seen" }),
  });
  const before = team.snapshot();

  test.each(["triage --since", "triage --until", "affected --base", "affected --base=HEAD --head", "drift --to"])(
    "%s",
    async (line) => {
      for (const revision of ["--output=made", "$(touch made)"]) {
        const { status, stderr } = await team.run(...line.split(" "), revision, `--dir=${DIR}`);
        expect([status, stderr]).toEqual([2, expect.stringContaining(revision)]);
      }
      expect(team.snapshot()).toEqual(before);
    },
  );

  test("a folder and a cited file with such names simply work", async () => {
    expect((await team.json("triage", "--since", first, `--dir=${DIR}`)).changes).toMatchObject([
      { id: "QU-2", field: "added" },
    ]);
    expect((await team.json("drift", `--dir=${DIR}`)).citations).toMatchObject([
      { state: "moved", to: { path: file, start: 8 } },
    ]);
    expect((await team.json("new", "QU", "Another", "--dry-run", `--dir=${DIR}`)).id).toBe("QU-3");
    expect(team.snapshot()).toEqual(before);
  });
});
