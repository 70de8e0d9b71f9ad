package web

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"strings"
	"testing"
)

// serve starts a server with the viewer's page and a route that needs the key. stop waits for it to end.
func serve(t *testing.T, options Options) (s *Server, key Key, stop func()) {
	t.Helper()
	s, err := Listen(options)
	if err != nil {
		t.Fatal(err)
	}
	key = NewKey()
	s.Page("view", key)
	s.Handle("/secret", Require(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "treasure") }), key))
	s.Handle("/stream", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
		_, _ = io.WriteString(w, "farewell")
	}))
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err := s.Serve(ctx); err != nil {
			t.Error(err)
		}
	}()
	stop = func() { cancel(); <-done }
	t.Cleanup(stop)
	return s, key, stop
}

// fetch sends a request with the given Host and Origin, where they aren't empty.
func fetch(t *testing.T, address, host, origin string) (status int, header http.Header, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	if err != nil {
		t.Fatal(err)
	}
	if request.Host = host; origin != "" {
		request.Header.Set("Origin", origin)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	content, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, response.Header, string(content)
}

func rootOf(s *Server) string { return strings.TrimSuffix(s.LocalLink(""), "/?key=") }

func TestAnAddressIsLoopbackUnlessItSaysOtherwise(t *testing.T) {
	for address, want := range map[string]string{
		"": "127.0.0.1 0", "8080": "127.0.0.1 8080", " 8080 ": "127.0.0.1 8080", ":8080": " 8080", "0.0.0.0": "0.0.0.0 0",
		"localhost": "localhost 0", "192.0.2.7:80": "192.0.2.7 80", "::1": "::1 0", "[::1]": "::1 0", "[::1]:9": "::1 9",
		"http://localhost:8080/": "localhost 8080",
		"65536":                  "", "a:b:c": "", "localhost:http": "", "localhost:": "", ":-1": "", "https://x": "", "a/b": "",
	} {
		host, port, err := splitAddress(address)
		if _, mistyped := errors.AsType[AddressError](err); mistyped != (want == "") || !mistyped && host+" "+port != want {
			t.Errorf("%q gives %q, %q, %v; want %q", address, host, port, err, want)
		}
	}
}

func TestAPublicAddressIsSpelledAsAnOrigin(t *testing.T) {
	for address, want := range map[string]string{
		"203.0.113.5:8080": "http://203.0.113.5:8080/", "HTTPS://Golf.Example:443/club": "https://golf.example/club/",
		"golf.example:80": "http://golf.example/", "[2001:db8::1]:81": "http://[2001:db8::1]:81/",
		"ftp://golf.example": "", "http://": "", "me:pw@golf.example": "", "golf.example/?a=1": "", "golf.example:99999": "",
	} {
		if u, err := parsePublic(address); (err != nil) != (want == "") || err == nil && u.String() != want {
			t.Errorf("%q gives %v, %v; want %q", address, u, err, want)
		}
	}
}

func TestTheSharedLinkPrefersARealNetwork(t *testing.T) {
	last := 99
	for _, c := range [][2]string{{"wlan0", "192.168.1.20"}, {"eth0", "2001:db8::1"}, {"docker0", "172.17.0.1"}, {"lo", "127.0.0.1"}} {
		merit := addressRank(c[0], netip.MustParseAddr(c[1]))
		if merit >= last || (merit == 0) != (c[0] == "lo") {
			t.Errorf("%v has merit %d, after %d", c, merit, last)
		}
		last = merit
	}
}

func TestOnlyTheKeyOpensThePage(t *testing.T) {
	s, key, _ := serve(t, Options{})
	if !s.Loopback() || s.Link(key) != s.LocalLink(key) {
		t.Errorf("by default it listens at %v and shares %s", s.bound(), s.Link(key))
	}
	for _, path := range []string{"/", "/secret"} {
		for _, offered := range []Key{key, "", key[1:], key + "A", NewKey()} {
			status, header, body := fetch(t, rootOf(s)+path+"?key="+string(offered), "", "")
			opened := strings.Contains(body, "treasure") || strings.Contains(body, "<canvas")
			if opened != (offered == key) || (status == http.StatusOK) != opened {
				t.Errorf("%s with the key %q: status %d, opened %v", path, offered, status, opened)
			}
			if csp := header.Get("Content-Security-Policy"); !strings.Contains(csp, "default-src 'none'") || strings.Contains(csp, "unsafe") {
				t.Errorf("%s has the policy %q", path, csp)
			}
		}
	}
	if Key("").Matches("") {
		t.Error("no key at all matches an empty key")
	}
}

func TestOtherHostsAndOriginsAreRefused(t *testing.T) {
	s, key, _ := serve(t, Options{Public: "https://golf.example/club"})
	for _, c := range []struct {
		host, origin string
		allowed      bool
	}{
		{"", "", true}, {"", rootOf(s), true}, {"localhost:9000", "http://localhost:9000", true}, {"[::1]:9000", "", true},
		{"Golf.Example", "https://golf.example", true}, {"", "https://golf.example", true},
		{"other.example", "", false}, {"other.example", "http://other.example", false}, {"localhost.other.example", "", false},
		{"golf.example.other.example", "", false}, {"192.0.2.7", "", false},
		{"", "http://other.example", false}, {"", "null", false}, {"", "http://127.0.0.1:1", false}, {"", "https://golf.example:8443", false},
	} {
		if status, _, _ := fetch(t, rootOf(s)+"/secret?key="+string(key), c.host, c.origin); (status == http.StatusOK) != c.allowed {
			t.Errorf("%+v: status %d", c, status)
		}
	}
}

func TestTheSharedLinkWorksThroughAProxy(t *testing.T) {
	front := httptest.NewUnstartedServer(nil)
	origin := "http://" + front.Listener.Addr().String()
	s, key, _ := serve(t, Options{Public: origin + "/club"})
	back, _ := url.Parse(rootOf(s))
	front.Config.Handler = http.StripPrefix("/club", &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(back) }})
	front.Start()
	defer front.Close()
	for _, address := range []string{s.Link(key), origin + "/club/view/main.js"} {
		if status, _, body := fetch(t, address, "", origin); status != http.StatusOK || !strings.HasPrefix(address, origin+"/club/") {
			t.Errorf("%s: status %d: %s", address, status, body)
		}
	}
}

