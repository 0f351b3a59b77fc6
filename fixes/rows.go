package fixes

import (
	"bytes"

	"github.com/bio-lsp/bio-lsp/conll"
	"github.com/bio-lsp/bio-lsp/tagging"
)

// DropRow returns the edit that removes a row and its line end.
func DropRow(p *conll.Page, row int) Edit {
	line := p.Line(row)
	if n := bytes.IndexByte(p.Text[line.End:], '\n'); n >= 0 {
		line.End += int32(n) + 1
	}
	return Replace(p, line, "")
}

// MendRow returns the edit that rebuilds a row with a mendable flaw. Schemes
// gives the scheme of each tag column.
func MendRow(p *conll.Page, row int, schemes func(column int) tagging.Scheme) Edit {
	return Replace(p, p.Line(row), p.Mend(row, func(index int) string {
		c := Column{p, index, schemes(index)}
		return c.Spelling().Spell(c.Missing(row))
	}))
}

// Missing guesses the tag of a row that has none: O, unless it is inside an entity.
func (c Column) Missing(row int) tagging.Tag {
	before, _, after := c.Page.Around(row, c.Index)
	if len(after) == 1 && c.Scheme.MarksFirst() && tagging.Continued(before, after, 0) >= 0 {
		return c.Fitted(row, after[0].Type)
	}
	return tagging.Outside
}
