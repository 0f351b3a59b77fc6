// What bio-lsp adds to the Language Server Protocol.
import { NotificationType, RequestType } from 'vscode-languageclient/node';
import type { Range, TextDocumentPositionParams } from 'vscode-languageclient/node';

export interface Status {
  uri: string;
  annotation: boolean;
  /** The scheme of the main column, or "" if there is none. */
  scheme: string;
  sentences: number;
  tokens: number;
  entities: number;
  errors: number;
  warnings: number;
}

export const statusNotification = new NotificationType<Status>('bioLsp/status');

export const nextEntityRequest = new RequestType<TextDocumentPositionParams & { backwards: boolean }, Range | null, void>(
  'bioLsp/nextEntity',
);
