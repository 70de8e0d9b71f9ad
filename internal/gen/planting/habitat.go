package planting

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/footprint"
	"github.com/puttscape/puttscape/internal/geo/noise"
	"github.com/puttscape/puttscape/internal/site/theme"
)

const (
	steepest    = 0.8  // slope on which anything takes root; steeper ground is rock
	dryBeach    = 1.0  // m over the sea, up to which only trees grow well
	reedWade    = 0.12 // m into a stream
	shrubReach  = 18   // m from the holes
	flowerReach = 10   // m from the holes
	reedBank    = 0.7  // m up from the shore
	reedDepth   = 0.32 // m of water
	// lifeSowing is the share of live cells from which Conway's rule thrives best.
	lifeSowing = 0.38
	// flowerSowing is that from which the flowers' rule covers the ground.
	flowerSowing = 0.74
)

// A habitat gives each point its chance of being sown with a layer's cells. It adds up the merits of
// the place, and the soil, which is noise, breaks ties so that like places differ.
type habitat struct {
	*garden
	soil  *noise.Fractal
	bonus float64 // the merit that the theme and the recipe add to every place
	cramp float64 // the merit added inside a tight site, where there is no ground to spare for lawns
}

func (g *garden) habitat(l layer, density float64, seed uint64) func(geom.Vec2) float64 {
	const meritPerDensity = 0.35
	const roomy, tight = 80, 35 // m² of site a hole
	h := habitat{
		garden: g, soil: noise.NewFractal(rng.Derive(seed, "soil"), 2, 0.45),
		bonus: g.theme.Plants.Of(l.name).Lushness + meritPerDensity*(max(density, 1)-1),
		cramp: 0.6 * ramp(math.Abs(g.Boundary.Area())/float64(g.Holes), roomy, tight),
	}
	return func(p geom.Vec2) float64 {
		chance := l.sowing(h, p)
		if chance > 0 && (g.barren(p) || g.stamped.dist(p) <= 0) {
			return 0
		}
		return chance
	}
}

// soilAt returns the soil's merit, from about -1 to 1, in patches of a given size.
func (h habitat) soilAt(p geom.Vec2, size float64) float64 {
	return 2 * h.soil.Eval2(p.X/size, p.Z/size)
}

// bedding returns the merit that all layers share, from about -1 on open lawn to 1 at the heart of a
// bed. Trees need the most of it and flowers the least, so a bed steps down from a grove to a border.
func (h habitat) bedding(p geom.Vec2) float64 {
	const bedSize = 10 // m
	return 2 * h.beds.Eval2(p.X/bedSize, p.Z/bedSize)
}

// trees gather in the pockets between the holes, and in a broken belt of woods round the site.
func (h habitat) trees(p geom.Vec2) float64 {
	const leastFromGreen, groveSize = 0.7, 17 // m
	green, water := h.greens.dist(p), h.water.dist(p)
	if green < leastFromGreen || water < 0 || h.paths.dist(p) < 0 {
		return 0
	}
	merit := h.bonus + 0.4*ramp(water, waterReach, 0) + 0.5*min(h.Ground.Slope(p).Len(), 0.5) + 0.1*h.rise(p)
	merit -= 1.5*h.screening(p) + 1.5*h.exposed(p) + 0.3*h.coast(p, dryBeach)
	// Trees stand back from the fence where they would hide the course from the gate's side, or shade it.
	side := p.Sub(h.play.Centre()).Unit()
	open := max(ramp(side.Dot(h.Outward), 0.3, 0.75), 0.7*ramp(side.Dot(h.Sunward), 0.3, 0.85))
	out := h.Boundary.Dist(p)
	if out < 0 {
		merit += h.cramp + 0.8*h.bedding(p) - 0.7 + 0.85*ramp(green, 1, 2.6) + (0.2-0.7*open)*ramp(out, -5, -2)
	} else {
		merit += 0.8*h.soilAt(p, groveSize) + 0.85*ramp(out, 1, 9) - 1.2*open*ramp(out, 15, 5)
	}
	merit -= h.bareness(p, out, side)
	// The woods thin out before the land ends, and soonest at its corners.
	const rim, corner = 7, 22 // m
	merit -= 1.6 * ramp(corner-footprint.Beyond(h.Ground.Bounds().Grow(-corner), p), rim, 0)
	const least = -0.1
	if merit > least {
		merit -= 1.2 * h.underCliff(p)
	}
	return lifeSowing * ramp(merit, least, 0.2)
}

