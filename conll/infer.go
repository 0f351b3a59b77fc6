package conll

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Hints hold what the user has said of a layout. Columns count from 1 here, and
// zero values leave a part to inference.
type Hints struct {
	Separator   Separator
	TokenColumn int
	TagColumns  []int
	Plain       bool     // the labels have no spans
	Labels      []string // the plain labels to expect, which helps to find their column
	LastTwo     bool     // the tag columns are the last two, as for conlleval
}

// An Inference is what [Infer] found.
type Inference struct {
	Layout *Layout // nil if the text is not token-per-row
	Reason string  // why not
	// Clear says that the text is plainly rows of span tags, and not just
	// readable as annotation.
	Clear bool
}

// Infer finds the layout of a file from its [Sample].
func Infer(sample []byte, hints Hints) Inference {
	lines := candidateLines(sample)
	if len(lines) == 0 {
		return Inference{Layout: emptyLayout(hints)}
	}
	if reason := notText(sample); reason != "" {
		return Inference{Reason: reason}
	}
	var best *table
	for _, separator := range separators {
		if hints.Separator != 0 && separator != hints.Separator {
			continue
		}
		if t := newTable(sample, lines, separator); t != nil {
			if t.choose(hints); best == nil || t.score > best.score {
				best = t
			}
		}
	}
	if best == nil || best.score == 0 {
		return Inference{Reason: explain(sample, lines, best, hints)}
	}
	return Inference{Layout: best.layout, Clear: best.clear}
}

// emptyLayout serves a file with no rows, until it gets some.
func emptyLayout(hints Hints) *Layout {
	return &Layout{Separator: cmp.Or(hints.Separator, Tab), Width: 2, Needed: 2, Tags: []Column{{Index: 1}}, Sentence: -1}
}

// candidateLines returns the lines that may be rows.
func candidateLines(sample []byte) []Range {
	lines := make([]Range, 0, bytes.Count(sample, []byte("\n"))+1)
	start := int32(0)
	for raw := range bytes.Lines(sample) {
		line := Range{start, start + int32(len(bytes.TrimRight(raw, "\r\n")))}
		start += int32(len(raw))
		if bytes.HasPrefix(raw, bom) {
			line.Start += int32(len(bom))
		}
		text := line.Of(sample)
		if isBlank(text, Tab) || bytes.HasPrefix(bytes.TrimPrefix(text, []byte(`"`)), docstart) || conflictOf(text) != Sound {
			continue
		}
		if text[0] != '#' || !bytes.Contains(text, []byte(" = ")) && isTag(string(text[bytes.LastIndexAny(text, " \t,;")+1:])) {
			lines = append(lines, line)
		}
	}
	return lines
}

// A table is the sample as one separator splits it.
type table struct {
	separator Separator
	width     int
	names     []string // from the header
	columns   []profile
	lines     int // that may be rows
	fitting   int // of the usual width
	near      int // of another width, but ending in a tag or one word alone

	layout *Layout
	score  int // tag cells found; 0 without a layout
	clear  bool
}

