package export

import (
	"math"
	"slices"
	"testing"

	"github.com/puttscape/puttscape/internal/format/edit"
	"github.com/puttscape/puttscape/internal/geo/pose"
)

func TestATrailerIsVariedClearAndAsLongAsAsked(t *testing.T) {
	const seconds = 14.37
	s := staged(t).studio(t)
	list, err := s.trailer(t.Context(), seconds, edit.UsualAspect)
	if err != nil {
		t.Fatal(err)
	}
	text, err := list.Text("")
	if err != nil {
		t.Fatal(err)
	}
	takes, warnings := rehearsed(t, s, edit.UsualAspect, string(text))
	if math.Abs(takes.Length()-seconds) > 1e-8 || len(takes) < 5 || takes[len(takes)-1].Title != "{name}" || warnings != nil {
		t.Fatalf("it lasts %g s, with the warnings %q:\n%s", takes.Length(), warnings, text)
	}
	direct, err := list.Cut(s.course.Flight, nil)
	if err != nil {
		t.Fatal(err)
	}
	var reaches []float64
	subjects := map[string]bool{}
	for i, take := range takes {
		first, last := take.Camera(0), take.Camera(take.Length)
		if first != direct[i].Camera(0) || take.Clock(1) != direct[i].Clock(1) {
			t.Errorf("shot %s is not the same from its file", take.Name)
		}
		if reach := first.Eye.Dist(first.Target); first.Eye.Dist(last.Eye) < reach/100 {
			t.Errorf("shot %s hardly moves", take.Name)
		}
		reaches, subjects[take.Name[3:]] = append(reaches, first.Eye.Dist(first.Target)), true
	}
	if len(subjects) < len(takes) || slices.Max(reaches) < 4*slices.Min(reaches) {
		t.Errorf("it shows %v, from %.1f m", subjects, reaches)
	}
}

func TestAnyLengthOfTrailerIsSharedOutInShotsThatCanBeSeen(t *testing.T) {
	for seconds := float64(edit.MinTrailer); seconds <= edit.MaxTrailer; seconds *= 1.037 {
		card, dissolve, count, _ := trailerShape(seconds)
		var views []*viewpoint
		for i := range count {
			views = append(views, &viewpoint{sight: new(newSight(sightKind(i*i%int(dropSight+1)), mark{}, 0))})
		}
		lengths, sum := rhythm(views, seconds-card+dissolve), -dissolve
		for _, length := range lengths {
			sum += length
		}
		if math.Abs(sum+card-seconds) > 0.051 || count >= edit.MaxShots || count > 0 && slices.Min(lengths) < max(1, dissolve) {
			t.Errorf("%g s become %v, and a card of %g", seconds, lengths, card)
		}
	}
}

func TestAPictureLosesMeritByWhatStandsBeforeItsSubject(t *testing.T) {
	open := newScout(t.Context(), staged(t).studio(t), edit.UsualAspect)
	one := newSight(gateSight, gateMark(open.course.Gate), 0, "arch")
	v := newPicker(open, []sight{one}, 1).best(1, func(*viewpoint) bool { return true })[0]
	board := slab("board", v.camera.Eye.Lerp(v.focus, 0.4))
	board.Rotation = pose.LookRotation(v.focus.Sub(v.camera.Eye))
	blocked := newScout(t.Context(), staged(t).studio(t, board), edit.UsualAspect)
	before, after := open.census(v.camera, &one, v.focus, 0), blocked.census(v.camera, &one, v.focus, 0)
	if before.own < 0.03 || after.own > before.own/2 || after.merit(&one) > before.merit(&one)-0.7 {
		t.Errorf("the picture has %+v, and behind a board %+v", before, after)
	}
}
