package brief

import (
	"slices"

	"github.com/puttscape/puttscape/internal/gen/water"
	"github.com/puttscape/puttscape/internal/site"
)

// planTorrent gives a mountain its fall beyond the site, if the holes have left no room for one within it.
// A recipe that counts its streams gets no more.
func (r Reader) planTorrent(b *Brief) {
	const leastFall = 2.5 // m, of which grading may take a little
	falls := func(s site.Stream) bool { return s.Points[0].Y-s.Points[len(s.Points)-1].Y >= leastFall }
	if b.Torrent == nil || b.Scope.Ground || slices.ContainsFunc(b.Streams, falls) || r.Recipe.Terrain.Streams != nil {
		return
	}
	dry := slices.Concat(b.Spared(), b.FixtureGround(), b.Ponds, water.Outlines(b.Streams, water.Swell))
	plan := water.Plan{Land: b.Land, Boundary: b.Boundary, Dry: dry, Seed: r.Seed("land")}
	if !plan.Follow(b.Torrent, water.Character{Width: 1.1, Meander: 0.4, Drop: leastFall}) {
		return
	}
	plan.Connect()
	// It belongs to the land and not to the layout, so a revision draws it again, and does not keep it as it does a found one.
	plan.Streams[0].ID = ""
	b.Streams, b.Ponds = append(b.Streams, plan.Streams...), append(b.Ponds, plan.Ponds...)
}
