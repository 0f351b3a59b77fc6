package conll

import "bytes"

// What a byte may mean at the start of a line or token, or the end of a line.
const (
	startsOddly = 1 << iota
	endsOddly
)

var unusual = func() (table [256]uint8) {
	for b := range ' ' + 1 {
		table[b] = startsOddly
	}
	// Markers, quotes, and the lead bytes of invisible characters.
	for _, b := range []byte("#-<=>|\"\x7f\xc2\xcd\xd8\xe1\xe2\xe3\xef\xf3") {
		table[b] = startsOddly
	}
	table[' '] |= endsOddly
	table['\r'] |= endsOddly
	return table
}()

// needsExamining reports whether a line with the usual number of cells may yet
// be something other than a sound row.
func (r *Reader) needsExamining(bounds []int32, token Range) bool {
	l, text := r.page.Layout, r.page.Text
	if token.Len() == 0 {
		return true
	}
	line := Range{bounds[0] + 1, bounds[len(bounds)-1]}
	if text[line.End-1] == '\r' {
		line.End--
	}
	if last := text[line.End-1]; l.Needed < l.Width && last != byte(l.Separator) || l.Needed == l.Width && (last == ' ' || last == '\r') {
		return true
	}
	if l.Indexed && isSubword(text[line.Start:bounds[1]]) {
		return true
	}
	if unusual[text[line.Start]]|unusual[text[token.Start]] == 0 {
		return false
	}
	return text[line.Start] == '#' || text[line.Start] == ' ' || bytes.HasPrefix(line.Of(text), bom) ||
		text[token.Start] == '"' && l.Separator.Quotes() ||
		isDocstart(text, line, token) || conflictOf(line.Of(text)) != Sound || isInvisible(token.Of(text))
}
