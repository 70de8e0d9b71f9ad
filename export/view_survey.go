package export

import (
	"context"
	"math"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/ease"
	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/render"
	"github.com/puttscape/puttscape/internal/site/prop"
)

// What counts against what a picture shows, against 1 for a picture that is spoilt. Roots make even a post count.
const (
	crossingWeight = 3.2 // for the root of the share of the subject that other things stand before
	loomingWeight  = 1.3 // for the root of the share of the picture that is tall, near and central
	cutWeight      = 1.5 // for the root of the share that is a building or a prop which an edge cuts in half
	poleWeight     = 4.0 // for the root of the share that is a lamp post, in its middle
	skylessWeight  = 0.4 // for a picture without sky
	enoughSky      = 0.14
)

// A survey is a small picture of depths and nodes, level and wide enough to hold all that is taken from its eye.
const (
	surveyWidth, surveyHeight = 192, 128
	surveyAspect              = float64(surveyWidth) / surveyHeight
	skyStride                 = 4 // pixels between the samples that are kept of the sky
	surveyLens                = 104 * degree
)

// A thing is what a node is a part of.
type thing struct {
	number int  // from 1 for what a picture should have whole or not at all; otherwise 0
	own    bool // it is the subject
	pole   bool
}

// things returns the buildings, the props and the subject, by their nodes.
func (s *studio) things(view *standpoint) map[*mesh.Node]thing {
	named := map[string]thing{"arch": {number: 1}, "kiosk": {number: 2}}
	for _, l := range s.course.Landmarks {
		named[l.ID] = thing{number: len(named) + 1}
	}
	for _, p := range s.course.Props {
		if p.Kind != prop.Rock {
			named[p.ID] = thing{number: len(named) + 1, pole: p.Kind == prop.Lamp}
		}
	}
	for _, name := range view.own {
		named[name] = thing{number: named[name].number, own: true}
		named[name+"_rails"] = thing{} // a hole's guard rail is in the way like any other
	}
	things := map[*mesh.Node]thing{}
	for n := range mesh.All(s.roots) {
		if t, known := named[n.Name]; known {
			for part := range mesh.All([]*mesh.Node{n}) {
				things[part] = t
			}
		}
	}
	return things
}

// A sample is a pixel of a survey that could count for or against a picture.
type sample struct {
	thing
	at      geom.Vec3 // on its ray, a metre along the survey's axis
	sky     bool
	looming float64
}

// A survey is what can be seen from a place.
type survey struct {
	samples  []sample
	sizes    []float64 // the samples of each thing, by its number
	crossing float64   // the cost of what stands before the subject
}

// survey looks from a camera's eye, round its heading.
func (s *studio) survey(ctx context.Context, from render.Camera, view *standpoint, things map[*mesh.Node]thing) (*survey, error) {
	camera := render.Camera{Eye: from.Eye, Target: from.Target.Plan().At(from.Eye.Y), FOV: surveyLens}
	hits := make([]render.Hit, surveyWidth*surveyHeight)
	err := s.renderer.Passes(ctx, render.Shot{Camera: camera, Width: surveyWidth, Height: surveyHeight}, false,
		func(x, y int, hit render.Hit) { hits[y*surveyWidth+x] = hit })
	if err != nil {
		return nil, err
	}
	seen := &survey{crossing: crossingWeight * math.Sqrt(crossed(newViewfinder(camera, surveyAspect), hits, view.surface, things))}
	right, up, forward := camera.Axes()
	for i, hit := range hits {
		x, y := float64(i%surveyWidth)+0.5-surveyWidth/2, surveyHeight/2-0.5-float64(i/surveyWidth)
		ray := forward.Add(right.Scale(x * surveyPixel())).Add(up.Scale(y * surveyPixel()))
		at := sample{thing: things[hit.Node], at: camera.Eye.Add(ray), sky: hit.Depth == 0}
		if !at.sky {
			at.looming = looming(ray.Scale(hit.Depth), at.own)
		}
		if at.sky && (i%surveyWidth%skyStride != 1 || i/surveyWidth%skyStride != 1) {
			continue
		}
		if at.sky || at.looming > 0 || at.number > 0 {
			seen.samples = append(seen.samples, at)
			seen.sizes = append(seen.sizes, make([]float64, max(at.number+1-len(seen.sizes), 0))...)
			seen.sizes[at.number]++
		}
	}
	return seen, nil
}

// surveyPixel returns the side of a survey's pixel, at a depth of a metre.
func surveyPixel() float64 { return 2 * math.Tan(surveyLens/2) / surveyHeight }

// looming returns how tall and near a point is, given the step to it from the eye. The subject may come nearer.
func looming(step geom.Vec3, own bool) float64 {
	const knee, waist, nearest = 0.3, 0.9, 0.6 // m
	reach := 5.5                               // m
	if own {
		reach = 3
	}
	near := max(reach/max(step.Plan().Len(), nearest)-1, 0)
	return near * near * ease.Between(step.Y+eyeHeight, knee, waist)
}

// crossed returns the share of a subject's surface, as it shows in a survey, that something else stands before.
func crossed(v viewfinder, hits []render.Hit, surface []geom.Vec3, things map[*mesh.Node]thing) float64 {
	const clear, nearest = 0.94, 2.0 // a share of the way to a point, beyond which a hit is only its own edge; m
	var hidden, whole float64
	for _, p := range surface {
		x, y, depth := v.project(p)
		if max(math.Abs(x), math.Abs(y)) >= 1 {
			continue
		}
		hit, distance := hits[min(int((1-y)/2*surveyHeight), surveyHeight-1)*surveyWidth+min(int((1+x)/2*surveyWidth), surveyWidth-1)], max(depth, nearest)
		size := 1 / (distance * distance)
		whole += size
		if hit.Depth > 0 && hit.Depth < clear*depth && !things[hit.Node].own {
			hidden += size
		}
	}
	if whole == 0 {
		return 1
	}
	return hidden / whole
}

// blemishes returns the cost of what looms in a picture from the survey's eye, what its edges cut, and its lack of sky.
func (seen *survey) blemishes(camera render.Camera, aspect float64) float64 {
	v, half := newViewfinder(camera, aspect), math.Tan(camera.FOV/2)
	pixel := surveyPixel() * surveyPixel() / (4 * half * half * aspect)
	var sky, looms, poles float64
	counts, areas := make([]float64, len(seen.sizes)), make([]float64, len(seen.sizes))
	for i := range seen.samples {
		at := &seen.samples[i]
		x, y, depth := v.project(at.at)
		if max(math.Abs(x), math.Abs(y)) > 1 {
			continue
		}
		area, central := pixel/(depth*depth*depth), 1-x*x
		counts[at.number]++
		areas[at.number] += area
		looms += area * at.looming * (0.4 + 0.6*central)
		if at.sky {
			sky += area * skyStride * skyStride
		} else if at.pole {
			poles += area * central * central
		}
	}
	cuts := []float64{0}
	for n := 1; n < len(counts); n++ {
		if counts[n] > 0 {
			const spoilt = 0.08 // the share of a thing that it can't lose unnoticed
			cuts = append(cuts, math.Sqrt(areas[n])*min((1-counts[n]/seen.sizes[n])/spoilt, 1))
		}
	}
	return loomingWeight*math.Sqrt(looms) + cutWeight*slices.Max(cuts) + poleWeight*math.Sqrt(poles) + skylessWeight*max(1-sky/enoughSky, 0)
}
