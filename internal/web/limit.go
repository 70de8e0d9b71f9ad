package web

import (
	"net/http"

	"golang.org/x/time/rate"
)

// Limit refuses requests that come faster than the limiter allows, or while atOnce are under way.
func Limit(limiter *rate.Limiter, atOnce int, next http.Handler) http.Handler {
	slots := make(chan struct{}, atOnce)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case slots <- struct{}{}:
			defer func() { <-slots }()
			if limiter.Allow() {
				next.ServeHTTP(w, r)
				return
			}
		default:
		}
		http.Error(w, "Too many requests at once. Try again in a moment.", http.StatusTooManyRequests)
	})
}
