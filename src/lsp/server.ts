/** The language server. It answers from the same functions as `at`, `check` and `new`. */
import {
  type Connection,
  createConnection,
  MarkupKind,
  MessageType,
  type ServerCapabilities,
  ShowMessageNotification,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver";
import { createProtocolConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { CatalogueError, messageOf, type Spell, spellProperty, UsageError } from "../base/text/errors.ts";
import { actionsAt, COMMANDS, type Filing, fileFinding } from "./actions.ts";
import { completionsAt } from "./completion.ts";
import { definitionsAt } from "./definition.ts";
import { hoverAt } from "./hover.ts";
import { TOP } from "./positions.ts";
import { startPublishing } from "./publisher.ts";
import { createWorkspace, type OpenFile, type WorkspaceOptions } from "./workspace.ts";

interface ServerOptions extends WorkspaceOptions {
  pollMs?: number;
  /** Spells the options that the server was started with. */
  spell?: Spell;
}

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
  hoverProvider: true,
  definitionProvider: true,
  completionProvider: {},
  codeActionProvider: true,
  executeCommandProvider: { commands: Object.values(COMMANDS) },
};

/** Serves until the editor leaves, and tells whether it asked for a shutdown first. */
export function serve(input: NodeJS.ReadableStream, output: NodeJS.WritableStream, options: ServerOptions = {}) {
  return new Promise<boolean>((resolve) => {
    // The library's own watchdog ends the process. Ours ends with the input, which an editor that dies closes too.
    const watchdog = { shutdownReceived: false, initialize() {}, exit };
    const [reader, writer] = [new StreamMessageReader(input), new StreamMessageWriter(output)];
    const connection = createConnection((logger) => createProtocolConnection(reader, writer, logger), watchdog);
    const stop = answerOn(connection, options);
    reader.onClose(exit);
    connection.listen();

    function exit(): void {
      stop();
      connection.dispose();
      resolve(watchdog.shutdownReceived);
    }
  });
}

function answerOn(connection: Connection, { pollMs, spell = spellProperty, ...options }: ServerOptions): () => void {
  const documents = new TextDocuments(TextDocument);
  const workspace = createWorkspace(documents, options);
  let markup: MarkupKind = MarkupKind.PlainText;

  // `window.showWarningMessage` is a request, for which some editors open a prompt.
  const tell = (type: MessageType, message: string): void =>
    void connection.sendNotification(ShowMessageNotification.type, { type, message });
  const attempt = <Result>(work: () => Result): Result | undefined => {
    try {
      return work();
    } catch (error) {
      // A file outside the repository, say. A pop-up at each move of the cursor would be worse than no answer.
      connection.console.warn(error instanceof UsageError ? messageOf(error, spell) : String((error as Error).stack));
      return undefined;
    }
  };
  const about =
    <Params extends { textDocument: { uri: string } }, Result>(answer: (file: OpenFile, params: Params) => Result) =>
    (params: Params): Result | null =>
      attempt(() => {
        workspace.forget();
        const file = workspace.open(params.textDocument.uri);
        return file && answer(file, params);
      }) ?? null;
  // Helix does this without saying that it can, and an editor that can't only refuses.
  const show = (uri: string, selection = TOP): Promise<unknown> =>
    connection.window.showDocument({ uri, selection, takeFocus: true }).catch(() => {});
  const warn = (message: string): void => tell(MessageType.Warning, message);
  const publisher = startPublishing(connection, documents, workspace, { pollMs, attempt, warn });

  connection.onInitialize(({ capabilities }) => {
    markup = capabilities.textDocument?.hover?.contentFormat?.[0] ?? markup;
    return { capabilities: CAPABILITIES, serverInfo: { name: "findings" } };
  });
  connection.onHover(about((file, { position }) => hoverAt(file, position, markup)));
  connection.onDefinition(about((file, { position }) => definitionsAt(file, position)));
  connection.onCompletion(about((file, { position }) => completionsAt(file, position)));
  connection.onCodeAction(about(actionsAt));
  connection.onExecuteCommand(async ({ command, arguments: [argument] = [] }) => {
    try {
      if (command === COMMANDS.open) return void (await show(String(argument)));
      if (command !== COMMANDS.file) throw new UsageError(`There is no command "${command}".`);
      const file = workspace.open((argument as Filing | undefined)?.uri ?? "");
      if (!file) throw new UsageError("A finding is filed on an open file of a repository that has a catalogue.");
      const { uri, range, message, hasWarnings } = await fileFinding(file, argument, spell);
      publisher.refresh();
      await show(uri, range);
      tell(hasWarnings ? MessageType.Warning : MessageType.Info, message);
    } catch (error) {
      if (!(error instanceof UsageError || error instanceof CatalogueError)) throw error;
      const [first] = error instanceof CatalogueError ? error.diagnostics : [];
      const cause = first ? ` ${first.file}:${first.line}: ${first.message}` : "";
      tell(MessageType.Error, messageOf(error, spell) + cause);
    }
  });

  documents.listen(connection);
  return publisher.stop;
}
