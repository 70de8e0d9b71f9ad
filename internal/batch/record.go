package batch

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/internal/base/folder"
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
	// ForAnySeed is set if the seed Failed for a reason that every seed would meet. Such a record ends
	// the run, and is never stored.
	ForAnySeed bool `json:"for_any_seed,omitempty"`
	// Changed is set in a ranking, and never stored, if the seed's folder was found to hold a course
	// that someone has edited or revised.
	Changed bool `json:"changed,omitempty"`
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

// load returns a seed's record, if all that it lists is there at its full size, or if someone has
// changed the course. Otherwise the seed is Missing, and has the sizes of any earlier try.
func (f *Folder) load(seed int64) (Record, error) {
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
		if r.Status == Done && !folder.HasSize(f.Path(name), size) {
			if r.Changed = f.changed(r); !r.Changed {
				missing.Sizes = r.Sizes
				return missing, nil
			}
			break
		}
	}
	return r, nil
}

// changed reports whether a seed's folder holds a course other than the one that its record lists.
func (f *Folder) changed(r Record) bool {
	sizes := map[string]int64{}
	for name, size := range r.Sizes {
		if name, ok := strings.CutPrefix(name, r.Folder()+"/"); ok {
			sizes[name] = size
		}
	}
	return folder.Changed(f.Path(r.Folder()), sizes)
}
