import { expect, test } from "vitest";
import { compareTrees } from "../../src/base/git/trees.ts";
import { project } from "../support/project.js";

test("each of many commits gets its own changes, without those in the folder that is left out", () => {
  const work = project();
  const commits = Array.from({ length: 30 }, (_, index) =>
    work.commit("Add a step", { [`src/${index}.ts`]: `${index}\n`, [`[notes]/${index}.md`]: `${index}\n` }),
  );
  const changes = compareTrees(work.path(), commits, commits.at(-1), { without: "[notes]/" });
  expect(changes.map(({ length }) => length)).toEqual(commits.map((_, index) => 29 - index));
  expect(changes[28].map(({ after }) => after.path)).toEqual(["src/29.ts"]);
});
