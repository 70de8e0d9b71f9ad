package batch

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strconv"

	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/batch/score"
)

// A Status is how far a seed has got.
type Status string

// The statuses. Only a seed that is Missing or GivenUp is made when a batch resumes.
const (
	Done    Status = "done"
	Pruned  Status = "pruned"   // scored, but not among those to keep
	Failed  Status = "failed"   // for a reason that would recur
	GivenUp Status = "given up" // no worker lived to finish it
	Missing Status = "missing"  // not made yet, or not whole

	pruning Status = "pruning" // pruned, but some of its files may still be there
)

// A Record is what a batch knows of a seed. It holds nothing that differs from run to run.
type Record struct {
	Order    string      `json:"order"` // its tag
	Seed     int64       `json:"seed"`
	Status   Status      `json:"status"`
	Reason   string      `json:"reason,omitempty"`
	Warnings []string    `json:"warnings,omitempty"`
	Name     string      `json:"name,omitempty"`
	Facts    score.Facts `json:"facts,omitzero"`
	// Sizes gives the bytes in each of the seed's files, by its name in the batch's folder.
	Sizes map[string]int64 `json:"files,omitempty"`
}

// Scored reports whether the seed gave a course.
func (r Record) Scored() bool { return r.Status == Done || r.Status == Pruned || r.Status == pruning }

// Score returns the score of the seed's course.
func (r Record) Score() float64 { return score.Of(r.Facts) }

func (r Record) finished() bool { return r.Scored() || r.Status == Failed }

// Folder returns the name of the seed's course folder in the batch's.
func (r Record) Folder() string { return "seed-" + strconv.FormatInt(r.Seed, 10) }

// Thumbnail returns the slash-separated name of the seed's thumbnail in the batch's folder.
func (r Record) Thumbnail() string {
	return path.Join(thumbnailsName, strconv.FormatInt(r.Seed, 10)+".jpg")
}

func recordName(seed int64) string {
	return path.Join(recordsName, strconv.FormatInt(seed, 10)+".json")
}

// look returns a seed's record, if all that it lists is there at its full size. Otherwise the seed
// is Missing.
func (f *Folder) look(seed int64) (Record, error) {
	missing := Record{Seed: seed, Status: Missing}
	data, err := os.ReadFile(f.Path(recordName(seed)))
	if errors.Is(err, fs.ErrNotExist) {
		return missing, nil
	} else if err != nil {
		return missing, fmt.Errorf("%s: %w", f.Path(recordName(seed)), safefile.Cause(err))
	}
	var r Record
	if readable := json.Unmarshal(data, &r) == nil; !readable || r.Seed != seed || !r.finished() && r.Status != GivenUp {
		return missing, nil
	}
	if r.Order != f.tag {
		return missing, fmt.Errorf("%s: this seed is from a batch with another recipe or other settings; remove it and %s",
			f.Path(recordName(seed)), f.Path(r.Folder()))
	}
	for name, size := range r.Sizes {
		if !hasSize(f.Path(name), size) {
			return missing, nil
		}
	}
	return r, nil
}

func hasSize(path string, size int64) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() == size
}
