// Package holegen makes new minigolf holes.
//
// A course is planned first: each hole gets a role, one or two families and a share of the ground.
// Each is then drawn at random to that brief, again and again, until a drawing fits its ground, can
// be reached and walked, and plays as hard as it should for the computer's golfers.
package holegen

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/parallel"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/walkway"
	"github.com/puttscape/puttscape/internal/sim/playtest"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// Options describe the course that holes are wanted for.
type Options struct {
	Seed       uint64
	Theme      *theme.Theme
	Slots      []Slot   // the running order
	Difficulty float64  // from 0 to 1
	Families   []string // those to choose from; all, if it is empty
	// Ground is how much the new holes should take between them, as Ground measures it. With 0 each
	// gets about what GroundFor gives. They take more if they can't be made smaller.
	Ground float64
	// Size multiplies the lengths and widths of the greens, as far as Ground allows. 0 stands for 1.
	Size float64
	// Moving is the most holes that have moving parts, and Unbuildable the most that have ice or a
	// transporter with no pipe. Nil sets no limit. What a slot asks for is made whatever they say.
	Moving, Unbuildable *int
}

// scale returns the size that the ground allows. Below 1, holes shrink by their share of the ground instead.
func (o Options) scale() float64 {
	size, count := cmp.Or(o.Size, 1), 0.0
	if size <= 1 || o.Ground == 0 {
		return size
	}
	for _, s := range o.Slots {
		if s.Accessible && !s.Given {
			count += AccessibleShare
		} else if !s.Given {
			count++
		}
	}
	return min(max(portable.Pow(o.Ground/(count*UsualGround), 1/groundPower), 1), size)
}

// growth returns how many times more ground the holes take than their briefs say, which are for size 1.
func (o Options) growth() float64 { return GroundFor(max(o.scale(), 1)) / UsualGround }

// A Slot is a place in the running order.
type Slot struct {
	Given  bool   // it has a hole already
	Family string // of the hole to be made for it, or "" for any
	// StepFree says that players must get past it with no stairs, so a family that needs some is not picked for
	// it, and no kerb crosses its way.
	StepFree bool
	// Accessible says that it must be playable from a wheelchair.
	Accessible bool
	// Landmark is the kind that the hole is named for, if any. With Through, the hole is played through it.
	Landmark string
	Through  bool
	// Obstacle is the moving kind that the hole must have, or obstacle.None. With "" it may be dealt one.
	Obstacle   string
	Difficulty *float64 // in place of the course's
	Name       string   // that the hole has or will be given, which no other may take
}

// A Made is a new hole.
type Made struct {
	hole.Hole
	Slot     int
	Families []string // the one that it is named for, then any that is combined with it
	Strokes  float64  // the advanced golfer's mean
	// Passage is the middle of the floor of the landmark that it is played through, and Heading turns the landmark's front to the tee.
	Passage geom.Vec3
	Heading float64
}

// Generate makes a hole for each slot that has none, on all cores.
func Generate(ctx context.Context, o Options) ([]Made, error) {
	list, err := briefs(o, rng.New(o.Seed, "order"))
	if err != nil {
		return nil, err
	}
	made := make([]Made, len(list))
	err = parallel.For(ctx, len(list), func(i int) {
		found := search{brief: list[i], Options: o}.run(ctx)
		made[i], list[i] = found.Made, found.brief
	})
	if err != nil {
		return nil, err
	}
	for i, m := range made {
		if m.Tiles == nil {
			return nil, fmt.Errorf("hole %d: no playable hole of the family %s was found: choose other families or another difficulty, or give the holes more ground", list[i].slot+1, list[i].main.name)
		}
	}
	for i, name := range nameAll(list, o, rng.New(o.Seed, "names")) {
		made[i].Name = name
	}
	return made, nil
}

// The effort that one hole may take.
const (
	maxDrawings  = 400
	maxPlaytests = 4 // of playable holes: the one nearest to its role is then taken
	// timedPlaytests is that for a hole with a moving part, on which golfers take several times as long to plan.
	timedPlaytests = 2
	// queuePlaytests is how many more it gets in place of drawings that would hold up a queue.
	queuePlaytests = 2
	// patience is how many drawings may fail before a hole gives up its second family, or tries another form.
	patience = 24
)

func (b brief) playtests() int {
	if b.moves() {
		return timedPlaytests
	}
	return maxPlaytests
}

