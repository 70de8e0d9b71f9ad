package batch

import (
	"cmp"
	"context"
	"encoding/json"
	"math"

	"github.com/puttscape/puttscape/internal/batch/score"
)

// A Criterion is what courses are ranked by.
type Criterion int

// The criteria.
const (
	ByScore Criterion = iota // the highest first
	ByCost                   // the lowest first
)

// Criteria returns the name of each criterion, in order.
func Criteria() []string { return []string{ByScore: "score", ByCost: "cost"} }

func (by Criterion) String() string { return Criteria()[by] }

// A course's key is under failedKey.
const (
	failedKey  = 1 << 56
	missingKey = 2 * failedKey
)

// key returns a number that is less for a record that ranks earlier.
func (by Criterion) key(r Record) uint64 {
	switch {
	case r.Status == Missing:
		return missingKey
	case !r.Scored():
		return failedKey
	case by == ByCost:
		return uint64(min(max(math.Round(100*r.Facts.Cost()), 0), failedKey/2))
	}
	return uint64(math.Round(100 * (score.Most - r.Score())))
}

// A Ranking is the records of a batch as they stood at one time: the courses from best to worst, then
// the seeds that failed, then those that are missing. It is sorted on disk, so it takes
// the same memory however many there are. It lasts as long as its workspace.
type Ranking struct {
	// Changed holds the seeds that were found edited or revised, and so were neither remade nor pruned.
	Changed []Record
	path    string
}

// Rank ranks every seed that was ever asked for in the folder. Only those expected count as missing.
// Unless keep is zero, it prunes all but that many of the best.
func (w *Workspace) Rank(ctx context.Context, expected Seeds, by Criterion, keep int) (*Ranking, error) {
	asked, err := w.folder.Asked()
	if err = cmp.Or(err, w.folder.sweep(ctx)); err != nil {
		return nil, err
	}
	ranking := new(Ranking)
	if ranking.path, err = w.sorted(ctx, asked.Union(expected), expected, by); err != nil {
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
		return w.Rank(ctx, expected, by, keep)
	}
	return ranking, err
}

// sorted writes the seeds' records to a file in order of rank, and returns its path.
func (w *Workspace) sorted(ctx context.Context, seeds, expected Seeds, by Criterion) (string, error) {
	lines, err := newSorter(w.dir)
	if err != nil {
		return "", err
	}
	defer lines.file.Close()
	for seed := range seeds.In(Shard{}) {
		r, err := w.folder.load(seed)
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return "", err
		}
		if r.Status != Missing || expected.index(seed) >= 0 {
			lines.add(by.key(r), jsonOf(r))
		}
	}
	return lines.sort()
}

// Each visits the records in order, until visit returns an error.
func (k *Ranking) Each(ctx context.Context, visit func(Record) error) error {
	return eachLine(k.path, func(_ uint64, line []byte) error {
		var r Record
		if err := cmp.Or(ctx.Err(), json.Unmarshal(line[keyDigits:], &r)); err != nil {
			return err
		}
		return visit(r)
	})
}
