package levels

import (
	"context"
	"errors"
	"math"
)

// A Split lets a stop be left at another level than it is entered at.
type Split struct {
	Exit Stop
	Link // from the entry to the exit
}

// SolveSplit is Solve for stops that may be split. The first may not. A Home link leaves from the exit.
func SolveSplit(ctx context.Context, stops []Stop, links []Link) (entries, exits []float64, err error) {
	var parts []Stop
	var joints []Link
	var owners []int // the stop that each part belongs to
	for i, s := range stops {
		parts, owners = append(parts, s), append(owners, i)
		if s.Split != nil {
			parts, owners, joints = append(parts, s.Split.Exit), append(owners, i), append(joints, s.Split.Link)
			parts[len(parts)-2].Home, parts[len(parts)-1].Home = nil, s.Home
		}
		joints = append(joints, links[i])
	}
	solved, err := Solve(ctx, parts, joints)
	if steep, ok := errors.AsType[*Error](err); ok {
		return nil, nil, &Error{append(owners, len(stops))[steep.Link]}
	} else if err != nil {
		return nil, nil, err
	}
	exits = make([]float64, len(stops))
	for k, level := range solved {
		if exits[owners[k]] = level; owners[k] == len(entries) {
			entries = append(entries, level)
		}
	}
	return entries, exits, nil
}

// Within returns a link that can make any difference from least to most, at some cost.
func Within(least, most float64, cost func(difference float64) float64) Link {
	return Link{Least: least, Most: most, Cost: func(difference float64) float64 {
		const slack = 1e-9 // m
		if difference < least-slack || difference > most+slack {
			return math.Inf(1)
		}
		return cost(difference)
	}}
}
