package report

import (
	"encoding/csv"
	"os"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/batch"
	"github.com/puttscape/puttscape/internal/batch/batchtest"
)

// FuzzRecord puts another record in the place of a seed's. Unless it claims to be of another batch,
// the seed still has its one row in the results.
func FuzzRecord(f *testing.F) {
	plan := batchtest.Plan("1-2")
	folder, _, err := batchtest.Fill(f.Context(), f.TempDir(), plan)
	if err != nil {
		f.Fatal(err)
	}
	path := folder.Path("records/1.json")
	record, err := os.ReadFile(path)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(record))
	f.Add(strings.Replace(string(record), `"done"`, `"failed","reason":"=a\r\nb","warnings":["c"]`, 1))
	f.Add(strings.NewReplacer(`"cut":`, `"fill":1e308,"cut":1e308,"x":`, `"files"`, `"y"`).Replace(string(record)))
	f.Fuzz(func(t *testing.T, record string) {
		must(t, os.WriteFile(path, []byte(record), 0o666))
		found, err := Write(t.Context(), folder, plan.Seeds, batch.ByScore, 0)
		if err != nil {
			if !strings.Contains(err.Error(), "from a batch with another recipe") {
				t.Error(err)
			}
			return
		}
		text, err := os.ReadFile(found.Results)
		must(t, err)
		rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(text), "\uFEFF"))).ReadAll()
		if err != nil || len(rows) != 3 || found.Kept+found.Pruned+found.Failed+found.Missing != 2 {
			t.Errorf("%s, %v:\n%s", found.Counts(), err, text)
		}
	})
}
