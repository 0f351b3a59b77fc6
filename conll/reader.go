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
	indexer
	odd    oddBytes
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
	marks := r.index(text[:whole], start, layout.Separator)
	r.odd.prepare(layout)
	for {
		var taken int
		marks, taken = r.takeRows(marks, line, false)
		if line += int32(taken); len(marks) < 2 {
			break
		}
		end := 1
		for text[marks[end]] != '\n' {
			end++
		}
		r.examine(Range{marks[0] + 1, marks[end]}, line)
		marks, line = marks[end:], line+1
	}
	if whole < len(text) {
		r.examine(Range{int32(whole), int32(len(text))}, line)
		line++
	}
	p.Lines, p.Types, p.LastID = int(line), r.types, string(r.id)
	return p
}

// take adds the row of an examined line, whose cell c lies between bounds[c] and
// bounds[c+1]. It declines only at an empty tag.
func (r *Reader) take(bounds []int32, line int32, examined bool) bool {
	_, taken := r.takeRows(bounds, line, examined)
	return taken > 0
}

// takeRows adds the rows that start at marks[0], until a line needs examining.
// It returns the marks from that line on, and the number of lines taken. Nearly
// all reading time is spent here.
func (r *Reader) takeRows(marks []int32, line int32, examined bool) (rest []int32, taken int) {
	p := &r.page
	l, text := p.Layout, p.Text
	width := l.Width
	if examined {
		width = len(marks) - 1
	}
	for ; len(marks) > width; marks, taken = marks[width:], taken+1 {
		bounds := marks[:width+1]
		token := Range{bounds[l.Token] + 1, bounds[l.Token+1]}
		end := bounds[width]
		if !examined {
			if text[end] != '\n' {
				return marks, taken
			}
			for _, mark := range bounds[1:width] {
				if text[mark] != byte(l.Separator) {
					return marks, taken
				}
			}
			last := text[end-1]
			if last == '\r' {
				end--
				last, token.End = text[end-1], min(token.End, end)
			}
			if r.odd.starts[text[bounds[0]+1]]|r.odd.starts[text[token.Start]]|r.odd.ends[last] != 0 || l.Indexed && isSubword(text[bounds[0]+1:bounds[1]]) {
				if token = r.cell(bounds, l.Token); r.needsExamining(Range{bounds[0] + 1, end}, token) {
					return marks, taken
				}
			}
		}
		first, marked := len(p.Cells), false
		for i := range l.Tags {
			column := &l.Tags[i]
			cell := Cell{Range{bounds[column.Index] + 1, min(end, bounds[column.Index+1])}, outsideLabel}
			if cell.Len() != 1 || text[cell.Start] != 'O' || r.odd.labels {
				if cell = r.label(r.cell(bounds, column.Index), column, line+int32(taken), examined); cell.Label == nil {
					p.Cells = p.Cells[:first]
					return marks, taken
				}
				marked = marked || len(cell.Label.Tags) > 0
			}
			p.Cells = append(p.Cells, cell)
		}
		if r.odd.columns {
			r.takeOthers(bounds)
		}
		// Set in place: a copy of a row that was just built would stall the processor.
		p.Rows = append(p.Rows, Row{})
		row := &p.Rows[len(p.Rows)-1]
		row.Line, row.Start, row.Token = line+int32(taken), bounds[0]+1, token
		if p.Closed || marked {
			r.list(marked)
		}
	}
	return marks, taken
}

// takeOthers looks at the cells of a row that are neither its token nor its tags.
func (r *Reader) takeOthers(bounds []int32) {
	p := &r.page
	for _, column := range p.Layout.Unused {
		if bounds[column+1]-bounds[column] > 3 && holdsTag(r.cell(bounds, column).Of(p.Text)) {
			p.Surprise = true
		}
	}
	if p.Layout.Sentence >= 0 {
		r.sentenceID(r.cell(bounds, p.Layout.Sentence).Of(p.Text))
	}
}

func (r *Reader) push(row Row, marked bool) {
	r.page.Rows = append(r.page.Rows, row)
	r.list(marked)
}

// list enters the last row in the page's lists.
func (r *Reader) list(marked bool) {
	p := &r.page
	last := len(p.Rows) - 1
	if p.Closed {
		p.Rows[last].First, p.Rows[last].Document = true, p.NewDocument
		p.Closed, p.NewDocument = false, false
		p.Starts = append(p.Starts, int32(last))
	}
	if marked {
		p.Marked = append(p.Marked, int32(last))
	}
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