// hardness returns how hard a hole should be made, from 0 to 1.
func (b brief) hardness() float64 {
	if b.ownDifficulty {
		return b.difficulty
	}
	offset := [...]float64{-0.25, 0.2, 0.25}[b.role]
	if b.slot == 0 {
		offset = -0.45
	}
	return min(max(b.difficulty+offset, 0), 1)
}

// miss returns how far an advanced golfer's mean score is above those that suit the role, or below them.
func (b brief) miss(strokes float64) float64 {
	difficulty := b.difficulty
	divide := 1.95 + difficulty // between easy holes and hard ones
	leastFun, hardSpread, showSpread := max(1.4, 0.5+1.8*difficulty), 0.7+difficulty, 1.1+1.6*difficulty
	suit := [...][2]float64{easyRole: {leastFun, divide}, hardRole: {divide, divide + hardSpread}, showpiece: {divide, divide + showSpread}}[b.role]
	if b.moves() && b.role == easyRole {
		const timing = 0.5 // strokes that even the gentlest moving obstacle costs
		suit[1] += timing
	}
	return strokes - min(max(strokes, suit[0]), suit[1])
}

// A search is the state of the work on one hole. It learns from each drawing that fails.
type search struct {
	brief
	Options
	size, hard, lead, runOn float64 // as in a design
	leeway                  float64 // the share by which it may pass the largest plot
	failures                int     // drawings since the last that could be played
}

// A finalist is a drawing that has been rated, and by how many strokes it misses its role.
type finalist struct {
	Made
	brief brief // less whatever gave way
	miss  float64
	slow  bool // it would hold up a queue, and its miss counts that
}

func byMiss(a, b finalist) int { return cmp.Compare(a.miss, b.miss) }

// queueMiss is the miss, in strokes, that is as bad as holding up a queue.
const queueMiss = 1.0

// steer is the step by which a hole is made harder or easier.
const steer = 0.2

// start sets the size and the hardness of the first drawing.
func (s *search) start() {
	const fullGround = 16.0 // m² over its family's least, at which a hole is drawn at full size
	s.size, s.hard = min(max((s.ground-s.main.least-s.extraGround())/fullGround, 0), 1), s.hardness()
}

// run draws holes to the brief, and returns the first that meets it or else the best. Only a drawing
// that would be taken is put to the beginner and the expert.
func (s search) run(ctx context.Context) finalist {
	s.start()
	var finalists []finalist
	playtests := s.playtests()
	for n := 0; n < maxDrawings && ctx.Err() == nil; n++ {
		if m, ok := s.attempt(n); ok {
			finalists = s.rate(m, finalists)
		}
		for len(finalists) > 0 && (finalists[0].miss == 0 || len(finalists) >= playtests || n == maxDrawings-1) {
			switch best := &finalists[0]; {
			case !best.slow && playtest.Queues(best.Hole, best.Par):
				best.slow, best.miss = true, best.miss+queueMiss
				slices.SortStableFunc(finalists, byMiss)
				playtests = min(playtests+1, s.playtests()+queuePlaytests)
			case playtest.Playable(best.Hole):
				return *best
			default:
				finalists = finalists[1:]
			}
			s.hard = max(s.hard-steer, 0)
		}
	}
	return finalist{brief: s.brief}
}

// rate adds a drawing to the finalists, of which the best is first, and steers the next by it.
func (s *search) rate(m Made, finalists []finalist) []finalist {
	const (
		// lengthStrokes is what a hole of twice the size may add to a score, and be no harder for its role.
		lengthStrokes = 0.7
		doubtful      = 5.5 // strokes, past which a hole may not be playable at all
	)
	play := playtest.Rate(m.Hole)
	if play.Advanced > doubtful && !playtest.Playable(m.Hole) {
		s.hard = max(s.hard-steer, 0)
		return finalists
	}
	m.Par, m.Strokes, s.failures = play.Par, play.Advanced, 0
	miss := s.miss(m.Strokes - lengthStrokes*(s.scale()-1))
	finalists = append(finalists, finalist{Made: m, brief: s.brief, miss: math.Abs(miss)})
	slices.SortStableFunc(finalists, byMiss)
	s.hard = min(max(s.hard-math.Copysign(steer, miss), 0), 1)
	// A hole that stays too hard loses its second family, unless it is the showpiece.
	if miss > 0 && len(finalists) > 1 && s.role != showpiece {
		s.partner = nil
	}
	return finalists
}

// regrow is the size that a hole gets back when it gives something up.
const regrow = 0.3

