package route

import (
	"math"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/sim/ball"
	"github.com/puttscape/puttscape/internal/site/dimension"
)

const (
	spacing         = 0.25                       // m between the waypoints on a link
	mostOnLink      = 7                          // waypoints; on a wide link they are farther apart
	mostOnObject    = 12                         // waypoints round one object, unless it has sharper corners
	objectClearance = 2.0 * dimension.BallRadius // from a waypoint to the object that it leads round
	cupPoint        = 0                          // the index of the cup among the waypoints
)

// A graph is a visibility graph of the waypoints on routes: the cup, points along each link, points beside
// the corners of objects and sweeps, and the ends of transporters and of leaps. Tiles are convex, so any
// two on one tile are joined unless a rail or an object is in the way.
type graph struct {
	green  *ball.Green
	points []waypoint
	// These hold one entry for each tile.
	onTile    [][]int
	drag      []float64 // the cost of a metre, as a multiple of that on grass
	risky     []bool    // it lies beside a hazard
	cluttered []bool    // an object stands on it
	swept     []bool    // a moving object passes over it
}

type waypoint struct {
	at      geom.Vec3
	tiles   []int    // those that it lies on
	senders []sender // the waypoints from which a ball comes here without rolling
}

// A sender is a waypoint from which a ball leaves the green.
type sender struct {
	point int
	by    Means
	speed float64 // m/s that a leap needs
}

func newGraph(h hole.Hole, g *ball.Green) *graph {
	count := len(h.Tiles)
	n := &graph{
		green: g, onTile: make([][]int, count), drag: make([]float64, count),
		risky: make([]bool, count), cluttered: make([]bool, count), swept: make([]bool, count),
	}
	n.add(g.Cup(), g.Cup().Tile)
	for i, t := range h.Tiles {
		n.drag[i] = max(1, math.Sqrt(g.Friction(i)/ball.GrassFriction))
		if g.Hazard(i) {
			continue
		}
		n.addLinks(i, geom.Plan(t.Vertices))
		for _, o := range g.Objects(i) {
			n.cluttered[i] = true
			n.addCorners(i, o)
		}
		for _, o := range g.Sweeps(i) {
			n.swept[i] = true
			n.addCorners(i, o)
		}
	}
	return n
}

func (n *graph) add(l ball.Lie, tiles ...int) int {
	index := len(n.points)
	n.points = append(n.points, waypoint{at: n.green.Position(l), tiles: tiles})
	for _, t := range tiles {
		n.onTile[t] = append(n.onTile[t], index)
	}
	return index
}

// addLinks puts waypoints on a tile's links. A link to a transporter leads to where it sends the
// ball, and also across it, since a ball that has just arrived on one rolls off freely.
func (n *graph) addLinks(tile int, outline geom.Polygon) {
	for side := range outline {
		next, linked := n.green.Neighbour(tile, side)
		if n.green.Ledge(tile, side) {
			n.addLeaps(tile, side, outline.Edge(side))
		}
		if !linked {
			continue
		}
		if n.green.Hazard(next) {
			n.risky[tile] = true
			continue
		}
		var senders []sender
		by := Transporter
		if n.green.Piped(next) {
			by = Pipe
		}
		arrival, transports := n.green.Arrival(next)
		if own, _ := n.green.Arrival(tile); own == arrival {
			transports = false // two tiles of one pad
		}
		for _, l := range n.along(tile, outline.Edge(side)) {
			if tile < next {
				n.add(l, tile, next)
			}
			if transports {
				senders = append(senders, sender{point: n.add(l, tile), by: by})
			}
		}
		if len(senders) > 0 && !n.green.Hazard(arrival.Tile) {
			n.points[n.add(arrival, arrival.Tile)].senders = senders
		}
	}
}

// addLeaps puts waypoints on a ledge, and where a ball comes down from each.
func (n *graph) addLeaps(tile, side int, ledge geom.Segment) {
	for _, l := range n.along(tile, ledge) {
		for _, leap := range n.green.Leaps(l, side) {
			from := sender{n.add(l, tile), Leap, leap.Speed}
			landing := n.add(leap.To, leap.To.Tile)
			n.points[landing].senders = []sender{from}
		}
	}
}

// along returns evenly spread places on a link where a ball fits. Where objects stand on the link
// it looks more closely, so as to miss no gap between them.
func (n *graph) along(tile int, link geom.Segment) (lies []ball.Lie) {
	length := link.A.Dist(link.B)
	count := min(int(length/spacing)|1, mostOnLink)
	for i := range count {
		// Try the middle of this stretch first, and then ever farther to each side.
		tries := int(length / float64(count) / dimension.BallRadius)
		for k := range max(tries, 1) {
			aside := float64((k+1)/2*(1-k%2*2)) / float64(tries+1)
			l := ball.Lie{Tile: tile, At: link.A.Lerp(link.B, (float64(i)+0.5+aside)/float64(count))}
			if n.green.Fits(l) {
				lies = append(lies, l)
				break
			}
		}
	}
	return lies
}

// addCorners puts waypoints round an object: beyond its outermost point in each of several
// directions, far enough out that the line from one to the next clears it.
func (n *graph) addCorners(tile int, outline geom.Polygon) {
	reach := func(d geom.Vec2) float64 {
		most := math.Inf(-1)
		for _, p := range outline {
			most = max(most, p.Dot(d))
		}
		return most + objectClearance
	}
	place := func(p geom.Vec2) {
		if l := (ball.Lie{Tile: tile, At: p}); n.green.Fits(l) {
			n.add(l, tile)
		}
	}
	if len(outline) > mostOnObject {
		for i := range mostOnObject {
			a := geom.Vec2{X: 1}.Rotate(2 * math.Pi * float64(i) / mostOnObject)
			b := a.Rotate(2 * math.Pi / mostOnObject)
			place(a.Scale(reach(a)).Add(a.Left().Scale((reach(b) - reach(a)*a.Dot(b)) / a.Cross(b))))
		}
	}
	for i, corner := range outline {
		in := corner.Sub(outline[(i+len(outline)-1)%len(outline)]).Unit()
		out := outline.Edge(i).B.Sub(corner).Unit()
		if blunt := in.Dot(out) > math.Cos(2*math.Pi/mostOnObject); len(outline) <= mostOnObject || !blunt {
			place(corner.Add(in.Sub(out).Unit().Scale(objectClearance)))
		}
	}
}

// open reports whether a ball can go straight from p to a waypoint on the same tile.
func (n *graph) open(tile int, p geom.Vec2, to int) bool {
	goal := n.points[to].at.Plan()
	end, arrived := n.green.Slide(ball.Lie{Tile: tile, At: p}, goal, nil)
	// A cup may be so near a rail that the ball drops without reaching its centre.
	return arrived || to == cupPoint && end.At.Dist(goal) < dimension.CupRadius
}
