import * as vscode from 'vscode';
import { registerCommands } from './commands';
import { Server } from './server';
import { StatusBar } from './status';

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const status = new StatusBar();
  const server = new Server(context, status);
  running = server;
  context.subscriptions.push(
    status,
    server.log,
    ...registerCommands(server, status),
    vscode.workspace.onDidOpenTextDocument((document) => server.startFor(document)),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('bio-lsp.path') && server.restart()),
  );
  vscode.workspace.textDocuments.forEach((document) => server.startFor(document));
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
