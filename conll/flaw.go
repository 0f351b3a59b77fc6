package conll

import (
	"bytes"
	"slices"
	"strings"
)

// A Flaw says why a row does not fit its file.
type Flaw uint8

// The flaws.
const (
	Sound          Flaw = iota
	NoTag               // a token alone, or an empty tag cell
	GluedTag            // RomeB-LOC
	NoToken             // a tag alone
	Doubled             // a separator too many, around no text
	WrongSeparator      // spaces for tabs or the like, with one way to read the row
	DoubtfulGaps        // the same, where a space might also be part of the token
	TooMany             // cells, as from a space in a token
	TooFew              // cells, though there is a tag
	OpenQuote           // a CSV quote that is never closed
	ConflictStart       // Git's <<<<<<<
	ConflictMiddle      // ======= or |||||||
	ConflictEnd         // >>>>>>>
)

func conflictOf(line []byte) Flaw {
	const size = len("=======")
	if len(line) < size || line[0] != line[size-1] || bytes.Count(line[:size], line[:1]) != size || len(line) > size && line[size] != ' ' {
		return Sound
	}
	// Web text has rows of these signs as tokens, and then a tag ends the line.
	if last := line[bytes.LastIndexAny(line, " \t")+1:]; len(line) > size && isTag(string(last)) {
		return Sound
	}
	switch {
	case line[0] == '<':
		return ConflictStart
	case line[0] == '>':
		return ConflictEnd
	case line[0] == '|' || line[0] == '=' && len(line) == size:
		return ConflictMiddle
	}
	return Sound
}

// isTag matches O, and a typed tag with a capital prefix in any spelling.
func isTag(text string) bool {
	shape := shapeOf(text, false)
	return text == "O" || shape.prefix != 0 && shape.prefix != 'O' && shape.name != "" && !shape.lower
}

// fits reports whether cells are as many as a row needs, with something like a
// tag in each tag column.
func (r *Reader) fits(fields []Range) bool {
	l := r.page.Layout
	return len(fields) >= l.Needed && len(fields) <= l.Width && (l.Separator != Space || len(fields) == l.Needed) &&
		!slices.ContainsFunc(l.Tags, func(c Column) bool { return c.Key == "" && !r.likeTag(fields[c.Index], c.Spelling) })
}

func (r *Reader) likeTag(field Range, spelling Spelling) bool {
	text := r.page.Text
	if r.page.Layout.Separator.Quotes() {
		field = unquote(text, field)
	}
	field = trim(text, field)
	return field.Len() > 0 && r.lookup(spelling, field.Of(text)).Misspelling != NoPrefix
}

// diagnose finds a row's flaw. It returns the cells without blank ones past the
// last, or, where other separators would make the row fit, the cells so found.
func (r *Reader) diagnose(line Range, fields []Range) (Flaw, []Range) {
	l, text := r.page.Layout, r.page.Text
	blank := func(f Range) bool { return trim(text, f).Len() == 0 }
	if last := fields[len(fields)-1]; l.Separator.Quotes() && last.Len() > 0 && text[last.Start] == '"' && unquote(text, trim(text, last)) == trim(text, last) {
		return OpenQuote, fields
	}
	for len(fields) > l.Width && blank(fields[len(fields)-1]) && !l.Separator.Quotes() {
		fields = fields[:len(fields)-1]
	}
	counted := len(fields) >= l.Needed && (len(fields) == l.Needed || len(fields) <= l.Width && l.Separator != Space)
	if counted && l.Separator == Space && bytes.IndexByte(text[line.Start:fields[len(fields)-1].End], '\t') >= 0 {
		return WrongSeparator, fields
	}
	if !r.fits(fields) {
		if flaw, mended := r.resplit(line, fields); flaw != Sound {
			return flaw, mended
		}
	}
	tagged := slices.ContainsFunc(fields, func(f Range) bool {
		return l.Tags[0].Spelling < Bare && r.likeTag(f, l.Tags[0].Spelling) && (isTag(string(trim(text, unquote(text, f)).Of(text))) || f.Start > line.Start)
	})
	switch {
	case counted && (fields[l.Token].Len() == 0 || l.Separator.Quotes() && unquote(text, fields[l.Token]).Len() == 0):
		if slices.ContainsFunc(l.Tags, func(c Column) bool { return c.Key == "" && blank(fields[c.Index]) }) {
			return NoToken, nil
		}
		return NoToken, fields
	case counted:
		return Sound, fields // take finds an empty tag cell
	case len(fields) > l.Needed:
		return TooMany, fields
	case tagged && (len(fields) == 1 || len(fields) == l.Needed-1 && l.Token == 0 && text[line.Start] == ' '):
		return NoToken, fields
	case gluedAt(text, fields[len(fields)-1]) > 0 && len(fields) == l.Needed-1 && !tagged:
		return GluedTag, fields
	case !tagged && len(fields) <= l.Tags[0].Index+1:
		return NoTag, fields
	}
	return TooFew, fields
}

