package hole

import (
	"errors"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/geom"
)

// The limits of a pipe, in metres.
const (
	maxMouth  = 0.25 // from its first point to the transporter, up or down
	maxOutlet = 0.5  // from its last point down to the target
	// maxClimb is how far it may rise over its first point. A ball that rolls in at 1 m/s can climb 0.07 m.
	maxClimb = 0.05
)

// checkPipe returns what is wrong with the tile's pipe, as the rest of a sentence.
func (t Tile) checkPipe(target Tile) error {
	if t.Surface != Transporter {
		return fmt.Errorf("needs its tile to be a transporter; add \"surface %d transporter TARGET\"", t.ID)
	}
	if len(target.Vertices) == 0 {
		return errors.New("leads to no tile")
	}
	first, last := t.Pipe[0], t.Pipe[len(t.Pipe)-1]
	if !t.covers(first.Plan(), slack) || t.off(first) > maxMouth+slack {
		return fmt.Errorf("doesn't start at its transporter; put its first point on tile %d, or within %v m over or under it", t.ID, maxMouth)
	}
	if over := last.Y - target.HeightAt(last.Plan()); !target.covers(last.Plan(), slack) || over < -slack || over > maxOutlet+slack {
		return fmt.Errorf("doesn't end on its target; put its last point on tile %d, or up to %v m over it", target.ID, maxOutlet)
	}
	for i, p := range t.Pipe[1:] {
		if p.Dist(t.Pipe[i]) < minEdge/2 {
			return fmt.Errorf("gives point %d twice", i+1)
		}
		if climb := p.Y - first.Y; climb > maxClimb+slack {
			return fmt.Errorf("climbs %.3f m to point %d, which no ball could; keep it within %v m over its first point", climb, i+2, maxClimb)
		}
	}
	return nil
}

// layPipes gives each transporter its pipe. pieces lists the parts of the tiles that were cut.
func (d *draft) layPipes(tiles []Tile, pieces map[int][]int) {
	byID, lines := map[int]*Tile{}, map[int]int{}
	for i, t := range tiles {
		byID[t.ID] = &tiles[i]
	}
	for _, r := range d.pipes {
		t := byID[r.id()]
		switch {
		case t == nil:
			d.fail(r.numbers[0].at, 0, "the pipe names tile %d, which the hole doesn't have", r.id())
		case t.Pipe != nil:
			d.fail(r.at, t.ID, "tile %d has a pipe already, on line %d; keep one", t.ID, lines[t.ID])
		case pieces[t.ID] != nil:
			d.fail(r.at, t.ID, "tile %d has a pipe, so it must be flat and convex", t.ID)
		default:
			lines[t.ID] = r.at.line
			for point := range slices.Chunk(r.numbers[2:], 3) {
				t.Pipe = append(t.Pipe, vec3(point))
			}
			d.aimPipe(t, r.at, byID, pieces[t.Target])
		}
	}
}

// aimPipe leads a transporter to the part of its target that its pipe ends over, and checks the pipe.
func (d *draft) aimPipe(t *Tile, at place, byID map[int]*Tile, parts []int) {
	var target Tile
	outlet := t.Pipe[len(t.Pipe)-1].Plan()
	if i := slices.IndexFunc(parts, func(id int) bool { return geom.Plan(byID[id].Vertices).Dist(outlet) <= exact }); i >= 0 {
		t.Target = parts[i]
	}
	if byID[t.Target] != nil {
		target = *byID[t.Target]
	}
	if err := t.checkPipe(target); err != nil {
		d.fail(at, t.ID, "the pipe of tile %d %v", t.ID, err)
	} else if point, depth := t.sump(); depth > maxClimb+slack {
		d.warn(at, t.ID, "the pipe of tile %d climbs %.3f m from point %d, where water would lie; let it fall all the way", t.ID, depth, point)
	}
}

// sump returns the point from which the tile's pipe climbs farthest, counted from 1, and how far that is.
func (t Tile) sump() (point int, depth float64) {
	lowest := 0
	for i, p := range t.Pipe {
		if climb := p.Y - t.Pipe[lowest].Y; climb < 0 {
			lowest = i
		} else if climb > depth {
			point, depth = lowest+1, climb
		}
	}
	return point, depth
}
