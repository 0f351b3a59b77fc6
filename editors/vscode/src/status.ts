import * as vscode from 'vscode';
import type { Status } from './protocol';

/** Shows the active document's scheme and counts, and tells key bindings and menus whether it is annotation. */
export class StatusBar implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Right, 101);
  private readonly statuses = new Map<string, Status>();
  private readonly listeners = [
    vscode.window.onDidChangeActiveTextEditor(() => this.show()),
    vscode.workspace.onDidCloseTextDocument((document) => this.statuses.delete(document.uri.toString())),
  ];

  constructor() {
    this.item.name = 'bio-lsp';
    this.item.command = 'bioLsp.convertScheme';
  }

  of(document: vscode.TextDocument): Status | undefined {
    return this.statuses.get(document.uri.toString());
  }

  set(status: Status): void {
    // The server and VS Code may escape one URI in two ways.
    this.statuses.set(vscode.Uri.parse(status.uri).toString(), status);
    this.show();
  }

  clear(): void {
    this.statuses.clear();
    this.show();
  }

  dispose(): void {
    vscode.Disposable.from(this.item, ...this.listeners).dispose();
  }

  private show(): void {
    const editor = vscode.window.activeTextEditor;
    const status = editor && this.of(editor.document);
    void vscode.commands.executeCommand('setContext', 'bioLsp.annotation', status?.annotation ?? false);
    if (!status?.annotation) {
      this.item.hide();
      return;
    }
    this.item.text = [
      `$(tag) ${status.scheme.toUpperCase() || 'No tags'}`,
      count(status.entities, 'entity', 'entities'),
      status.errors && count(status.errors, 'error'),
      status.warnings && count(status.warnings, 'warning'),
    ].filter(Boolean).join(' · ');
    this.item.tooltip = `${count(status.sentences, 'sentence')}, ${count(status.tokens, 'token')}. Click to convert the scheme.`;
    this.item.show();
  }
}

function count(n: number, one: string, many = `${one}s`): string {
  return `${n.toLocaleString('en')} ${n === 1 ? one : many}`;
}
