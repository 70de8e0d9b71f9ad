package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// contentSecurityPolicy lets a page load only its own files, and lets no other page frame it.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard sets the security headers and refuses cross-site requests.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", contentSecurityPolicy)
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin") // the address holds the key
		h.Set("Cache-Control", "no-store")
		switch {
		case !s.allowsHost(r.Host):
			http.Error(w, "Puttscape doesn't go by this name. To use it, start Puttscape with --public and this address.", http.StatusForbidden)
		case !s.allowsOrigin(r):
			http.Error(w, "This request came from another site. Behind a proxy, start Puttscape with --public and the proxy's address.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// allowsHost reports whether a Host header names this server, as a guard against DNS rebinding. An IP
// address can't be rebound. Any port will do, since tunnels and routers change it.
func (s *Server) allowsHost(header string) bool {
	name := strings.ToLower((&url.URL{Host: header}).Hostname())
	if name == "" {
		return false
	}
	if name == "localhost" || strings.EqualFold(name, s.name) || s.public != nil && name == s.public.Hostname() {
		return true
	}
	ip, err := netip.ParseAddr(name)
	return err == nil && (ip.IsLoopback() || !s.Loopback())
}

// allowsOrigin reports whether a request comes from our own page, or from no page at all.
func (s *Server) allowsOrigin(r *http.Request) bool {
	origin := strings.ToLower(r.Header.Get("Origin"))
	if s.public != nil && origin == s.public.Scheme+"://"+s.public.Host {
		return true
	}
	return origin == "" || origin == "http://"+strings.ToLower(r.Host)
}
