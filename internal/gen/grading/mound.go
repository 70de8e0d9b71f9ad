package grading

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/geo/noise"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/dimension"
	"github.com/puttscape/puttscape/terrain"
)

// A Mound is an area that the designer raises, lowers or makes level. It is natural land from then on.
type Mound struct {
	Key     string       // of the recipe; empty if an earlier revision made it
	Outline geom.Polygon // in the layout frame
	Raise   float64
	Level   *float64 // in the designer's datum
}

const (
	narrowestMoundBank = 2.0 // m
	widestMoundBank    = 4.6 // m
	insideShare        = 0.6 // of the way from its outline to its middle, which a bank may take
	steepMoundBank     = 1.5 // m of run to one of rise; a steeper bank draws a warning
	easedSlope         = 1.5 // the steepest of an eased bank, against its mean
)

// shapeMounds moves the ground of each mound, and eases it back to the land in a bank outside its outline. It also eases
// to the edge of the site, to what is kept clear, to some water that keeps its level, and to pads that it barely reaches.
func (g *grader) shapeMounds(water []geom.Polygon, pads []terrain.Pad) (err error) {
	spared := slices.Concat(water, g.stakes.Spared(), []geom.Polygon{g.Gate.Approach(0, approachLength, 0)})
	for _, m := range g.mounds() {
		alter(g.Ground, geom.Bounds(m.Outline...).Grow(widestMoundBank), func(part *terrain.Field) {
			var rises *terrain.Field
			if rises, err = g.risesOf(m, part, spared); err != nil {
				return
			}
			easeTo(pads, rises)
			for i, rise := range rises.Heights {
				part.Heights[i] = moved(part.Heights[i], float64(rise))
			}
		})
		if err != nil && m.Key != "" {
			return err
		} else if err != nil {
			at := geom.Bounds(m.Outline...).Centre().Add(g.stakes.Plot.Frame().OriginInLayout().Plan())
			g.warn("", "the ground round [%#.1f, %#.1f] is not shaped as an earlier revision had it, as it now lies off the site or too far from its level", frame.Length(at.X), frame.Length(-at.Z))
		}
	}
	return nil
}

// easeTo tapers some rises of the ground to nothing beside each pad at which they are too slight to be worth a wall.
func easeTo(pads []terrain.Pad, rises *terrain.Field) {
	const slight, slope, reach = 0.4, 0.45, 2.0 // m; of the taper; m
	var outlines []geom.Polygon
	for _, pad := range pads {
		if !slices.ContainsFunc(pad.Outline, func(p geom.Vec2) bool { return math.Abs(rises.At(p)) > slight }) {
			outlines = append(outlines, pad.Outline)
		}
	}
	for i, d := range rises.Distances(outlines, reach).Heights {
		// The taper curves up, so that it has let go of the steepest rise by the end of its reach.
		out := max(float64(d)-2*rises.Cell, 0)
		most := slope*out*ease.Between(out, -0.4, 0.6) + dimension.TallestMound*ease.Between(float64(d), reach/2, 1.5*reach)*2
		rises.Heights[i] = float32(min(max(float64(rises.Heights[i]), -most), most))
	}
}

// mounds returns those of the options, in world space.
func (g *grader) mounds() []Mound {
	return lists.Map(g.options.Mounds, func(m Mound) Mound {
		m.Outline = m.Outline.Moved(g.stakes.Plot.Frame().LayoutToWorld())
		return m
	})
}

// risesOf returns by how much a mound moves each sample of part of the ground.
func (g *grader) risesOf(m Mound, part *terrain.Field, spared []geom.Polygon) (*terrain.Field, error) {
	const verge, lobe, lobed = 0.5, 5.0, 0.25 // m beside what is spared; m along the bank; the share of its width by which it varies
	datum := g.stakes.Plot.Frame().OriginInLayout().Y
	apart := part.Distances([]geom.Polygon{m.Outline}, widestMoundBank).Heights
	room := part.Distances(spared, widestMoundBank+verge).Heights
	for i, d := range part.Distances([]geom.Polygon{g.stakes.Plot.Boundary}, widestMoundBank+verge).Heights {
		room[i] = min(room[i], -d)
	}
	rise := func(i int) float64 {
		if m.Level == nil {
			return m.Raise
		}
		return *m.Level - datum - float64(part.Heights[i])
	}
	tallest, open := 0.0, false
	for i, d := range apart {
		if d < float32(part.Cell) && room[i] > verge {
			if tallest, open = max(tallest, math.Abs(rise(i))), true; tallest > dimension.TallestMound {
				return nil, g.options.Blame(m.Key+".level", "%#g is too far from the ground, which lies at %#.1f in the area; it moves by at most %g",
					frame.Length(*m.Level), frame.Length(float64(part.Heights[i])+datum), frame.AtMost(dimension.TallestMound))
			}
		}
	}
	if !open {
		return nil, g.options.Blame(m.Key, "has no ground to move: the area lies outside the site, in water, under what exists, or where site.keep_clear keeps it clear")
	}
	// A bank that has too little room outside the outline starts inside it, unless the area is to be flat.
	wanted := max(easedSlope*tallest/dimension.BankSlope, narrowestMoundBank)
	width, inside := min(wanted, widestMoundBank), 0.0
	if m.Level == nil {
		inside = min(wanted-width, -float64(slices.Min(apart))*insideShare)
	}
	lobes := noise.NewFractal(rng.Derive(g.options.Seed, "mound"), 1, 0)
	rises := cloned(part)
	for i, d := range apart {
		p := pointOf(part, i)
		bank := width * (1 - lobed*ease.Between(lobes.Eval2(p.X/lobe, p.Z/lobe), -0.7, 0.7))
		share := (1 - ease.Between(float64(d), -inside, bank)) * ease.Between(float64(room[i])-verge, 0, bank)
		rises.Heights[i] = float32(share * min(max(rise(i), -dimension.TallestMound), dimension.TallestMound))
	}
	if run := (inside + width*(1-lobed/2)) / (easedSlope * tallest); run < steepMoundBank && m.Key != "" {
		g.warn(m.Key, "moves the ground by %.1f, so its banks are as steep as 1:%.1f; a wider area round it, moved by less, would ease them", frame.Length(tallest), run)
	}
	return rises, nil
}

// A Warning tells of something that gave way. Its key may be empty.
type Warning struct{ Key, Message string }

func (g *grader) warn(key, format string, args ...any) {
	g.Warnings = append(slices.Clip(g.Warnings), Warning{key, g.stakes.Plot.Frame().Unit.Sprintf(format, args...)})
}

// outlinesOf returns the ground that some ponds and streams cover.
func outlinesOf(ponds []site.Pond, streams []site.Stream) []geom.Polygon {
	return (&site.Course{Ponds: ponds, Streams: streams}).Waters().Outlines(site.Water)
}
