package course

import (
	"cmp"
	"context"
	"errors"
	"image"
	"maps"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/gen/circuit"
	"github.com/puttscape/puttscape/internal/gen/flight"
	"github.com/puttscape/puttscape/internal/gen/grading"
	"github.com/puttscape/puttscape/internal/gen/landform"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/gen/planting"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/focus"
	"github.com/puttscape/puttscape/terrain"
)

// Options are the callbacks of Generate. Any may be nil.
type Options struct {
	// Progress is told the name of each stage as it starts, and the share of all the work that is done.
	Progress func(stage string, done float64)
	// Warn is told of what was mended or overlooked in the inputs.
	Warn func(message string)
	// Growth is given the turns of the planting's automata, layer by layer. If the course is planted
	// more than once, the last call belongs to the result.
	Growth func(frames []GrowthFrame)
}

// A GrowthFrame is one turn of the automaton that grows a layer of the planting.
type GrowthFrame struct {
	Layer string
	Turn  int
	Area  geom.Rect   // that the picture covers, with its top row along the least Z
	Ages  *image.Gray // for how many turns each cell has lived, up to 255
}

// Generate makes the course that a recipe describes. The same recipe gives the same course, on any
// number of cores. No course that breaks a hard rule of the audit is ever returned.
func Generate(ctx context.Context, recipe Recipe, options Options) (*Course, error) {
	recipe, err := recipe.resolved()
	if err != nil {
		return nil, refusal.ForAnySeed(err)
	}
	made, err := generate(ctx, recipe, options)
	return made, recipe.unit().Reword(err)
}

func generate(ctx context.Context, recipe Recipe, options Options) (*Course, error) {
	warnings := &warningLog{recipe: &recipe, tell: options.Warn}
	r := recipe.reader(warnings.add)
	recipe.reviewTheme(warnings.add)
	recipe.reviewOutlines(warnings.add)
	land, err := r.Land()
	if err != nil {
		return nil, err
	}
	options.progress("packing", 0)
	r, b, c := buildRestyled(ctx, r, land, options)
	if b == nil {
		b, c, err = buildAsAsked(ctx, r, land, options)
		err = adviseAccessible(ctx, r, land, b, err)
	}
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	r.ReviewLand(b)
	r.ReviewRevision(b, c)
	r.ReviewLandmarks(b, c)
	c.Holes = r.TrueNames(b, c)
	c.Focus = focus.Carried(b.Kept(b.Scope.Ground), &c, lists.Map(b.Slots, func(s layout.Slot) int { return s.Was }), b.Scope.Plants)
	c.Name, c.Audit.Warnings, c.Rates = b.Name, warnings.kept, maps.Clone(recipe.Rates)
	if c.Source, err = recipe.source(b); err != nil {
		return nil, err
	}
	made, err := recipe.noted(ctx, b, c)
	if err == nil {
		options.progress("done", 1)
	}
	return made, err
}

// buildRestyled builds a revision that makes room for the models of its new theme, and returns the reader that
// did so. The brief is nil if none needs room, or no way to make it keeps every rule.
func buildRestyled(ctx context.Context, r brief.Reader, land landform.Land, o Options) (brief.Reader, *brief.Brief, site.Course) {
	for _, trial := range r.Restyles() {
		var held []brief.Warning
		trial.Warn = func(w brief.Warning) { held = append(held, w) }
		b, l, err := trial.LayOutOnce(ctx, land)
		if err != nil {
			continue
		}
		b = b.LaidOut(l)
		c, err := build(ctx, trial, b, l, func(site.Course) error { return nil }, o)
		if err != nil || !b.KeepsLandmarks(c) {
			continue
		}
		for _, w := range held {
			r.Warn(w)
		}
		warnOfMisfits(c, l, r.Warn)
		trial.Warn = r.Warn
		return trial, b, c
	}
	return r, nil, site.Course{}
}

