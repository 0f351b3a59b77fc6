package server

import (
	"context"

	"go.lsp.dev/protocol"
)

// An auditor holds the index of the workspace. The server's lock guards it.
type auditor struct{}

// The server calls these with its lock held, on the keystroke path.

// auditChanged is called with each new version of an open document, before it is published.
func (s *server) auditChanged(*document) {}

// auditClosed is called once a document is closed and its diagnostics are cleared.
func (s *server) auditClosed(*document) {}

// auditFiles is called with the paths of files that changed on disk.
func (s *server) auditFiles([]string) {}

// auditAll is called when the roots or the configuration change, and during initialize.
func (s *server) auditAll() {}

// auditDiagnostics returns up to limit of a document's audit findings, and how many there are.
func (s *server) auditDiagnostics(*document, int) ([]protocol.Diagnostic, int) { return nil, 0 }

// These are called without the lock, on the reading goroutine.

// auditActions returns the quick fixes of audit's findings on some lines.
func (s *server) auditActions(_ *snapshot, _, _ int) []protocol.CommandOrCodeAction { return nil }

// listSuspects publishes the n sentences most likely to be mislabelled, and returns how many.
func (s *server) listSuspects(_ context.Context, _ protocol.ProgressToken, _ int) (int, error) {
	return 0, failed("suspects cannot be listed yet")
}
