// Times the language server as an editor sees it: a process of its own, from each message to its answer.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { createProtocolConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { findings } from "./measure.js";
import { commitAll } from "./repositories.js";

const TOP = { line: 0, character: 0 };

export async function timeLanguageServer({ cwd, env, paths: sources, catalogue }, time) {
  const records = catalogue.findings.slice(0, sources.length).map(({ source }) => join(catalogue.dir, source.path));
  const [node, ...args] = findings("lsp");
  const server = spawn(node, args, { cwd, env, stdio: ["pipe", "pipe", "inherit"] });
  const client = createProtocolConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  const published = new EventEmitter();
  client.onNotification("textDocument/publishDiagnostics", ({ uri, version, diagnostics }) =>
    published.emit(`${uri} ${version}`, diagnostics),
  );
  client.listen();
  await client.sendRequest("initialize", { processId: null, rootUri: null, capabilities: {} });

  let version = 0;
  const shown = new Map();
  const notify = async (method, path, { text, ...params }) => {
    const textDocument = { uri: pathToFileURL(path).href, version: ++version, languageId: "", text };
    client.sendNotification(`textDocument/${method}`, { textDocument, ...params });
    shown.set(path, (await once(published, `${textDocument.uri} ${version}`))[0]);
  };
  const open = (path) => notify("didOpen", path, { text: readFileSync(path, "utf8") });
  const type = (path, text, start = TOP) =>
    notify("didChange", path, { contentChanges: [{ range: { start, end: start }, text }] });
  const ask = async (method, path, position = shown.get(path).at(-1).range.start) => {
    const textDocument = { uri: pathToFileURL(path).href };
    const answer = await client.sendRequest(`textDocument/${method}`, { textDocument, position });
    assert.ok(answer && (answer.items ?? answer).length !== 0, `There is an answer to ${method} in ${path}.`);
  };

  try {
    // The server reads a file again for as long as it is less than two seconds old.
    await sleep(2000);
    await time("the first file's marks, with loading", sources.slice(0, 1), open);
    await time("another file's first marks", sources.slice(1), open);
    await time("marks after a keystroke", sources, (path) => type(path, "\n"), { target: 0.05 });
    await time("hover", sources, (path) => ask("hover", path));
    await time("jump to the record", sources, (path) => ask("definition", path));
    for (const path of records) await open(path);
    const second = { line: 1, character: 0 };
    await time("a record's diagnostics after a keystroke", records, (path) => type(path, "related: \n", second), {
      target: 0.05,
    });
    await time(
      "completion of ids",
      records.map(() => records.at(-1)),
      (path) => ask("completion", path, { line: 1, character: 9 }),
    );
    const hover = (path) => ask("hover", path);
    await time("hover just after a record changed", sources, hover, {
      before: () => appendFileSync(records[0], "More.\n"),
    });
    await time("hover just after a commit", sources, hover, { before: () => commitAll(cwd) });
  } finally {
    server.stdin.end();
    await once(server, "exit");
  }
}
