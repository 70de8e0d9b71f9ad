package web

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"golang.org/x/time/rate"
)

func TestLimitRefusesTooManyAtOnceAndTooManyInAll(t *testing.T) {
	var limited http.Handler
	ask := func() int {
		w := httptest.NewRecorder()
		limited.ServeHTTP(w, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil))
		return w.Code
	}
	limited = Limit(rate.NewLimiter(0, 2), 1, http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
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