func newTable(sample []byte, lines []Range, separator Separator) *table {
	if !bytes.Contains(sample, []byte{byte(separator)}) {
		return nil
	}
	var s splitter
	split := func(line Range) []Range {
		if bytes.IndexByte(line.Of(sample), byte(separator)) < 0 || isBlank(line.Of(sample), separator) {
			return nil
		}
		fields := s.split(sample, line, separator)
		if separator == Space && bytes.IndexByte(trim(sample, line).Of(sample), '\t') >= 0 {
			return nil
		}
		return fields
	}
	t := &table{separator: separator}
	// Rows vote for their width. Those with a tag count for more, so that a
	// few lines of prose or a title do not outvote a short file.
	votes, trailing := map[int]int{}, map[[2]int]int{}
	for _, line := range lines {
		fields := split(line)
		raw := len(fields)
		for len(fields) > 0 && fields[len(fields)-1].Len() == 0 {
			fields = fields[:len(fields)-1]
		}
		if separator == Space && raw > 0 && sample[line.End-1] == ' ' {
			raw++
		}
		if n := len(fields); raw > 1 {
			trailing[[2]int{n, raw}]++
			if votes[max(n, 2)]++; n > 1 && isTag(string(fields[n-1].Of(sample))) {
				votes[n]++
			}
		}
	}
	if t.width = commonest(votes); t.width == 0 {
		return nil
	}
	t.width = withTrailing(t.width, trailing)

	start, names := s.preamble(sample, separator, t.width)
	t.names, t.columns = names, make([]profile, t.width)
	text := string(sample)
	for _, line := range lines {
		if int(line.Start) < start || separator.Quotes() && isBlank(line.Of(sample), separator) {
			continue
		}
		t.lines++
		fields := split(line)
		if separator == Space && len(fields) == t.width-1 && sample[line.End-1] == ' ' {
			fields = append(fields, Range{})
		}
		for len(fields) > t.width && fields[len(fields)-1].Len() == 0 {
			fields = fields[:len(fields)-1]
		}
		if len(fields) != t.width {
			if row := strings.TrimSpace(text[line.Start:line.End]); isTag(row[strings.LastIndexAny(row, " \t,;")+1:]) || !strings.ContainsAny(row, " \t,;") {
				t.near++
			}
			continue
		}
		t.fitting++
		for i, field := range fields {
			if separator.Quotes() {
				field = unquote(sample, field)
			}
			t.columns[i].add(strings.TrimSpace(text[field.Start:field.End]))
		}
	}
	for i := range t.columns {
		t.columns[i].classify()
	}
	return t
}

// commonest returns the key with the most votes, the least of those that tie.
func commonest(votes map[int]int) (best int) {
	for key, n := range votes {
		if n > votes[best] || n == votes[best] && key < best {
			best = key
		}
	}
	return best
}

// withTrailing widens a row by the empty cells that end nearly all rows. The
// counts are by filled and by whole width.
func withTrailing(width int, counts map[[2]int]int) int {
	whole, total := map[int]int{}, 0
	for key, n := range counts {
		if key[1] >= width {
			whole[key[1]] += n
			total += n
		}
	}
	if usual := commonest(whole); 10*whole[usual] >= 9*total {
		return usual
	}
	return width
}

// choose picks the token and tag columns, if the table has any.
func (t *table) choose(hints Hints) {
	if t.fitting == 0 && len(t.names) == t.width && t.lines == 0 {
		t.layout, t.score = emptyLayout(Hints{Separator: t.separator}), 1
		t.layout.Width, t.layout.Needed, t.layout.Tags[0].Index = t.width, t.width, t.width-1
		return
	}
	// Prose can look like a table for a few lines.
	if rows := t.fitting + t.near; t.fitting == 0 || 2*rows < t.lines || t.separator == Space && t.lines < 10 && rows < t.lines {
		return
	}
	l := &Layout{Separator: t.separator, Width: t.width, Needed: t.width, Token: hints.TokenColumn - 1, Sentence: t.sentenceColumn()}
	for l.Needed > 2 && t.columns[l.Needed-1].empty == t.fitting {
		l.Needed--
	}
	named := hints.TagColumns
	if hints.LastTwo && len(named) == 0 {
		named = []int{l.Needed - 1, l.Needed}
	}
	if slices.ContainsFunc(named, func(c int) bool { return c < 1 || c > t.width || c == hints.TokenColumn }) || l.Token >= t.width {
		return
	}
	found, evidence := t.spanColumns(l.Token)
	switch {
	case len(named) > 0:
		l.Tags = t.namedColumns(named, found, hints.Plain)
	case !hints.Plain:
		l.Tags = found
	}
	if l.Token < 0 {
		l.Token = t.tokenColumn(l, found)
	}
	if len(l.Tags) == 0 && l.Token >= 0 && (t.fitting*10 >= t.lines*9 || hints.Plain) {
		l.Tags = t.plainColumn(l, hints)
	}
	if l.Token < 0 && hints.LastTwo {
		l.Token = l.Tags[0].Index // tags alone, as conlleval's input may be
	}
	if len(l.Tags) == 0 || l.Token < 0 {
		return
	}
	l.Needed = max(l.Needed, l.Token+1, l.Sentence+1, l.Tags[len(l.Tags)-1].Index+1)
	index := &t.columns[0]
	l.Indexed = l.Token > 0 && l.Sentence != 0 && 2*index.integers > index.rows && index.numeric == index.rows
	for i := range l.Needed {
		unused := t.columns[i].filler == t.fitting || i == 9 && t.width == 10
		if unused && len(named) == 0 && !hints.Plain && i != l.Token && !slices.ContainsFunc(l.Tags, func(c Column) bool { return c.Index == i }) {
			l.Unused = append(l.Unused, i)
		}
	}
	t.layout, t.score = l, t.fitting
	if len(found) > 0 {
		t.score += t.lines * int(evidence) // any span column beats a plain one
	}
	t.clear = evidence == clear && t.columns[l.Token].numeric < t.fitting && !t.isLabelList(l) && (t.fitting*5 >= t.lines || t.fitting >= 20)
}

