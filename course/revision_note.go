package course

import (
	"context"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/gen/changes"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/site"
)

// A RevisionNote tells what one revision changed. Holes go by the numbers that they had just after it.
type RevisionNote struct {
	Letter  string   `json:"letter"`  // such as "A"
	Summary []string `json:"summary"` // a few words on each of its main changes, for the plan's table
	Changes []string `json:"changes"` // a sentence on each
	// Clouds are outlines round what it changed, counter-clockwise. Only the latest revision has any.
	Clouds []geom.Polygon `json:"clouds,omitempty"`
}

// Changes returns a sentence on each thing that Generate changed, if it made the course by revising another, or
// else the one sentence "nothing changed". For a course that is new or was loaded it is nil; see Revisions.
func (c *Course) Changes() []string { return slices.Clone(c.changes) }

// NextLetter returns the letter that a revision of the course takes, unless its recipe gives one.
func (c *Course) NextLetter() string {
	return site.NextLetter(lists.Map(c.Revisions, func(n RevisionNote) site.RevisionNote { return site.RevisionNote(n) }))
}

// noted returns the course that a recipe has made. A revision is compared with its base, and joins the list.
func (r Recipe) noted(ctx context.Context, b *brief.Brief, c site.Course) (*Course, error) {
	if b.Base == nil {
		return fromSite(c), nil
	}
	report, err := changes.Compare(ctx, b.Base, &c, lists.Map(b.Slots, func(s layout.Slot) int { return s.Was }))
	if err != nil {
		return nil, err
	}
	c.Revisions = report.AddedTo(b.Base.Revisions, r.Revise.Letter)
	made := fromSite(c)
	made.changes = report.Sentences()
	return made, nil
}
