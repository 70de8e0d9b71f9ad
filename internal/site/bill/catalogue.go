package bill

import (
	"slices"

	"github.com/puttscape/puttscape/course/hole"
	"github.com/puttscape/puttscape/internal/site/obstacle"
	"github.com/puttscape/puttscape/internal/site/theme"
)

// The names of the items that are measured. A surface of a lane other than turf and water goes by its own name.
const (
	cut          = "cut"
	fill         = "fill"
	earthIn      = "earth_in"
	earthOut     = "earth_out"
	turf         = "turf"
	waterHazards = "water_hazards"
	edging       = "edging"
	kerbs        = "kerbs"
	raisedLanes  = "raised_lanes"
	laneBases    = "lane_bases"
	pipes        = "pipes"
	cups         = "cups"
	paving       = "paving"
	pavingEdges  = "paving_edges"
	pavingBases  = "paving_bases"
	stones       = "stepping_stones"
	stairs       = "stairs"
	decks        = "decks"
	bridges      = "bridges"
	handrails    = "handrails"
	guards       = "guards"
	wallFaces    = "wall_faces"
	liners       = "liners"
	streamLiners = "stream_liners"
	fence        = "fence"
	approach     = "approach"
	gate         = "gate"
	kiosk        = "kiosk"
	jetty        = "jetty"
)

// The sections of things that are counted by kind. The name of each is a rate too, for the kinds that have none.
const (
	obstacles = "obstacles"
	landmarks = "landmarks"
	furniture = "furniture"
	rocks     = "rocks"
	plants    = "plants"
)

// An entry is an item that any course may have.
type entry struct {
	section, name string
	measure       Measure
	description   string
	usual         bool // it is listed even if there is none of it
}

const usual, occasional = true, false

var catalogue = []entry{
	{"earthworks", cut, Volume, "Earth dug", usual},
	{"earthworks", fill, Volume, "Earth placed", usual},
	{"earthworks", earthIn, Volume, "Earth brought to the site", usual},
	{"earthworks", earthOut, Volume, "Earth taken from the site", usual},
	{"holes", turf, Area, "Putting turf", usual},
	{"holes", string(hole.Rough), Area, "Rough turf", occasional},
	{"holes", string(hole.Sand), Area, "Sand traps", occasional},
	{"holes", string(hole.Gravel), Area, "Gravel in lanes", occasional},
	{"holes", string(hole.Ice), Area, "Ice in lanes", occasional},
	{"holes", waterHazards, Area, "Pools in lanes", occasional},
	{"holes", string(hole.Pit), Area, "Pits in lanes", occasional},
	{"holes", string(hole.Transporter), Area, "Mouths of pipes and transporters", occasional},
	{"holes", edging, Length, "Rails round the lanes", usual},
	{"holes", kerbs, Length, "Low kerbs at the doors of accessible holes", occasional},
	{"holes", raisedLanes, Area, "Frames under lanes that are off the ground", occasional},
	{"holes", laneBases, Area, "Faces of masonry under lanes", occasional},
	{"holes", pipes, Length, "Pipes for the ball", occasional},
	{"holes", cups, Count, "Cup, flag and tee mat", usual},
	{"walkways", paving, Area, "Paving of paths, ramps, landings and the forecourt", usual},
	{"walkways", pavingEdges, Length, "Edging of paved walkways", usual},
	{"walkways", pavingBases, Area, "Faces of masonry under walkways", occasional},
	{"walkways", stones, Area, "Ground laid with stepping stones", occasional},
	{"walkways", stairs, Count, "Steps", usual},
	{"walkways", decks, Area, "Decks on posts", usual},
	{"walkways", bridges, Area, "Decks over water", occasional},
	{"walkways", handrails, Length, "Handrails", usual},
	{"walkways", guards, Length, "Railings along drops", usual},
	{"walls", wallFaces, Area, "Faces of retaining walls", usual},
	{"water", liners, Area, "Lining of ponds", usual},
	{"water", streamLiners, Area, "Lining of streams", occasional},
	{"entrance", fence, Length, "Fence or hedge on the boundary", usual},
	{"entrance", approach, Area, "Paving outside the gate", occasional},
	{"entrance", gate, Count, "Entrance arch", occasional},
	{"entrance", kiosk, Count, "Ticket kiosk", occasional},
	{"entrance", jetty, Count, "Jetty", occasional},
}

// fixedNames returns the names of rates that don't depend on the theme.
func fixedNames() []string {
	var names []string
	for _, e := range catalogue {
		names = append(names, e.name)
	}
	return slices.Concat(names, []string{obstacles, landmarks, furniture, rocks, plants}, theme.Layers())
}

// nameOf returns the name of the item for a kind of thing, which is the kind's own unless that is taken.
func nameOf(kind, section string) string {
	if slices.Contains(fixedNames(), kind) {
		return kind + "_" + section
	}
	return kind
}

// plainObstacle is the kind of an object that a hole's file gives none, or one of its own.
const plainObstacle = "plain_obstacle"

// RateNames returns all that a rate may be given for in a course of a theme, with some kinds of placed model.
// The built-in themes' species are among them, so that one table of rates serves for every theme.
func RateNames(own *theme.Theme, models []string) []string {
	names := fixedNames()
	add := func(section string, kinds ...string) {
		for _, kind := range kinds {
			if name := nameOf(kind, section); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	for _, t := range append([]*theme.Theme{own}, theme.All()...) {
		for _, s := range t.Species {
			add(plants, s.Name)
		}
		for _, p := range t.Props() {
			add(furniture, p.Name)
		}
		add(landmarks, t.LandmarkNames()...)
	}
	add(furniture, models...)
	for _, kind := range append(obstacle.Kinds(), "") {
		add(obstacles, obstacleKind(kind))
	}
	return names
}
