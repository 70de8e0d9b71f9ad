package main

import (
	"bytes"
	"encoding/json"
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
