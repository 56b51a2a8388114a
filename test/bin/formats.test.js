import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, ROOT } from "../support/project.js";

const FIXTURES = join(ROOT, "test/fixtures");

test.each(readdirSync(FIXTURES))(
  "%s builds, and keeps the address of every record, alias and evidence item",
  (name) => {
    const stored = JSON.parse(readFileSync(join(FIXTURES, name, "export.json"), "utf8"));
    const team = project();
    expect(team.bin("build", "--dir", join(FIXTURES, name, "findings")).status).toBe(0);
    for (const { id, aliases, evidence } of [...stored.findings, ...stored.decisions]) {
      for (const { anchor } of evidence) expect(team.read(`site/${id}/index.html`)).toContain(`id="${anchor}"`);
      for (const alias of aliases) expect(team.read(`site/${alias}/index.html`)).toContain(`/${id}/`);
    }
  },
);
