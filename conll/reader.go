package conll

import (
	"bytes"
)

var bom = []byte("\ufeff")

// A Reader reads pages. It reuses its memory, so a page is good until the next
// Read, though its labels are good for ever. The zero value is ready to use.
type Reader struct {
	page Page
	vocabulary
	splitter
	marks  []int32
	bounds []int32
	id     []byte // the last row's value in the sentence column
}

// Read reads whole lines of a file with this layout. Top says that they are the
// first, where a byte order mark and a header may be. [CanStart] tells where else
// they may start.
func (r *Reader) Read(layout *Layout, text []byte, top bool) *Page {
	r.trim()
	p := &r.page
	*p = Page{Layout: layout, Text: text, Rows: p.Rows[:0], Cells: p.Cells[:0], Notes: p.Notes[:0], Marked: p.Marked[:0], Starts: p.Starts[:0]}
	r.id = nil
	start, line := 0, int32(0)
	if top {
		start, _ = r.preamble(text, layout.Separator, layout.Width)
		line = int32(bytes.Count(text[:start], []byte("\n")))
		p.Closed = true
	}
	whole := max(start, bytes.LastIndexByte(text, '\n')+1)
	r.marks = delimiters(append(r.marks[:0], int32(start-1)), text[:whole], start, layout.Separator)

	marks, separator, width := r.marks, byte(layout.Separator), layout.Width
	for k := 0; k+1 < len(marks); line++ {
		j := k + 1
		for text[marks[j]] == separator {
			j++
		}
		if j-k != width || text[marks[j]] != '\n' || !r.take(marks[k:j+1], line, false) {
			for text[marks[j]] != '\n' {
				j++
			}
			r.examine(Range{marks[k] + 1, marks[j]}, line)
		}
		k = j
	}
	if whole < len(text) {
		r.examine(Range{int32(whole), int32(len(text))}, line)
		line++
	}
	p.Lines, p.Types, p.LastID = int(line), r.types, string(r.id)
	return p
}

// take adds the row whose cell c lies between bounds[c] and bounds[c+1]. Unless
// the line has been examined, it declines at anything unusual.
func (r *Reader) take(bounds []int32, line int32, examined bool) bool {
	p := &r.page
	l, text := p.Layout, p.Text
	token := r.cell(bounds, l.Token)
	if !examined && (token.Len() == 0 || unusual[text[bounds[0]+1]]|unusual[text[token.Start]]|unusual[text[bounds[len(bounds)-1]-1]]&endsOddly != 0 || l.Needed != l.Width || l.Indexed) && r.needsExamining(bounds, token) {
		return false
	}
	cells, marked := p.Cells, false
	for i := range l.Tags {
		column := &l.Tags[i]
		cell := Cell{r.cell(bounds, column.Index), outsideLabel}
		if cell.Len() != 1 || text[cell.Start] != 'O' || column.Spelling == Plain || column.Key != "" {
			if cell = r.label(cell.Range, column, line, examined); cell.Label == nil {
				return false
			}
			marked = marked || len(cell.Label.Tags) > 0
		}
		cells = append(cells, cell)
	}
	p.Cells = cells
	for _, column := range l.Unused {
		if cell := r.cell(bounds, column); cell.Len() > 2 && holdsTag(cell.Of(text)) {
			p.Surprise = true
		}
	}
	if l.Sentence >= 0 {
		r.sentenceID(r.cell(bounds, l.Sentence).Of(text))
	}
	r.push(Row{Line: line, Start: bounds[0] + 1, Token: token}, marked)
	return true
}

func (r *Reader) push(row Row, marked bool) {
	p := &r.page
	if p.Closed {
		row.First, row.Document = true, p.NewDocument
		p.Closed, p.NewDocument = false, false
		p.Starts = append(p.Starts, int32(len(p.Rows)))
	}
	if marked {
		p.Marked = append(p.Marked, int32(len(p.Rows)))
	}
	p.Rows = append(p.Rows, row)
}

// cell returns cell c without the line's carriage return, the rest of a run of
// separating spaces, or its quotes.
func (r *Reader) cell(bounds []int32, c int) Range {
	text := r.page.Text
	cell := Range{bounds[c] + 1, bounds[c+1]}
	if cell.Len() > 0 && text[cell.End-1] == '\r' && c+2 == len(bounds) {
		cell.End--
	}
	switch separator := r.page.Layout.Separator; separator {
	case Tab:
	case Space:
		for cell.Len() > 0 && text[cell.Start] == ' ' {
			cell.Start++
		}
	default:
		cell = unquote(text, cell)
	}
	return cell
}

// label reads a tag cell. Its label is nil if the line must be examined first.
func (r *Reader) label(cell Range, column *Column, line int32, examined bool) Cell {
	text := r.page.Text
	if column.Key != "" {
		value, found := valueOf(text, cell, column.Key)
		if !found {
			return Cell{value, outsideLabel}
		}
		cell = value
	}
	if examined {
		cell = r.trimTag(cell, line)
	}
	if cell.Len() == 0 {
		return Cell{}
	}
	name := cell.Of(text)
	if r.page.Layout.Separator.Quotes() {
		if name = unescape(text, cell); !examined && bytes.IndexByte(name, '"') >= 0 {
			return Cell{}
		}
	}
	label := r.lookup(column.Spelling, name)
	if label == nil || label.Misspelling == NoPrefix && !examined {
		return Cell{}
	}
	return Cell{cell, label}
}

// valueOf finds KEY=value among the parts of a CoNLL-U cell. Without it, the
// range is the empty one at the cell's end.
func valueOf(text []byte, cell Range, key string) (value Range, found bool) {
	for start := cell.Start; start < cell.End; {
		end := cell.End
		if n := bytes.IndexByte(text[start:end], '|'); n >= 0 {
			end = start + int32(n)
		}
		if at := start + int32(len(key)); at < end && text[at] == '=' && string(text[start:at]) == key {
			return Range{at + 1, end}, true
		}
		start = end + 1
	}
	return Range{cell.End, cell.End}, false
}

// holdsTag reports whether a cell is, or has after KEY=, a tag that can start an entity.
func holdsTag(cell []byte) bool {
	for from := 0; ; {
		n := bytes.IndexByte(cell[from:], '-')
		if n < 0 {
			return false
		}
		at := from + n - 1
		if at >= 0 && bytes.IndexByte([]byte("BISU"), cell[at]) >= 0 && (at == 0 || cell[at-1] == '=') {
			return true
		}
		from += n + 1
	}
}

func (r *Reader) sentenceID(id []byte) {
	p := &r.page
	if len(p.Rows) == 0 {
		p.FirstID = string(id)
	} else if len(id) > 0 && !bytes.Equal(id, r.id) {
		p.Closed = true
	}
	r.id = id
}

// CanStart reports whether a page may start with the line that starts text: one
// whose reading does not depend on the line above. The top page must also hold
// the first [TopLines] lines.
func CanStart(text []byte) bool {
	return len(text) > 0 && (text[0] != '#' || len(text) > 1 && text[1] == ' ')
}
