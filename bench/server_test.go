package bench

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/bio-lsp/bio-lsp/internal/lsptest"
)

const document = "file:///bench/open.conll"

// An editor has one document open in a server of its own.
type editor struct {
	*lsptest.Client
	text string
	line int    // in the middle, where an entity starts
	row  string // on that line
}

func startEditor(b *testing.B, s shape, tokens int) *editor {
	command := exec.Command(binary(), "serve")
	e := &editor{text: string(must(os.ReadFile(s.file(tokens))))}
	e.Client = lsptest.New(b, must(command.StdinPipe()), must(command.StdoutPipe()))
	must(0, command.Start())
	b.Cleanup(func() {
		must(0, command.Process.Kill())
		_ = command.Wait() // it was killed
	})
	middle := len(e.text)/2 + strings.Index(e.text[len(e.text)/2:], "B-PER")
	e.line = strings.Count(e.text[:middle], "\n")
	e.row, _, _ = strings.Cut(e.text[strings.LastIndexByte(e.text[:middle], '\n')+1:], "\n")
	e.Initialize("", nil)
	e.open()
	return e
}

func (e *editor) open() {
	e.Open(document, e.text)
	delete(e.Texts, document) // the client's own copy would be most of the time
	e.Sync(document)
}

// request returns a function that asks about the middle of the document.
func request(method string) func(*editor, int) {
	return func(e *editor, _ int) {
		params := lsptest.At(document, e.line, len(e.row))
		params["range"], params["newName"] = lsptest.Span(e.line, 0, e.line, 0), "PERSON"
		params["context"] = lsptest.Object{"diagnostics": []any{}, "includeDeclaration": true}
		if strings.HasSuffix(method, "range") {
			params["range"] = lsptest.Span(e.line, 0, e.line+60, 0)
		}
		e.Request(method, params, nil)
	}
}

// resolve returns a function that builds the edits of an action, and does not make them.
func resolve(kind, title string) func(*editor, int) {
	return func(e *editor, _ int) {
		for _, action := range e.Actions(document, lsptest.Span(e.line, 0, e.line, 0), kind) {
			if strings.HasPrefix(action.Title, title) && action.Disabled == nil {
				e.Request("codeAction/resolve", action, nil)
			}
		}
	}
}

var requests = map[string]func(e *editor, step int){
	"empty": func(e *editor, _ int) { e.Call("no/such", lsptest.Object{}) },
	"open":  func(e *editor, _ int) { e.open() },
	// A row with a fault is typed, and then deleted.
	"keystroke": func(e *editor, step int) {
		typed := strings.Replace(e.row, "B-PER", "I-typed", 1) + "\n"
		e.Change(document, lsptest.TextEdit{Range: lsptest.Span(e.line, 0, e.line+step%2, 0), NewText: typed[:len(typed)*(1-step%2)]})
		e.Sync(document)
	},
	"hover":        request("textDocument/hover"),
	"completion":   request("textDocument/completion"),
	"actions":      request("textDocument/codeAction"),
	"tokens-range": request("textDocument/semanticTokens/range"),
	"tokens-full":  request("textDocument/semanticTokens/full"),
	"symbols":      request("textDocument/documentSymbol"),
	"references":   request("textDocument/references"),
	"rename":       request("textDocument/rename"),
	"next-entity":  request("bioLsp/nextEntity"),
	"tag-as":       resolve("refactor.rewrite", "Tag as LOC"),
	"convert":      resolve("refactor.rewrite", "Convert to BIOES"),
	"fix-all":      resolve("source.fixAll", "Fix all"),
}

func BenchmarkServer(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(requests)) {
		for _, s := range shapes {
			for _, tokens := range []int{1000, *largeTokens / 2} {
				b.Run(fmt.Sprintf("%s/%s/%d", name, s.name, tokens), func(b *testing.B) {
					e := startEditor(b, s, tokens)
					for step := 0; b.Loop(); step++ {
						requests[name](e, step)
					}
				})
			}
		}
	}
}
