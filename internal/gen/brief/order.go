package brief

import (
	"cmp"
	"errors"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/tomlbind"
	"github.com/puttscape/puttscape/internal/gen/holegen"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/internal/geo/frame"
)

// An Entry is one place in the running order.
type Entry struct {
	Given *hole.Hole  // nil if one is to be generated
	slot  recipe.Slot // what the recipe says of it
	index int         // of that slot
	taken bool        // by a slot
}

// wanted returns what the generator of holes must know of the entry.
func (e Entry) wanted(stepFree, accessible bool) holegen.Slot {
	s := holegen.Slot{
		Given: e.Given != nil, Family: recipe.FamilyName(e.slot.Family), StepFree: stepFree, Accessible: accessible,
		Obstacle: recipe.ObstacleName(e.slot.Obstacle), Difficulty: e.slot.Difficulty, Name: e.slot.Name,
	}
	if e.Given != nil {
		s.Name = cmp.Or(s.Name, e.Given.Name)
	}
	return s
}

// A holeShelf reads each hole file once.
type holeShelf struct {
	reader Reader
	files  map[string]hole.File
	faults []error
}

// open returns a hole file, with no holes if it has faults.
func (s *holeShelf) open(name string) hole.File {
	file, known := s.files[name]
	if !known {
		var err error
		if file, err = s.reader.readHoles(name); err != nil {
			file, s.faults = hole.File{}, append(s.faults, err)
		}
		s.files[name] = file
	}
	return file
}

// readHoles reads a hole file that the recipe names, or the sample course.
func (r Reader) readHoles(name string) (hole.File, error) {
	data, err := r.Inputs.ReadHoles(name)
	if err != nil {
		return hole.File{}, err
	}
	file, err := hole.Parse(name, data)
	for _, w := range file.Warnings {
		r.Warn(Warning{File: name, Message: w.String()})
	}
	return file, err
}

// RunningOrder returns what the recipe puts in each place of the course, and the name that the first
// of its files gives the course.
func (r Reader) RunningOrder() (order []Entry, courseName string, _ error) {
	wanted, shelf := r.Recipe.Holes, holeShelf{reader: r, files: map[string]hole.File{}}
	var pool []hole.Hole
	for _, name := range wanted.Files {
		pool = append(pool, shelf.open(name).Holes...)
	}
	order, err := r.slotted(&shelf)
	if err := errors.Join(append(shelf.faults, err)...); err != nil {
		return nil, "", err
	}
	if len(wanted.Files) > 0 {
		courseName = shelf.open(wanted.Files[0]).Name
	}
	for i := 0; len(pool) > 0; i++ {
		if i == len(order) {
			order = append(order, Entry{})
		}
		if order[i].Given == nil && !order[i].slot.AsksForNew() {
			order[i].Given, pool = &pool[0], pool[1:]
		}
	}
	count := len(order)
	// Slots that give their numbers pick out holes of a course, and don't say how long it is.
	if numbered := slices.ContainsFunc(wanted.Slots, func(s recipe.Slot) bool { return s.Hole > 0 }); count == 0 || numbered && len(wanted.Files) == 0 {
		count = max(count, recipe.DefaultHoleCount)
	}
	if count = cmp.Or(wanted.Count, count); count > recipe.MaxHoles {
		return nil, "", r.Blame("holes.count", "%d holes are given, past the limit of %d in a course; set a count, or --holes, to take the first few", count, recipe.MaxHoles)
	}
	for i, s := range wanted.Slots {
		if s.Hole > count {
			r.warn(recipe.SlotKey(i, "hole"), "there is no hole %d in a course of %d, so this slot is left out", s.Hole, count)
		}
	}
	return append(order, make([]Entry, max(count-len(order), 0))...)[:count], courseName, nil
}

// slotted returns the running order as far as the slots give it.
func (r Reader) slotted(shelf *holeShelf) (order []Entry, err error) {
	next := 0
	for i, s := range r.Recipe.Holes.Slots {
		holes, fault := r.slotHoles(shelf, i)
		err = errors.Join(err, fault)
		if s.Hole > 0 {
			next = s.Hole - 1
		}
		// No course goes past the limit, so one hole beyond it is enough to be refused for.
		for k := 0; k < max(len(holes), 1) && next <= recipe.MaxHoles; k, next = k+1, next+1 {
			order = append(order, make([]Entry, max(next+1-len(order), 0))...)
			if order[next].taken {
				err = errors.Join(err, r.Blame(tomlbind.Item("holes.slot", i), "hole %d has a slot already; give this one another number", next+1))
				break
			}
			if order[next] = (Entry{slot: s, index: i, taken: true}); holes != nil {
				order[next].Given = &holes[k]
			}
		}
	}
	return order, err
}

// slotHoles returns the holes that slot i brings, if any.
func (r Reader) slotHoles(shelf *holeShelf, i int) ([]hole.Hole, error) {
	s := r.Recipe.Holes.Slots[i]
	if s.Line != nil {
		return r.tileLine(i)
	}
	if s.File == "" {
		return nil, nil
	}
	switch holes := shelf.open(s.File).Holes; {
	case holes == nil:
		return nil, nil
	case s.Pick > len(holes):
		return nil, r.Blame(recipe.SlotKey(i, "pick"), "there is no hole %d in %s, which has %d", s.Pick, s.File, len(holes))
	case s.Pick > 0:
		return holes[s.Pick-1 : s.Pick], nil
	case len(holes) > 1 && (s.Name != "" || s.Par != 0):
		return nil, r.Blame(recipe.SlotKey(i, "file"), "has %d holes, and the slot gives one name or par; add pick = N to take one hole", len(holes))
	case len(holes) > 1 && s.Landmark != "" && r.Recipe.LandmarkName(s.Landmark) != recipe.NoLandmark:
		return nil, r.Blame(recipe.SlotKey(i, "file"), "has %d holes, and the slot gives one landmark; add pick = N to take one hole", len(holes))
	default:
		return holes, nil
	}
}

// tileLine makes a hole of the centre line of slot i, with its tee at the origin.
func (r Reader) tileLine(i int) ([]hole.Hole, error) {
	s := r.Recipe.Holes.Slots[i]
	line, tee := make([]tiling.Station, len(s.Line)), s.Line[0]
	for k, p := range s.Line {
		line[k] = tiling.Station{Vec3: geom.Vec3{X: p[0] - tee[0], Z: tee[1] - p[1]}, Width: recipe.DefaultLaneWidth}
		if len(s.Widths) > 0 {
			line[k].Width = s.Widths[k%len(s.Widths)]
		}
		if len(s.Heights) > 0 {
			line[k].Y = s.Heights[k] - s.Heights[0]
		}
	}
	h, err := tiling.CentreLine(line)
	key := recipe.SlotKey(i, "line")
	if at, ok := errors.AsType[*tiling.StationError](err); ok {
		return nil, r.Blame(tomlbind.Item(key, at.Index), "%w", err)
	}
	if overlap, ok := errors.AsType[*tiling.OverlapError](err); ok {
		return nil, r.Blame(key, "%w near [%#.1f, %#.1f]; keep its parts %g apart, or one %g above the other",
			err, frame.Length(tee[0]+overlap.At.X), frame.Length(tee[1]-overlap.At.Z), frame.AtLeast(tiling.SideGap), frame.AtLeast(tiling.BridgeGap))
	}
	if err != nil {
		return nil, r.Blame(key, "%w", err)
	}
	return []hole.Hole{h}, nil
}
