package course

import (
	"context"

	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/gen/brief"
	"github.com/puttscape/puttscape/internal/gen/planting"
	"github.com/puttscape/puttscape/internal/gen/props"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	local "github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/site"
)

// A furnished is a course with its props, and with only those plants that the designer placed.
type furnished struct {
	site.Course
	change *local.Change // nil unless it is a revision that keeps its ground
	notes  []string
}

// furnish stands what the designer placed on a graded course, and then the ordinary props.
func furnish(ctx context.Context, r brief.Reader, b *brief.Brief, c site.Course) (furnished, error) {
	change := r.Change(b, &c)
	stood, err := b.Orders.Stand(c, change, r.Blame)
	f := furnished{stood.Course, change, stood.Notes}
	switch {
	case err != nil:
	case b.Scope.Props:
		f.Props, err = props.Revise(ctx, f.Course, change, r.Seed("props"))
	default:
		f.Props, err = props.Place(ctx, f.Course, r.Seed("props"))
		f.change = r.Change(b, &f.Course) // the plants give way to the new props, wherever those are
	}
	return f, err
}

// plant runs the planting, and shows its turns to the caller.
func (o Options) plant(ctx context.Context, r brief.Reader, b *brief.Brief, f furnished) (result planting.Result, _ error) {
	options, err := r.Planting(ctx, f.Site.Frame())
	if err != nil {
		return result, refusal.ForAnySeed(err)
	}
	if options.Record = o.Growth != nil; b.Scope.Plants {
		result, err = planting.Revise(ctx, f.Course, f.change, options)
	} else {
		result, err = planting.Grow(ctx, f.Course, options)
	}
	if err == nil && o.Growth != nil {
		o.Growth(lists.Map(result.Frames, func(f planting.Frame) GrowthFrame { return GrowthFrame(f) }))
	}
	return result, err
}
