package conll

import (
	"maps"
	"slices"
	"strings"
	"unicode"
)

// A profile counts what one column of the sample holds.
type profile struct {
	values  map[string]int
	rows    int
	changes int // rows that differ from the one above
	first   string
	last    string

	empty, filler, outside, falseO, numeric, integers, capitals, wordy int

	spelled  [spellings]int // typed tags and lone prefixes, sloppy ones too
	prefixes [256]int
	lettered int // typed tags whose type has a letter
	keys     map[string]*profile
}

func (p *profile) add(value string) {
	if p.rows++; p.rows == 1 {
		p.values, p.first = map[string]int{}, value
	} else if value != p.last {
		p.changes++
	}
	p.values[value]++
	p.last = value
}

// classify looks at each distinct value once.
func (p *profile) classify() {
	for value, n := range p.values {
		switch shape := shapeOf(value, false); {
		case value == "":
			p.empty += n
		case value == "_":
			p.filler += n
		case value == "O":
			p.outside += n
		case isFalseO(value):
			p.falseO += n
		case shape.prefix != 0 && shape.prefix != 'O' && !(shape.lower && (shape.suffix || shape.dash == "")):
			p.addShape(shape, n)
		default:
			p.addOther(value, n)
		}
		if isNumeric(value) {
			p.numeric += n
			if !strings.ContainsAny(value, "-.:,") {
				p.integers += n
			}
		}
	}
}

func (p *profile) addShape(shape shape, n int) {
	p.prefixes[shape.prefix] += n
	switch {
	case shape.dash == "":
		p.spelled[Untyped] += n
	case shape.suffix:
		p.spelled[Suffixed] += n
	case shape.dash == "_":
		p.spelled[Underscored] += n
	default:
		p.spelled[Dashed] += n
	}
	if strings.ContainsFunc(shape.name, unicode.IsLetter) {
		p.lettered += n
	}
}

func (p *profile) addOther(value string, n int) {
	if strings.ContainsFunc(value, unicode.IsLetter) {
		p.wordy += n
		if !strings.ContainsFunc(value, unicode.IsLower) && strings.ContainsFunc(value, unicode.IsUpper) {
			p.capitals += n
		}
	}
	if !strings.Contains(value, "=") {
		return
	}
	for part := range strings.SplitSeq(value, "|") {
		if key, tag, found := strings.Cut(part, "="); found && key != "" {
			if p.keys == nil {
				p.keys = map[string]*profile{}
			}
			if p.keys[key] == nil {
				p.keys[key] = &profile{values: map[string]int{}}
			}
			p.keys[key].values[tag] += n
			p.keys[key].rows += n
		}
	}
}

func isNumeric(value string) bool {
	return value != "" && value[0] >= '0' && value[0] <= '9' && strings.Trim(value, "0123456789-.:,") == ""
}

func (p *profile) typed() int {
	return p.spelled[Dashed] + p.spelled[Underscored] + p.spelled[Suffixed]
}

// filled counts the cells that say something.
func (p *profile) filled() int { return p.rows - p.empty - p.filler }

// evidence is how sure a column is to hold span tags.
type evidence uint8

const (
	none  evidence = iota
	weak           // enough for a file that is said to be annotation
	clear          // enough to pick a file out of a folder
)

func sure(condition bool) evidence {
	if condition {
		return clear
	}
	return weak
}

// spans says whether the column holds span tags, and in which spelling.
func (p *profile) spans() (Spelling, evidence) {
	filled, typed, letters := p.filled(), p.typed(), p.spelled[Untyped]
	outside := p.outside + p.falseO
	others := filled - outside - typed - letters
	spelling := Dashed
	for _, s := range [...]Spelling{Underscored, Suffixed} {
		if p.spelled[s] > p.spelled[spelling] {
			spelling = s
		}
	}
	hasRuns := p.prefixes['B'] > 0 && p.prefixes['I']+p.prefixes['M']+p.prefixes['E'] > 0
	switch {
	case typed > 0 && typed >= letters && (typed >= others || !p.labelLike(others)) && 2*(typed+outside+letters) > filled:
		// Part numbers such as S-100 are spelled like tags.
		return spelling, sure(p.empty*2 <= p.rows && (outside > 0 || 2*p.lettered > typed && (hasRuns || p.rows < 10 || len(p.values)*2 < p.rows)))
	case letters > 0 && 10*(letters+outside+typed) >= 9*filled && letters >= others && (hasRuns || 10*p.outside >= 3*filled):
		return Untyped, sure(filled >= 5 && (hasRuns && p.prefixes['B']*20 >= letters || 2*p.outside >= filled))
	case others > 0 && 5*p.outside >= filled && p.labelLike(others) && 2*p.wordy > others:
		return Bare, sure(filled >= 5 && 2*p.outside > filled)
	case p.outside > 0 && 10*outside >= 9*filled:
		return Dashed, sure(filled >= 3 && p.empty*2 <= p.rows && p.outside >= p.falseO)
	}
	return Dashed, none
}

// labelLike reports whether the values that are no tags are upper-case, or few and repeated.
func (p *profile) labelLike(others int) bool {
	return 10*p.capitals >= 7*others || len(p.values) <= 200 && len(p.values)*2 <= others || len(p.values) <= 20 && p.outside >= 3*others && p.typed() == 0
}

// plain reports whether the column holds labels with no spans, such as parts of speech.
func (p *profile) plain() bool {
	filled := p.filled()
	return filled > 0 && 2*p.empty < p.rows && (2*(p.capitals+p.spelled[Untyped]+p.outside) > filled && len(p.values) <= 1000 ||
		len(p.values) <= 200 && len(p.values)*3 <= filled && len(p.values) > 1)
}

// tagKeys lists the keys whose values are typed tags, as in name=B-PER.
func (p *profile) tagKeys() (keys []string) {
	for _, key := range slices.Sorted(maps.Keys(p.keys)) {
		values := p.keys[key]
		values.classify()
		starts := values.prefixes['B'] + values.prefixes['I'] + values.prefixes['S'] + values.prefixes['U']
		// Form=E-mail is no tag, so a lone value must look the part.
		if spelling, evidence := values.spans(); evidence == clear && spelling == Dashed && starts > 0 &&
			(values.rows > 1 || values.prefixes['B'] > 0) {
			keys = append(keys, key)
		}
	}
	return keys
}

// tokenLike reports whether the column is not numeric, empty or near-constant.
func (p *profile) tokenLike() bool {
	isIndex := 10*p.numeric >= 9*p.filled() && (p.rows >= 5 || p.first == "0" || p.first == "1")
	return 2*p.filled() > p.rows && !isIndex && (p.rows < 4 || 2*p.changes >= p.rows-1)
}
