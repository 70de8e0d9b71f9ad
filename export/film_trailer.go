package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"

	"github.com/puttscape/puttscape/course"
	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/format/model/spec"
	"github.com/puttscape/puttscape/internal/format/video"
	"github.com/puttscape/puttscape/internal/gfx/render"
)

// TrailerShots writes the shots file of the trailer that Film would draw with the same options, for an artist to edit.
func TrailerShots(ctx context.Context, w io.Writer, c *course.Course, options FilmOptions) error {
	if err := cmp.Or(checkWriter(w), checkLand(c)); err != nil {
		return err
	}
	if err := checkTrailer(c, options.Trailer); err != nil {
		return err
	}
	f, err := newFilm(c, video.AsMP4, options)
	if err != nil {
		return err
	}
	s, err := f.firstStudio(ctx)
	if err != nil {
		return err
	}
	list, err := s.trailer(ctx, f.Trailer, f.aspect())
	if err != nil {
		return err
	}
	if list.Hour = f.Hour; f.Font != "" {
		if list.Font, err = filepath.Abs(f.Font); err != nil {
			return err
		}
	}
	text, err := list.Text(fmt.Sprintf("A trailer of %g s. Change it as you like, and draw it with: puttscape film COURSE --shots THIS.toml -o film.mp4", f.Trailer))
	if err == nil {
		_, err = w.Write(text)
	}
	return err
}

func checkTrailer(c *course.Course, seconds float64) error {
	if !(seconds >= edit.MinTrailer && seconds <= edit.MaxTrailer) {
		return fmt.Errorf("a trailer lasts from %d to %d s, not %g", edit.MinTrailer, edit.MaxTrailer, seconds)
	} else if len(c.Holes) == 0 {
		return errors.New("the course has no holes")
	}
	return nil
}

// trailer returns the shots of a trailer: it scouts the course's sights, picks a varied few, puts them in
// order, times them, and gives each a move.
func (s *studio) trailer(ctx context.Context, seconds, aspect float64) (*edit.List, error) {
	card, dissolve, count, usual := trailerShape(seconds)
	sc := newScout(ctx, s, aspect)
	defer sc.fail(nil)
	p := newPicker(sc, s.sights(count, usual), count)
	chosen := inOrder(p.varied())
	closing := p.closing()
	list := &edit.List{Captions: new(false)}
	start, previous := 0.0, ""
	for i, length := range rhythm(chosen, seconds-card+dissolve) {
		var shot edit.Shot
		shot, previous = sc.move(chosen[i], start, length, previous)
		shot.Name = fmt.Sprintf("%02d_%.32s", i+1, spec.PlainName(chosen[i].id))
		list.Shots, start = append(list.Shots, shot), start+length
	}
	// The card takes up what rounding has left.
	last, _ := sc.move(closing, start-dissolve, math.Round((seconds-start+dissolve)*1e9)/1e9, previous)
	last.Name, last.Title, last.Subtitle, last.Dissolve = "title", "{name}", "{holes} · par {par}", dissolve
	list.Shots = append(list.Shots, last)
	return list, context.Cause(sc.ctx)
}

// backdrop returns the camera of a title card that has none of its own, which is that of a trailer's.
func (s *studio) backdrop(ctx context.Context, length, aspect float64) (func(time float64) render.Camera, error) {
	sc := newScout(ctx, s, aspect)
	defer sc.fail(nil)
	shot, _ := sc.move(newPicker(sc, s.sights(0, length), 0).closing(), 0, length, "")
	return shot.Keyed(), context.Cause(sc.ctx)
}

// trailerShape returns the seconds of a trailer's title card and of the dissolve into it, and the number and the usual
// length of the shots before it. A longer trailer lingers more.
func trailerShape(seconds float64) (card, dissolve float64, shots int, usual float64) {
	const shortest = 1.2 // s
	card = min(max(1.6+0.12*seconds, edit.MinTrailer), 6)
	if seconds-card < shortest {
		return seconds, 0, 0, shortest
	}
	dissolve, usual = tenths(card/6), min(1.8+0.027*seconds, 5)
	return card, dissolve, max(int(math.Round((seconds-card+dissolve)/usual)), 1), usual
}

// tenths rounds a time so that a cut falls on a frame at the usual rates.
func tenths(seconds float64) float64 { return math.Round(seconds*10) / 10 }

// inOrder arranges some viewpoints as a visit goes: the whole course, the gate, then sights that each differ from the
// last in scale and in kind, and at the end a ball that drops.
func inOrder(picked []*viewpoint) (ordered []*viewpoint) {
	take := func(i int) []*viewpoint {
		if i < 0 {
			return nil
		}
		v := picked[i]
		picked = slices.Delete(picked, i, i+1)
		return []*viewpoint{v}
	}
	first := func(kind sightKind) []*viewpoint {
		return take(slices.IndexFunc(picked, func(v *viewpoint) bool { return v.kind == kind }))
	}
	ordered = slices.Concat(first(vistaSight), first(gateSight))
	finale := first(dropSight)
	for len(picked) > 0 {
		// Each scale is used up evenly, so that no run of one is left for the end.
		left := map[scale]float64{}
		for _, v := range picked {
			left[v.scale] += 1 / float64(len(picked))
		}
		jarring := func(v *viewpoint) float64 {
			cost := -left[v.scale]
			for back, before := range slices.Backward(ordered[max(len(ordered)-2, 0):]) {
				cost += v.repeats(before) * float64(back+1) / 2
			}
			if len(finale) > 0 {
				cost -= v.repeats(finale[0]) / float64(len(picked)) // it should not be left for last
			}
			return cost
		}
		next := slices.MinFunc(picked, func(a, b *viewpoint) int { return cmp.Compare(jarring(a), jarring(b)) })
		ordered = append(ordered, take(slices.Index(picked, next))...)
	}
	return append(ordered, finale...)
}

// repeats returns how badly a cut between two viewpoints would go.
func (v *viewpoint) repeats(other *viewpoint) float64 {
	cost := 2 * v.likeness(other)
	for _, same := range []bool{v.scale == other.scale, v.kind == other.kind, v.id == other.id} {
		if same {
			cost++
		}
	}
	return cost
}

// rhythm shares some seconds among shots, in whole beats. A wide view takes longer to read than a close one, and the
// cuts quicken towards the end.
func rhythm(views []*viewpoint, seconds float64) (lengths []float64) {
	var ends []float64
	beats := 0.0
	for i, v := range views {
		switch {
		case v.kind == vistaSight:
			beats += 6
		case v.scale == wide || v.kind == gateSight || v.kind == dropSight:
			beats += 5
		case v.scale == medium && 3*i < 2*len(views):
			beats += 4
		default:
			beats += 3
		}
		ends = append(ends, beats)
	}
	start := 0.0
	for _, end := range ends {
		end = tenths(seconds * end / beats)
		lengths, start = append(lengths, tenths(end-start)), end
	}
	return lengths
}
