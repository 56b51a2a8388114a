import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { project, ROOT } from "../support/project.js";

const BIN = "node_modules/findings-catalogue/dist/src/cli/bin.js";
const FLAGS = ["--dir", "docs\\R&D defects\\"];

/** What the extension asks its client library to start. */
function serverOn(platform, { dir }) {
  let server;
  const workspace = { workspaceFolders: [{ uri: { fsPath: dir } }], getConfiguration: () => ({ get: () => FLAGS }) };
  class LanguageClient {
    constructor(_id, _name, options) {
      server = options;
    }
    start() {}
  }
  const modules = { vscode: { workspace }, "vscode-languageclient/node": { LanguageClient } };
  const require = (name) => modules[name] ?? createRequire(import.meta.url)(name);
  const scope = { exports: {}, require, process: { platform } };
  runInNewContext(readFileSync(join(ROOT, "editors/vscode/extension.js"), "utf8"), scope);
  scope.exports.activate();
  return server;
}

test("on Windows, a global install is started through the shell, with each argument quoted", () => {
  expect(serverOn("win32", project())).toMatchObject({
    command: "findings",
    args: ['"lsp"', '"--dir"', '"docs\\R&D defects\\\\"'],
    options: { shell: true },
  });
});

test("the workspace's own copy needs no shell, and nor does another system", () => {
  const folder = project({ [BIN]: "" });
  expect([serverOn("win32", folder), serverOn("linux", project())]).toMatchObject([
    { command: "node", args: [folder.path(BIN), "lsp", ...FLAGS], options: { shell: false } },
    { command: "findings", args: ["lsp", ...FLAGS], options: { shell: false } },
  ]);
});
