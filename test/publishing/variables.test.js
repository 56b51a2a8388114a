import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support/project.js";

const namesIn = (path, pattern) => [...new Set(readFileSync(join(ROOT, path), "utf8").match(pattern))].sort();

test("the manual lists exactly the CSS variables of base.css", () => {
  expect(namesIn("docs/astro.md", /(?<=^\| (?:`--[\w-]+`, )?`)--[\w-]+/gm)).toEqual(
    namesIn("src/site/styles/base.css", /--[\w-]+(?=:)/g),
  );
});