// buildAsAsked is buildOn, but a revision that can't be built with the holes that its slots give goes without those.
// If that is no help, the error is the first.
func buildAsAsked(ctx context.Context, r brief.Reader, land landform.Land, o Options) (*brief.Brief, site.Course, error) {
	b, c, err := buildOn(ctx, r, land, o)
	if fewer, ok := r.WithFewerSlots(b); ok && err != nil && ctx.Err() == nil {
		if b, c, again := buildAsAsked(ctx, fewer, land, o); again == nil {
			return b, c, nil
		}
	}
	return b, c, err
}

// buildOn lays out a course and builds it. If no layout keeps every rule, the land gives way,
// and the landmarks do too: first on a tight site, and elsewhere last.
func buildOn(ctx context.Context, r brief.Reader, land landform.Land, o Options) (*brief.Brief, site.Course, error) {
	b, l, err := r.LayOut(ctx, land)
	if err != nil {
		return b, site.Course{}, err
	}
	c, err := bestCourse(ctx, b, l, func(tried *layout.Layout, vet func(site.Course) error) (site.Course, error) {
		l = tried
		return build(ctx, r, b.LaidOut(l), l, vet, o)
	}, r.Warn)
	if err == nil || ctx.Err() != nil || refusal.Certain(err) {
		return b.LaidOut(l), c, err
	}
	if smaller, shrinks := r.WithSmallerHoles(b); shrinks {
		return buildOn(ctx, smaller, land, o)
	}
	gentler, yields := b.Terrain.Gentler()
	if plain, sheds := r.WithoutLandmarks(b); sheds && (r.Tight(b) || !yields) && !errors.Is(err, errTooSteep) {
		return buildOn(ctx, plain, land, o)
	} else if yields {
		return buildOn(ctx, r, gentler, o)
	}
	return b, c, err
}

// build runs the stages that follow the layout. Each takes what came before it, and changes none of that.
func build(ctx context.Context, r brief.Reader, b *brief.Brief, l *layout.Layout, vet func(site.Course) error, o Options) (c site.Course, err error) {
	var (
		stakes  layout.Stakeout
		natural *terrain.Field
		built   circuit.Circuit
		graded  grading.Result
		dressed furnished
		planted planting.Result
	)
	run := o.runner(ctx, &err)
	run("site", func() { stakes, err = l.StakeOut() })
	run("land", func() { natural, err = b.Natural(ctx, stakes) })
	run("walkways", func() { built, err = circuit.Build(ctx, l, stakes, natural) })
	run("grading", func() { graded, err = r.Grade(ctx, b, stakes, natural, built) })
	if c = graded.Course(stakes); err == nil {
		err = vet(c)
	}
	c.Formation, c.Survey = b.Terrain.Planned, b.Terrain.Survey(stakes)
	c.Seed, c.Theme, c.ThemeName = r.Recipe.Seed, r.Recipe.Theme, r.Recipe.Theme.Name
	c.Site.EPSG = r.Recipe.EPSG
	run("props", func() { dressed, err = furnish(ctx, r, b, c) })
	run("plants", func() { planted, err = o.plant(ctx, r, b, dressed) })
	if dressed.Plants = planted.Plants; err == nil {
		c = b.Identified(dressed.Course)
	}
	run("camera", func() {
		c.Flight, c.Audit.CameraClearance, err = flight.Revise(ctx, c, b.Kept(b.Scope.Flight), r.Camera())
	})
	run("audit", func() { c.Audit, err = r.Judge(b, c, l.Gap) })
	if err == nil {
		r.Review(c, l, graded, planted.Stamped)
		r.ReviewOrders(c, dressed.notes, planted.Bare)
		r.ReviewLayout(b, l)
	}
	return c, err
}

// runner returns a function that reports and runs the next stage of build, unless one has failed.
func (o Options) runner(ctx context.Context, failure *error) func(name string, stage func()) {
	const packed, stages = 0.5, 8 // the share of the work that is done before them, and their number
	started := 0.0
	return func(name string, stage func()) {
		if *failure != nil {
			return
		}
		o.progress(name, packed+(1-packed)*started/stages)
		started++
		if *failure = ctx.Err(); *failure == nil {
			stage()
		}
	}
}

func (o Options) progress(stage string, done float64) {
	if o.Progress != nil {
		o.Progress(stage, done)
	}
}
