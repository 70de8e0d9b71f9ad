package plan

import (
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/terrain"
)

func (l *longSection) levelBands() []band {
	ground := func(field *terrain.Field) func(float64) string {
		return func(chainage float64) string { return l.level(field.At(l.profile.At(chainage).Plan())) }
	}
	bands := []band{{"Level of the green", func(chainage float64) string {
		if y, on := l.profile.Height(chainage); on {
			return l.fineLevel(y)
		}
		return "–"
	}}, {"Finished ground", ground(l.course.Ground)}}
	if l.course.Existing != nil {
		bands = append(bands, band{"Existing ground", ground(l.course.Existing)})
	}
	return append(bands, band{"Chainage", l.figure})
}

// row returns the paper of the nth row under the graph, after it has drawn its frame and its heading.
func (l *longSection) row(n int, heading string) geom.Rect {
	r := box(l.graph.Min.X, l.graph.Max.Z+float64(n)*bandHeight, l.graph.Size().X, bandHeight)
	l.draw(rulePen, path{}.rect(r).rect(box(r.Min.X-bandHeading, r.Min.Z, bandHeading, bandHeight)))
	l.text(style{size: 2.1}, xy(r.Min.X-bandHeading+1.5, r.Centre().Z), heading)
	return r
}

// grades fills the first row with the slope of each even length of the green, where there is room to write it.
func (l *longSection) grades() {
	const level = 0.001 // rise over run
	r, st := l.row(0, "Grade, as played"), style{size: 2, anchor: middle}
	var dividers path
	for _, grade := range l.profile.Grades() {
		a, b := l.plot(grade.A).X, l.plot(grade.B).X
		dividers = dividers.line(xy(a, r.Min.Z), xy(a, r.Max.Z)).line(xy(b, r.Min.Z), xy(b, r.Max.Z))
		slope := (grade.B.Z - grade.A.Z) / (grade.B.X - grade.A.X)
		texts := []string{withSign(fixed(100*slope, 1)) + "%", withSign(fixed(100*slope, 0)) + "%"}
		if math.Abs(slope) < level {
			texts = []string{"level", "0%"}
		}
		if i := slices.IndexFunc(texts, func(text string) bool { return st.width(text)+0.5 < b-a }); i >= 0 {
			l.text(st, xy((a+b)/2, r.Centre().Z), texts[i])
		}
	}
	l.draw(dimensionPen, dividers)
}

// stations returns the chainages at which the rows have figures: the tee and the cup, and as far as the figures stay
// apart, the changes of grade from the sharpest, the rails, and round chainages.
func (l *longSection) stations(st style) (kept []float64) {
	wanted := append([]float64{0, l.profile.Cup}, l.profile.Breaks()...)
	for _, distance := range multiples(l.chainageStep(), 0, l.frame.Unit.FromMetres(l.profile.To)) {
		wanted = append(wanted, l.frame.Unit.ToMetres(distance))
	}
	halfWidth := func(chainage float64) (half float64) {
		for _, b := range l.bands {
			half = max(half, st.width(b.figure(chainage))/2+0.6)
		}
		return half
	}
	for _, chainage := range wanted {
		x, half := l.plot(xy(chainage, 0)).X, halfWidth(chainage)
		crowds := func(other float64) bool { return math.Abs(l.plot(xy(other, 0)).X-x) < half+halfWidth(other) }
		if x-half > l.graph.Min.X && x+half < l.graph.Max.X && !slices.ContainsFunc(kept, crowds) {
			kept = append(kept, chainage)
		}
	}
	slices.Sort(kept)
	return kept
}

func (l *longSection) figureBands() {
	st := style{size: 2, anchor: middle}
	stations := l.stations(st)
	var drops path
	for _, chainage := range stations {
		y, on := l.profile.Height(chainage)
		if !on {
			y = l.course.Ground.At(l.profile.At(chainage).Plan())
		}
		at := l.plot(xy(chainage, y))
		drops = drops.line(at, xy(at.X, l.graph.Max.Z))
	}
	l.draw(pen{Stroke: grey, Width: 0.1}, drops)
	for n, b := range l.bands {
		r := l.row(n+1, b.heading)
		for _, chainage := range stations {
			l.text(st, xy(l.plot(xy(chainage, 0)).X, r.Centre().Z), b.figure(chainage))
		}
	}
}
