package batch_test

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/puttscape/puttscape/internal/base/folder"
	"github.com/puttscape/puttscape/internal/batch"
	"github.com/puttscape/puttscape/internal/batch/batchtest"
	"github.com/puttscape/puttscape/internal/batch/report"
	"github.com/puttscape/puttscape/internal/tools/testenv"
)

const childSeeds = "1-30"

// TestMain lets the test program be run as a batch, which prints each seed that it finishes.
func TestMain(m *testing.M) {
	if len(os.Args) != 4 || os.Args[1] != "child" {
		os.Exit(m.Run())
	}
	plan := batchtest.Plan(childSeeds)
	plan.Keep, _ = strconv.Atoi(os.Args[3])
	plan.Progress = func(r batch.Record, _ batch.Tally) { fmt.Println(r.Seed) }
	fmt.Println("started")
	if _, err := whole(context.Background(), os.Args[2], plan); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func whole(ctx context.Context, dir string, plan batch.Plan) (batch.Tally, error) {
	f, tally, err := batchtest.Fill(ctx, dir, plan)
	if err == nil {
		_, err = report.Write(ctx, f, plan.Seeds, plan.By, plan.Keep)
	}
	return tally, err
}

func mustRun(t *testing.T, dir, seeds string, keep int) batch.Tally {
	t.Helper()
	plan := batchtest.Plan(seeds)
	plan.Keep = keep
	tally, err := whole(t.Context(), dir, plan)
	if err != nil {
		t.Fatal(err)
	}
	return tally
}

func unbroken(t *testing.T, seeds string, keep int) string {
	t.Helper()
	dir := t.TempDir()
	mustRun(t, dir, seeds, keep)
	return dir
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Made-up courses take no time, so nearly every kill falls among the writes.
func TestABatchKilledAgainAndAgainEqualsAnUnbrokenOne(t *testing.T) {
	for _, keep := range []int{0, 6} {
		dir, random, finished, kills := t.TempDir(), rand.New(rand.NewPCG(8, uint64(keep))), map[string]bool{}, 0
		for ; ; kills++ {
			child := exec.Command(os.Args[0], "child", dir, strconv.Itoa(keep))
			child.Stderr = os.Stderr
			out, err := child.StdoutPipe()
			must(t, err)
			must(t, child.Start())
			lines := bufio.NewScanner(out)
			// Some kills come as it starts, and some after a seed. They come later and later, so that it ends.
			for i, fatal := 0, random.IntN(2); lines.Scan(); i++ {
				if seed := lines.Text(); i > 0 && finished[seed] {
					t.Errorf("seed %s was made twice", seed)
				}
				if finished[lines.Text()] = true; i == fatal {
					time.Sleep(time.Duration(random.Int64N(int64(2*time.Millisecond) + int64(kills*kills)*int64(20*time.Microsecond))))
					_ = child.Process.Kill() // it may have finished
				}
			}
			if child.Wait() == nil {
				break
			} else if kills > 500 {
				t.Fatal("the batch never finishes")
			}
		}
		if t.Logf("keeping %d, it was killed %d times", keep, kills); kills < 3 {
			t.Errorf("it was killed only %d times", kills)
		}
		batchtest.Same(t, unbroken(t, childSeeds, keep), dir)
	}
}

func TestAFullDiskStopsABatchAndFailsNoSeed(t *testing.T) {
	dir := t.TempDir()
	mustRun(t, dir, childSeeds, 0)
	for _, seed := range []string{"4", "20"} {
		must(t, os.Remove(filepath.Join(dir, "records", seed+".json")))
		must(t, os.RemoveAll(filepath.Join(dir, "seed-"+seed)))
	}
	out, err := exec.Command(testenv.Program(t, "sh"), "-c", `ulimit -f 100; exec "$0" child "$1" 0`, os.Args[0], dir).CombinedOutput()
	if err == nil || !strings.Contains(string(out), filepath.Join(dir, "seed-4")+": can't write it: file too large") {
		t.Errorf("with no room: %v: %s", err, out)
	}
	if tally := mustRun(t, dir, childSeeds, 0); tally.Made != 2 {
		t.Errorf("resuming made %d seeds", tally.Made)
	}
	batchtest.Same(t, unbroken(t, childSeeds, 0), dir)
}

func TestDamagedSeedsAreMadeAgain(t *testing.T) {
	dir := unbroken(t, "1-7", 0)
	must(t, os.Truncate(filepath.Join(dir, "seed-1", "preview.png"), 100))
	must(t, os.Truncate(filepath.Join(dir, "seed-2", "course.json"), 0))
	must(t, os.RemoveAll(filepath.Join(dir, "seed-3")))
	must(t, os.Remove(filepath.Join(dir, "seed-4", "data", "ground.bin")))
	must(t, os.Truncate(filepath.Join(dir, "records", "5.json"), 40))
	must(t, os.Remove(filepath.Join(dir, "thumbnails", "6.jpg")))
	if tally := mustRun(t, dir, "1-7", 0); tally.Made != 6 || tally.Earlier != 1 {
		t.Errorf("%+v", tally)
	}
	batchtest.Same(t, unbroken(t, "1-7", 0), dir)
}

func TestShardsThatShareAFolderKeepTheBestOfAll(t *testing.T) {
	const seeds, keep, shards = "1-40", 5, 3
	dir := t.TempDir()
	var running sync.WaitGroup
	for i := range shards {
		running.Go(func() {
			plan := batchtest.Plan(seeds)
			plan.Keep, plan.Shard = keep, batch.Shard{Number: i + 1, Count: shards}
			if _, err := whole(t.Context(), dir, plan); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	batchtest.Same(t, unbroken(t, seeds, keep), dir)

	var records []batch.Record
	for seed := range batchtest.Plan(seeds).Seeds.In(batch.Shard{}) {
		if r := batchtest.Record(seed); r.Scored() {
			records = append(records, r)
		}
	}
	slices.SortStableFunc(records, func(a, b batch.Record) int { return int(1000 * (b.Score() - a.Score())) })
	for rank, r := range records {
		if _, err := os.Stat(filepath.Join(dir, r.Folder())); (err == nil) != (rank < keep) {
			t.Errorf("seed %d, of rank %d: %v", r.Seed, rank+1, err)
		}
	}
	if tally := mustRun(t, dir, seeds, 0); tally.Made != 0 || tally.Failed != 3 {
		t.Errorf("pruned and failed seeds should count as finished: %+v", tally)
	}
}

func TestPruningLeavesOtherPeoplesFiles(t *testing.T) {
	dir := unbroken(t, "1-2", 0)
	worse := batchtest.Record(1)
	if other := batchtest.Record(2); other.Score() < worse.Score() {
		worse = other
	}
	must(t, os.WriteFile(filepath.Join(dir, worse.Folder(), "notes.txt"), []byte("mine"), 0o666))
	mustRun(t, dir, "1-2", 1)
	if left, err := os.ReadDir(filepath.Join(dir, worse.Folder())); err != nil || len(left) != 1 || left[0].Name() != "notes.txt" {
		t.Errorf("left: %v, %v", left, err)
	}
}

func TestAChangedCourseIsNeitherRemadeNorPruned(t *testing.T) {
	edit := func(text string) func(string) {
		return func(dir string) { must(t, os.WriteFile(filepath.Join(dir, "course.json"), []byte(text), 0o666)) }
	}
	revise := func(dir string) {
		_, err := folder.Replace(t.Context(), dir, map[string][]byte{
			"course.json": []byte(`{"generator": "puttscape", "seed": 9}`), "data/revised.bin": []byte("ground"),
		})
		must(t, err)
	}
	worse := batchtest.Record(1)
	if other := batchtest.Record(2); other.Score() < worse.Score() {
		worse = other
	}
	for name, change := range map[string]func(string){
		"revised":                 revise,
		"edited":                  edit(`{"generator": "puttscape", "name": "mine"}`),
		"edited to the same size": edit(`{"generator": "puttscape", "seed": 9}`),
		"edited with a mistake":   edit(`{"generator": "puttscape", "seed": 1,}`),
		"revised, with its record lost": func(dir string) {
			revise(dir)
			must(t, os.Truncate(filepath.Join(dir, "..", "records", fmt.Sprint(worse.Seed, ".json")), 0))
		},
	} {
		for _, keep := range []int{0, 1} {
			t.Run(fmt.Sprint(name, ", keeping ", keep), func(t *testing.T) {
				dir, want := unbroken(t, "1-2", 0), t.TempDir()
				seed := filepath.Join(dir, worse.Folder())
				change(seed)
				must(t, os.CopyFS(want, os.DirFS(seed)))
				mustRun(t, dir, "1-2", keep)
				batchtest.Same(t, want, seed)
				if tally := mustRun(t, dir, "1-2", keep); tally.Made != 0 {
					t.Errorf("%+v", tally)
				}
				batchtest.Same(t, want, seed)
			})
		}
	}
}

func TestAnotherOrderIsNotMixedIn(t *testing.T) {
	dir := unbroken(t, "1-2", 0)
	for want, change := range map[string]func(*batch.Order){
		"the recipe's theme: was 'alpine', is unset": func(o *batch.Order) { o.Recipe["recipe.toml"] = []byte("seed = 1\n") },
		`the version of puttscape: was "test"`:       func(o *batch.Order) { o.Build = "other" },
		"the preview":                                func(o *batch.Order) { o.Picture.Draft = true },
		"--outputs":                                  func(o *batch.Order) { o.Outputs = o.Outputs[1:] },
	} {
		plan := batchtest.Plan("1-3")
		change(plan.Order)
		if _, err := whole(t.Context(), dir, plan); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	batchtest.Same(t, unbroken(t, "1-2", 0), dir)

	other, plan := t.TempDir(), batchtest.Plan("1")
	plan.Order.Build = "other"
	_, err := whole(t.Context(), other, plan)
	must(t, err)
	must(t, os.Rename(filepath.Join(other, "records", "1.json"), filepath.Join(dir, "records", "1.json")))
	if _, err := whole(t.Context(), dir, batchtest.Plan("1-2")); err == nil || !strings.Contains(err.Error(), "another recipe") {
		t.Errorf("a record from another batch: %v", err)
	}
}

func TestADamagedOrNewerBatchSaysSo(t *testing.T) {
	dir := t.TempDir()
	for index, want := range map[string]string{
		`{"format": 2, "generator": "puttscape", "recipe": {}}`: "use a newer Puttscape",
		`{"format": 1, "generator": "puttscape", "recipe": {}}`: "this is damaged",
		`{"format": 1, "generator": "puttscape", "rec`:          "this is damaged",
		`{"format": 2}`: "isn't a batch's",
	} {
		must(t, os.WriteFile(filepath.Join(dir, "batch.json"), []byte(index), 0o666))
		if _, err := batch.Open(dir); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, not %q", index, err, want)
		}
	}
}
