package course

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/gen/tiling"
	"github.com/puttscape/puttscape/samples"
)

// An orderEntry is one place in the running order.
type orderEntry struct {
	given *hole.Hole // nil if one is to be generated
	slot  SlotRecipe // what the recipe says of it
	taken bool       // by a slot
}

// A holeShelf reads each hole file once.
type holeShelf struct {
	job    *job
	files  map[string]hole.File
	faults []error
}

// open returns a hole file, with no holes if it has faults.
func (s *holeShelf) open(name string) hole.File {
	file, known := s.files[name]
	if !known {
		var err error
		if file, err = s.job.readHoles(name); err != nil {
			file, s.faults = hole.File{}, append(s.faults, err)
		}
		s.files[name] = file
	}
	return file
}

// readHoles reads a hole file that the recipe names, or the sample course.
func (j *job) readHoles(name string) (hole.File, error) {
	if j.meansSample(name) {
		// It is saved beside the course as any other input is, and so outlives a change to the sample.
		in, unlock := j.inputs()
		in.files[name] = samples.Course()
		unlock()
	}
	data, err := j.read(name, hole.MaxFileSize)
	if err != nil {
		return hole.File{}, err
	}
	file, err := hole.Parse(name, data)
	for _, w := range file.Warnings {
		j.warnOfFile(name, w.String())
	}
	return file, err
}

// meansSample reports whether a path is the name of the sample course, and of no file.
func (j *job) meansSample(name string) bool {
	if o := j.recipe.origin; name != samples.CourseName && (o == nil || name != besideRecipe(o.name, samples.CourseName)) {
		return false
	}
	info, err := fs.Stat(j.recipe.files(), name)
	return errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir()
}

// runningOrder returns what the recipe puts in each place of the course. It names the course after
// the first of its files, if that has a name.
func (j *job) runningOrder() ([]orderEntry, error) {
	r, shelf := j.recipe.Holes, holeShelf{job: j, files: map[string]hole.File{}}
	var pool []hole.Hole
	for _, name := range r.Files {
		pool = append(pool, shelf.open(name).Holes...)
	}
	order, err := j.slotted(&shelf)
	if err := errors.Join(append(shelf.faults, err)...); err != nil {
		return nil, err
	}
	if len(r.Files) > 0 {
		j.course.Name = shelf.open(r.Files[0]).Name
	}
	for i := 0; len(pool) > 0; i++ {
		if i == len(order) {
			order = append(order, orderEntry{})
		}
		if order[i].given == nil && order[i].slot.Family == "" {
			order[i].given, pool = &pool[0], pool[1:]
		}
	}
	count := len(order)
	// Slots that give their numbers pick out holes of a course, and don't say how long it is.
	if numbered := slices.ContainsFunc(r.Slots, func(s SlotRecipe) bool { return s.Hole > 0 }); count == 0 || numbered && len(r.Files) == 0 {
		count = max(count, usualHoleCount)
	}
	if count = cmp.Or(r.Count, count); count > holeCountLimit {
		return nil, j.recipe.fault("holes.count", "%d holes are given, past the limit of %d in a course; set a count, or --holes, to take the first few", count, holeCountLimit)
	}
	for i, s := range r.Slots {
		if s.Hole > count {
			j.warnOfKey(slotKey(i, "hole"), "there is no hole %d in a course of %d, so this slot is left out", s.Hole, count)
		}
	}
	return append(order, make([]orderEntry, max(count-len(order), 0))...)[:count], nil
}

// slotted returns the running order as far as the slots give it.
func (j *job) slotted(shelf *holeShelf) (order []orderEntry, err error) {
	next := 0
	for i, s := range j.recipe.Holes.Slots {
		holes, fault := j.slotHoles(shelf, i)
		err = errors.Join(err, fault)
		if s.Hole > 0 {
			next = s.Hole - 1
		}
		// No course goes past the limit, so one hole beyond it is enough to be refused for.
		for k := 0; k < max(len(holes), 1) && next <= holeCountLimit; k, next = k+1, next+1 {
			order = append(order, make([]orderEntry, max(next+1-len(order), 0))...)
			if order[next].taken {
				err = errors.Join(err, j.recipe.fault(itemKey("holes.slot", i), "hole %d has a slot already; give this one another number", next+1))
				break
			}
			if order[next] = (orderEntry{slot: s, taken: true}); holes != nil {
				order[next].given = &holes[k]
			}
		}
	}
	return order, err
}

// slotHoles returns the holes that slot i brings, if any.
func (j *job) slotHoles(shelf *holeShelf, i int) ([]hole.Hole, error) {
	s := j.recipe.Holes.Slots[i]
	if s.Line != nil {
		return j.tileLine(i)
	}
	if s.File == "" {
		return nil, nil
	}
	switch holes := shelf.open(s.File).Holes; {
	case holes == nil:
		return nil, nil
	case s.Pick > len(holes):
		return nil, j.recipe.fault(slotKey(i, "pick"), "there is no hole %d in %s, which has %d", s.Pick, s.File, len(holes))
	case s.Pick > 0:
		return holes[s.Pick-1 : s.Pick], nil
	case len(holes) > 1 && (s.Name != "" || s.Par != 0):
		return nil, j.recipe.fault(slotKey(i, "file"), "has %d holes, and the slot gives one name or par; add pick = N to take one hole", len(holes))
	default:
		return holes, nil
	}
}

// tileLine makes a hole of the centre line of slot i, with its tee at the origin.
func (j *job) tileLine(i int) ([]hole.Hole, error) {
	s := j.recipe.Holes.Slots[i]
	line, tee := make([]tiling.Station, len(s.Line)), s.Line[0]
	for k, p := range s.Line {
		line[k] = tiling.Station{Vec3: geom.Vec3{X: p[0] - tee[0], Z: tee[1] - p[1]}, Width: usualLaneWidth}
		if len(s.Widths) > 0 {
			line[k].Width = s.Widths[k%len(s.Widths)]
		}
		if len(s.Heights) > 0 {
			line[k].Y = s.Heights[k] - s.Heights[0]
		}
	}
	h, err := tiling.CentreLine(line)
	key := slotKey(i, "line")
	if at, ok := errors.AsType[*tiling.StationError](err); ok {
		return nil, j.recipe.fault(itemKey(key, at.Index), "%w", err)
	}
	if overlap, ok := errors.AsType[*tiling.OverlapError](err); ok {
		return nil, j.recipe.fault(key, "%w near [%.1f, %.1f]; keep its parts %v m apart, or one %v m above the other",
			err, tee[0]+overlap.At.X, tee[1]-overlap.At.Z, tiling.SideGap, tiling.BridgeGap)
	}
	if err != nil {
		return nil, j.recipe.fault(key, "%w", err)
	}
	return []hole.Hole{h}, nil
}
