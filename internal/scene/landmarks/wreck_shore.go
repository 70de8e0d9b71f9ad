package landmarks

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/texture"
	"github.com/puttscape/puttscape/internal/scene/kit"
	"github.com/puttscape/puttscape/internal/scene/parts"
	"github.com/puttscape/puttscape/internal/scene/shape"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// drawAnchor stands the anchor in the sand under the bow, on its cable.
func (w wreck) drawAnchor() {
	side := -w.lee()
	crown, ring := shape.At(2.5, 0.06, side*1.0), shape.At(2.42, 1.3, side*0.95)
	shank, across := ring.Sub(crown).Unit(), shape.At(1, 0.12, 0).Unit()
	w.iron.Tube([]geom.Vec3{crown, ring}, 5, 0.05, 0.04)
	var arms []geom.Vec3
	for i := range 7 {
		sin, cos := math.Sincos(0.4 * float64(i-3))
		arms = append(arms, crown.Add(across.Scale(0.48*sin)).Add(shank.Scale(0.55*(1-cos))))
	}
	w.iron.Tube(arms, 5, 0.03, 0.045, 0.055, 0.06, 0.055, 0.045, 0.03)
	for _, arm := range [][2]geom.Vec3{{arms[1], arms[0]}, {arms[5], arms[6]}} {
		w.iron.Tube([]geom.Vec3{arm[0].Lerp(arm[1], 0.7), arm[0].Lerp(arm[1], 1.7)}, 4, 0.1, 0.005)
	}
	stock := crown.Lerp(ring, 0.86)
	parts.Beam(w.wood, stock.Sub(across.Scale(0.36)), stock.Add(across.Scale(0.36)), shank, 0.11, 0.09)
	parts.Rim(w.iron, ring.Add(shank.Scale(0.07)), 0.06, 0.1, 0.035, 6)
	parts.Rope(w.rope, ring.Add(shank.Scale(0.15)), w.at(0.86, 0.86, side, 0), 0.06, 0.028)
}

// drawSand draws a drift round each half of the hull. Where the land falls away, it lies on a shelf of rock.
func (w wreck) drawSand() {
	const rays, lowest = 16, -0.15 // m
	sand := w.Coloured(w.Freestone, w.scene.Theme.Built.Sand).Tinted(texture.RGB{0.9, 0.76, 0.52})
	w.pave(sand, parts.Polygonal(geom.Vec2{}, w.Size[1]/2-0.03, 8))
	inner, outer := landmark.PassageWidth/2+0.01, w.Size[0]/2-0.01
	for _, towards := range []float64{-1, 1} {
		centre, radii := geom.Vec2{X: towards * (inner + outer) / 2}, geom.Vec2{X: (outer - inner) / 2, Z: w.Size[1]/2 - 0.01}
		var rim shape.Facet
		var rings [4][]uint32
		for _, d := range shape.Regular(geom.Vec2{}, 1, rays, 0) {
			// The outline is between an ellipse and its box.
			d = d.Scale(1 / math.Sqrt(math.Hypot(d.X*d.X, d.Z*d.Z)))
			out, drift := geom.Vec2{X: d.X * radii.X, Z: d.Z * radii.Z}, w.between(0.7, 1.2)*(1+0.6*towards*d.X)
			edge := max(min(w.ground(centre.Add(out)), 0), lowest)
			rim = append(rim, centre.Add(out).At(edge))
			for i, r := range []mesh.Ring{{Radius: 1, Y: edge}, {Radius: 0.82, Y: 0.03 + 0.05*drift}, {Radius: 0.5, Y: 0.17 + 0.24*drift}, {Y: 0.5}} {
				p := centre.Add(out.Scale(r.Radius))
				rings[i] = append(rings[i], sand.Vertex(p.At(r.Y), d.Scale(r.Radius*(1.3-r.Radius)).At(1), mesh.UV{U: p.X, V: p.Z}))
			}
		}
		w.drawShelf(rim, centre)
		for i, upper := range rings[1:] {
			for k := range rays {
				sand.Quad(rings[i][k], rings[i][(k+1)%rays], upper[(k+1)%rays], upper[k])
			}
		}
	}
}

// drawShelf draws broken rock from the rim of a drift down into the ground. It spreads as it goes down.
func (w wreck) drawShelf(rim shape.Facet, centre geom.Vec2) {
	const spread, tall = 0.3, 0.2 // m at the most; m from which it has a shoulder
	random, footing := w.fork(), w.footing()
	var shoulders, feet shape.Facet
	for _, p := range rim {
		drop := max(p.Y-w.ground(p.Plan()), 0)
		out := p.Plan().Sub(centre).Unit().Scale(min(drop/2, spread))
		shoulders = append(shoulders, p.Add(out.Scale(0.2+0.8*random.Float64()).At(-drop*(0.15+0.4*random.Float64()))))
		foot := p.Plan().Add(out.Scale(0.6 + 0.4*random.Float64()))
		feet = append(feet, foot.At(min(w.ground(foot)-kit.Footing, footing)))
	}
	rows := []shape.Facet{rim, feet}
	if slices.ContainsFunc(rim, func(p geom.Vec3) bool { return p.Y-w.ground(p.Plan()) > tall }) {
		rows = []shape.Facet{rim, shoulders, feet}
	}
	for i := range rim {
		k := (i + 1) % len(rim)
		for n, lower := range rows[1:] {
			w.rock().Shaded(0.55+0.35*random.Float64()).Polygon(rows[n][i], lower[i], lower[k])
			w.rock().Shaded(0.55+0.35*random.Float64()).Polygon(rows[n][i], lower[k], rows[n][k])
		}
	}
}

func (w wreck) rock() mesh.Pen { return w.Coloured(w.Boulder, w.scene.Theme.Rocks.Light) }

// drawReef draws the rocks that each half of the hull has settled on.
func (w wreck) drawReef() {
	bottom := w.footing()
	for _, towards := range []float64{-1, 1} {
		for _, side := range []float64{-1, 1} {
			top := w.between(0.45, 0.8)
			centre := shape.At(towards*w.between(1.9, 2.1), (top+bottom)/2, side*0.5)
			w.lump(w.rock().Shaded(w.between(0.75, 1)), centre, shape.At(0.42, (top-bottom)/2, 0.42), 6)
		}
	}
}
