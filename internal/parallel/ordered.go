// Package parallel spreads work over the cores and keeps its results in order.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Each runs work once on every core, or on n of them if that is fewer. A panic
// comes back as an error, so that it cannot end a server.
func Each(n int, work func() error) error {
	return spawn(min(n, runtime.GOMAXPROCS(0)), work)
}

func spawn(n int, work func() error) error {
	var group errgroup.Group
	for range n - 1 {
		group.Go(func() error { return guarded(work) })
	}
	err := guarded(work)
	if other := group.Wait(); err == nil {
		return other
	}
	return err
}

func guarded(work func() error) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error: %v\n%s", r, debug.Stack())
		}
	}()
	return work()
}

// Ordered calls work for 0 to n-1 in parallel, and emit with each result, one
// at a time and in order. Few results wait at once. The first error, in that
// order, ends it.
func Ordered[T any](ctx context.Context, n int, work func(i int) (T, error), emit func(T) error) error {
	var (
		next   atomic.Int64
		mu     sync.Mutex
		turned = sync.NewCond(&mu)
		turn   int
		failed error
	)
	// Spare workers keep the cores busy while others wait for their turn.
	_ = spawn(min(n, 2*runtime.GOMAXPROCS(0)), func() error {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			var result T
			err := ctx.Err()
			if err == nil {
				err = guarded(func() (err error) { result, err = work(i); return err })
			}
			mu.Lock()
			for turn != i && failed == nil {
				turned.Wait()
			}
			stop := failed != nil
			mu.Unlock()
			if stop {
				return nil
			}
			if err == nil {
				err = guarded(func() error { return emit(result) })
			}
			mu.Lock()
			turn, failed = i+1, err
			mu.Unlock()
			turned.Broadcast()
			if err != nil {
				return nil
			}
		}
		return nil
	})
	return failed
}