// giveWay drops the hole's second family, or else a moving obstacle that no slot asked for, and reports
// whether it had either.
func (s *search) giveWay() bool {
	switch {
	case s.partner != nil:
		s.partner = nil
	case s.obstacle != "" && !s.ownObstacle:
		s.obstacle = ""
	default:
		return false
	}
	s.size = min(s.size+regrow, 1)
	return true
}

// design starts drawing n.
func (s *search) design(n int) *design {
	const stagger = 0.382 // of a period from hole to hole: the golden section, so that no two are in step
	d := &design{
		random: rng.New(s.Seed, "hole", s.slot, n), theme: s.Theme, size: s.size, scale: s.scale(), hard: s.hard, lead: s.lead,
		runOn: s.runOn, ornament: s.ornament, icy: s.icy, stepFree: s.stepFree, accessible: s.accessible,
		phase: float64((s.slot+1)*(1000*stagger)%1000) / 1000,
	}
	if s.through != nil {
		d.through = new(*s.through)
	}
	if s.ownBay() {
		d.obstacle = s.obstacle
	}
	return d
}

// attempt makes drawing n, and reports whether it suits a site.
func (s *search) attempt(n int) (Made, bool) {
	if s.failures++; s.failures%patience == 0 {
		// A moving obstacle is worth a try with each form of the family.
		const forms = 4
		if keep := s.partner == nil && s.failures < forms*patience; keep || !s.giveWay() {
			s.main.variant++
		}
	}
	d := s.design(n)
	if !d.draw(s.parts(d)) || !s.fits(d) {
		return Made{}, false
	}
	if s.extraGround() == 0 && (s.needsOrnament || !d.furnished) {
		if d.adorn(); s.needsOrnament && !d.adorned && s.failures < patience/2 {
			return Made{}, false
		}
	}
	d.dress()
	h, err := d.sketch.Hole()
	m := Made{Hole: h, Slot: s.slot, Families: s.familyNames()}
	if b := d.through; b != nil {
		m.Passage, m.Heading = b.frame.Shift.At(b.y), b.heading()
	}
	switch {
	case err != nil || !sitable(h):
		return m, false
	case s.accessible:
		return m, drivable(h, d.pathed)
	}
	return m, !walkway.Survey(h).Stranded
}

// fits reports whether a drawing is of the right size, and learns from it if not.
func (s *search) fits(d *design) bool {
	const shrink, relax, longer, smallest = 0.88, 1.03, 0.15, 0.1
	if d.sketch.Tee.Plan().Dist(d.sketch.Cup.Plan()) < leastPutt {
		s.lead += longer
		return false
	}
	plot := max(d.scale, 1) * (1 + s.leeway)
	if d.accessible {
		plot *= accessiblePlot
	}
	if d.through != nil {
		if plot *= throughPlot; !d.clearOf(d.through) {
			s.runOn += longer
			return false
		}
	}
	if plan := d.sketch.Plan(); compact(plan, plot) && ground(plan) <= s.ground*s.growth() {
		return true
	}
	// A hole that can shrink no more must give something up, or be given more ground.
	s.size, s.lead = s.size*shrink, s.lead*shrink
	if s.size >= smallest || s.partner != nil {
		return false
	}
	if s.obstacle != "" && !s.ownObstacle {
		if s.size < smallest/4 {
			s.giveWay()
		}
		return false
	}
	if s.ground *= relax; s.extraGround() > 0 || s.accessible {
		s.leeway += (relax - 1) / 2
	}
	return false
}

// parts returns the brief's families in the order that they are played.
func (b brief) parts(d *design) []family {
	switch {
	case b.partner == nil:
		return []family{b.main}
	case b.main.ends || !b.partner.ends && d.chance(0.5):
		return []family{*b.partner, b.main}
	}
	return []family{b.main, *b.partner}
}

func (b brief) familyNames() []string {
	if b.partner == nil {
		return []string{b.main.name}
	}
	return []string{b.main.name, b.partner.name}
}

// EstimatePar playtests a designer's hole for its par, as new holes are. The par is a guess if an
// expert can hardly finish the hole.
func EstimatePar(h hole.Hole) (par int, guess bool) {
	// A hole that is never finished would otherwise get the limit on strokes for its par.
	const unfinishedPar = 6
	play := playtest.Assess(h)
	if !play.Playable {
		return min(play.Par, unfinishedPar), true
	}
	return play.Par, false
}
