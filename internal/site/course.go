// Package site is the model of a course that the stages make and everything else reads. It lists what
// occupies the site as [Features].
//
// Package course has the same types for the public, and documents their fields. Lengths are in metres,
// and places are in world space.
package site

import (
	"slices"

	"github.com/puttscape/puttscape/camera"
	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/geo/frame"
	"github.com/puttscape/puttscape/internal/site/theme"
	"github.com/puttscape/puttscape/terrain"
)

// A Course is a course, or as much of one as has been made. Nothing that it refers to is changed once it is set.
type Course struct {
	Name       string         `json:"name"`
	Seed       int64          `json:"seed"`
	ThemeName  string         `json:"theme"`
	Landform   string         `json:"landform,omitempty"`
	Size       [2]float64     `json:"size"`
	Site       Plot           `json:"site"`
	Gate       Gate           `json:"gate"`
	Holes      []Hole         `json:"holes"`
	Walkways   []Walkway      `json:"walkways"`
	Bypasses   []Walkway      `json:"bypasses,omitempty"`
	Accessible int            `json:"accessible,omitempty"`
	Routes     []Walkway      `json:"routes,omitempty"`
	Walls      []Wall         `json:"walls,omitempty"`
	Ponds      []Pond         `json:"ponds,omitempty"`
	Streams    []Stream       `json:"streams,omitempty"`
	Sea        *Sea           `json:"sea,omitempty"`
	Props      []Prop         `json:"props,omitempty"`
	Landmarks  []Landmark     `json:"landmarks,omitempty"`
	Retained   Retained       `json:"existing,omitzero"`
	Audit      Audit          `json:"audit"`
	Revisions  []RevisionNote `json:"revisions,omitempty"`
	// Formation is what a revision shapes the same land from, in the layout's coordinates.
	Formation *formation.Plan `json:"formation,omitempty"`
	Ledger    Ledger          `json:"ledger,omitzero"`
	// Focus is nil, but in a course that a local revision has changed.
	Focus *Focus `json:"focus,omitempty"`
	// Survey is nil for land that is made up, and in an older course.
	Survey *Survey `json:"survey,omitempty"`
	// Existing is the land before any earthworks, on the grid of Ground. An older course has none.
	Existing *terrain.Field `json:"-"`

	Rates map[string]float64 `json:"rates,omitempty"`

	Ground *terrain.Field `json:"-"`
	Plants []Plant        `json:"-"`
	Flight *camera.Flight `json:"-"`
	Theme  *theme.Theme   `json:"-"`
	Source Source         `json:"-"`
}

// Of returns the model of a *course.Course, with its theme resolved and an id for everything. It
// shares the course's data. Package course sets it, so that the conversion is no part of its API.
var Of func(course any) (*Course, error)

// Ways returns the walkways, then the bypasses, and then the routes.
func (c *Course) Ways() []Walkway { return slices.Concat(c.Walkways, c.Bypasses, c.Routes) }

// A Source is what a course was made from. One that a program put together has none.
type Source struct {
	Recipe string            // TOML, with paths that lead to the files
	Files  map[string][]byte // by their names in the course folder
}

// A Plot is the land that the course stands on.
type Plot struct {
	Boundary  geom.Polygon   `json:"boundary"`
	KeepClear []geom.Polygon `json:"keep_clear,omitempty"`
	Origin    [3]float64     `json:"origin"`
	North     float64        `json:"north"`
	EPSG      int            `json:"epsg,omitempty"`
	Units     string         `json:"units,omitempty"`
}

// Frame relates the world to the designer's coordinates.
func (p Plot) Frame() frame.Frame {
	unit, _ := frame.ParseUnit(p.Units) // Validate reports an unknown one
	return frame.Frame{Origin: p.Origin, North: p.North, Unit: unit}
}

// An Audit is a course's measurements of itself.
type Audit struct {
	LeastGap        float64   `json:"least_gap"`
	Links           []float64 `json:"links"`
	MeanLink        float64   `json:"mean_link"`
	LongestLink     float64   `json:"longest_link"`
	WalkLength      float64   `json:"walk_length"`
	SteepestPath    float64   `json:"steepest_path"`
	Flights         int       `json:"flights"`
	Risers          int       `json:"risers"`
	StepFree        int       `json:"step_free"`
	SteepestBank    float64   `json:"steepest_bank"`
	WallLength      float64   `json:"wall_length"`
	Cut             float64   `json:"cut"`
	Fill            float64   `json:"fill"`
	SiteArea        float64   `json:"site_area"`
	PavedArea       float64   `json:"paved_area"`
	TurfArea        float64   `json:"turf_area"`
	WaterArea       float64   `json:"water_area"`
	CameraClearance float64   `json:"camera_clearance"`
	SeenFromGate    string    `json:"seen_from_gate,omitempty"`
	Warnings        []string  `json:"warnings,omitempty"`

	Accessible      int              `json:"accessible,omitempty"`
	AccessibleHoles []AccessibleHole `json:"accessible_holes,omitempty"`
	AccessibleRoute []AccessibleLeg  `json:"accessible_route,omitempty"`
	Unmet           []string         `json:"unmet,omitempty"`
}
