package server

import (
	"context"
	"fmt"
	"slices"

	"go.lsp.dev/protocol"

	"github.com/bio-lsp/bio-lsp/tagging"
)

// The order of completions.
const (
	continuing = iota
	valid
	invalid
)

func (s *server) Completion(_ context.Context, params *protocol.CompletionParams) (protocol.CompletionResult, error) {
	list := &protocol.CompletionList{Items: []protocol.CompletionItem{}}
	snap, ok := s.snapshot(params.TextDocument.URI)
	if !ok {
		return list, nil
	}
	return list, s.atCursor(&snap, params.Position, func(c cursor) {
		index, cell, found := c.page.TagAt(c.row, c.offset)
		if !found {
			return
		}
		column := columnOf(c.doc, c.page, index)
		above, _, _ := c.page.Around(c.row, index)
		tags := column.Scheme.Tags(typesFor(c.doc, index))
		if column.Scheme == tagging.Plain {
			tags = tags[1:]
		}
		for i, tag := range tags {
			label, rank := column.Spelling().Spell(tag), rankAfter(column.Scheme, above, tag)
			item := protocol.CompletionItem{
				Label: label, Kind: protocol.CompletionItemKindEnumMember, SortText: protocol.NewOptional(fmt.Sprintf("%d%04d", rank, i)),
				TextEdit: &protocol.TextEdit{Range: s.units.inRow(c.page, c.row, cell), NewText: label},
			}
			if c.page.Text[max(cell.Start-1, 0)] != '"' {
				item.TextEdit.(*protocol.TextEdit).NewText = c.page.Layout.Separator.Quote(label)
			}
			if rank == invalid {
				item.Detail = protocol.NewOptional("not valid after the row above")
			}
			list.Items = append(list.Items, item)
		}
	})
}

func rankAfter(scheme tagging.Scheme, above tagging.Cell, tag tagging.Tag) int {
	if len(above) == 0 {
		above = tagging.Cell{tagging.Outside}
	}
	switch {
	case !slices.ContainsFunc(above, func(previous tagging.Tag) bool { return scheme.Allows(previous, tag) }):
		return invalid
	case tagging.Continued(above, tagging.Cell{tag}, 0) >= 0:
		return continuing
	}
	return valid
}
