package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The fixture was asked for three seeds, of which it kept one, pruned one and left one to another shard.
func TestFormat1BatchIsReported(t *testing.T) {
	dir := copyOfFormat1(t, "batch")
	var stdout, stderr bytes.Buffer
	status := run(t.Context(), []string{"batch", "--report", "--json", "-o", dir}, newConsole(nil, &stdout, &stderr))
	// A warning would mean that the old results.csv was not known for ours.
	expect(t, "outcome", []any{status, stderr.String()}, []any{exitFailed, "the batch is not whole: 1 kept, 1 pruned, 1 missing\n"})
	var r batchResult
	if err := json.Unmarshal(stdout.Bytes(), &r); err != nil || len(r.Best) != 1 {
		t.Fatal(&stdout, err)
	}
	best := r.Best[0]
	expect(t, "result", []any{r.MissingSeeds, best.Seed, best.Name, best.Score}, []any{[]int64{2}, int64(1), "Two Holes", 80.99})
}

func TestFormat1BatchResumes(t *testing.T) {
	dir := copyOfFormat1(t, "batch")
	resume := func(more ...string) (status int, stdout []byte, stderr string) {
		var out, said bytes.Buffer
		args := strings.Fields("--seeds 1-3 --json --outputs preview --reroll plants=5 --view hole:1 --resolution 16x9 --hour 9 --quality draft")
		args = append([]string{"batch", filepath.Join(dir, "recipe", "recipe.toml"), "-o", dir}, append(args, more...)...)
		return run(t.Context(), args, newConsole(nil, &out, &said)), out.Bytes(), said.String()
	}
	if status, _, said := resume("--theme", "desert"); status != exitFailed || !strings.Contains(said, "theme: was") {
		t.Errorf("with another theme, status %d: %s", status, said)
	}
	index, _ := os.ReadFile(filepath.Join(dir, "batch.json"))
	status, stdout, said := resume()
	var r batchResult
	if err := json.Unmarshal(stdout, &r); err != nil || status != exitDone || !strings.Contains(said, "began this batch") {
		t.Fatalf("status %d, %v: %s", status, err, said)
	}
	after, _ := os.ReadFile(filepath.Join(dir, "batch.json"))
	expect(t, "outcome", []any{r.Made, r.Resumed, r.Missing, string(after)}, []any{1, 2, 0, string(index)})
}
