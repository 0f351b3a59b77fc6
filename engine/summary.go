package engine

import (
	"bytes"
	"context"
	"errors"
	"hash/crc32"
	"hash/maphash"
	"maps"
	"slices"
	"sync"
	"unicode/utf8"

	"github.com/bio-lsp/bio-lsp/conll"
	"github.com/bio-lsp/bio-lsp/diagnostics"
	"github.com/bio-lsp/bio-lsp/internal/parallel"
	"github.com/bio-lsp/bio-lsp/tagging"
)

// counts add up across blocks, and subtract when a block is edited.
type counts struct {
	tokens, sentences, flawed, conflicts, longLines int
	fingerprint                                     uint64 // of the multiset of tags
	columns                                         []columnCounts
}

type columnCounts struct {
	faults             [tagging.Plain]int // by scheme
	entities           int
	touching           int // entities right after one of their type
	joined, misspelled int // cells
	insides, middles   int // I tags and M tags
	twins              int // joined cells with two tags of one type
	types              map[string]diagnostics.TypeCount
}

func (c *counts) add(other *counts, sign int) {
	c.tokens += sign * other.tokens
	c.sentences += sign * other.sentences
	c.flawed += sign * other.flawed
	c.conflicts += sign * other.conflicts
	c.longLines += sign * other.longLines
	c.fingerprint += uint64(sign) * other.fingerprint
	for i := range other.columns {
		to, from := &c.columns[i], &other.columns[i]
		for s, n := range from.faults {
			to.faults[s] += sign * n
		}
		to.entities += sign * from.entities
		to.touching += sign * from.touching
		to.joined += sign * from.joined
		to.insides += sign * from.insides
		to.middles += sign * from.middles
		to.twins += sign * from.twins
		to.misspelled += sign * from.misspelled
		for name, n := range from.types {
			sum := to.types[name]
			if sum.Tags, sum.Starts = sum.Tags+sign*n.Tags, sum.Starts+sign*n.Starts; sum.Tags == 0 {
				delete(to.types, name)
			} else {
				to.setType(name, sum)
			}
		}
	}
}

func (c *columnCounts) setType(name string, n diagnostics.TypeCount) {
	if c.types == nil {
		c.types = map[string]diagnostics.TypeCount{}
	}
	c.types[name] = n
}

func (c counts) clone() counts {
	c.columns = slices.Clone(c.columns)
	for i := range c.columns {
		c.columns[i].types = maps.Clone(c.columns[i].types)
	}
	return c
}

// A faultSet has a bit for each scheme under which some tags are at fault, and
// above those, one for each that lacks their prefix.
type faultSet uint32

func faultBit(s tagging.Scheme) faultSet   { return 1 << s }
func foreignBit(s tagging.Scheme) faultSet { return 1 << 16 << s }

// addSite counts n tags at a site.
func (c *columnCounts) addSite(site tagging.Site, n int) (faults faultSet) {
	for _, scheme := range tagging.SpanSchemes {
		fault := scheme.Judge(site)
		if fault != tagging.NoFault {
			c.faults[scheme] += n
			faults |= faultBit(scheme)
		}
		if fault == tagging.ForeignPrefix {
			faults |= foreignBit(scheme)
		}
	}
	switch site.Prefix {
	case 'I':
		c.insides += n
	case 'M':
		c.middles += n
	}
	if site.First() {
		c.entities += n
		if site.Position().Follows {
			c.touching += n
		}
	}
	return faults
}

// A summary is what a block says of itself, whatever is around it. The sites of
// its first and last row are left to its [seams].
type summary struct {
	read   bool
	counts *counts // kept only in an editable document
	faults []faultSet
	types  uint64 // a bit for each type, by [typeBit]

	tokens     int
	head, tail int // tokens before the first sentence break, and after the last
	// The two rows at each end; the inner ones are nil across a sentence break.
	first, second, penultimate, last *conll.Edge
	firstID, lastID                  string
	closed, newDocument              bool

	odd          bool // a flaw or misspelling
	noted        bool
	longSentence bool
	badBytes     bool
	surprise     bool
	longLine     int // the first line past the limit, from 1
}

