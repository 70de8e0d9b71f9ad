package export

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/render"
)

// What counts in a picture for a trailer, against 1 for a subject that is shown amply.
const (
	hiddenTrailerWeight = 1.3 // for all of the subject hidden
	trailerLightWeight  = 0.25
	movingWeight        = 0.25 // for showing the part of it that moves
	shadedWeight        = 0.3  // for all of it turned from the light
	skyWeight           = 0.5  // for enoughSky
	inTheWayWeight      = 1.9  // for the root of the share that stands before the subject
	drabWeight          = 1.2  // for the share of bare ground, paving, sky or far plain that is over the tolerable
	brightWeight        = 0.5  // for a picture that is well lit, against a black one
	colourWeight        = 0.5  // for a colourful one, against a grey one
)

// A stuff is what a pixel shows.
type stuff int

const (
	farStuff stuff = iota // the plain and the skyline
	bareStuff
	cragStuff
	builtStuff
	greenStuff
	landmarkStuff
	waterStuff
	plantStuff
	skyStuff
	stuffs
)

// A scout judges pictures of a course by what is really in them. Several goroutines may use it at once.
type scout struct {
	*studio
	// The first error ends the context, and nothing is found in any picture after that.
	ctx           context.Context
	fail          context.CancelCauseFunc
	aspect        float64
	width, height int
	centre        geom.Vec3
	stuff         map[*mesh.Node]stuff
	parents       map[*mesh.Node]*mesh.Node
}

func newScout(ctx context.Context, s *studio, aspect float64) *scout {
	const pixels, longest = 96 * 54, 256
	side := func(aspect float64) int { return min(max(int(math.Round(math.Sqrt(pixels*aspect))), 1), longest) }
	sc := &scout{
		studio: s, aspect: aspect, width: side(aspect), height: side(1 / aspect), centre: marks(s.course)[0].middle(),
		stuff: map[*mesh.Node]stuff{}, parents: map[*mesh.Node]*mesh.Node{},
	}
	sc.ctx, sc.fail = context.WithCancelCause(ctx)
	named := map[string]stuff{
		"terrain": bareStuff, "walkways": builtStuff, "structures": builtStuff, "props": builtStuff, "rocks": bareStuff, "holes": greenStuff,
		"landmarks": landmarkStuff, "arch": landmarkStuff, "kiosk": landmarkStuff, "water": waterStuff, "plants": plantStuff,
	}
	for n := range mesh.All(s.roots) { // each comes before its children
		sc.stuff[n] = cmp.Or(named[n.Name], sc.stuff[sc.parents[n]])
		if strings.HasPrefix(n.Name, "crag_") {
			sc.stuff[n] = cragStuff
		}
		for _, child := range n.Children {
			sc.parents[child] = n
		}
	}
	return sc
}

// each does some work on all cores. It does all of it even after an error, which makes it quick.
func (sc *scout) each(n int, work func(i int)) {
	if err := parallel.For(context.WithoutCancel(sc.ctx), n, work); err != nil {
		sc.fail(err)
	}
}

// A census holds the shares of a picture that show each stuff, the subject, and what is in its way.
type census struct {
	of            [stuffs]float64
	own, inTheWay float64
	moving        float64  // of the subject's parts that move
	lit           float64  // of the subject, each pixel by how squarely it faces the light
	landmarks     []string // that are large in it
}

