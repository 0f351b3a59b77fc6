package server

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"go.lsp.dev/protocol"
)

var progressTokens atomic.Int64

// A progress shows how far some work is, and lets the user cancel it.
type progress struct {
	s      *server
	token  protocol.ProgressToken // nil where the client shows none
	cancel context.CancelFunc

	mu      sync.Mutex
	percent uint32
}

// startProgress begins to report under the request's token, or one of its own. It
// asks the client, so it must run neither on the reading goroutine nor with the lock.
func (s *server) startProgress(ctx context.Context, token protocol.ProgressToken, title string) (context.Context, *progress) {
	ctx, cancel := context.WithCancel(ctx)
	if token == nil && s.can.progress {
		token = protocol.String(fmt.Sprintf("%s/%d", name, progressTokens.Add(1)))
		if _, err := s.conn.Call(ctx, protocol.MethodWindowWorkDoneProgressCreate, &protocol.WorkDoneProgressCreateParams{Token: token}, nil); err != nil {
			token = nil
		}
	}
	p := &progress{s: s, token: token, cancel: cancel}
	if token != nil {
		s.cancels.Store(token, cancel)
	}
	p.send(protocol.WorkDoneProgressBegin{Kind: "begin", Title: title, Cancellable: new(true), Percentage: new(uint32(0))})
	return ctx, p
}

func (p *progress) send(value any) {
	if p.token != nil {
		p.s.notify(protocol.MethodProgress, &protocol.ProgressParams{Token: p.token, Value: raw(value)})
	}
}

func (p *progress) report(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if percent := uint32(100 * done / max(1, total)); percent > p.percent {
		p.percent = percent
		p.send(protocol.WorkDoneProgressReport{Kind: "report", Percentage: &percent})
	}
}

func (p *progress) end() {
	p.send(protocol.WorkDoneProgressEnd{Kind: "end"})
	if p.cancel(); p.token != nil {
		p.s.cancels.Delete(p.token)
	}
}

func (s *server) WorkDoneProgressCancel(_ context.Context, params *protocol.WorkDoneProgressCancelParams) error {
	if cancel, running := s.cancels.Load(params.Token); running {
		cancel.(context.CancelFunc)()
	}
	return nil
}
