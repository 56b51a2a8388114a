import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { slug } from "github-slugger";
import { expect, test } from "vitest";
import { createProgram } from "../../src/cli/program.ts";
import { assemble } from "../support/catalogue.js";
import { blocks, PAGES, read } from "../support/docs.js";
import { finding, ROOT } from "../support/project.js";

test.each(PAGES)("the links in %s lead to files and headings", (page) => {
  const prose = read(page).replace(/```.*?```|`[^`\n]*`/gs, "");
  const dead = [...prose.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(ROOT, target))) return true;
    return anchor && ![...read(target).matchAll(/^#+ (.*)/gm)].some(([, heading]) => slug(heading) === anchor);
  });
  expect(dead.map(([link]) => link)).toEqual([]);
});

test("the README lists every page of the docs", () => {
  expect(PAGES.slice(1).filter((page) => !read("README.md").includes(`(${page})`))).toEqual([]);
});

test("the example records and catalogue.yaml are valid", () => {
  expect(assemble({ "QU-07.md": blocks("docs/concepts.md", "yaml")[0] }).diagnostics).toEqual([]);
  expect(
    assemble({ "QU-07.md": blocks("docs/records.md", "yaml")[0], "QU-03.md": finding("QU-03") }).diagnostics,
  ).toEqual([]);
  expect(assemble({ "catalogue.yaml": blocks("docs/configuration.md", "yaml")[0] }).diagnostics).toEqual([]);
});

test.each((await createProgram({})).commands.map((command) => [command.name(), command]))(
  "%s takes --dir, and its help has an example",
  (name, command) => {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(new RegExp(`--dir <folder>.*\nExamples?:\n  findings ${name}`, "s"));
  },
);
