package audit

import (
	"context"
	"fmt"
	"slices"

	"github.com/bio-lsp/bio-lsp/audit/suspect"
	"github.com/bio-lsp/bio-lsp/diagnostics"
	"github.com/bio-lsp/bio-lsp/tagging"
)

const (
	// passageTokens is the length of the parts of a long sentence, each of which
	// may be a suspect. A file with no sentence breaks would have one otherwise.
	passageTokens  = 60
	suspectContext = 6
)

// A passage is what the ranking takes for a sentence.
type passage struct{ track, start, end int32 }

// Rank finds the n sentences whose labels are least believed, in the layer with
// the most entities, and returns how many it found. Progress may be nil.
func (c *Corpus) Rank(ctx context.Context, n int, progress func(done, total int)) (int, error) {
	if len(c.originals) == 0 || n <= 0 || !c.Wants(diagnostics.SuspectLabel) {
		return 0, nil
	}
	tracks := slices.MaxFunc(c.tracks(), func(a, b []track) int { return countSpans(a) - countSpans(b) })
	var (
		learner  suspect.Corpus
		passages []passage
		muted    int // passages that are learned from, but not reported
	)
	for i, t := range tracks {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		from := len(passages)
		if passages = t.teach(&learner, int32(i), passages); !t.runs(diagnostics.SuspectLabel) {
			muted += len(passages) - from
		}
	}
	ranked, err := learner.Rank(ctx, min(n, len(passages))+muted, progress)
	if err != nil {
		return 0, err
	}
	var doubts []*doubt
	for _, s := range ranked {
		p := passages[s.Sentence]
		if t := tracks[p.track]; len(doubts) < n && t.runs(diagnostics.SuspectLabel) {
			doubts = append(doubts, &doubt{
				track: t, token: p.start + int32(s.Token), rank: len(doubts) + 1, confidence: s.Confidence,
				change: changeBetween(shifted(s.Present, int(p.start)), shifted(s.Likelier, int(p.start))),
			})
		}
	}
	if err := findPrecedents(ctx, tracks, doubts); err != nil {
		return 0, err
	}
	for _, d := range doubts {
		d.report()
	}
	return len(doubts), nil
}

// teach adds each passage whose tags can all be read.
func (t track) teach(learner *suspect.Corpus, number int32, passages []passage) []passage {
	var text []byte
	var words [][]byte
	last := int32(-1)
	for i := range t.sentences() {
		for start, stop := t.starts[i], t.starts[i+1]; start < stop; {
			end := stop
			if stop-t.starts[i] > diagnostics.MaxTokens {
				end = t.cutAfter(start, min(stop, start+passageTokens))
			}
			if end-start <= diagnostics.MaxTokens && !t.unknown.within(start, end) {
				text, words = append(text[:0], t.phrase(start, end)...), words[:0]
				for token := start; token < end; token++ {
					words = append(words, text[t.offsets[token]-t.offsets[start]:t.offsets[token+1]-t.offsets[start]-1])
				}
				spans := shifted(t.allNamed(t.startingIn(start, end)), -int(start))
				slices.SortFunc(spans, bySpan) // of nested ones, the outermost is kept
				learner.Add(words, spans, last < 0 || t.documents.within(last+1, start+1))
				passages, last = append(passages, passage{number, start, end}), start
			}
			start = end
		}
	}
	return passages
}

// cutAfter returns the first place, from end on, that is inside no entity of the
// passage from start.
func (c *column) cutAfter(start, end int32) int32 {
	for start < end {
		spans := c.startingIn(start, end)
		start = end
		for _, s := range spans {
			end = max(end, s.end)
		}
	}
	return end
}

// A doubt is a suspect in its file.
type doubt struct {
	track
	*change
	token      int32
	rank       int
	confidence float64
	precedents *[]place // where its phrase has the likelier reading
}

// subject returns the entity to add, or else the one to drop.
func (d *doubt) subject() (s tagging.Span, tagged bool) {
	if len(d.added) > 0 {
		return d.added[0], true
	}
	return d.old[0], false
}

func findPrecedents(ctx context.Context, tracks []track, doubts []*doubt) error {
	type wish struct {
		id     int32
		tagged bool
		name   string
	}
	phrases, found := newPhraseSet(), map[wish]*[]place{}
	for _, d := range doubts {
		s, tagged := d.subject()
		if d.precedents = new([]place); s.End-s.Start > longestPhrase {
			continue
		}
		w := wish{id: phrases.add(d.Digest, int32(s.Start), int32(s.End))}
		if tagged {
			w.tagged, w.name = true, s.Type
		}
		if found[w] == nil {
			found[w] = d.precedents
		}
		d.precedents = found[w]
	}
	for _, t := range tracks {
		err := phrases.scan(ctx, t, func(u use) {
			w := wish{id: u.id}
			if len(u.spans) > 0 {
				if w.tagged, w.name = true, t.types[u.spans[0].typ]; !u.is(t.column, w.name) {
					return
				}
			}
			if places := found[w]; places != nil && len(*places) < mostEvidence {
				*places = append(*places, place{t.member, u.start})
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *doubt) report() {
	d.add(Finding{Rule: diagnostics.SuspectLabel, token: d.token, column: d.column, content: d.inContext(d.token, d.token+1), explain: func() explanation {
		present, _ := d.contrast(d.column, d.change, suspectContext)
		_, likelier := d.contrast(d.column, d.change, 1)
		verdict := "is likelier"
		if d.confidence > 0.5 {
			verdict = "is the next best reading"
		}
		s, tagged := d.subject()
		note := d.quote(int32(s.Start), int32(s.End)) + " is untagged"
		if tagged {
			note = d.quote(int32(s.Start), int32(s.End)) + " is " + typeName(s.Type)
		}
		return explanation{
			message: fmt.Sprintf("suspect %d: %s; %s %s", d.rank, present, likelier, verdict),
			related: evidence(note, *d.precedents...),
			change:  d.change, rank: d.rank, confidence: d.confidence,
		}
	}})
}