func (sc *scout) census(camera render.Camera, one *sight, focus geom.Vec3, time float64) (c census) {
	shot := render.Shot{Camera: camera, Width: sc.width, Height: sc.height, Time: time}
	hits := make([]render.Hit, sc.width*sc.height)
	if err := sc.renderer.Passes(sc.ctx, shot, false, func(x, y int, hit render.Hit) { hits[y*sc.width+x] = hit }); err != nil {
		sc.fail(err)
		return c
	}
	const large = 0.025 // of the picture
	landmarks := map[string]float64{}
	right, up, forward := camera.Axes()
	half, reach, pixel := math.Tan(camera.FOV/2), camera.Eye.Dist(focus), 1/float64(len(hits))
	for i, hit := range hits {
		if hit.Depth == 0 {
			c.of[skyStuff] += pixel
			continue
		}
		kind, own, moves := sc.stuff[hit.Node], false, false
		for n := hit.Node; n != nil; n = sc.parents[n] {
			own, moves = own || slices.Contains(one.own, n.Name), moves || n.Track != nil
			if kind == landmarkStuff && sc.parents[n] != nil && sc.parents[sc.parents[n]] == nil {
				if landmarks[n.Name] += pixel; landmarks[n.Name] > large && !slices.Contains(c.landmarks, n.Name) {
					c.landmarks = append(c.landmarks, n.Name)
				}
			}
		}
		if c.of[kind] += pixel; own {
			c.own, c.lit = c.own+pixel, c.lit+pixel*ease.Between(hit.Normal.Dot(sc.light), 0, 0.4)
		}
		if own && moves {
			c.moving += pixel
		}
		// What is much nearer than the subject is in the way, unless it lies low in the picture or flat.
		x, y := 2*(float64(i%sc.width)+0.5)/float64(sc.width)-1, 1-2*(float64(i/sc.width)+0.5)/float64(sc.height)
		at := camera.Eye.Add(forward.Add(right.Scale(x * half * sc.aspect)).Add(up.Scale(y * half)).Scale(hit.Depth))
		near, tall := ease.Between(hit.Depth/reach, 0.85, 0.35), ease.Between(at.Y-surface(sc.course, at.Plan()), 0.15, 0.6)
		if own {
			near = ease.Between(hit.Depth/reach, 0.35, 0.1)
		}
		if kind == greenStuff || kind == waterStuff {
			tall = ease.Between(y, -0.2, 0.2)
		}
		c.inTheWay += pixel * near * max(tall, ease.Between(y, -0.3, 0.1)) * (1 - 0.6*x*x) * (0.15 + 0.85*ease.Between(y, -1, -0.3))
	}
	return c
}

// merit returns that of what is in the picture, as a view of a sight.
func (c census) merit(one *sight) float64 {
	const tolerableBare, tolerableBuilt, tolerableSky, tolerableFar = 0.3, 0.12, 0.45, 0.25 // shares
	enough := func(share, ample float64) float64 { return math.Sqrt(min(share/ample, 1)) }
	merit := enough(c.own, one.ample) + skyWeight*enough(c.of[skyStuff], enoughSky) - inTheWayWeight*math.Sqrt(c.inTheWay)
	if c.own > 0 {
		merit += movingWeight*enough(c.moving, one.ample/8) - shadedWeight*(1-c.lit/c.own)
	}
	for _, charm := range []struct {
		stuff         stuff
		ample, weight float64
	}{{greenStuff, 0.12, 0.45}, {landmarkStuff, 0.06, 0.35}, {waterStuff, 0.1, 0.25}, {plantStuff, 0.15, 0.15}, {cragStuff, 0.08, 0.15}} {
		merit += charm.weight * enough(c.of[charm.stuff], charm.ample)
	}
	return merit - drabWeight*(max(c.of[farStuff]-tolerableFar, 0)+max(c.of[bareStuff]+c.of[cragStuff]/2-tolerableBare, 0)+max(c.of[builtStuff]-tolerableBuilt, 0)+max(c.of[skyStuff]-tolerableSky, 0))
}

// brilliance draws a small picture, and returns the merit of the light and the colour in its lower two thirds. The
// measure of colour is from Hasler and Süsstrunk, "Measuring colourfulness in natural images" (2003).
func (sc *scout) brilliance(camera render.Camera, time float64) float64 {
	const wellLit, colourful = 120, 70 // levels
	picture, err := sc.renderer.Draw(sc.ctx, render.Shot{Camera: camera, Width: (sc.width + 1) / 2, Height: (sc.height + 1) / 2, Time: time})
	if err != nil {
		sc.fail(err)
		return 0
	}
	pixels := picture.Pix[picture.Rect.Dy()/3*picture.Stride:]
	var light, rg, yb, squares float64
	share := 4 / float64(len(pixels))
	for p := range slices.Chunk(pixels, 4) {
		r, g, b := float64(p[0]), float64(p[1]), float64(p[2])
		red, yellow := r-g, (r+g)/2-b
		light, rg, yb = light+share*min((0.3*r+0.59*g+0.11*b)/wellLit, 1), rg+share*red, yb+share*yellow
		squares += share * (red*red + yellow*yellow)
	}
	mean := math.Hypot(rg, yb)
	return brightWeight*light + colourWeight*min((math.Sqrt(max(squares-mean*mean, 0))+0.3*mean)/colourful, 1)
}
