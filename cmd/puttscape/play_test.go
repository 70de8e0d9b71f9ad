package main

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/web/webtest"
)

func TestPlayServesOnLoopbackUntilInterrupted(t *testing.T) {
	dir := t.TempDir()
	if _, err := webtest.Course(t, 1).Save(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	// A link into no folder makes the default scores file unwritable, even for root.
	unwritable := os.Symlink(filepath.Join(dir, "absent", "scores"), filepath.Join(dir, "high-scores.jsonl")) == nil
	var stderr strings.Builder
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	printed, stdout := io.Pipe()
	status := make(chan int, 1)
	go func() {
		args := []string{"play", filepath.Join(dir, "course.json"), "--json", "--public", "https://golf.example/x"}
		status <- run(ctx, args, newConsole(nil, stdout, io.MultiWriter(&stderr, t.Output())))
		_ = stdout.Close()
	}()
	var got map[string]string
	if err := json.NewDecoder(printed).Decode(&got); err != nil {
		t.Fatal(err)
	}
	hostKey, local := strings.CutPrefix(got["link"], "http://127.0.0.1:")
	guestKey, public := strings.CutPrefix(got["guest_link"], "https://golf.example/x/?key=")
	if !local || !public || strings.Contains(hostKey, guestKey) || got["scores"] != filepath.Join(dir, "high-scores.jsonl") {
		t.Fatalf("it printed %v", got)
	}
	reply, err := http.Get(got["link"])
	if err != nil {
		t.Fatal(err)
	}
	if _ = reply.Body.Close(); reply.StatusCode != http.StatusOK {
		t.Errorf("the host's link gives %s", reply.Status)
	}
	if interrupt(); <-status != exitInterrupted {
		t.Error("it did not end as interrupted")
	}
	if warned := strings.Contains(stderr.String(), "the high scores will not be saved"); warned != unwritable {
		t.Errorf("with an unwritable scores file (%v) it said %q", unwritable, stderr.String())
	}
}
