package report

import (
	"io"
	"strings"

	udiff "github.com/aymanbagabas/go-udiff"

	"github.com/bio-lsp/bio-lsp/engine"
	"github.com/bio-lsp/bio-lsp/fixes"
)

// Diff writes edits as a unified diff. In a pipe it is exact, so that patch can
// apply it; on a terminal it is escaped and coloured.
func Diff(w io.Writer, path string, doc *engine.Document, edits []fixes.Edit) error {
	text, err := doc.Bytes(0, doc.Size())
	if err != nil {
		return err
	}
	changes := make([]udiff.Edit, len(edits))
	for i, edit := range edits {
		changes[i] = udiff.Edit{Start: int(edit.Start), End: int(edit.End), New: edit.Text}
	}
	diff, err := udiff.ToUnified(Escape(path), Escape(path), string(text), changes, udiff.DefaultContextLines)
	if err != nil {
		return err
	}
	if IsTerminal(w) {
		diff = paintDiff(diff, ColourFor(w))
	}
	_, err = io.WriteString(w, diff)
	return err
}

func paintDiff(diff string, colour Colour) string {
	var painted strings.Builder
	for line := range strings.Lines(diff) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		for i, cell := range cells {
			cells[i] = Escape(cell)
		}
		shown := strings.Join(cells, "\t")
		switch line[0] {
		case '-':
			shown = colour.Paint(Red, shown)
		case '+':
			shown = colour.Paint(Green, shown)
		case '@':
			shown = colour.Paint(Cyan, shown)
		}
		painted.WriteString(shown + "\n")
	}
	return painted.String()
}
