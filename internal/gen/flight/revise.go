package flight

import (
	"context"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gen/revision"
	"github.com/puttscape/puttscape/internal/site"
)

// Revise returns the flythrough of a revised course, and how near it comes to anything. It is the base's,
// but for the shots that the revision has spoilt. With no base it is Plan.
func Revise(ctx context.Context, c site.Course, base *site.Course, o Options) (flight *camera.Flight, clearance float64, err error) {
	if base == nil || base.Flight == nil {
		return Plan(ctx, c, o)
	}
	var sites [2]*camera.Site
	if err := parallel.For(ctx, len(sites), func(i int) { sites[i] = cameraSite([...]site.Course{c, *base}[i]) }); err != nil {
		return nil, 0, err
	}
	s, was := sites[0], revision.Unchanged(base, &c)
	// A hole that has changed gets a ball if the flight has lost one.
	lost := 0
	for _, r := range base.Flight.Rolls {
		if !slices.Contains(was, r.Hole) {
			lost++
		}
	}
	for i, h := range c.Holes {
		if was[i] == 0 && len(s.Rolls) < lost {
			if r, ok := bestRoll(h); ok {
				s.Rolls = append(s.Rolls, r)
			}
		}
	}
	if flight, err = camera.Revise(ctx, s, camera.Base{Flight: base.Flight, Site: sites[1], Holes: was}, o.Options); err != nil {
		return nil, 0, fmt.Errorf("revising the flythrough: %w", err)
	}
	return flight, s.Clearance(flight), nil
}
