package web

import (
	"embed"
	"net/http"
	"path"
)

//go:embed static
var static embed.FS

// mediaTypes lists the kinds of file that pages are made of. The system's own table is not asked,
// since on some machines it calls a script plain text.
var mediaTypes = map[string]string{
	".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml",
}

// Page serves the page in static/NAME at the root, to those who hold one of the keys. Its scripts and
// styles, and those that all pages share, need no key, since they say nothing of a course.
func (s *Server) Page(name string, keys ...Key) {
	s.Handle("GET /{$}", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if authorised(r, keys) {
			sendFile(w, r, name+"/index.html", "text/html; charset=utf-8", http.StatusOK)
		} else {
			sendFile(w, r, "kit/refused.html", "text/html; charset=utf-8", http.StatusForbidden)
		}
	}))
	for _, folder := range []string{name, "kit"} {
		s.Handle("GET /"+folder+"/{file}", http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			file := r.PathValue("file")
			sendFile(w, r, folder+"/"+file, mediaTypes[path.Ext(file)], http.StatusOK)
		}))
	}
}

func sendFile(w http.ResponseWriter, r *http.Request, name, mediaType string, status int) {
	content, err := static.ReadFile("static/" + name)
	if err != nil || mediaType == "" {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", mediaType)
	w.WriteHeader(status)
	_, _ = w.Write(content) // a browser that has left needs no answer
}
