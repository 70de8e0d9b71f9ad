package landform

import (
	"context"
	"slices"

	"github.com/puttscape/puttscape/geom"
	"github.com/puttscape/puttscape/internal/base/lists"
	"github.com/puttscape/puttscape/internal/base/portable"
	"github.com/puttscape/puttscape/internal/base/rng"
	"github.com/puttscape/puttscape/internal/gen/layout"
	"github.com/puttscape/puttscape/internal/geo/formation"
	"github.com/puttscape/puttscape/internal/site"
	"github.com/puttscape/puttscape/terrain"
)

// A Site is land that is shaped for a boundary, and what it asks of a layout there.
type Site struct {
	Land
	Setting layout.Setting
	Lost    float64 // m² within the boundary that no hole can stand on
}

// Shape returns the land of a plan, as it lies within a boundary.
func (land Land) Shape(ctx context.Context, plan formation.Plan, boundary geom.Polygon) (Site, error) {
	f := land.formation(plan)
	area := geom.Bounds(plan.Outline...).Grow(formation.Reach)
	field, err := terrain.Sample(ctx, LevelFunc(f.Height), area, 2*groundCell(area.Size()))
	if err != nil {
		return Site{}, err
	}
	if err := land.wear(ctx, field, plan.Outline); err != nil {
		return Site{}, err
	}
	survey, err := surveyOf(ctx, f, boundary)
	if err != nil {
		return Site{}, err
	}
	land.Source, land.Planned, land.plain = field.Smooth(), &plan, f.Plain
	s := Site{Land: land, Lost: survey.lost, Setting: layout.Setting{
		Landform: land.Form, Via: lists.Map(f.Sights, survey.nearestOpen), Drainage: f.Valleys,
	}}
	s.Setting.Unbuildable, s.Setting.Crossings = survey.barredIn(f)
	if land.Form == formation.Mountain {
		s.Setting.Torrent = torrent(field, plan)
	}
	if f.Sea {
		s.Setting.Sea = &site.Sea{}
	}
	return s, nil
}

// Barred returns the ground within a boundary on which planned land has no holes, as Shape does, but without raising the land.
func (land Land) Barred(ctx context.Context, boundary geom.Polygon) (unbuildable, crossings []geom.Polygon, err error) {
	f := land.formation(*land.Planned)
	survey, err := surveyOf(ctx, f, boundary)
	if err != nil {
		return nil, nil, err
	}
	unbuildable, crossings = survey.barredIn(f)
	return unbuildable, crossings, nil
}

// barredIn returns where nothing is built, and where only walkways are. They climb the scarps of stepped land.
func (s *survey) barredIn(f formation.Formation) (unbuildable, crossings []geom.Polygon) {
	if f.Stepped {
		return nil, s.unbuildable()
	}
	return s.unbuildable(), s.crossings()
}

// formation returns the land of a plan before it is eroded. The theme's hills are a faint swell on it.
func (land Land) formation(plan formation.Plan) formation.Formation {
	const steepest = 1.0 / 40 // their relief, as a share of their size
	hills := land.Settings
	hills.Relief = min(hills.Relief, formation.Swell(plan), steepest*hills.FeatureSize)
	swell := FromNoise(hills, land.Seed)
	return formation.New(land.Form, plan, rng.Derive(land.Seed, "detail"), func(p geom.Vec2) float64 { return swell.Eval2(p.X, p.Z) })
}

// wear erodes a field as if rock lay just under its soil: rain cuts gullies and scree gathers, but cliffs stand.
// The soil is thinnest on the site, where the slopes were shaped for holes.
func (land Land) wear(ctx context.Context, field *terrain.Field, outline geom.Polygon) error {
	const thinnest, thickest = 0.12, 0.6 // m
	worn, err := terrain.Sample(ctx, field, field.Bounds(), 2*field.Cell)
	if err != nil {
		return err
	}
	before := slices.Clone(worn.Heights)
	if err := worn.Erode(ctx, rng.Derive(land.Seed, "erosion"), land.Settings.Erosion); err != nil {
		return err
	}
	around := surroundings{site: geom.Bounds(outline...), width: formation.Reach / 4}
	for i, h := range worn.Heights {
		soil := thinnest + (thickest-thinnest)*min(around.outwards(worn.Point(i%worn.Cols, i/worn.Cols)), 1)
		worn.Heights[i] = float32(soil * portable.Tanh(float64(h-before[i])/soil))
	}
	for i := range field.Heights {
		field.Heights[i] += float32(worn.At(field.Point(i%field.Cols, i/field.Cols)))
	}
	return nil
}
