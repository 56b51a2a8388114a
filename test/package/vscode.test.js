import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, ROOT } from "../support/project.js";
import { NPM_INSTALL, run } from "../support/shell.js";

test("the VS Code extension packs with its client library, and without the tool that packs it", () => {
  const folder = project();
  for (const name of ["package.json", "extension.js", "README.md"])
    cpSync(join(ROOT, "editors/vscode", name), folder.path(name));
  run(folder.dir, [...NPM_INSTALL, "--ignore-scripts"]);
  run(folder.dir, ["npm", "run", "package"]);

  // A zip file holds its entries' names as they are.
  const packed = folder.read("findings.vsix");
  expect(packed).toContain("extension/extension.js");
  expect(packed).toContain("extension/node_modules/vscode-languageclient/lib/node/main.js");
  expect(packed).not.toContain("extension/node_modules/@vscode/vsce/");
});
