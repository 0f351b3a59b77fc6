package conll_test

import (
	"fmt"
	"testing"

	"github.com/bio-lsp/bio-lsp/conll"
)

func TestTagsAreReadAndSpelledBack(t *testing.T) {
	for _, c := range []struct {
		spelling   conll.Spelling
		text, tags string
	}{
		{conll.Dashed, "O", "[]"},
		{conll.Dashed, "B-creative-work", "[B-creative-work]"},
		{conll.Dashed, "B-C++", "[B-C++]"},
		{conll.Dashed, "I-Type-B", "[I-Type-B]"},
		{conll.Dashed, "B-LOC+I-ORG", "[B-LOC I-ORG]"},
		{conll.Dashed, "I-P|B-ps", "[I-P B-ps]"},
		{conll.Underscored, "U_WORK_OF_ART", "[U-WORK_OF_ART]"},
		{conll.Suffixed, "E-mail-B", "[B-E-mail]"},
		{conll.Untyped, "M", "[M]"},
		{conll.Bare, "person-actor", "[I-person-actor]"},
		{conll.Plain, "O", "[S-O]"},
	} {
		label := c.spelling.Parse(c.text)
		if got := fmt.Sprint(label.Tags); got != c.tags || label.Misspelling != conll.WellSpelled {
			t.Errorf("%s reads as %s with misspelling %d, want %s", c.text, got, label.Misspelling, c.tags)
		}
		if back := c.spelling.SpellCell(label.Tags, label.Joiner); back != c.text {
			t.Errorf("%s is spelled back as %s", c.text, back)
		}
	}
}

func TestMisspellings(t *testing.T) {
	for _, c := range []struct {
		spelling conll.Spelling
		text     string
		want     conll.Misspelling
		guess    string
	}{
		{conll.Dashed, "0", conll.FalseO, "O"},
		{conll.Bare, "o", conll.FalseO, "O"},
		{conll.Dashed, "i-PER", conll.LowerPrefix, "I-PER"},
		{conll.Dashed, "B−PER", conll.WrongDash, "B-PER"},
		{conll.Underscored, "B-PER", conll.WrongDash, "B-PER"},
		{conll.Dashed, "I-", conll.NoType, "I"},
		{conll.Dashed, "PER", conll.NoPrefix, "\x00-PER"},
		{conll.Dashed, "B-O", conll.PrefixedO, "O"},
		{conll.Dashed, "O-MISC", conll.TypedO, "O"},
		{conll.Dashed, "B- PER", conll.SpacedType, "B-PER"},
		{conll.Suffixed, "B-PER", conll.OtherSpelling, "B-PER"},
		{conll.Untyped, "B-PER", conll.OtherSpelling, "B"},
		{conll.Bare, "B-PER", conll.OtherSpelling, "B-PER"},
	} {
		if label := c.spelling.Parse(c.text); label.Misspelling != c.want || label.Guess.String() != c.guess {
			t.Errorf("%s: got misspelling %d for %q, want %d for %q", c.text, label.Misspelling, label.Guess, c.want, c.guess)
		}
	}
}

func TestCheckType(t *testing.T) {
	for _, c := range []struct {
		row, name string
		ok        bool
	}{
		{"a\tB-PER", "Work of art", true},
		{"a,B-PER", `a,"b"`, true},
		{"a B-PER", "Work of art", false},
		{"a\tB-PER", "a\tb", false},
		{"a\tB-PER", " PER", false},
		{"a\tB-PER", "O", false},
		{"a\tB-PER", "A+B-C", false},
		{"a\tname=B-PER", "a|b", false},
		{"a\tB\nb\tI", "PER", false},
	} {
		if err := conll.Infer([]byte(c.row), conll.Hints{}).Layout.CheckType(0, c.name); (err == nil) != c.ok {
			t.Errorf("%q among %q: got %v", c.name, c.row, err)
		}
	}
}

func TestRewriteKeepsTheCellsForm(t *testing.T) {
	for _, c := range []struct{ above, row, label, want string }{
		{"a,B-PER", `b,"O"`, `B-"x"`, `b,"B-""x"""`},
		{"a,B-PER", "b,O", "B-x,y", `b,"B-x,y"`},
		{`"a" "B-PER"`, `"b" "O"`, "B-LOC", `"b" "B-LOC"`},
		{"a\tne=B-PER", "b\tne=O|x=y", "B-LOC", "b\tne=B-LOC|x=y"},
		{"a\tne=B-PER", "b\tx=y", "B-LOC", "b\tx=y|ne=B-LOC"},
		{"a\tne=B-PER", "b\t_", "B-LOC", "b\tne=B-LOC"},
	} {
		text := []byte(c.above + "\n" + c.row)
		where, cell := new(conll.Reader).Read(conll.Infer(text, conll.Hints{}).Layout, text, true).Rewrite(1, 0, c.label)
		if got := string(text[len(c.above)+1:where.Start]) + cell + string(text[where.End:]); got != c.want {
			t.Errorf("%q with %s: got %q, want %q", c.row, c.label, got, c.want)
		}
	}
}
