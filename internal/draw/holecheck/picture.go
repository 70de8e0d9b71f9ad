package holecheck

import (
	"context"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"math"
	"strconv"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/safefile"
	"github.com/puttscape/puttscape/internal/draw/holeplan"
)

var (
	errorInk   = color.RGBA{0xd0, 0x1c, 0x2c, 0xff}
	warningInk = color.RGBA{0xe0, 0x7b, 0x00, 0xff}
	idInk      = color.RGBA{0x20, 0x28, 0x30, 0xff}
	seamInk    = color.NRGBA{0xff, 0xff, 0xff, 0x90}
)

// The size of a drawing, in pixels.
const (
	sheetSide = 4200.0 // of a square with the area of a whole sheet
	panelSide = 1600.0 // the most for one hole
	// Labels shrink on a hole of more than a few tiles, down to the finest that can be read.
	fewTiles, finestUnit = 12, 1.2
)

// Draw writes a PNG of the holes with their tile IDs, walls and faults: of all, or of that number alone.
func (r Report) Draw(ctx context.Context, path string, only int) error {
	if only > len(r.Holes) || len(r.Holes) == 0 {
		return fmt.Errorf("%s: there is no hole %d to draw; the files hold %d", path, max(only, 1), len(r.Holes))
	}
	var panels []holeplan.Panel
	for i, h := range r.Holes {
		if only == 0 || only == i+1 {
			panels = append(panels, holeplan.Panel{Hole: h.Hole, Title: fmt.Sprintf("%d  %s", i+1, h.Name), Caption: h.caption(), Overlay: h.overlay})
		}
	}
	sheet, err := holeplan.Sheet(ctx, panels, int(min(sheetSide/math.Sqrt(float64(len(panels))), panelSide)))
	if err != nil {
		return err
	}
	return safefile.WriteFunc(path, func(w io.Writer) error { return png.Encode(w, sheet) })
}

func (h Hole) caption() []holeplan.Phrase {
	phrases := []holeplan.Phrase{{Text: fmt.Sprintf("tiles: %d", len(h.Tiles))}}
	lines := func(kind string, faults []hole.Fault, ink color.Color) {
		if len(faults) > 0 {
			phrases = append(phrases, holeplan.Phrase{Text: fmt.Sprintf("%s: %d, from line %d", kind, len(faults), faults[0].Line), Colour: ink})
		}
	}
	lines("errors", h.errors, errorInk)
	lines("warnings", h.warnings, warningInk)
	return phrases
}

// overlay draws the seams between tiles and their IDs, and rings each tile at fault, with the fault's line.
func (h Hole) overlay(panel *holeplan.Canvas) {
	c := *panel
	c.Unit = min(c.Unit, max(c.Unit*math.Sqrt(fewTiles/float64(len(h.Tiles)+1)), finestUnit))
	type mark struct {
		line int
		ink  color.Color
	}
	marks := map[int]mark{}
	for _, f := range h.warnings {
		marks[f.Tile] = mark{f.Line, warningInk}
	}
	for _, f := range h.errors {
		marks[f.Tile] = mark{f.Line, errorInk}
	}
	for _, t := range h.Tiles {
		for i, neighbour := range t.Neighbours {
			if e := geom.Plan(t.Vertices).Edge(i); neighbour != 0 {
				c.Line(seamInk, 0.7, e.A, e.B)
			}
		}
	}
	for _, t := range h.Tiles {
		if m, faulty := marks[t.ID]; faulty {
			c.Line(m.ink, 3, append(geom.Plan(t.Vertices), t.Vertices[0].Plan())...)
		}
	}
	taken := h.marked()
	for _, t := range h.Tiles {
		at := labelPlace(t, taken, 20*c.Unit/c.Scale)
		if m, faulty := marks[t.ID]; faulty {
			c.Label(m.ink, fmt.Sprintf("%d: line %d", t.ID, m.line), at)
		} else {
			c.Label(idInk, strconv.Itoa(t.ID), at)
		}
		taken = append(taken, at)
	}
}

// marked returns the places that a label should not hide: the tee, the cup, moving objects and the mouths of pipes.
func (h Hole) marked() []geom.Vec2 {
	places := []geom.Vec2{h.Tee.Plan(), h.Cup.Plan()}
	for _, o := range h.Objects {
		if o.Movement != nil {
			places = append(places, o.Movement.Pivot.Plan())
		}
	}
	for _, t := range h.Tiles {
		if len(t.Pipe) > 0 {
			places = append(places, t.Pipe[0].Plan())
		}
	}
	return places
}

// labelPlace returns the tile's middle, or a place towards a corner if that has more room from the others.
func labelPlace(t hole.Tile, others []geom.Vec2, room float64) geom.Vec2 {
	free := func(p geom.Vec2) float64 {
		least := room
		for _, q := range others {
			least = min(least, p.Dist(q))
		}
		return least
	}
	centre := t.Centre().Plan()
	best, most := centre, free(centre)
	for _, v := range t.Vertices {
		if most == room {
			break
		}
		if p := centre.Lerp(v.Plan(), 0.45); free(p) > most {
			best, most = p, free(p)
		}
	}
	return best
}
