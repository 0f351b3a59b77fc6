// Package config reads bio-lsp.toml, and says what applies to each file.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bio-lsp/bio-lsp/conll"
	"github.com/bio-lsp/bio-lsp/diagnostics"
	"github.com/bio-lsp/bio-lsp/tagging"
)

// Name is the name of a configuration file.
const Name = "bio-lsp.toml"

// A Config is one bio-lsp.toml.
type Config struct {
	Path string `toml:"-"`
	shared
	Exclude  []string          `toml:"exclude"`
	Baseline string            `toml:"baseline"`
	Severity map[string]string `toml:"severity"`
	Files    []section         `toml:"files"`
}

// shared holds the keys that fit at the top and in a [[files]] section alike.
type shared struct {
	Scheme      string   `toml:"scheme"`
	Separator   string   `toml:"separator"`
	TokenColumn *int     `toml:"token-column"`
	TagColumns  []int    `toml:"tag-columns"`
	Types       []string `toml:"types"`
	Ignore      []string `toml:"ignore"`
}

type section struct {
	Glob string `toml:"glob"`
	shared
	Split string `toml:"split"`
}

var keys = []string{"scheme", "separator", "token-column", "tag-columns", "types", "ignore", "exclude", "baseline", "severity", "files", "glob", "split"}

// An Error is a fault in a configuration file.
type Error struct {
	Path string
	Line int // from 1
	Err  error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Load reads and checks a configuration file.
func Load(path string) (*Config, error) {
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return nil, err
	}
	return Parse(path, data)
}

// Parse reads and checks the text of a configuration file.
func Parse(path string, data []byte) (*Config, error) {
	c := &Config{Path: path}
	err := toml.NewDecoder(bytes.NewReader(data)).DisallowUnknownFields().Decode(c)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return nil, &Error{path, line, unknownKey(unknown.Errors[0].Key())}
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		text := bytes.TrimSpace(bytes.SplitN(data, []byte("\n"), line+1)[line-1])
		return nil, &Error{path, line, fmt.Errorf("cannot read %s: %s", diagnostics.Quote(string(text)), plainly(syntax))}
	}
	if err != nil {
		return nil, &Error{path, 1, err}
	}
	if value, err := c.check(); err != nil {
		return nil, &Error{path, lineOf(data, value), err}
	}
	return c, nil
}

// plainly words a decoding error without the names of Go types.
func plainly(err error) string {
	message := strings.TrimPrefix(err.Error(), "toml: ")
	for goType, expected := range map[string]string{"[]string": `a list such as ["A", "B"]`, "[]int": "a list of numbers", " string": "text in quotes", " int": "a number", "[]config.section": "[[files]] sections"} {
		if strings.HasPrefix(message, "cannot ") && strings.HasSuffix(message, goType) {
			return "expected " + expected
		}
	}
	return message
}

func unknownKey(key toml.Key) error {
	name := key[len(key)-1]
	switch near := diagnostics.Nearest(name, keys); near {
	case name:
		return fmt.Errorf("the key %q does not belong here; keys for the whole project go above any [table], and glob and split go under [[files]]", name)
	case "":
		return fmt.Errorf("unknown key %q: expected one of %s", name, strings.Join(keys, ", "))
	default:
		return fmt.Errorf("unknown key %q: did you mean %s?", name, near)
	}
}

// lineOf finds a rejected value, whose place the decoder does not keep.
func lineOf(data []byte, value string) int {
	for _, form := range []string{`"` + value + `"`, `'` + value + `'`, value} {
		for i, line := range bytes.Split(data, []byte("\n")) {
			if code, _, _ := bytes.Cut(line, []byte("#")); bytes.Contains(code, []byte(form)) {
				return i + 1
			}
		}
	}
	return 1
}

// check returns the first bad value, and why it is bad.
func (c *Config) check() (string, error) {
	var s Settings
	if value, err := c.apply(&s); err != nil {
		return value, err
	}
	if value, err := c.applySeverities(&s); err != nil {
		return value, err
	}
	globs := slices.Clone(c.Exclude)
	for _, section := range c.Files {
		if value, err := section.apply(&s); err != nil {
			return value, err
		}
		if section.Glob == "" {
			return "[[files]]", errors.New("each [[files]] section needs a glob")
		}
		if !slices.Contains([]string{"", "train", "dev", "test"}, section.Split) {
			return section.Split, fmt.Errorf("unknown split %q: expected train, dev or test", section.Split)
		}
		globs = append(globs, section.Glob)
	}
	for _, glob := range globs {
		if !doublestar.ValidatePattern(glob) || strings.HasPrefix(glob, "/") {
			return glob, fmt.Errorf("%q is not a glob relative to %s", glob, Name)
		}
	}
	return "", nil
}

func (k *shared) apply(s *Settings) (value string, err error) {
	o := &s.Options
	if k.Scheme != "" {
		if o.Scheme, err = tagging.ParseScheme(k.Scheme); err != nil {
			return k.Scheme, err
		}
	}
	if k.Separator != "" {
		if o.Hints.Separator, err = conll.ParseSeparator(k.Separator); err != nil {
			return k.Separator, err
		}
	}
	if k.TokenColumn != nil {
		if o.Hints.TokenColumn = *k.TokenColumn; *k.TokenColumn < 1 {
			return "token-column", errors.New("token-column counts from 1")
		}
	}
	if k.TagColumns != nil {
		if o.Hints.TagColumns = k.TagColumns; slices.ContainsFunc(k.TagColumns, func(n int) bool { return n < 1 }) {
			return "tag-columns", errors.New("tag-columns count from 1")
		}
	}
	if k.Types != nil {
		if o.Types = k.Types; len(k.Types) == 0 {
			o.Types = nil
		}
	}
	for _, code := range k.Ignore {
		rule, err := diagnostics.Lookup(code)
		if err != nil {
			return code, err
		}
		o.Policy.Ignore(rule)
	}
	return "", nil
}

func (c *Config) applySeverities(s *Settings) (string, error) {
	for code, name := range c.Severity {
		rule, err := diagnostics.Lookup(code)
		if err != nil {
			return code, err
		}
		severity, err := diagnostics.ParseSeverity(name)
		if err != nil {
			return name, err
		}
		s.Options.Policy.Set(rule, severity)
	}
	return "", nil
}

// BaselinePath returns the path of the baseline that the configuration names, or "".
func (c *Config) BaselinePath() string {
	if c.Baseline == "" || filepath.IsAbs(c.Baseline) {
		return c.Baseline
	}
	return filepath.Join(filepath.Dir(c.Path), c.Baseline)
}
