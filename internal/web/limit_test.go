package web

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"time"
)

func TestAllowanceGivesItsBurstAndThenItsRate(t *testing.T) {
	a, start, taken := &Allowance{Rate: 10, Burst: 30}, time.Unix(1e9, 0), 0
	for tick := range 2051 {
		if a.Take(start.Add(time.Duration(tick) * time.Millisecond)) {
			taken++
		}
	}
	if taken != 30+20 {
		t.Errorf("%d were taken in just over two seconds, want 50", taken)
	}
}

func TestLimitRefusesTooManyAtOnceAndTooManyInAll(t *testing.T) {
	var limited http.Handler
	ask := func() int {
		w := httptest.NewRecorder()
		limited.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil))
		return w.Code
	}
	limited = Limit(&Allowance{Burst: 2}, 1, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		if code := ask(); code != http.StatusTooManyRequests {
			t.Errorf("a second request at once got %d", code)
		}
	}))
	for i, want := range []int{http.StatusOK, http.StatusOK, http.StatusTooManyRequests} {
		if code := ask(); code != want {
			t.Errorf("request %d got %d, want %d", i+1, code, want)
		}
	}
}
