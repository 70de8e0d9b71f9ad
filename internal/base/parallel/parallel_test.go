package parallel

import (
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
)

func TestEachIndexRunsOnce(t *testing.T) {
	for _, n := range []int{0, 1, 1000} {
		runs := make([]int, n)
		if err := For(t.Context(), n, func(i int) { runs[i]++ }); err != nil || !slices.Equal(runs, slices.Repeat([]int{1}, n)) {
			t.Errorf("%d pieces ran %v times: %v", n, runs, err)
		}
	}
}

func TestCancellingStopsNewWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var runs atomic.Int64
	err := For(ctx, 1e6, func(int) { cancel(); runs.Add(1) })
	if !errors.Is(err, context.Canceled) || runs.Load() > int64(runtime.GOMAXPROCS(0)) {
		t.Errorf("%d pieces ran: %v", runs.Load(), err)
	}
}

func TestPanicReachesTheCaller(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	defer func() {
		if cause, _ := recover().(string); !strings.HasPrefix(cause, "broken\n") || !strings.Contains(cause, "parallel_test.go") {
			t.Errorf("recovered %q, want the cause and where it arose", cause)
		}
	}()
	t.Errorf("For returned %v", For(t.Context(), 100, func(int) { panic("broken") }))
}

func TestDoWaitsForEveryTask(t *testing.T) {
	var a, b, c int
	Do(func() { a++ }, func() { b++ }, func() { c++ })
	if a != 1 || b != 1 || c != 1 {
		t.Errorf("the tasks ran %d, %d and %d times", a, b, c)
	}
}
