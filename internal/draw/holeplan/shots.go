package holeplan

import (
	"fmt"
	"image/color"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/sim/golfer"
	"github.com/puttscape/puttscape/internal/sim/playtest"
)

// Shots returns a panel of a hole, with some of each level's rounds from its playtest traced on it.
func Shots(h hole.Hole, r playtest.Report, title string) Panel {
	colours := [golfer.Levels]color.NRGBA{{0xd8, 0x4a, 0x0c, 0xff}, {0x1c, 0x4f, 0xd6, 0xff}, {0x14, 0x14, 0x14, 0xff}}
	// The better the golfer, the more alike the rounds, so the more of them can be shown.
	shown := [golfer.Levels]int{2, 3, 4}
	panel := Panel{Hole: h, Title: title}
	for level, t := range r.Levels {
		text := fmt.Sprintf("%s %.1f", golfer.Level(level), t.Strokes)
		panel.Caption = append(panel.Caption, Phrase{Text: text, Colour: colours[level]})
	}
	panel.Caption = append(panel.Caption, Phrase{Text: fmt.Sprint("suggested par ", r.Par)})
	panel.Overlay = func(c *Canvas) {
		green := ball.NewGreen(h)
		for level, t := range r.Levels {
			for _, round := range t.Sample[:min(len(t.Sample), shown[level])] {
				for _, s := range round.Strokes {
					_, trace := green.Trace(s.From, s.Shot)
					drawTrace(c, trace, colours[level])
				}
			}
		}
	}
	return panel
}

// drawTrace draws a ball's path, with a dot where it rests and a cross where it is lost.
func drawTrace(c *Canvas, trace ball.Trace, colour color.NRGBA) {
	faint := colour
	faint.A = 0xa0
	var path []geom.Vec2
	for _, m := range trace {
		// The rasteriser draws a blot at a joint between points less than a pixel apart.
		at := m.Position.Plan()
		if len(path) == 0 || at.Dist(path[len(path)-1])*c.Scale > 1 {
			path = append(path, at)
		}
		if m.Event == ball.Vanished {
			c.Line(faint, 0.8, path...)
			path = nil
		}
	}
	c.Line(faint, 0.8, path...)
	end := trace[len(trace)-1]
	if at := end.Position.Plan(); end.Event == ball.Rested {
		c.Dot(colour, 2.2, at)
		c.Dot(color.White, 1.2, at)
	} else if end.Event == ball.Lost {
		arm := geom.Vec2{X: 1, Z: 1}.Scale(2.5 * c.Unit / c.Scale)
		c.Line(colour, 1.2, at.Sub(arm), at.Add(arm))
		c.Line(colour, 1.2, at.Sub(arm.Left()), at.Add(arm.Left()))
	}
}