func TestOnlyThePagesOwnFilesAreServed(t *testing.T) {
	s, key, _ := serve(t, Options{})
	if _, header, body := fetch(t, rootOf(s)+"/kit/stage.js", "", ""); !strings.HasPrefix(header.Get("Content-Type"), "text/javascript") || !strings.Contains(body, "class Stage") {
		t.Errorf("the script came as %q", header.Get("Content-Type"))
	}
	for _, path := range []string{"/server.go", "/kit/", "/kit/../../server.go", "/kit/..%2f..%2fserver.go", "/kit/..%2fview%2fmain.js", "/view/index.html", "/play/main.js"} {
		if status, _, _ := fetch(t, rootOf(s)+path+"?key="+string(key), "", ""); status != http.StatusNotFound {
			t.Errorf("%s: status %d", path, status)
		}
	}
}

func TestStoppingEndsRequestsAndFreesThePort(t *testing.T) {
	s, _, stop := serve(t, Options{})
	address := s.bound().String()
	if _, err := Listen(Options{Address: address}); err == nil || !strings.Contains(err.Error(), "can't listen on "+address) {
		t.Errorf("a port that is taken gives %v", err)
	}
	response, err := http.Get(rootOf(s) + "/stream")
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	stop()
	if last, err := io.ReadAll(response.Body); err != nil || string(last) != "farewell" {
		t.Errorf("the stream ended with %q, %v", last, err)
	}
	again, err := Listen(Options{Address: address})
	if err != nil {
		t.Fatal(err)
	}
	again.Close()
}
