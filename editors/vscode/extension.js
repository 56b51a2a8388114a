// Starts `findings lsp`. Everything else is the server's work, and so is the same in every editor.
const { existsSync } = require("node:fs");
const { join } = require("node:path");
const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const BIN = "node_modules/findings-catalogue/dist/src/cli/bin.js";

let client;

/** One server serves every folder, since it finds each file's catalogue by itself. */
exports.activate = () => {
  const folders = (workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
  const home = folders.find((folder) => existsSync(join(folder, BIN)));
  const [command, ...start] = home ? ["node", join(home, BIN)] : ["findings"];
  const args = [...start, "lsp", ...workspace.getConfiguration("findings").get("arguments")];
  // On Windows, a global install is `findings.cmd`, which only a shell can start.
  const shell = !home && process.platform === "win32";
  const server = { command, args: shell ? args.map(quoteForCmd) : args, options: { cwd: home ?? folders[0], shell } };
  client = new LanguageClient("findings", "Findings", server, { documentSelector: [{ scheme: "file" }] });
  return client.start();
};

exports.deactivate = () => client?.stop();

/** A backslash before the closing quote would escape it. */
function quoteForCmd(argument) {
  return `"${argument.replace(/\\+$/, "$&$&")}"`;
}
