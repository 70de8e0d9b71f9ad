package landform

import (
	"math"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/terrain"
)

// torrent returns the way down the slopes beyond a site that falls well and ends nearest to it, or nil if none falls.
func torrent(land *terrain.Field, plan formation.Plan) (best []geom.Vec2) {
	const (
		stride, reach = 2.0, 16.0 // m between the springs that are tried, and from the site to the farthest
		ample         = 3.5       // m of fall, past which more is worth nothing
		farPrice      = 0.04      // m of fall, for each metre from its end to the site
	)
	area, most := geom.Bounds(plan.Outline...).Grow(reach), 0.0
	for z := area.Min.Z; z < area.Max.Z; z += stride {
		for x := area.Min.X; x < area.Max.X; x += stride {
			line := descent(land, plan, geom.Vec2{X: x, Z: z})
			if line == nil {
				continue
			}
			end := line[len(line)-1]
			if worth := math.Min(land.At(line[0])-land.At(end), ample) - farPrice*plan.Outline.Dist(end); worth > most {
				best, most = line, worth
			}
		}
	}
	return best
}

// descent runs downhill from a spring, clear of the site and the gate, to a place that could hold a pond.
// It returns nil if it comes to none.
func descent(land *terrain.Field, plan formation.Plan, at geom.Vec2) (line []geom.Vec2) {
	const (
		shortest, longest = 11, 22     // steps of a metre
		berth, gateBerth  = 4.5, 14.0  // m
		gentle, climb     = 0.18, 0.05 // the slope under a pond; m by which the way may rise
		momentum          = 1.5
	)
	var heading geom.Vec2
	lowest := math.Inf(1)
	for len(line) < longest && land.At(at) < lowest+climb && at.Dist(plan.Gate) > gateBerth && plan.Outline.Dist(at) > berth {
		slope := land.Slope(at)
		if line, lowest = append(line, at), min(lowest, land.At(at)); len(line) >= shortest && slope.Len() < gentle {
			return line
		}
		heading = heading.Scale(momentum).Sub(slope.Unit()).Unit()
		at = at.Add(heading)
	}
	return nil
}
