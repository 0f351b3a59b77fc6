package conll

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// TopLines is how far down a header is looked for.
const TopLines = 20

var (
	tokenNames = []string{"token", "tokens", "word", "words", "form", "text", "char", "character", "wort", "mot"}
	otherNames = []string{
		"tag", "tags", "label", "labels", "ner", "ne", "nertag", "nertags", "netag", "nerlabel", "bio", "iob", "biotag", "iobtag",
		"entity", "entities", "gold", "pred", "predicted", "prediction", "annotation", "class", "pos", "upos", "xpos", "postag",
		"chunk", "lemma", "misc", "sentence", "sentenceid", "sentid",
	}
	sentenceName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(sentence|sent)(id|no|nr|num|number|idx|index)?$`)
	})
)

// plainName reduces "Sentence #" and "ner_tag" to their lower-case letters.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" _-#.:\"", r) {
			return -1
		}
		return r
	}, strings.ToLower(name))
}

// preamble returns where a file's rows start, past a byte order mark, a header
// and any title above that, and the header's names.
func (s *splitter) preamble(text []byte, separator Separator, width int) (start int, names []string) {
	if bytes.HasPrefix(text, bom) {
		start = len(bom)
	}
	rowsAbove := false
	for at, n := start, 0; at < len(text) && n < TopLines; n++ {
		line := LineAt(text, int32(at))
		line.Start, at = int32(at), len(text)
		if i := bytes.IndexByte(text[line.End:], '\n'); i >= 0 {
			at = int(line.End) + i + 1
		}
		if n == 0 && string(line.Of(text)) == "sep="+string(rune(separator)) {
			start = at // Excel's hint
		}
		if line.Len() == 0 || text[line.Start] == '#' && line.Len() > 1 && text[line.Start+1] == ' ' {
			continue
		}
		var cells []string
		for _, field := range s.split(text, line, separator) {
			cells = append(cells, string(trim(text, unquote(text, field)).Of(text)))
		}
		if len(cells) > 0 && isTag(cells[len(cells)-1]) || len(cells) == width && slices.ContainsFunc(cells, isTag) {
			break
		}
		// One known word may be a token with a faulty or plain label, so it needs more care.
		if known, capitals := headerWords(cells); known > 1 || known == 1 && len(cells) == width && !capitals && !rowsAbove {
			start, names = at, cells
		}
		rowsAbove = rowsAbove || len(cells) == width && !slices.Contains(cells[1:], "") && separator != Space
	}
	return start, names
}

// headerWords counts the known names among cells, and says whether another
// cell looks like a label beside them.
func headerWords(cells []string) (known int, labelled bool) {
	capitalName, filled := false, 0
	for _, cell := range cells {
		capitals := cell == strings.ToUpper(cell)
		if cell != "" {
			filled++
		}
		if name := plainName(cell); slices.Contains(tokenNames, name) || slices.Contains(otherNames, name) {
			known++
			capitalName = capitalName || capitals
		} else if cell != "" && (capitals || shapeOf(cell, false).prefix != 0) {
			labelled = true
		}
	}
	return known, labelled && !capitalName || filled < 2
}