// resplit looks for separators that would make a row fit.
func (r *Reader) resplit(line Range, fields []Range) (Flaw, []Range) {
	l, text := r.page.Layout, r.page.Text
	if l.Separator == Space {
		return Sound, nil
	}
	filled := slices.DeleteFunc(slices.Clone(fields), func(f Range) bool { return f.Len() == 0 })
	if len(filled) == l.Needed && r.fits(filled) {
		return Doubled, filled
	}
	if l.Tags[0].Spelling >= Bare && len(filled) != 1 {
		return Sound, nil
	}
	var parts []Range
	flaw := WrongSeparator
	for _, field := range filled {
		before := len(parts)
		parts = words(parts, text, field)
		// A gap that no tag follows could be a space inside a token.
		for i := before + 1; i < len(parts); i++ {
			if len(filled) > 1 && !slices.ContainsFunc(l.Tags, func(c Column) bool { return c.Index == i }) || l.Tags[0].Spelling >= Bare {
				flaw = DoubtfulGaps
			}
		}
	}
	if len(parts) == l.Needed && r.fits(parts) && (!l.Separator.Quotes() || bytes.IndexByte(line.Of(text), '"') < 0) {
		return flaw, parts
	}
	if n := len(parts); n > 2 && len(filled) == l.Needed-1 && parts[n-2].Start >= filled[len(filled)-1].Start && l.Tags[0].Spelling < Bare {
		// New York B-LOC: only the last space stands for a separator.
		filled[len(filled)-1].End = parts[n-2].End
		if filled = append(filled, parts[n-1]); r.fits(filled) {
			return DoubtfulGaps, filled
		}
	}
	return Sound, nil
}

// gluedAt returns where a tag starts inside a cell, or 0.
func gluedAt(text []byte, cell Range) int32 {
	for at := cell.Start + 1; at+2 < cell.End; at++ {
		if text[at+1] == '-' && strings.IndexByte("BIESLU", text[at]) >= 0 && !isUpper(text[at-1]) || text[at+1] == '-' && text[at] == 'B' && isUpper(text[at+2]) {
			return at
		}
	}
	if cell.Len() > 1 && text[cell.End-1] == 'O' && !isUpper(text[cell.End-2]) {
		return cell.End - 1
	}
	return 0
}

func isUpper(b byte) bool { return b >= 'A' && b <= 'Z' }

// Mendable reports whether [Page.Mend] has a new text for a row with this flaw.
func (f Flaw) Mendable() bool {
	return f == NoTag || f == GluedTag || f >= Doubled && f <= DoubtfulGaps
}

// Cuts returns the number of cells in a row's line.
func (p *Page) Cuts(row int) int {
	var s splitter
	return len(s.split(p.Text, p.Line(row), p.Layout.Separator))
}

// Mend returns the line of a row with a mendable flaw as it was probably meant.
// Missing gives the tag for a column that has none.
func (p *Page) Mend(row int, missing func(column int) string) string {
	l, text, line := p.Layout, p.Text, p.Line(row)
	r := Reader{page: Page{Layout: l, Text: text}}
	r.trim()
	flaw, fields := r.diagnose(line, r.split(text, line, l.Separator))
	if flaw == GluedTag {
		last := &fields[len(fields)-1]
		tag := Range{gluedAt(text, *last), last.End}
		last.End = tag.Start
		fields = append(fields, tag)
	}
	cells := make([]string, max(l.Width, len(fields)))
	for i := range l.Needed {
		cells[i] = "_"
	}
	for i, field := range fields {
		cells[i] = string(field.Of(text))
	}
	for i, column := range l.Tags {
		switch cell := &cells[column.Index]; {
		case column.Key != "":
			*cell = strings.Replace(*cell+"|", column.Key+"=|", column.Key+"="+missing(i)+"|", 1)
			*cell = strings.TrimSuffix(*cell, "|")
		case column.Index >= len(fields) || trim(text, unquote(text, fields[column.Index])).Len() == 0:
			*cell = l.Separator.Quote(missing(i))
		}
	}
	return strings.Join(cells, string(rune(l.Separator)))
}
