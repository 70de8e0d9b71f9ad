// Package changes says what a revision has changed, in a client's words. It compares the revised course with its
// base, so it tells of what happened, and not of what was asked for.
package changes

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site"
)

// Nothing is what is said of a revision that changes nothing.
const Nothing = "nothing changed"

// A Report lists what a revision has changed.
type Report struct {
	sentences []string
	summary   []string // a few words on each change that is no mere consequence of another
	clouds    []geom.Polygon
}

// Sentences returns one on each change, or else Nothing.
func (r Report) Sentences() []string {
	if len(r.sentences) == 0 {
		return []string{Nothing}
	}
	return r.sentences
}

// AddedTo returns a base's list of revisions with the report in it, under a letter, or under the next if that is "".
// With the letter of the last entry it adds to that entry, and an empty report adds nothing.
func (r Report) AddedTo(notes []site.RevisionNote, letter string) []site.RevisionNote {
	if len(r.sentences) == 0 {
		return notes
	}
	note := site.RevisionNote{Letter: cmp.Or(letter, site.NextLetter(notes))}
	notes = slices.Clone(notes)
	if last := len(notes) - 1; last >= 0 && notes[last].Letter == note.Letter {
		note, notes = notes[last], notes[:last]
	} else if last >= 0 {
		notes[last].Clouds = nil
	}
	note.Changes = slices.Concat(note.Changes, r.sentences)
	for _, words := range r.summary {
		if !slices.Contains(note.Summary, words) {
			note.Summary = append(slices.Clip(note.Summary), words)
		}
	}
	note.Clouds = merged(slices.Concat(note.Clouds, r.clouds))
	return append(notes, note)
}

// A comparison is the state of Compare.
type comparison struct {
	Report
	base, now *site.Course
	was       []int     // for each hole, its number in the base, or 0
	shift     geom.Vec3 // from the base's world to the revised course's
	unit      frame.Unit
	places    []geom.Polygon // where holes, walkways, landmarks and water have changed
}

// Compare reports how a course differs from its base. was holds the number that each hole had there, or 0.
func Compare(ctx context.Context, base, now *site.Course, was []int) (Report, error) {
	c := &comparison{base: base, now: now, was: was, unit: now.Site.Frame().Unit}
	c.shift = base.Site.Frame().OriginInLayout().Sub(now.Site.Frame().OriginInLayout())
	c.whole()
	c.order()
	if err := c.holes(ctx); err != nil {
		return Report{}, err
	}
	c.landmarks()
	c.water()
	c.walkways()
	built := len(c.places)
	c.ground()
	c.things()
	if len(c.sentences) == 0 && !reflect.DeepEqual(base.Flight, now.Flight) {
		c.say("new flythrough", "the flythrough is planned again")
	}
	if c.clouds = cloudsRound(c.places, now.Site.Boundary); c.clouds == nil { // such as after new plants everywhere
		c.clouds = cloudsRound(c.places[:built], now.Site.Boundary)
	}
	return c.Report, nil
}

// say adds a sentence, and some words for the summary unless they are "".
func (c *comparison) say(words, format string, args ...any) {
	if c.sentences = append(c.sentences, fmt.Sprintf(format, args...)); words != "" {
		c.summary = append(c.summary, words)
	}
}

// mark notes where something is, and markOld where something of the base was.
func (c *comparison) mark(outlines ...geom.Polygon) {
	c.places = append(c.places, slices.Concat(outlines...))
}

func (c *comparison) markOld(outlines ...geom.Polygon) {
	c.mark(slices.Concat(outlines...).Moved(geom.Motion{Shift: c.shift.Plan()}))
}

// sameSpot is the distance in metres within which two points are the same, whatever rounding has done.
const sameSpot = 0.003

func (c *comparison) same(old, now geom.Vec3) bool { return old.Add(c.shift).Dist(now) < sameSpot }

func (c *comparison) sameInPlan(old, now geom.Vec2) bool {
	return old.Add(c.shift.Plan()).Dist(now) < sameSpot
}

func (c *comparison) sameOutline(old, now geom.Polygon) bool {
	return slices.EqualFunc(old, now, c.sameInPlan)
}

// whole compares what belongs to the whole course.
func (c *comparison) whole() {
	base, now := c.base, c.now
	if base.Name != now.Name {
		c.say("renamed", "the course is now called %s", now.Name)
	}
	if base.ThemeName != now.ThemeName {
		c.say("theme "+now.ThemeName, "the theme is now %s, not %s", now.ThemeName, base.ThemeName)
	} else if base.Theme != now.Theme && !maps.EqualFunc(base.Theme.Files(), now.Theme.Files(), bytes.Equal) {
		c.say("theme changed", "the theme %s has changed", now.ThemeName)
	}
	if was, is := cmp.Or(base.Landform, formation.Rolling), cmp.Or(now.Landform, formation.Rolling); was != is {
		c.say("landform "+is, "the landform is now %s, not %s", is, was)
	}
	if !c.sameOutline(base.Site.Boundary, now.Site.Boundary) {
		c.say("boundary changed", "the boundary has changed, and the site is now %s", c.unit.Area(now.Audit.SiteArea, 0))
	}
	if !slices.EqualFunc(base.Site.KeepClear, now.Site.KeepClear, c.sameOutline) {
		c.say("clear areas changed", "the areas that are kept clear have changed")
	}
	c.retained()
	if base.Site.North != now.Site.North {
		c.say("north changed", "north is now at %g°", now.Site.North)
	}
	if !c.sameOutline(slices.Concat(base.Gate.Outline()...), slices.Concat(now.Gate.Outline()...)) {
		c.say("gate changed", "the gate has moved, or has another size")
		c.mark(now.Gate.Outline()...)
	}
}

// listed joins some words as a sentence does: "a, b and c".
func listed(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + " and " + words[len(words)-1]
}

// numbered spells some rising numbers, with runs of three or more as ranges: "1, 2 and 5 to 9".
func numbered(numbers []int) string {
	var words []string
	for first := 0; first < len(numbers); first++ {
		last := first
		for last+1 < len(numbers) && numbers[last+1] == numbers[last]+1 {
			last++
		}
		if words = append(words, strconv.Itoa(numbers[first])); last > first+1 {
			words[len(words)-1] += " to " + strconv.Itoa(numbers[last])
			first = last
		}
	}
	return listed(words)
}
