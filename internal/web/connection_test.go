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

// The page's clock and sockets are fakes here. The game's own tests cut a real connection.
func TestAPageSendsAgainWhatTheHostHasNotAcknowledged(t *testing.T) {
	routes := http.NewServeMux()
	routes.Handle("/", http.FileServerFS(os.DirFS("static")))
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<!doctype html>") })
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	var sent []string
	webtest.Browser(t).Open(server.URL, 100, 100).Eval(`(async () => {
		const sockets = [];
		let now = 0, check;
		performance.now = () => now;
		window.setInterval = (callback) => (check = callback);
		window.WebSocket = class {
			static OPEN = 1;
			static CLOSED = 3;
			readyState = 0;
			sent = [];
			constructor() { sockets.push(this); }
			send(text) { this.sent.push(JSON.parse(text).type + (JSON.parse(text).seq ?? "")); }
			close() {}
		};
		const open = () => Object.assign(sockets.at(-1), { readyState: WebSocket.OPEN }).onopen();
		const receive = (message) => sockets.at(-1).onmessage({ data: JSON.stringify(message) });
		const wait = (seconds) => { for (let i = 0; i < 2 * seconds; i++) { now += 500; check(); } };
		const { send } = new (await import("/play/connection.js")).Connection(() => {}, () => {});

		for (const type of ["open", "add"]) send({ type });
		open();
		for (const message of [{ state: { patience: 10 } }, { ack: 1 }, {}]) receive(message);
		for (const type of ["aim", "putt", "aim", "aim"]) send({ type, serial: 7 });
		wait(6); // a short cut
		open();
		wait(6); // and one long enough for the host to count as lost
		open();
		return sockets.map(({ sent }) => sent.join(" "));
	})()`, &sent)
	if want := []string{"here open1 add2 here aim3 putt4 aim5 aim6", "here add2 putt4 aim6", "here putt4 aim6"}; !slices.Equal(sent, want) {
		t.Errorf("its sockets sent %q, want %q", sent, want)
	}
}