func typeBit(name string) uint64 { return 1 << (maphash.String(seed, name) % 64) }

// A worker holds the memory that one goroutine reuses from block to block.
type worker struct {
	reader   conll.Reader
	buffer   []byte
	sites    [tagging.Sites]int32
	seen     []tagging.Site
	types    []diagnostics.TypeCount
	used     []int32
	findings []diagnostics.Finding
	scratch
}

var workers = sync.Pool{New: func() any { return new(worker) }}

func hire() *worker { return workers.Get().(*worker) }

func (w *worker) release() { workers.Put(w) }

// summariseAll reads every block, a worker on each core, and sums the summaries.
func (d *Document) summariseAll(ctx context.Context) error {
	d.total = counts{}
	if d.Layout == nil {
		return nil
	}
	d.total.columns = make([]columnCounts, len(d.Layout.Tags))
	if d.file == nil {
		d.blocks = slices.Clone(d.blocks)
		for i, b := range d.blocks {
			d.blocks[i].block = &block{text: b.text, size: b.size, lines: b.lines}
		}
		return d.summariseRange(ctx, 0, len(d.blocks))
	}
	d.blocks = nil
	cut := d.cutter()
	err := d.summarise(ctx, int(d.size/int64(d.Options.BlockSize))+1, func(w *worker) (entry, []byte, error) {
		b, text, err := cut(w)
		if b.block != nil {
			d.blocks = append(d.blocks, b)
		}
		return b, text, err
	})
	if err == nil {
		d.place(0)
		d.sew(0, len(d.blocks), 1)
	}
	return err
}

// cutter returns a function that reads the file's next block into a worker's
// buffer, and gives no block at the end.
func (d *Document) cutter() func(*worker) (entry, []byte, error) {
	var offset int64
	return func(w *worker) (entry, []byte, error) {
		if offset == d.size {
			return entry{}, nil, nil
		}
		text, err := d.cutNext(w.buffer, offset, d.Options.BlockSize)
		b := entry{block: &block{size: len(text)}, offset: offset}
		if w.buffer, offset = text, offset+int64(len(text)); errors.Is(err, conll.ErrLongLine) {
			offset, err = d.size, nil // the summary will name the line
		}
		return b, text, err
	}
}

// read reads a new block, and sets its summary.
func (d *Document) read(w *worker, b entry, text []byte) (*conll.Page, *counts) {
	if d.file != nil {
		b.lines, b.hash = bytes.Count(text, newline), crc32.ChecksumIEEE(text)
	}
	p := w.reader.Read(d.Layout, text, b.offset == 0)
	return p, w.summarise(&b.summary, p)
}

// summariseRange reads those blocks in memory, from first up to end, that are new.
func (d *Document) summariseRange(ctx context.Context, first, end int) error {
	var fresh []entry
	for _, b := range d.blocks[first:end] {
		if b.read {
			d.total.add(b.counts, 1)
		} else {
			fresh = append(fresh, b)
		}
	}
	err := d.summarise(ctx, (len(fresh)+3)/4, func(*worker) (b entry, text []byte, _ error) {
		if len(fresh) > 0 {
			b, text, fresh = fresh[0], fresh[0].text, fresh[1:]
		}
		return b, text, nil
	})
	if err == nil {
		d.sew(first, end, 1)
	}
	return err
}

// summarise reads the blocks that next yields, on up to n cores.
func (d *Document) summarise(ctx context.Context, n int, next func(*worker) (entry, []byte, error)) error {
	var cutting, summing sync.Mutex
	return parallel.Each(n, func() error {
		w := hire()
		defer w.release()
		for ctx.Err() == nil {
			cutting.Lock()
			b, text, err := next(w)
			cutting.Unlock()
			if err != nil || b.block == nil {
				return err
			}
			_, c := d.read(w, b, text)
			if d.editable {
				b.counts = c
			}
			summing.Lock()
			d.total.add(c, 1)
			summing.Unlock()
		}
		return ctx.Err()
	})
}

