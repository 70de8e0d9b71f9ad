package course

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/internal/gen/refusal"
)

// mostAttempts bounds how often Generate tries again, each time from the seed's next stream.
const mostAttempts = 6

// A ruleError says that a course breaks a hard rule, which another layout might keep.
type ruleError struct{ error }

func (e ruleError) Unwrap() error { return e.error }

// Generate makes the course that a recipe describes. The same recipe gives the same course, on any
// number of cores. No course that breaks a hard rule of the audit is ever returned.
func Generate(ctx context.Context, recipe Recipe, options Options) (*Course, error) {
	recipe, err := recipe.resolved()
	if err != nil {
		return nil, err
	}
	j := &job{ctx: ctx, recipe: recipe, options: options, course: &Course{}}
	land, err := j.landform()
	if err != nil {
		return nil, refusal.ForAnySeed(err)
	}
	j.progress("packing", 0)
	l, err := j.fit(land)
	if isMisfit(err) {
		return nil, j.explainMisfit(l.brief, err)
	} else if err != nil {
		return nil, err
	}
	for attempt := 1; ; attempt++ {
		ofInputs := len(j.warnings.kept)
		// Where a revision keeps every walkway, there is no other layout to try.
		if err = j.build(l); !errors.As(err, new(ruleError)) || !slices.Contains(l.ways, nil) {
			break
		}
		j.warnings.kept = j.warnings.kept[:ofInputs] // the rest are of a layout that is given up
		if attempt == mostAttempts {
			return nil, fmt.Errorf("%w (%d layouts were tried)", err, mostAttempts)
		}
		if next, err := j.layOut(l.brief, attempt); err == nil {
			l = next
		}
	}
	if err != nil {
		return nil, err
	}
	j.course.Audit.Warnings = j.warnings.distinct()
	if j.course.source, err = j.source(); err != nil {
		return nil, err
	}
	j.progress("done", 1)
	return j.course, nil
}

// build makes the course from a layout.
func (j *job) build(l *layout) error {
	j.course = &Course{Name: cmp.Or(j.recipe.Name, l.name), Seed: j.recipe.Seed, Theme: j.recipe.Theme, theme: j.recipe.theme}
	stages := []struct {
		name string
		run  func() error
	}{
		{"site", func() error { return j.stakeOut(l) }},
		{"land", func() error { return j.raiseLand(l.land) }},
		{"walkways", func() error { return j.settle(l) }},
		{"grading", j.shapeLand},
		{"handrails", j.guardWalkways},
		{"props", j.furnish},
		{"plants", j.plant},
		{"camera", j.fly},
		{"audit", func() error { return j.audit(l) }},
	}
	const packed = 0.5 // the share of the work that is done by now
	for i, stage := range stages {
		j.progress(stage.name, packed+(1-packed)*float64(i)/float64(len(stages)))
		if err := j.ctx.Err(); err != nil {
			return err
		}
		if err := stage.run(); err != nil {
			return err
		}
	}
	return nil
}