// isLabelList spots a table of tags with a description or count for each.
func (t *table) isLabelList(l *Layout) bool {
	return l.Tags[0].Index < l.Token && t.fitting >= 3 && len(t.columns[l.Tags[0].Index].values) == t.fitting
}

// spanColumns returns the columns with the best evidence of span tags.
func (t *table) spanColumns(token int) (columns []Column, best evidence) {
	var doubtful []Column
	for i := range t.columns {
		if i == token {
			continue
		}
		switch spelling, evidence := t.columns[i].spans(); {
		case evidence == clear, evidence == weak && t.columns[i].outside == t.fitting:
			columns, best = append(columns, Column{Index: i, Spelling: spelling}), max(best, evidence)
		case evidence == weak:
			doubtful = append(doubtful, Column{Index: i, Spelling: spelling})
		case i > 0:
			for _, key := range t.columns[i].tagKeys() {
				columns, best = append(columns, Column{Index: i, Key: key}), clear
			}
		}
	}
	if best < clear && len(doubtful) > 0 {
		columns, best = append(columns, doubtful...), weak
		slices.SortStableFunc(columns, func(a, b Column) int { return a.Index - b.Index })
	}
	if len(columns) == t.width && token < 0 {
		columns = columns[1:] // tokens such as O and I
	}
	return columns, best
}

func (t *table) namedColumns(named []int, found []Column, plain bool) (columns []Column) {
	for _, number := range slices.Compact(slices.Sorted(slices.Values(named))) {
		before, p := len(columns), &t.columns[number-1]
		for _, column := range found {
			if column.Index == number-1 && !plain {
				columns = append(columns, column)
			}
		}
		if len(columns) == before {
			spelling, evidence := p.spans()
			if plain || evidence == none && p.filled() > 0 && 5*(p.typed()+p.outside) < p.filled() {
				spelling = Plain
			}
			columns = append(columns, Column{Index: number - 1, Spelling: spelling})
		}
	}
	return columns
}

func (t *table) sentenceColumn() int {
	for i := range t.columns {
		// A column named Sentence may also hold the text, which does as well.
		if len(t.names) == t.width && t.width > 2 && strings.HasPrefix(plainName(t.names[i]), "sent") && sentenceName().MatchString(plainName(t.names[i])) ||
			strings.HasPrefix(t.columns[i].first, "Sentence: ") {
			return i
		}
	}
	return -1
}

func (t *table) tokenColumn(l *Layout, spans []Column) int {
	var free []int
	for i := range l.Needed {
		taken := func(c Column) bool { return c.Index == i }
		if i != l.Sentence && !slices.ContainsFunc(l.Tags, taken) && !slices.ContainsFunc(spans, taken) {
			free = append(free, i)
		}
	}
	for _, test := range []func(int) bool{
		func(i int) bool {
			return len(t.names) == t.width && slices.Contains(tokenNames, plainName(t.names[i])) && t.columns[i].tokenLike()
		},
		func(i int) bool {
			return i == 1 && t.width == 10 && t.columns[0].numeric == t.fitting && t.columns[1].numeric < t.fitting
		}, // CoNLL-U
		func(i int) bool { return t.columns[i].tokenLike() },
		func(i int) bool { return t.columns[i].numeric+t.columns[i].empty < t.fitting },
		func(int) bool { return true },
	} {
		if at := slices.IndexFunc(free, test); at >= 0 {
			return free[at]
		}
	}
	return -1
}

