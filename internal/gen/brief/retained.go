package brief

import (
	"errors"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/refusal"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/packing"
)

const staysListed = "%.40s is kept as it stands; to change that, list [[existing.tree]] or [[existing.building]] afresh"

// retain gives a brief the existing trees and buildings, with their ids. A revision's keep those that they had.
func (r Reader) retain(b *Brief) error {
	const same = 0.01 // m
	var base *site.Course
	now := r.Recipe.Retained()
	if r.Recipe.Revise.From != "" {
		var err error
		if base, err = r.Inputs.Base(); err != nil {
			return err
		}
		was := base.Retained.Shifted(base.Site.Frame().OriginInLayout().Plan())
		for i, t := range now.Trees {
			if k := slices.IndexFunc(was.Trees, func(old site.ExistingTree) bool { return old.Position.Plan().Dist(t.Position.Plan()) < same }); k >= 0 {
				now.Trees[i].ID = was.Trees[k].ID
			}
		}
		for i, own := range now.Buildings {
			if k := slices.IndexFunc(was.Buildings, func(old site.ExistingBuilding) bool {
				return old.Outline.Gap(own.Outline) == 0 && nearlyAlike(old.Outline, own.Outline)
			}); k >= 0 {
				now.Buildings[i].ID = was.Buildings[k].ID
			}
		}
		if r.Scope().Ground {
			now = was
		}
	}
	b.Retained = site.Course{Retained: now}.After(base).Retained
	return nil
}

// nearlyAlike reports whether the middle of each outline's bounds lies in those of the other.
func nearlyAlike(a, b geom.Polygon) bool {
	return geom.Bounds(a...).Contains(geom.Bounds(b...).Centre()) && geom.Bounds(b...).Contains(geom.Bounds(a...).Centre())
}

// existingKey returns the key of the thing with plot i of those that are retained.
func (r Reader) existingKey(i int) string {
	if trees := len(r.Recipe.Existing.Trees); i >= trees {
		return recipe.BuildingKey(i - trees)
	}
	return recipe.TreeKey(i)
}

// checkRetained reports an existing thing that is far from the site, and any water that is drawn through one.
func (r Reader) checkRetained(b *Brief) (faults error) {
	if b.Retained.Empty() {
		return nil
	}
	if b.Boundary == nil {
		return refusal.ForAnySeed(r.Blame("existing", "needs a site to stand on: give site.size or site.boundary too"))
	}
	for i, f := range b.Retained.Plots() {
		if !b.Local && f.Outline.Gap(b.Boundary) > recipe.ExistingReach {
			return refusal.ForAnySeed(r.Blame(r.existingKey(i), "is more than %g from the site: give it in the site's coordinates, or leave it out", frame.AtMost(recipe.ExistingReach)))
		}
	}
	wet := func(key string, water []geom.Polygon, half float64) {
		if name := b.Retained.Nearest(water, half+site.RetainedWaterBerth); name != "" {
			faults = errors.Join(faults, r.Blame(key, "must keep %g from %s, whose ground stays as it is", frame.AtLeast(site.RetainedWaterBerth), name))
		}
	}
	for i, p := range r.Recipe.Ponds {
		wet(tomlbind.Item("pond", i), []geom.Polygon{p.Shore()}, 0)
	}
	for i, s := range r.Recipe.Streams {
		wet(tomlbind.Item("stream", i), footprint.Line(s.Course()), s.Breadth()/2)
	}
	return refusal.ForAnySeed(faults)
}

// bringGateToOffice chooses the gate's place, if there is a ticket office and neither the recipe nor a revision's base has chosen it.
func (r Reader) bringGateToOffice(b *Brief) error {
	office, ok := b.Retained.Office()
	if !ok || b.Gate != nil || r.Recipe.Site.Gate != nil {
		return nil
	}
	at, found := b.GateBy(office.Outline)
	if !found {
		return r.Blame(r.officeKey(), "the boundary has no stretch with room for the gate: give site.gate")
	}
	b.GateAt = &at
	return nil
}

// followOffice takes the kiosk from a gate that is kept if there is now a ticket office, and builds the gate again if it now needs one.
func (b *Brief) followOffice() {
	if _, office := b.Retained.Office(); office {
		b.Gate.Kiosk = nil
	} else if len(b.Gate.Kiosk) == 0 {
		b.Gate = nil
	}
}

func (r Reader) officeKey() string {
	return recipe.BuildingKey(max(slices.IndexFunc(r.Recipe.Existing.Buildings, func(b recipe.Building) bool { return b.TicketOffice }), 0)) + ".ticket_office"
}

// reviewOffice warns of a ticket office that has no path from the gate, or a steep one.
func (r Reader) reviewOffice(c site.Course) {
	office, ok := c.Retained.Office()
	if !ok {
		return
	}
	path, paved := c.OfficePath()
	if !paved {
		r.warn(r.officeKey(), "the ticket office is %.0f from the gate, and no path leads to it: that needs a site.gate within %.0f of it, "+
			"near its level and with nothing between", frame.Length(office.Outline.Gap(c.Gate.Forecourt)), frame.AtMost(site.OfficeReach))
		return
	}
	last := len(path.Points) - 1
	if rise, run := math.Abs(path.Points[last].Y-path.Points[0].Y), path.Length(0, last); rise > dimension.RampSlope*run {
		r.warn(r.officeKey(), "the ticket office is %.2f off the level of the gate, so its path is as steep as 1:%.0f; "+
			"it needs steps, or another site.gate", frame.Length(rise), run/rise)
	}
}

// barrier names what the packer calls an area to keep clear, which may be the ground of an existing thing.
func (r advisor) barrier(misfit *packing.FitError) string {
	const gateReach = 5 // m from its opening
	b, name := r.brief, ""
	switch {
	case b.Retained.Empty():
	case misfit.Piece < 0 && b.GateAt != nil:
		name = b.Retained.Nearest([]geom.Polygon{{*b.GateAt}}, gateReach+dimension.ApproachLength)
	case misfit.Piece >= 0 && b.Slots[misfit.Piece].Access.Piece.Pin != nil:
		piece := b.Slots[misfit.Piece].Access.Piece
		name = b.Retained.Nearest(footprint.Moved(slices.Concat(piece.Outline, piece.Annex), *piece.Pin), 2*site.RetainedBerth)
	}
	switch {
	case name == "":
		return "an area to keep clear"
	case len(b.KeepClear) > 0:
		return "an area to keep clear, or the ground of " + name
	}
	return "the ground of " + name
}
