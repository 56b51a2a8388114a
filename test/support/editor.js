import { PassThrough } from "node:stream";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished } from "vitest";
import { createProtocolConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { serve } from "../../src/lsp/server.ts";

const CAPABLE = {
  textDocument: { hover: { contentFormat: ["markdown"] } },
  window: { showDocument: { support: true } },
};

/** An editor that speaks the protocol to a server in this process. Paths start at `work`, and lines count from 1. */
export async function editor(work, { capabilities = CAPABLE, ...options } = {}) {
  const [toServer, toEditor] = [new PassThrough(), new PassThrough()];
  const ended = serve(toServer, toEditor, options);
  const client = createProtocolConnection(new StreamMessageReader(toEditor), new StreamMessageWriter(toServer));
  const [published, versions, messages, shown, log] = [new Map(), new Map(), [], [], []];
  client.onNotification("textDocument/publishDiagnostics", (params) => published.set(params.uri, params));
  client.onNotification("window/showMessage", ({ message }) => messages.push(message));
  client.onNotification("window/logMessage", ({ message }) => log.push(message));
  client.onRequest("window/showDocument", (params) => ({ success: shown.push(params) > 0 }));
  client.listen();
  onTestFinished(async () => {
    toServer.end();
    await ended;
    client.dispose();
  });
  await client.sendRequest("initialize", { processId: null, rootUri: null, capabilities });

  const uri = (path) => (/^\w+:/.test(path) ? path : pathToFileURL(work.path(path)).href);
  const next = (path) => {
    versions.set(path, (versions.get(path) ?? 0) + 1);
    return { uri: uri(path), version: versions.get(path) };
  };
  const ask = (method, path, params) =>
    client.sendRequest(`textDocument/${method}`, { textDocument: { uri: uri(path) }, ...params });
  const at =
    (method) =>
    (path, line, character = 0) =>
      ask(method, path, { position: { line: line - 1, character } });

  return {
    client,
    ended,
    messages,
    shown,
    log,
    uri,
    open: (path, text = work.read(path)) =>
      client.sendNotification("textDocument/didOpen", { textDocument: { ...next(path), languageId: "", text } }),
    /** Replaces the whole text, or with `line`, types at the start of that line. */
    type(path, text, line) {
      const position = { line: line - 1, character: 0 };
      const contentChanges = [line ? { text, range: { start: position, end: position } } : { text }];
      return client.sendNotification("textDocument/didChange", { textDocument: next(path), contentChanges });
    },
    close(path) {
      versions.delete(path);
      return client.sendNotification("textDocument/didClose", { textDocument: { uri: uri(path) } });
    },
    /** Waits for an assertion on the diagnostics of the file's latest version. */
    diagnostics: (path, view = (each) => each) =>
      expect.poll(
        () => {
          const latest = published.get(uri(path));
          return latest && latest.version === versions.get(path) ? latest.diagnostics.map(view) : undefined;
        },
        { interval: 5 },
      ),
    hover: async (...place) => (await at("hover")(...place))?.contents.value,
    definition: at("definition"),
    completion: at("completion"),
    actions: (path, range, context) => ask("codeAction", path, { range, context: { diagnostics: [], ...context } }),
    execute: ({ command }) => client.sendRequest("workspace/executeCommand", command),
  };
}
