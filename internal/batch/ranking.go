package batch

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/puttscape/puttscape/internal/batch/score"
)

// The ranking has a bin for each score, the best first, and then these.
const (
	failedBin = score.Most*100 + 1 + iota
	missingBin
	bins
)

// A Ranking is the records of a batch as they stood at one time: the courses from best to worst, then
// the seeds that failed, then those that are missing. It is sorted on disk, by counting, so it takes
// the same memory however many there are. It lasts as long as its workspace.
type Ranking struct {
	// Changed holds the seeds that were found edited or revised, and so were neither remade nor pruned.
	Changed []Record
	path    string
}

func binOf(r Record) int {
	switch {
	case r.Scored():
		return int(math.Round(100 * (score.Most - r.Score())))
	case r.Status == Missing:
		return missingBin
	}
	return failedBin
}

// Rank ranks every seed that was ever asked for in the folder. Only those expected count as missing.
// Unless keep is zero, it prunes all but that many of the best.
func (w *Workspace) Rank(ctx context.Context, expected Seeds, keep int) (*Ranking, error) {
	asked, err := w.folder.Asked()
	if err = cmp.Or(err, w.folder.sweep(ctx)); err != nil {
		return nil, err
	}
	unsorted, ranking := filepath.Join(w.dir, "unsorted"), &Ranking{path: filepath.Join(w.dir, "sorted")}
	sizes, err := w.gather(ctx, unsorted, asked.Union(expected), expected)
	if err == nil {
		err = sortInto(ranking.path, unsorted, sizes)
	}
	if err != nil {
		return nil, err
	}
	kept, pruned := 0, false
	err = ranking.Each(ctx, func(r Record) (err error) {
		if r.Status == Done {
			kept++
		}
		if r.Status == pruning || r.Status == Done && keep > 0 && kept > keep {
			r.Changed, err = w.folder.prune(ctx, r.Seed)
			pruned = pruned || !r.Changed
		}
		if r.Changed {
			ranking.Changed = append(ranking.Changed, r)
		}
		return err
	})
	if pruned && err == nil {
		return w.Rank(ctx, expected, keep)
	}
	return ranking, err
}

// gather writes the seeds' records to a file, one a line, and returns how many bytes fall in each bin.
func (w *Workspace) gather(ctx context.Context, path string, seeds, expected Seeds) ([]int64, error) {
	file, err := os.Create(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	out, sizes := bufio.NewWriter(file), make([]int64, bins)
	for seed := range seeds.In(Shard{}) {
		r, err := w.folder.load(seed)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return nil, err
		}
		if r.Status != Missing || expected.index(seed) >= 0 {
			n, _ := out.Write(append(jsonOf(r), '\n')) // an error recurs at the flush
			sizes[binOf(r)] += int64(n)
		}
	}
	return sizes, cmp.Or(out.Flush(), file.Close())
}

// sortInto copies each line to the next free place in its bin.
func sortInto(sorted, unsorted string, sizes []int64) error {
	file, err := os.Create(sorted)
	if err != nil {
		return err
	}
	next := make([]int64, bins)
	for bin := 1; bin < bins; bin++ {
		next[bin] = next[bin-1] + sizes[bin-1]
	}
	err = eachLine(unsorted, func(r Record, line []byte) error {
		bin := binOf(r)
		n, err := file.WriteAt(line, next[bin])
		next[bin] += int64(n)
		return err
	})
	return cmp.Or(err, file.Close())
}

// Each visits the records in order, until visit returns an error.
func (k *Ranking) Each(ctx context.Context, visit func(Record) error) error {
	return eachLine(k.path, func(r Record, _ []byte) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		return visit(r)
	})
}

func eachLine(path string, visit func(r Record, line []byte) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	for in := bufio.NewReader(file); ; {
		line, err := in.ReadBytes('\n')
		if errors.Is(err, io.EOF) {
			return nil
		}
		var r Record
		if err = cmp.Or(err, json.Unmarshal(line, &r)); err != nil {
			return err
		}
		if err := visit(r, line); err != nil {
			return err
		}
	}
}
