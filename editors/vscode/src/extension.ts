import * as vscode from 'vscode';
import { Colours } from './colours';
import { registerCommands } from './commands';
import { keepCursor } from './cursor';
import { Server } from './server';
import { createStatusItem, showStatus } from './status';

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const { window, workspace } = vscode;
  const item = createStatusItem();
  const colours = new Colours();
  const server = new Server(context, refresh);
  running = server;

  function paint(editor: vscode.TextEditor): void {
    if (server.statusOf(editor.document)) {
      colours.paint(editor, server.client).catch((error: unknown) => server.log.debug(`No colours: ${String(error)}`));
    }
  }

  function refresh(): void {
    showStatus(item, window.activeTextEditor && server.statusOf(window.activeTextEditor.document));
    window.visibleTextEditors.forEach((editor) => (server.statusOf(editor.document) ? paint(editor) : colours.clear(editor)));
  }

  context.subscriptions.push(
    item,
    colours,
    server.log,
    ...registerCommands(server),
    window.onDidChangeActiveTextEditor(refresh),
    window.onDidChangeVisibleTextEditors(refresh),
    window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => paint(textEditor)),
    workspace.onDidOpenTextDocument((document) => server.startFor(document)),
    workspace.onDidCloseTextDocument((document) => server.forget(document)),
    workspace.onDidChangeTextDocument((change) => server.statusOf(change.document) && keepCursor(change)),
    workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('bio-lsp.path') && server.restart()),
  );
  workspace.textDocuments.forEach((document) => server.startFor(document));
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
