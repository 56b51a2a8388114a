import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ID_PATTERN } from "../../schema/values.ts";
import { SITE_NAMES } from "../../src/catalogue/model/public-folder.ts";
import { finding, project, ROOT } from "../support/project.js";

const small = (files) => project({ "findings/QU-1.md": finding("QU-1"), ...files });

test("a team's public folder is copied to the top of the site, and followed by a rebuild", async () => {
  const files = {
    CNAME: "defects.example.test",
    ".nojekyll": "",
    ".well-known/security.txt": "Contact",
    "a/b.txt": "",
  };
  const team = small(
    Object.fromEntries(Object.entries(files).map(([path, text]) => [`findings/public/${path}`, text])),
  );
  const build = () => team.run("build", { env: { FINDINGS_CACHE: "cache" } });
  await build();
  for (const [path, text] of Object.entries(files)) expect(team.read(`site/${path}`)).toBe(text);
  team.write({ "findings/public/CNAME": "other.example.test", "findings/public/a": null });
  await build();
  expect(team.read("site/CNAME")).toBe("other.example.test");
  expect(readdirSync(team.path("site"))).not.toContain("a");
});

test("a folder named public that holds records is no public folder", async () => {
  const team = small({ "findings/public/API-1.md": finding("API-1"), "findings/public/dump.txt": "" });
  await team.run("build");
  expect(readdirSync(team.path("site")).filter((name) => /API-1|dump/.test(name))).toEqual(["API-1"]);
});

test.each([
  ["findings/public/index.html", "", "would overwrite the site's own /index.html"],
  ["findings/public/Feed.XML", "", "would overwrite the site's own /feed.xml"],
  ["findings/public/triage", "", "would overwrite the site's own /triage"],
  ["findings/public/qu-1/badge.svg", "", "would overwrite the site's own /qu-1"],
  ["findings/catalogue.yaml", "runtimes: {index.html: {}}", "is the site's own"],
  ["findings/QU-1.md", finding("QU-1", { runtimes: "Index.html" }), "is the site's own"],
])("`check` refuses a name in %s that the site needs", async (file, text, cause) => {
  expect((await small({ [file]: text }).json("check")).diagnostics).toMatchObject([
    { file, severity: "error", message: expect.stringContaining(cause) },
  ]);
});

test("SITE_NAMES holds every name at the top of the site, and no id can be one", async () => {
  const team = small();
  await team.run("build");
  const routes = readdirSync(join(ROOT, "src/site/routes")).map((name) =>
    name.replace(/^(index|404)\.astro$/, "$1.html").replace(/\.(?:astro|ts)$/, ""),
  );
  const names = [...routes, ...readdirSync(team.path("site"))].filter((name) => !/^(?:\[id\]|qu-1|\..*)$/i.test(name));
  expect(names.filter((name) => !SITE_NAMES.includes(name))).toEqual([]);
  expect(SITE_NAMES.filter((name) => ID_PATTERN.test(name))).toEqual([]);
});

test("a cited path with index.html in it takes no other file's page", async () => {
  const team = small({ "findings/QU-2.md": finding("QU-2", { evidence: ["web/a.b:1", "web/a.b/index.html/c.ts:1"] }) });
  expect((await team.run("build")).status).toBe(0);
  expect(Object.keys(team.snapshot("site/files/web"))).toHaveLength(2);
});
