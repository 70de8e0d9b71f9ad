package web

import (
	"net/http"
	"sync"
	"time"
)

// An Allowance limits how often something may happen (a token bucket). It starts full.
type Allowance struct {
	Rate  float64 // a second, on average
	Burst float64 // at once

	mutex sync.Mutex
	spent float64
	last  time.Time
}

// Take reports whether there is room for one more at a time, and if so counts it.
func (a *Allowance) Take(now time.Time) bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.spent, a.last = max(a.spent-max(now.Sub(a.last).Seconds(), 0)*a.Rate, 0), now
	if a.spent+1 > a.Burst {
		return false
	}
	a.spent++
	return true
}

// Limit refuses requests that come faster than the allowance, or while a number are under way.
func Limit(allowance *Allowance, atOnce int, next http.Handler) http.Handler {
	places := make(chan struct{}, atOnce)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case places <- struct{}{}:
			defer func() { <-places }()
			if allowance.Take(time.Now()) {
				next.ServeHTTP(w, r)
				return
			}
		default:
		}
		http.Error(w, "Too many requests at once. Try again in a moment.", http.StatusTooManyRequests)
	})
}