// plainColumn picks the column of labels in a file that has no span tags.
func (t *table) plainColumn(l *Layout, hints Hints) []Column {
	best, score := -1, 0
	for i := l.Token + 1; i < l.Needed; i++ {
		p, n := &t.columns[i], 0
		for _, label := range hints.Labels {
			n += 4 * p.values[label]
		}
		if p.plain() && !inlineTags(p.first) {
			if n++; 2*p.capitals > p.rows {
				n++
			}
		}
		if n > score {
			best, score = i, n
		}
	}
	if best < 0 && hints.Plain && l.Token < l.Needed-1 {
		best = l.Needed - 1
	}
	if best < 0 {
		return nil
	}
	return []Column{{Index: best, Spelling: Plain}}
}

// inlineTags matches an item such as Ada|B-PER or left/O.
func inlineTags(item string) bool {
	at := strings.LastIndexAny(item, "|/")
	return at > 0 && isTag(item[at+1:])
}

// notText explains why a sample is not lines of text, if it is not.
func notText(sample []byte) string {
	switch zeros, returns := bytes.Count(sample, []byte{0}), bytes.Count(sample, []byte("\r")); {
	case bytes.HasPrefix(sample, []byte("PK\x03\x04")):
		return "this is a ZIP archive or a spreadsheet workbook; save the sheet as CSV or tab-separated text"
	case bytes.HasPrefix(sample, []byte("\x1f\x8b")):
		return "this file is compressed; unpack it, or pipe it to standard input"
	case zeros*5 > len(sample) && bytes.IndexByte(sample, '\n') >= 0 && (bytes.Contains(sample, []byte("\x00O\x00")) || bytes.Contains(sample, []byte("-\x00"))):
		return "this looks like UTF-16 without a byte order mark, or UTF-32; save it as UTF-8"
	case zeros > 8 && zeros*20 > len(sample), zeros > 0 && len(sample) < 300 && zeros*3 > bytes.Count(sample, []byte("\n")):
		return "this is a binary file, not rows of tokens and tags"
	case returns > 1 && returns > 3*bytes.Count(sample, []byte("\n")):
		return "lines end in a lone carriage return (classic Mac OS); save the file with LF or CRLF line ends"
	}
	return ""
}

// explain says why no layout was found, and what would settle it.
func explain(sample []byte, lines []Range, best *table, hints Hints) string {
	first := string(lines[0].Of(sample))
	items := strings.Fields(first)
	switch highest := slices.Max(append([]int{hints.TokenColumn}, hints.TagColumns...)); {
	case best != nil && highest > best.width:
		return fmt.Sprintf("column %d was asked for, but rows have %d %s-separated columns; check --token-column and --tag-column", highest, best.width, best.separator)
	case hints.TokenColumn > 0 && slices.Contains(hints.TagColumns, hints.TokenColumn):
		return fmt.Sprintf("column %d cannot hold both the tokens and the tags; check --token-column and --tag-column", hints.TokenColumn)
	case strings.HasPrefix(first, "version https://git-lfs"):
		return "this is a Git LFS pointer, not the data; run git lfs pull"
	case strings.HasPrefix(first, "{") || strings.HasPrefix(first, "[{") || first == "[":
		return "this looks like JSON; `bio-lsp import` turns spans in JSON into rows"
	case len(items) > 0 && inlineTags(items[0]) && inlineTags(items[len(items)-1]):
		return "lines hold word|TAG items; expected one token a row, with its tag in a column of its own"
	case bytes.Contains(sample, []byte("\t\"O\"")) || bytes.Contains(sample, []byte(" \"O\"\n")):
		return "tags are in quotes, which only comma- and semicolon-separated files may use; save the file without quoting, or as CSV"
	case bytes.Contains(sample, []byte("|O\n")) || bytes.Contains(sample, []byte("|O\r\n")):
		return "columns are separated by |; expected tabs, spaces, commas or semicolons"
	case hints.Separator != 0 && best == nil:
		return fmt.Sprintf("no row has columns separated by a %s; check --separator", hints.Separator)
	case best != nil && best.fitting*10 >= best.lines*9 && best.fitting >= 3:
		return fmt.Sprintf("rows have %d %s-separated columns, but none clearly holds tags such as O or B-PER; name it with --tag-column", best.width, best.separator)
	}
	return "expected one token a row with a tag such as O or B-PER beside it, but found no column of tags; if there is one, name it with --separator and --tag-column"
}
