package conll

import (
	"bytes"
	"encoding/csv"
	"strings"
)

// A splitter cuts single lines into cells.
type splitter struct {
	fields []Range
	csv    *csv.Reader
	feed   bytes.Reader
}

// split returns the cells of a line, quotes included, until the next call. With
// Space, blanks at either end give no cell, and a tab separates too.
func (s *splitter) split(text []byte, line Range, separator Separator) []Range {
	s.fields = s.fields[:0]
	switch {
	case separator == Space:
		s.fields = words(s.fields, text, line)
	case separator.Quotes() && bytes.IndexByte(line.Of(text), '"') >= 0:
		s.splitQuoted(text, line, separator)
	default:
		start := line.Start
		for i := start; i < line.End; i++ {
			if text[i] == byte(separator) {
				s.fields, start = append(s.fields, Range{start, i}), i+1
			}
		}
		s.fields = append(s.fields, Range{start, line.End})
	}
	return s.fields
}

func (s *splitter) splitQuoted(text []byte, line Range, separator Separator) {
	if s.csv == nil {
		s.csv = csv.NewReader(&s.feed)
		s.csv.LazyQuotes, s.csv.ReuseRecord, s.csv.FieldsPerRecord = true, true, -1
	}
	s.csv.Comma = rune(separator)
	s.feed.Reset(line.Of(text))
	record, _ := s.csv.Read() // with lazy quotes and any field count, no line is an error
	start := line.Start
	for i := 1; i < len(record); i++ {
		_, column := s.csv.FieldPos(i)
		next := line.Start + int32(column-1)
		s.fields, start = append(s.fields, Range{start, next - 1}), next
	}
	s.fields = append(s.fields, Range{start, line.End})
}

// words appends the runs of a line that are neither spaces nor tabs.
func words(fields []Range, text []byte, line Range) []Range {
	start := line.Start
	for i := start; i <= line.End; i++ {
		if i == line.End || text[i] == ' ' || text[i] == '\t' {
			if i > start {
				fields = append(fields, Range{start, i})
			}
			start = i + 1
		}
	}
	return fields
}

func unquote(text []byte, cell Range) Range {
	if cell.Len() >= 2 && text[cell.Start] == '"' && text[cell.End-1] == '"' {
		return Range{cell.Start + 1, cell.End - 1}
	}
	return cell
}

// inQuotes reports whether [unquote] took quotes from around a cell.
func inQuotes(text []byte, cell Range) bool {
	return cell.Start > 0 && int(cell.End) < len(text) && text[cell.Start-1] == '"' && text[cell.End] == '"'
}

func unescape(text []byte, cell Range) []byte {
	value := cell.Of(text)
	if inQuotes(text, cell) && bytes.IndexByte(value, '"') >= 0 {
		return bytes.ReplaceAll(value, []byte(`""`), []byte(`"`))
	}
	return value
}

// Quote returns text as a whole cell: in CSV quotes, if it needs them.
func (s Separator) Quote(text string) string {
	if !s.Quotes() || !strings.ContainsAny(text, `"`+string(rune(s))) {
		return text
	}
	var quoted strings.Builder
	w := csv.NewWriter(&quoted)
	w.Comma = rune(s)
	_ = w.WriteAll([][]string{{text}}) // a Builder takes every write
	return strings.TrimSuffix(quoted.String(), "\n")
}

// trim returns a range without the white space at its ends.
func trim(text []byte, r Range) Range {
	value := r.Of(text)
	inner := bytes.TrimSpace(value)
	if len(inner) == 0 {
		return Range{r.Start, r.Start}
	}
	start := r.Start + int32(cap(value)-cap(inner))
	return Range{start, start + int32(len(inner))}
}

// Rewrite returns the range to replace, and its new text, so that a cell holds
// the given label text: in its quotes, or as a new KEY= part of a CoNLL-U cell.
func (p *Page) Rewrite(row, column int, label string) (Range, string) {
	cell, key := p.Cell(row, column).Range, p.Layout.Tags[column].Key
	switch separator := p.Layout.Separator; {
	case key != "" && cell.Len() == 0:
		if before := p.Text[:cell.Start]; bytes.HasSuffix(before, []byte{byte(separator), '_'}) {
			return Range{cell.Start - 1, cell.End}, key + "=" + label
		} else if !bytes.HasSuffix(before, []byte{byte(separator)}) {
			key = "|" + key
		}
		return cell, key + "=" + label
	case separator.Quotes() && inQuotes(p.Text, cell):
		return cell, strings.ReplaceAll(label, `"`, `""`)
	default:
		return cell, separator.Quote(label)
	}
}
