package config

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/bio-lsp/bio-lsp/conll"
)

// A Pin is what init found in one file.
type Pin struct {
	Path   string // relative, with slashes
	Scheme string // "" where the file's columns differ
	Types  []string
	Hints  conll.Hints // what the user said of its layout
}

// Draft returns a configuration that pins these files, their schemes and types.
// Files in one folder share their types, since a dev set may lack a rare one.
// TOML is UTF-8, so types in another encoding are left open.
func Draft(pins []Pin) []byte {
	folder := func(p Pin) string { return p.Path[:strings.LastIndexByte(p.Path, '/')+1] }
	types := map[string][]string{}
	for _, pin := range pins {
		types[folder(pin)] = slices.Compact(slices.Sorted(slices.Values(append(types[folder(pin)], pin.Types...))))
	}
	oneScheme := !slices.ContainsFunc(pins, func(p Pin) bool { return p.Scheme != pins[0].Scheme })
	oneList := !slices.ContainsFunc(pins, func(p Pin) bool { return !slices.Equal(types[folder(p)], types[folder(pins[0])]) })
	var b bytes.Buffer
	declare := func(pin Pin, top bool) {
		if oneScheme == top && pin.Scheme != "" {
			fmt.Fprintf(&b, "scheme = %s\n", literal(pin.Scheme))
		}
		if names := types[folder(pin)]; oneList == top && len(names) > 0 && utf8.ValidString(strings.Join(names, " ")) {
			fmt.Fprintf(&b, "types = %s\n", literal(names))
		}
	}
	b.WriteString("# A file that a [[files]] glob matches is always checked, however damaged it is.\n")
	declare(pins[0], true)
	escape := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)
	for _, pin := range pins {
		fmt.Fprintf(&b, "\n[[files]]\nglob = %s\n", literal(strings.ToValidUTF8(escape.Replace(pin.Path), "*")))
		declare(pin, false)
		if pin.Hints.Separator != 0 {
			fmt.Fprintf(&b, "separator = %s\n", literal(pin.Hints.Separator.String()))
		}
		if pin.Hints.TokenColumn != 0 {
			fmt.Fprintf(&b, "token-column = %s\n", literal(pin.Hints.TokenColumn))
		}
		if pin.Hints.TagColumns != nil {
			fmt.Fprintf(&b, "tag-columns = %s\n", literal(pin.Hints.TagColumns))
		}
	}
	return b.Bytes()
}

// literal writes a text, a number or a list as a TOML value.
func literal(value any) string {
	text, _ := toml.Marshal(map[string]any{"v": value}) // these always encode
	return strings.TrimSpace(strings.TrimPrefix(string(text), "v = "))
}

// AddType returns an insertion into the text of a configuration that adds a
// type to the list that applies to a file. It is false if no list does.
func AddType(path string, data []byte, file, name string) (offset int, text string, ok bool) {
	body := bytes.TrimPrefix(data, []byte("\ufeff"))
	c, err := Parse(path, body)
	if err != nil || !utf8.ValidString(name) {
		return 0, "", false
	}
	wanted := -1 // the top level
	for i, section := range c.Files {
		if section.Types != nil && c.matches(section.Glob, file) {
			wanted = i
		}
	}
	var parser unstable.Parser
	parser.Reset(body)
	for at := -1; parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.ArrayTable {
			at++
		}
		if node.Kind != unstable.KeyValue || at != wanted {
			continue
		}
		if key := node.Key(); key.Next() && string(key.Node().Data) == "types" {
			for items := node.Value().Children(); items.Next(); {
				if item := items.Node(); item.Kind == unstable.String {
					offset, ok = int(item.Raw.Offset+item.Raw.Length), true
				}
			}
		}
	}
	return len(data) - len(body) + offset, ", " + literal(name), ok
}
