package suspect

import "slices"

// A vote is evidence for one class. Its weight is shared by all classes, so a
// rare type gains from what the common ones teach.
type vote struct {
	channel uint8
	class   class // outside votes against every other class
	value   float32
}

// A channel is a source of votes. Each view has two for other documents and two
// for the span's own.
const (
	fromTagger = iota
	fromBelief
	fromPooledBeliefs
	fromFirstWord
	fromLastWord
	fromNeighbours
	fromHabit
	fromTopic
	fromOtherDocuments
	fromOwnDocument = fromOtherDocuments + 2*(uint8(sameWord)+1)
	channels        = fromOwnDocument + 2*(uint8(sameWord)+1)

	phraseCountFar  = fromOtherDocuments + 2*uint8(samePhrase) + 1
	phraseCountNear = fromOwnDocument + 2*uint8(samePhrase) + 1
)

// A describer writes the features of one document's candidates.
type describer struct {
	*part
	layout               layout
	all, labels, beliefs *tally
	habits               *habits
	rows                 []uint32
	votes                []vote
}

func (p *part) spanLayout() layout { return newLayout(p.n, p.tokens) }

func (p *part) describeSpans(document []*passage, all, labels *tally) {
	d := describer{part: p, layout: p.spanLayout(), all: all, labels: labels, beliefs: p.tallyBeliefs(document)}
	d.habits = d.newHabits(document)
	for _, ps := range document {
		for i := range ps.candidates {
			c := &ps.candidates[i]
			d.rows, d.votes = d.rows[:0], d.votes[:0]
			d.text(ps, c)
			d.neighbours(ps, c)
			d.habitVotes(ps, c)
			d.taggerVotes(ps, c)
			d.spanVotes(ps, c)
			d.wordVotes(ps, c)
			c.rows, c.votes = slices.Clone(d.rows), slices.Clone(d.votes)
		}
		ps.beliefs = beliefs{}
	}
}

func (d *describer) text(ps *passage, c *candidate) {
	start, end := int(c.start), int(c.end)
	first, last := ps.words[start], ps.words[end-1]
	l2, l1, r1, r2 := ps.word(start-2), ps.word(start-1), ps.word(end), ps.word(end+1)
	length := uint64(min(end-start, 6))
	var shape uint64
	for _, w := range ps.words[start:min(end, start+longestProposal)] {
		shape = mix(shape, w.shape)
		if length > 1 {
			d.rows = d.layout.appendRows(d.rows, 1, w.folded)
		}
	}
	single := flag(length == 1)
	d.rows = d.layout.appendRows(d.rows, 0,
		0, length, shape, ps.phrase(c.span),
		mix(first.folded, single), mix(last.folded, single), mix(first.usage, single), mix(last.usage, single),
		mix(last.suffix[0], single), mix(last.suffix[1], single), first.prefix[1],
		l1.folded, r1.folded, mix(l2.folded, l1.folded), mix(r1.folded, r2.folded), mix(l1.folded, r1.folded),
		l1.usage, r1.usage, mix3(l1.shape, shape, r1.shape), mix3(mix(l2.shape, l1.shape), r1.shape, r2.shape))
}

// neighbours describes the nearest entity on each side and the words between,
// which is how lists and tables give a type away.
func (d *describer) neighbours(ps *passage, c *candidate) {
	for side, from := range [2]int{int(c.start) - 1, int(c.end)} {
		found, gap := ps.neighbour(from, 2*side-1)
		d.rows = d.layout.appendRows(d.rows, uint64(2+side), mix(gap, uint64(found)))
		if found != outside {
			d.votes = append(d.votes, vote{fromNeighbours, found, 1})
		}
	}
}

func (ps *passage) neighbour(from, step int) (found class, gap uint64) {
	const reach = 4
	// Labels that touch the candidate may be its own, and would give it away.
	touching := true
	for i, n := from, 0; n < reach && i >= 0 && i < len(ps.words); i, n = i+step, n+1 {
		if ps.labels[i] == outside {
			touching = false
		} else if !touching {
			return ps.labels[i], gap
		}
		gap = mix(gap, ps.words[i].folded)
	}
	return outside, 0
}

func (d *describer) taggerVotes(ps *passage, c *candidate) {
	var own, pooled [maxClasses]float32
	share := 1 / float32(c.end-c.start)
	for i := int(c.start); i < int(c.end); i++ {
		all := d.beliefs.get(wordKey(sameWordBelief, ps.words[i]))
		weight := share / total(all)
		for k, belief := range ps.beliefs.classes(i) {
			own[k] += share * belief
			pooled[k] += weight * all[k]
		}
	}
	const floor = 0.003
	d.votes = append(d.votes, vote{fromBelief, outside, (log(1+floor-c.belief) - log(floor/10+c.belief)) / 3})
	for k := 1; k < d.n; k++ {
		if p := own[k] / (total(own[1:d.n]) + 1e-9); p > floor*float32(d.n)/5 {
			d.votes = append(d.votes, vote{fromTagger, class(k), log(p/floor) / 3})
		}
	}
	d.cast(fromPooledBeliefs, pooled[:d.n], 1)
}

// cast votes for each class that has a real share.
func (d *describer) cast(channel uint8, shares []float32, scale float32) {
	for k, share := range shares {
		if share*scale > 0.05 {
			d.votes = append(d.votes, vote{channel, class(k), share * scale})
		}
	}
}

// counts holds how a key is labelled in other documents, and elsewhere in this one.
type counts struct{ far, near [maxClasses]float32 }

func (d *describer) lookUp(key uint64, own class, counted bool) (c counts) {
	here := d.labels.get(key)
	weight := documentWeight(here)
	for k, n := range d.all.get(key) {
		c.far[k], c.near[k] = max(0, n-weight*here[k]), here[k]
	}
	if counted {
		c.near[own]--
	}
	return c
}

func (d *describer) spanVotes(ps *passage, c *candidate) {
	counted := ps.counted(c)
	for v, key := range ps.keys(c) {
		n := d.lookUp(key, c.label, counted)
		d.castCounts(fromOtherDocuments+2*uint8(v), n.far[:d.n])
		d.castCounts(fromOwnDocument+2*uint8(v), n.near[:d.n])
	}
}

// castCounts votes with each class's share, and with the log of its count.
func (d *describer) castCounts(channel uint8, counts []float32) {
	sum := total(counts)
	d.cast(channel, counts, 1/(sum+0.5))
	for k, n := range counts {
		if n > 0.05 && n > 0.02*sum {
			d.votes = append(d.votes, vote{channel + 1, class(k), log(1+n) / 2})
		}
	}
}

func (d *describer) wordVotes(ps *passage, c *candidate) {
	var mean counts
	share := 1 / float32(c.end-c.start)
	for i := c.start; i < c.end; i++ {
		n := d.lookUp(wordKey(sameWord, ps.words[i]), ps.labels[i], true)
		far, near := 1/(total(n.far[:d.n])+0.5), 1/(total(n.near[:d.n])+0.5)
		for k := range d.n {
			mean.far[k] += share * far * n.far[k]
			mean.near[k] += share * near * n.near[k]
		}
		if share < 1 && i == c.start {
			d.cast(fromFirstWord, n.far[:d.n], far)
		} else if share < 1 && i == c.end-1 {
			d.cast(fromLastWord, n.far[:d.n], far)
		}
	}
	d.cast(fromOtherDocuments+2*uint8(sameWord)+uint8(flag(share < 1)), mean.far[:d.n], 1)
	d.cast(fromOwnDocument+2*uint8(sameWord)+uint8(flag(share < 1)), mean.near[:d.n], 1)
}
