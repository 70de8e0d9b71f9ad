package web

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"slices"
)

const keyParameter = "key"

// A Key is a secret that a link carries.
type Key string

// NewKey returns a key of at least 128 random bits.
func NewKey() Key { return Key(rand.Text()) }

// Matches reports whether text is the key, comparing in constant time. Nothing
// matches an empty key.
func (k Key) Matches(text string) bool {
	return k != "" && subtle.ConstantTimeCompare([]byte(k), []byte(text)) == 1
}

// KeyOf returns what a request offers as its key.
func KeyOf(r *http.Request) string { return r.URL.Query().Get(keyParameter) }

func authorised(r *http.Request, keys []Key) bool {
	return slices.ContainsFunc(keys, func(k Key) bool { return k.Matches(KeyOf(r)) })
}

// Require passes on the requests that carry one of the keys, and refuses the rest.
func Require(next http.Handler, keys ...Key) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !authorised(r, keys) {
			http.Error(w, "The key is missing or wrong. Open the whole link that Puttscape printed.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
