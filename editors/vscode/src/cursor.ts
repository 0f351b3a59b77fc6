import * as vscode from 'vscode';

/**
 * Keeps the cursor in place when an edit replaces the lines around it, as a conversion does.
 * VS Code would move it to the end of the new text.
 */
export function keepCursor({ document, contentChanges, reason }: vscode.TextDocumentChangeEvent): void {
  if (reason === vscode.TextDocumentChangeReason.Undo) {
    return; // it restores a cursor of its own
  }
  for (const editor of vscode.window.visibleTextEditors) {
    // The editor has not yet reported its new selection or scroll position.
    const { selection, visibleRanges: [view] } = editor;
    const surrounds = ({ range }: vscode.TextDocumentContentChangeEvent) =>
      range.start.line < selection.start.line && selection.end.line < range.end.line;
    if (editor.document === document && view && contentChanges.some(surrounds)) {
      editor.selection = selection;
      editor.revealRange(view);
    }
  }
}
