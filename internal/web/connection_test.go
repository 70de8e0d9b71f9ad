package web_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/internal/web/webtest"
)

// A slow first frame can cost a page its socket, just as the player clicks.
func TestAnOrderGivenWhileTheSocketIsDownGoesOnceItIsBack(t *testing.T) {
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServerFS(os.DirFS("static")))
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<!doctype html>") })
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	var sent []string
	webtest.Browser(t).Open(server.URL, 100, 100).Eval(`(async () => {
		const sent = [];
		let socket;
		window.WebSocket = class {
			static OPEN = 1;
			readyState = 0;
			constructor() { socket = this; }
			send(text) { sent.push(JSON.parse(text).type); }
		};
		const { send } = new (await import("/play/connection.js")).Connection(() => {}, () => {});
		for (const type of ["add", "open", "aim"]) send({ type });
		socket.readyState = WebSocket.OPEN;
		socket.onmessage({ data: '{"state": {"patience": 10}}' });
		socket.onmessage({ data: "{}" });
		return sent;
	})()`, &sent)
	if want := []string{"open", "here"}; !slices.Equal(sent, want) {
		t.Errorf("it sent %q, want %q", sent, want)
	}
}
