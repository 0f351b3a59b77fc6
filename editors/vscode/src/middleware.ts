import * as vscode from 'vscode';
import type { Middleware } from 'vscode-languageclient/node';

/** Where the client library's own handling does not suit annotation. */
export const middleware: Middleware = {
  // Colours paints them.
  provideDocumentRangeSemanticTokens: () => null,

  // Plain text is shown with no-break spaces, so a sentence would wrap in the middle of a word.
  async provideHover(document, position, token, next) {
    const hover = await next(document, position, token);
    for (const part of hover?.contents ?? []) {
      if (part instanceof vscode.MarkdownString) {
        part.value = part.value.replaceAll('&nbsp;', '&#32;');
      }
    }
    return hover;
  },
};
