package audit

import (
	"fmt"

	"github.com/bio-lsp/bio-lsp/diagnostics"
)

// mostChoices bounds the search for a type that an unseen one resembles.
const mostChoices = 200

// A typeList holds where each of some files' types is used.
type typeList struct {
	names []string // in order of first use
	uses  map[string]*typeUses
}

type typeUses struct {
	count  int
	column *column // of the first
	places []place
}

func (l *typeList) add(t track) {
	if l.uses == nil {
		l.uses = map[string]*typeUses{}
	}
	byID := make([]*typeUses, len(t.types))
	for id, name := range t.types {
		if l.uses[name] == nil {
			l.names, l.uses[name] = append(l.names, name), &typeUses{}
		}
		byID[id] = l.uses[name]
	}
	for _, s := range t.spans {
		uses := byID[s.typ]
		if uses.count++; uses.count == 1 {
			uses.column = t.column
		}
		if uses.count <= mostEvidence {
			uses.places = append(uses.places, place{t.member, s.start})
		}
	}
}

func (c *Corpus) checkTypes() {
	var learned, tested [plain + 1]typeList
	var trained [plain + 1]*member
	if !c.HasTrain() {
		return
	}
	for _, m := range c.originals {
		for i := range m.columns {
			switch t := (track{m, &m.columns[i]}); {
			case m.Split == train:
				if learned[t.kind].add(t); trained[t.kind] == nil && len(t.unknown) < int(m.tokens()) {
					trained[t.kind] = m
				}
			case m.heldOut() && m.runs(diagnostics.UnseenType):
				tested[t.kind].add(t)
			}
		}
	}
	for k := range tested {
		for _, name := range tested[k].names {
			if uses := tested[k].uses[name]; trained[k] != nil && learned[k].uses[name] == nil && uses.count > 0 {
				uses.report(name, &learned[k], trained[k])
			}
		}
	}
}

func (u *typeUses) report(name string, learned *typeList, trained *member) {
	first := u.places[0]
	first.file.add(Finding{Rule: diagnostics.UnseenType, token: first.token, column: u.column, content: []string{name}, explain: func() explanation {
		advice, related := "add examples to train, or relabel it", evidence("a training file, without this type", place{trained, wholeFile})
		if near := diagnostics.Nearest(name, learned.names[:min(len(learned.names), mostChoices)]); near != "" && learned.uses[near].count > 0 {
			advice, related = "train has "+diagnostics.Quote(near), evidence(typeName(near)+" in train", learned.uses[near].places[0])
		}
		return explanation{
			message: fmt.Sprintf("type %s has %s in dev and test, and none in train; %s", diagnostics.Quote(name), diagnostics.Count(u.count, "use"), advice),
			related: append(related, evidence("another use", u.places[1:]...)...),
		}
	}})
}
