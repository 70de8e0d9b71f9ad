package brief

import (
	"slices"
	"strconv"
	"strings"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/gen/recipe"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/internal/site/obstacle"
)

const keepsHoles = "a revision keeps its holes as they are"

// A setting is a key of the recipe, and whether it asks for something that the course lacks.
type setting struct {
	key   string
	unmet bool
}

// reviewHoleKeys warns of each key of [holes] that a revision can't follow, since it makes no new hole.
func (r Reader) reviewHoleKeys(c site.Course) {
	h := r.Recipe.Holes
	r.reviewLimit(c, "holes.moving", h.Moving, "moving parts", func(h hole.Hole) bool { return len(movingKinds(h)) > 0 })
	r.reviewLimit(c, "holes.unbuildable", h.Unbuildable, "ice, or a transporter with no pipe", unbuildable)
	settings := []setting{
		{"holes.files", len(h.Files) > 0}, {"holes.difficulty", h.Difficulty != nil}, {"holes.size", h.Size != 0}, {"holes.families", len(h.Families) > 0},
	}
	number := 0 // of the slot's hole, or -1 if only a file could tell
	for i, s := range h.Slots {
		if s.Hole > 0 {
			number = s.Hole
		} else if number >= 0 {
			number++
		}
		for _, field := range r.slotSettings(s, c, number) {
			settings = append(settings, setting{recipe.SlotKey(i, field.key), field.unmet})
		}
		if s.File != "" && s.Pick == 0 {
			number = -1
		}
	}
	for _, s := range settings {
		if s.unmet {
			r.warn(s.key, "is not followed, as %s; use [[revise.replace]], or make the course afresh", keepsHoles)
		}
	}
}

// slotSettings compares a slot with the hole of a course that has some number, if there is one.
func (r Reader) slotSettings(s recipe.Slot, c site.Course, number int) []setting {
	var h hole.Hole
	if number >= 1 && number <= len(c.Holes) {
		h = c.Holes[number-1].Hole
	}
	var standing []string
	for _, l := range c.Landmarks {
		if l.Hole == number {
			standing = append(standing, l.Kind)
		}
	}
	lacks := func(kinds []string, wanted, none string) bool {
		return wanted != "" && !slices.Contains(kinds, wanted) && (wanted != none || len(kinds) > 0)
	}
	return []setting{
		{"file", s.File != ""}, {"family", s.Family != ""}, {"line", s.Line != nil}, {"difficulty", s.Difficulty != nil},
		{"name", s.Name != "" && s.Name != h.Name}, {"par", s.Par != 0 && s.Par != h.Par},
		{"obstacle", lacks(movingKinds(h), recipe.ObstacleName(s.Obstacle), obstacle.None)},
		{"landmark", lacks(standing, r.Recipe.LandmarkName(s.Landmark), recipe.NoLandmark)},
	}
}

// reviewLimit warns if more generated holes have something than a limit allows. The designer's own never count.
func (r Reader) reviewLimit(c site.Course, key string, limit *int, what string, has func(hole.Hole) bool) {
	var numbers []string
	for _, h := range c.Holes {
		if h.Draft != nil && has(h.Hole) {
			numbers = append(numbers, strconv.Itoa(h.Number))
		}
	}
	if limit != nil && len(numbers) > *limit {
		r.warn(key, "%s, so these still have %s: %s; use [[revise.replace]], or make the course afresh", keepsHoles, what, strings.Join(numbers, ", "))
	}
}

func movingKinds(h hole.Hole) (kinds []string) {
	for _, o := range h.Objects {
		if o.Movement != nil {
			kinds = append(kinds, o.Kind)
		}
	}
	return kinds
}

func unbuildable(h hole.Hole) bool {
	return slices.ContainsFunc(h.Tiles, func(t hole.Tile) bool {
		return t.Surface == hole.Ice || t.Surface == hole.Transporter && len(t.Pipe) == 0
	})
}