// bareness is the merit that trees lose on a landform. None stand on its summits, and the woods round the site thin
// with height and leave it open from the gate's side. The point lies some way out from the boundary, on one side.
func (h habitat) bareness(p geom.Vec2, out float64, side geom.Vec2) float64 {
	if !h.Bold {
		return 0
	}
	altitude := h.altitude(p)
	loss := 4 * ramp(altitude, 1.15, 1.6)
	if h.Stepped {
		loss += 0.9 * ramp(altitude, 0.1, 0.3) // a grove on one bench would hide all those above it
	}
	if h.Sea == nil {
		loss += ramp(out, 0, 3) * (0.45 + 1.1*ramp(altitude, 0.15, 1) + 0.9*ramp(side.Dot(h.Outward), 0.1, 0.7))
	}
	return loss
}

// shrubs fill the gaps between the holes in clumps, and skirt the trees and the fence.
func (h habitat) shrubs(p geom.Vec2) float64 {
	const clumpSize = 4.5 // m
	if footprint.Beyond(h.play, p) > shrubReach {
		return 0
	}
	green, path, thing := h.greens.dist(p), h.paths.dist(p), h.things.dist(p)
	if min(green, path, thing, h.water.dist(p)) < 0.1 {
		return 0
	}
	shade := h.crowd.shade(p)
	merit := h.bonus + h.bedding(p) + 0.3*h.soilAt(p, clumpSize) - 0.68 + 0.3*ramp(shade, 0, 0.4) +
		0.6*min(h.Ground.Slope(p).Len(), 0.5) + 0.15*ramp(thing, 1.5, 0.5) + 0.25*ramp(green, 3, 1.5) + 0.5*ramp(p.Dist(h.Gate), 7, 3) - 0.05*h.rise(p)
	merit -= 0.6*h.screening(p) + 0.5*h.exposed(p) + 1.2*h.coast(p, dryBeach)
	if h.Boundary.Contains(p) {
		merit += h.cramp * 0.75
	} else {
		// Thickets under the woods close the gaps between the trunks, through which the horizon would show.
		merit += 0.6*h.wild(p)*ramp(shade, 0, 0.3) - 0.15
	}
	return lifeSowing * ramp(merit, -0.1, 0.1)
}

// flowers make borders along the greens and the paths, lap round the shrubs, and drift over the lawns.
func (h habitat) flowers(p geom.Vec2) float64 {
	const driftSize = 4.2 // m
	away := footprint.Beyond(h.play, p)
	if away > flowerReach {
		return 0
	}
	play := min(h.greens.dist(p), h.paths.dist(p))
	if play < 0 || h.things.dist(p) < 0 {
		return 0
	}
	water := h.water.dist(p)
	if water < 0 {
		return 0
	}
	merit := h.bonus + 0.7*h.bedding(p) + 0.6*h.soilAt(p, driftSize) - 0.78 + 0.7*ramp(play, 1.8, 0.9) + 0.25*ramp(h.crowd.shade(p), 0, 0.2) +
		0.7*ramp(p.Dist(h.Gate), 7, 3) + 0.2*ramp(water, 2.5, 1) - 0.1*h.rise(p) - 2*h.coast(p, dryBeach)
	if h.Boundary.Contains(p) {
		merit += h.cramp
	} else {
		merit -= 0.5 + 0.6*away/flowerReach
	}
	return flowerSowing * ramp(merit, -0.5, 0.2)
}

// reeds stand along stretches of the shore, and wade into the shallows.
func (h habitat) reeds(p geom.Vec2) float64 {
	const stretch, farthestOut = 4.5, 1 // m
	water := h.water.dist(p)
	if water > reedBank || water < -farthestOut || water < 0 && h.depth(p) > reedDepth || min(h.greens.dist(p), h.paths.dist(p)) < 0 {
		return 0
	}
	return 0.62 * ramp(h.bonus+h.soilAt(p, stretch)-2*h.coast(p, dryBeach), -0.35, 0.4)
}

// traits describes a place in the terms of a species' preferences, each from -1 to 1.
func (g *garden) traits(p geom.Vec2) theme.Habitat {
	rise := g.rise(p)
	return theme.Habitat{
		Wet:    max(-0.35-0.45*rise, 2*ramp(g.water.dist(p), waterReach, 1)-1, 2*g.coast(p, 2*dryBeach)-1),
		High:   rise,
		Steep:  2*ramp(g.Ground.Slope(p).Len(), 0, 0.35) - 1,
		Shade:  2*g.crowd.shade(p) - 1,
		Tended: 2*ramp(g.Boundary.Dist(p), 7, 0) - 1,
	}
}
