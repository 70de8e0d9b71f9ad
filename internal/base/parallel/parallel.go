// Package parallel spreads independent pieces of work over the cores.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// For calls work(i) for each i from 0 to n-1, on all cores and in no fixed order. For the result to
// be the same on any number of cores, each call must write only what belongs to its i. Once ctx is
// done no new call starts, and For returns its error. If a call panics, no new call starts and For
// panics on the caller's goroutine, where a batch can record it against one seed.
func For(ctx context.Context, n int, work func(i int)) error {
	var next atomic.Int64
	var failure atomic.Pointer[string]
	drain := func() {
		defer func() {
			if cause := recover(); cause != nil {
				failure.CompareAndSwap(nil, new(fmt.Sprintf("%v\n\n%s", cause, debug.Stack())))
				next.Store(int64(n))
			}
		}()
		for ctx.Err() == nil {
			i := int(next.Add(1)) - 1
			if i >= n {
				return
			}
			work(i)
		}
	}
	var helpers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(drain)
	}
	drain()
	helpers.Wait()
	if cause := failure.Load(); cause != nil {
		panic(*cause)
	}
	return ctx.Err()
}

// Each is [For] for work that is too brief to need cancelling.
func Each(n int, work func(i int)) {
	_ = For(context.Background(), n, work) // the only error is that of the context
}

// Do is [Each] for some different tasks. The longest should come first.
func Do(tasks ...func()) { Each(len(tasks), func(i int) { tasks[i]() }) }
