package main

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/fogleman/gg"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/gfx/typeface"
	"github.com/puttscape/puttscape/internal/scene"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/landmark"
)

// The sheet of landmarks. Measures are in pixels.
const (
	landmarkColumns       = 5
	cellWidth, cellHeight = 360, 320
	gutter                = 4
	landmarksQuality      = 80
)

// A showground is a small course that has a hole for each of some kinds of landmark.
type showground struct {
	theme string
	kinds []string
}

func showgrounds() []showground {
	return []showground{
		{"parkland", []string{"windmill", "keep", "rotunda", "watermill"}},
		{"alpine", []string{"chapel", "barn", "mine"}},
		{"desert", []string{"pylon", "rock_arch", "windpump"}},
		{"tropical", []string{"temple", "wreck", "cave", "lighthouse"}},
	}
}

// landmarks draws each kind from a player's height, for docs/landmarks.md.
func landmarks(ctx context.Context) error {
	rows := (len(landmark.Kinds()) + landmarkColumns - 1) / landmarkColumns
	sheet := gg.NewContext(landmarkColumns*(cellWidth+gutter)-gutter, rows*(cellHeight+gutter)-gutter)
	sheet.SetRGB(1, 1, 1)
	sheet.Clear()
	cell := 0
	for _, s := range showgrounds() {
		pictures, err := s.draw(ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", s.theme, err)
		}
		for i, img := range pictures {
			x, y := cell%landmarkColumns*(cellWidth+gutter), cell/landmarkColumns*(cellHeight+gutter)
			sheet.DrawImage(img, x, y)
			label(sheet, s.kinds[i], float64(x), float64(y))
			cell++
		}
	}
	return save("images/landmarks.jpg", sheet.Image(), landmarksQuality)
}

// label writes on a dark tab, whose upper left corner is given.
func label(sheet *gg.Context, text string, x, y float64) {
	const em, padding, height = 20, 10, 32
	sheet.SetFontFace(typeface.Face(em))
	width, _ := sheet.MeasureString(text)
	sheet.SetRGBA(0, 0, 0, 0.6)
	sheet.DrawRectangle(x, y, width+2*padding, height)
	sheet.Fill()
	sheet.SetRGB(1, 1, 1)
	sheet.DrawString(text, x+padding, y+height-padding)
}

func (s showground) recipe() course.Recipe {
	r := course.Recipe{Theme: s.theme, Terrain: course.TerrainRecipe{Landform: "rolling"}}
	r.Holes.Count = len(s.kinds)
	if slices.Contains(s.kinds, "watermill") {
		// On rolling land a brook only takes the room that the holes leave.
		r.Terrain = course.TerrainRecipe{Landform: "terraces", Streams: new(1)}
	}
	for _, kind := range s.kinds {
		r.Holes.Slots = append(r.Holes.Slots, course.SlotRecipe{Landmark: kind})
	}
	return r
}

// generate returns the course of the first seed that finds room for every kind.
func (s showground) generate(ctx context.Context) (*course.Course, error) {
	const seeds = 5
	r := s.recipe()
	for r.Seed = 1; r.Seed <= seeds; r.Seed++ {
		c, err := course.Generate(ctx, r, course.Options{Warn: printWarning})
		if err != nil || !slices.ContainsFunc(s.kinds, func(kind string) bool { return indexOf(c, kind) < 0 }) {
			return c, err
		}
	}
	return nil, fmt.Errorf("none of %d seeds has room for all of %v", seeds, s.kinds)
}

func indexOf(c *course.Course, kind string) int {
	return slices.IndexFunc(c.Landmarks, func(l course.Landmark) bool { return l.Kind == kind })
}

// draw returns a picture of each kind. They share one scene, which takes longer to build than to draw.
func (s showground) draw(ctx context.Context) (pictures []image.Image, err error) {
	c, err := s.generate(ctx)
	if err != nil {
		return nil, err
	}
	renderer, err := rendererOf(ctx, c, scene.Options{})
	if err != nil {
		return nil, err
	}
	for _, kind := range s.kinds {
		camera := viewOf(c, renderer, site.Landmark(c.Landmarks[indexOf(c, kind)]))
		img, err := renderer.DrawFine(ctx, render.Shot{Camera: camera, Width: cellWidth, Height: cellHeight})
		if err != nil {
			return nil, err
		}
		pictures = append(pictures, img)
	}
	return pictures, nil
}

// viewOf stands where least hides a landmark, and by choice a little to one side of its front or its wheel.
func viewOf(c *course.Course, renderer *render.Renderer, l site.Landmark) (best render.Camera) {
	const (
		eyeHeight, lens = 1.6, 50 * math.Pi / 180 // m; radians
		bearings, aside = 24, 0.45                // radians from the front
		turnCost        = 0.15                    // for a squared radian, against the share that is hidden
	)
	facing := aside
	if l.Entry().Needs == landmark.Stream {
		facing = math.Pi/2 - aside
	}
	radius := math.Hypot(l.Size[0], l.Size[1]) / 2
	away := 0.6*radius + max(1.35*l.Height, 1.8*radius)
	least := math.Inf(1)
	for i := range bearings {
		turn := math.Remainder(2*math.Pi*float64(i)/bearings, 2*math.Pi)
		way := geom.Vec2{Z: 1}.Rotate(l.Heading + facing + turn)
		at := l.Position.Plan().Add(way.Scale(away))
		eye := at.At(c.Ground.At(at) + eyeHeight)
		screen := screenBefore(l, way, radius+l.Entry().Overhang)
		if cost := float64(renderer.Hidden(eye, screen))/float64(len(screen)) + turnCost*turn*turn; cost < least {
			best, least = render.Camera{Eye: eye, Target: l.Position.Add(geom.Vec3{Y: 0.42 * l.Height}), FOV: lens}, cost
		}
	}
	return best
}

// screenBefore returns an upright grid of points that stands some way from a landmark, and is about its size.
func screenBefore(l site.Landmark, way geom.Vec2, distance float64) (points []geom.Vec3) {
	const side = 7
	for i := range side * side {
		across, up := (float64(i%side)+0.5)/side-0.5, (float64(i/side)+0.5)/side
		at := l.Position.Plan().Add(way.Scale(distance)).Add(way.Left().Scale(across * l.Size[0]))
		points = append(points, at.At(l.Position.Y+0.7*up*l.Height))
	}
	return points
}
