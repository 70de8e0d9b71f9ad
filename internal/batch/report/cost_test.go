package report

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/batch"
	"github.com/puttscape/puttscape/internal/batch/batchtest"
	"github.com/puttscape/puttscape/internal/site/bill"
	"github.com/puttscape/puttscape/internal/web/webtest"
)

// costOf gives costs of every size up to a thousand million, and to each odd seed that of the one before.
func costOf(seed int64) float64 {
	random := rng.New(uint64(seed/2), "cost")
	return float64(1+random.Int64N(int64(1)<<(4+random.IntN(33)))) / 100
}

// pricedBatch makes 40 seeds, and keeps the three cheapest. It returns the seeds that have a course, the cheapest first.
func pricedBatch(t *testing.T) (*Summary, []int64) {
	plan := batchtest.Plan("1-40")
	plan.Order.Recipe["recipe.toml"], plan.By, plan.Keep = []byte("seed = 1\n\n[rates]\nturf = 1.0\n"), batch.ByCost, 3
	f, run, err := batchtest.Begin(t.Context(), t.TempDir(), plan)
	must(t, err)
	var seeds []int64
	spared := 0
	for job, err := range run.Jobs() {
		must(t, err)
		result, err := batchtest.Make(nil, t.Context(), batch.Job{Seed: job.Seed})
		must(t, err)
		if r := &result.Record; r.Scored() {
			seeds, r.Facts.Estimate = append(seeds, r.Seed), &bill.Estimate{Cost: costOf(r.Seed), Unpriced: []string{"cut", "oak"}}
			if job.Hopeless(*r) {
				r.Status, spared = batch.Pruned, spared+1
			}
		}
		must(t, run.Accept(t.Context(), result))
	}
	if spared == 0 {
		t.Error("every course was drawn, however dear")
	}
	found, err := Write(t.Context(), f, plan.Seeds, plan.By, plan.Keep)
	must(t, err)
	slices.SortStableFunc(seeds, func(a, b int64) int { return cmp.Compare(costOf(a), costOf(b)) })
	return found, seeds
}

func TestRankingByCostKeepsAndListsTheCheapestFirst(t *testing.T) {
	found, seeds := pricedBatch(t)
	text, err := os.ReadFile(found.Results)
	must(t, err)
	rows, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	must(t, err)
	cost, unpriced := slices.Index(rows[0], "cost"), slices.Index(rows[0], "unpriced")
	for i, seed := range seeds {
		row, status := rows[i+1], map[bool]string{true: "done", false: "pruned"}[i < 3]
		if got, want := []string{row[0], row[3], row[cost], row[unpriced]}, []string{fmt.Sprint(seed), status, decimal(costOf(seed), 2), "cut oak"}; !slices.Equal(got, want) {
			t.Fatalf("row %d has %q, want %q", i+1, got, want)
		}
	}
	if failed := rows[1+len(seeds):]; len(failed) != 3 || failed[0][0] != "13" || failed[0][cost] != "" {
		t.Errorf("after the courses come %q", failed)
	}
}

func TestTheGalleryOpensOnTheCheapest(t *testing.T) {
	browser := webtest.Browser(t)
	found, seeds := pricedBatch(t)
	page := browser.Open((&url.URL{Scheme: "file", Path: filepath.ToSlash(found.Gallery)}).String(), 1400, 900)
	page.Wait(`document.querySelector(".card") !== null`)
	if got := page.Text(".card"); !strings.Contains(got, fmt.Sprint("Seed ", seeds[0])) || !strings.Contains(got, "Cheapest") || !strings.Contains(got, bill.Money(costOf(seeds[0]))) {
		t.Errorf("the first card says %q, want seed %d", got, seeds[0])
	}
	if page.Click(".card"); !strings.Contains(page.Text("#unpriced"), "cut, oak") {
		t.Errorf("of what has no rate it says %q", page.Text("#unpriced"))
	}
}
