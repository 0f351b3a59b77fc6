package conll

import (
	"bytes"
	"slices"
)

// oddBytes let the reader tell with a few look-ups that a row is nothing unusual.
type oddBytes struct {
	// starts and ends are not zero for the bytes that call for a closer look at
	// the start of a line or token, and at the end of a line.
	starts, ends [256]uint8
	labels       bool // O may be more than it seems
	columns      bool // some cell is neither token nor tag, and yet matters
}

func (o *oddBytes) prepare(l *Layout) {
	*o = oddBytes{
		labels:  slices.ContainsFunc(l.Tags, func(c Column) bool { return c.Spelling == Plain || c.Key != "" }),
		columns: len(l.Unused) > 0 || l.Sentence >= 0,
	}
	for b := range ' ' + 1 {
		o.starts[b] = 1
	}
	// Markers, and the lead bytes of invisible characters.
	for _, b := range []byte("#-<=>|\x7f\xc2\xcd\xd8\xe1\xe2\xe3\xef\xf3") {
		o.starts[b] = 1
	}
	if l.Separator.Quotes() {
		o.starts['"'], o.starts[l.Separator] = 1, 1
	}
	o.ends[' '], o.ends['\r'] = 1, 1
	if l.Needed < l.Width {
		for b := range o.ends {
			o.ends[b] = 1
		}
		o.ends[l.Separator] = 0
	}
}

// needsExamining reports whether a line with the usual number of cells may yet
// be something other than a sound row.
func (r *Reader) needsExamining(line, token Range) bool {
	l, text := r.page.Layout, r.page.Text
	if token.Len() == 0 || r.odd.ends[text[line.End-1]] != 0 || text[token.Start] == '"' && l.Separator.Quotes() {
		return true
	}
	switch text[line.Start] {
	case ' ':
		return true
	case '#': // with a tag in its place, #word is a token
		if text[line.Start+1] == ' ' || l.Token != 0 {
			return true
		}
	case '<', '=', '>', '|':
		if conflictOf(line.Of(text)) != Sound {
			return true
		}
	}
	return bytes.HasPrefix(line.Of(text), bom) || isDocstart(text, line, token) || isInvisible(token.Of(text)) || l.Indexed && isSubword(line.Of(text))
}