func (w *worker) summarise(s *summary, p *conll.Page) *counts {
	n := len(p.Rows)
	c := &counts{tokens: n, sentences: len(p.Starts), columns: make([]columnCounts, len(p.Layout.Tags))}
	*s = summary{
		read: true, faults: make([]faultSet, len(c.columns)), tokens: n, head: n, tail: n,
		first: p.Edge(0), last: p.Edge(n - 1), firstID: p.FirstID, lastID: p.LastID, closed: p.Closed, newDocument: p.NewDocument,
		noted: len(p.Notes) > 0, badBytes: !utf8.Valid(p.Text), surprise: p.Surprise, longLine: longLine(p.Text),
	}
	if n > 1 && !p.Rows[1].First {
		s.second = p.Edge(1)
	}
	if n > 1 && !p.Rows[n-1].First {
		s.penultimate = p.Edge(n - 2)
	}
	if s.longLine > 0 {
		c.longLines++
	}
	for i, start := range p.Starts {
		if i == 0 {
			s.head = int(start)
		} else if start-p.Starts[i-1] > diagnostics.MaxTokens {
			s.longSentence = true
		}
		s.tail = n - int(start)
	}
	for _, row := range p.Marked {
		if flaw := p.Rows[row].Flaw; flaw != conll.Sound {
			c.flawed++
			s.odd = true
			if flaw == conll.ConflictStart {
				c.conflicts++
			}
		}
	}
	if len(w.types) < len(p.Types) {
		w.types = make([]diagnostics.TypeCount, 2*len(p.Types))
	}
	for column := range c.columns {
		w.countColumn(s, c, p, column)
	}
	return c
}

func (w *worker) countColumn(s *summary, c *counts, p *conll.Page, column int) {
	counted, last := &c.columns[column], len(p.Rows)-1
	for _, marked := range p.Marked {
		row := int(marked)
		label := p.Cell(row, column).Label
		if len(label.Tags) == 0 {
			continue
		}
		c.fingerprint += label.Hash
		if label.Misspelling != conll.WellSpelled {
			if s.odd = true; label.Misspelling != conll.BrokenRow {
				counted.misspelled++
			}
			continue
		}
		if len(label.TypeIDs) > 1 {
			counted.joined++
			if label.Twins {
				counted.twins++
			}
		}
		before, cell, after := p.Around(row, column)
		for k, id := range label.TypeIDs {
			uses := &w.types[id]
			if uses.Tags++; uses.Tags == 1 {
				w.used = append(w.used, id)
			}
			if cell[k].Starts() {
				uses.Starts++
			}
			if row == 0 || row == last {
				continue
			}
			site := tagging.SiteAt(before, cell, after, k)
			n := &w.sites[site.Index()]
			if *n++; *n == 1 {
				w.seen = append(w.seen, site)
			}
		}
	}
	for _, site := range w.seen {
		s.faults[column] |= counted.addSite(site, int(w.sites[site.Index()]))
		w.sites[site.Index()] = 0
	}
	for _, id := range w.used {
		counted.setType(p.Types[id], w.types[id])
		s.types |= typeBit(p.Types[id])
		w.types[id] = diagnostics.TypeCount{}
	}
	w.seen, w.used = w.seen[:0], w.used[:0]
}

// longLine returns the first line of text, from 1, that is past the limit, or 0.
func longLine(text []byte) int {
	if len(text) > conll.MaxLine {
		n := 0
		for line := range bytes.Lines(text) {
			if n++; len(bytes.TrimSuffix(bytes.TrimSuffix(line, newline), []byte("\r"))) > conll.MaxLine {
				return n
			}
		}
	}
	return 0
}
