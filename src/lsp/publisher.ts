/** Keeps the editor's diagnostics current: after each edit, and when a record, the settings or HEAD change. */
import type { Connection, Diagnostic, TextDocuments } from "vscode-languageserver";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { diagnosticsOf } from "./diagnostics.ts";
import { settingsErrors } from "./known.ts";
import type { Workspace } from "./workspace.ts";

/** Long enough for a burst of keystrokes to be read first. */
const PAUSE_MS = 5;

interface Options {
  /** How often to look for changes on disk. Editors differ in what they watch, and few watch git. */
  pollMs?: number;
  /** Runs some work, and reports what it throws. */
  attempt<Result>(work: () => Result): Result | undefined;
  warn(message: string): void;
}

export function startPublishing(
  connection: Connection,
  documents: TextDocuments<TextDocument>,
  workspace: Workspace,
  { pollMs = 2000, attempt, warn }: Options,
): { refresh(): void; stop(): void } {
  const due = new Set<string>();
  let timer: NodeJS.Timeout | undefined;
  let complaint: string | undefined;

  const diagnose = (uri: string): Diagnostic[] => {
    const file = workspace.open(uri);
    if (file && !file.own) {
      const [earlier, [error]] = [complaint, settingsErrors(file)];
      complaint = error && `No findings are marked until ${error.file}:${error.line} is corrected. ${error.message}`;
      if (complaint && complaint !== earlier) warn(complaint);
    }
    return file ? diagnosticsOf(file) : [];
  };

  // One file at a time, so that a question need not wait for all.
  const publishNext = (): void => {
    const [uri] = due;
    timer = undefined;
    if (uri === undefined) return;
    due.delete(uri);
    const diagnostics = attempt(() => diagnose(uri)) ?? [];
    void connection.sendDiagnostics({ uri, version: documents.get(uri)?.version, diagnostics });
    schedule([]);
  };
  const schedule = (uris: string[]): void => {
    for (const uri of uris) due.add(uri);
    timer ??= setTimeout(publishNext, PAUSE_MS);
  };
  const refresh = (): void => {
    workspace.forget();
    schedule(documents.keys());
  };

  let seen: unknown[] = [];
  const look = (): void => {
    const state = attempt(() => workspace.state()) ?? [];
    if (state.length !== seen.length || state.some((each, index) => each !== seen[index])) refresh();
    seen = state;
  };
  const poll = setInterval(look, pollMs);

  documents.onDidOpen(workspace.forget);
  // The poll sees to changes on disk, so a keystroke does not look for them.
  documents.onDidChangeContent(({ document }) => schedule([document.uri]));
  documents.onDidClose(({ document }) => schedule([document.uri]));
  documents.onDidSave(refresh);
  return {
    refresh,
    stop() {
      clearInterval(poll);
      clearTimeout(timer);
    },
  };
}
