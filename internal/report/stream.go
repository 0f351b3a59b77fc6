package report

import (
	"github.com/bio-lsp/bio-lsp/diagnostics"
	"github.com/bio-lsp/bio-lsp/engine"
)

// Stream is [Report.List] for diagnostics that come a batch at a time: items
// passes each batch to [Report.Add].
func (r *Report) Stream(path string, doc *engine.Document, items func() error) error {
	return r.file(path, doc, items)
}

// Add reports diagnostics of a file. Unless the report is [Report.ByFile], it
// may be called after other files have been reported.
func (r *Report) Add(path string, batch []diagnostics.Diagnostic) error {
	return r.write(r.render(path, batch))
}

// ByFile reports whether the format keeps each file's diagnostics together.
func (r *Report) ByFile() bool { return r.listPerFile }
