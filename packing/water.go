package packing

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// wade measures a leg against the water: how much of it is wet, and its longest dry stretch.
func (p *problem) wade(a, b geom.Vec2) (wet, longestDry float64) {
	const stride = 0.25 // m
	length := a.Dist(b)
	if p.water.At(a) > length {
		return 0, length
	}
	along, dry := b.Sub(a).Unit(), 0.0
	for s := 0.0; s < length; {
		d := p.water.At(a.Add(along.Scale(s)))
		step := min(max(math.Abs(d), stride), length-s)
		if s += step; d < 0 {
			wet, dry = wet+step, 0
		} else {
			dry += step
		}
		longestDry = max(longestDry, dry)
	}
	return wet, longestDry
}

// A reach is a stretch of a line, in metres from its start.
type reach struct{ from, to float64 }

func (r reach) length() float64 { return r.to - r.from }

// dryReaches cuts a line where it crosses water. What is too short for a piece is left out, unless all is.
func (p *problem) dryReaches(line []geom.Vec2) (reaches []reach) {
	const stride, shortest = 0.5, 3.0 // m
	length, from := lengthOf(line), 0.0
	for s := 0.0; s < length && len(p.water.Edges) > 0; s += stride {
		if p.water.At(pointAlong(line, s)) < 0 {
			if s-from > shortest {
				reaches = append(reaches, reach{from, s})
			}
			from = s + stride
		}
	}
	if reaches == nil {
		return []reach{{min(from, max(length-shortest, 0)), length}}
	}
	if length-from > shortest {
		reaches = append(reaches, reach{from, length})
	}
	return reaches
}
