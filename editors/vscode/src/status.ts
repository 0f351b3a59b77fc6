import * as vscode from 'vscode';
import type { Status } from './protocol';

export function createStatusItem(): vscode.StatusBarItem {
  const item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Right, 101);
  item.name = 'bio-lsp';
  item.command = 'bioLsp.convertScheme';
  return item;
}

/** Shows the active document's scheme and counts, and tells key bindings and menus whether it is annotation. */
export function showStatus(item: vscode.StatusBarItem, status: Status | undefined): void {
  void vscode.commands.executeCommand('setContext', 'bioLsp.annotation', status !== undefined);
  if (!status) {
    item.hide();
    return;
  }
  item.text = [
    `$(tag) ${status.scheme.toUpperCase() || 'No tags'}`,
    count(status.entities, 'entity', 'entities'),
    status.errors && count(status.errors, 'error'),
    status.warnings && count(status.warnings, 'warning'),
  ].filter(Boolean).join(' · ');
  item.tooltip = `${count(status.sentences, 'sentence')}, ${count(status.tokens, 'token')}. Click to convert the scheme.`;
  item.show();
}

function count(n: number, one: string, many = `${one}s`): string {
  return `${n.toLocaleString('en')} ${n === 1 ? one : many}`;
}
