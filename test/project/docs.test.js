import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { slug } from "github-slugger";
import { expect, test } from "vitest";
import { generatedFiles } from "../../scripts/reference.js";
import { createProgram } from "../../src/cli/program.ts";
import { assemble } from "../support/catalogue.js";
import { BIN, ENV, finding, project, ROOT } from "../support/project.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const PAGES = [
  "README.md",
  ...readdirSync(join(ROOT, "docs"))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const blocks = (page, language) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, text]) => text);
const commandsOf = (page) =>
  blocks(page, "sh").flatMap((text) => text.replaceAll("\\\n", "").match(/^findings .*/gm) ?? []);

test.each(Object.entries(generatedFiles()))("%s is as `npm run generate` would write it", (path, text) => {
  expect(read(path)).toBe(text);
});

test.each(PAGES.filter((page) => commandsOf(page).length > 0))(
  "the commands in %s run on the shipped catalogue",
  (page) => {
    const team = project();
    cpSync(join(ROOT, "findings"), team.path("findings"), { recursive: true });
    team.commit("Start the catalogue");
    for (const line of commandsOf(page)) {
      const script = `findings() { "$NODE" "$BIN" "$@"; }\n${line}`;
      const { status, stderr } = spawnSync("sh", ["-c", script], {
        cwd: team.dir,
        env: { ...ENV, NODE: process.execPath, BIN },
        maxBuffer: 2 ** 30,
      });
      expect(status, `${line}\n${stderr}`).toBe(0);
    }
  },
);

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

test("the example record and catalogue.yaml are valid", () => {
  expect(
    assemble({ "QU-07.md": blocks("docs/records.md", "yaml")[0], "QU-03.md": finding("QU-03") }).diagnostics,
  ).toEqual([]);
  expect(assemble({ "catalogue.yaml": blocks("docs/configuration.md", "yaml")[0] }).diagnostics).toEqual([]);
});

test.each((await createProgram()).commands.map((command) => [command.name(), command]))(
  "%s takes --dir, and its help has an example",
  (name, command) => {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    expect(help).toMatch(new RegExp(`--dir <folder>.*\nExamples?:\n  findings ${name}`, "s"));
  },
);
