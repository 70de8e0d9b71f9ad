package landform

import "github.com/puttscape/puttscape/internal/geo/formation"

// A concession is how far a landform gives way to holes that did not fit on it.
type concession struct {
	room   float64 // multiplies the area of a site that the land chooses
	relief float64 // the share of it that is kept
	smooth bool    // the site is cleared of crags, scarps and the gorge
}

// concessions returns those that the land may make, in order.
func (land Land) concessions() []concession {
	all := []concession{{1, 1, false}, {1.15, 1, false}, {1.35, 1, false}, {1.5, 0.7, false}, {1.6, 0.4, true}, {2.5, 0.08, true}}
	switch {
	case land.Form == formation.Rolling, land.settled, land.Kept != nil && (land.Relief == nil || *land.Relief == land.Kept.Relief):
		return all[:1]
	case land.Picked && !land.banked:
		return all[:3] // rolling land is better than a form that is barely there
	case land.Sited:
		return all[2:] // more room is not to be had
	}
	return all
}

func (land Land) concession() concession { return land.concessions()[land.conceded] }

// Gentler returns land that is easier to build on, if there is any. A landform that the seed picked
// ends as rolling land, and one that was asked for ends nearly level. A revision's land stays as it is.
func (land Land) Gentler() (Land, bool) {
	switch {
	case land.conceded+1 < len(land.concessions()):
		land.conceded++
		return land, true
	case land.Picked && land.Form != formation.Rolling:
		return land.Rolling(), true
	}
	return land, false
}

// Rolling returns the rolling land of the same theme and seed.
func (land Land) Rolling() Land { return FromNoise(land.Settings, land.Seed) }

// Softened reports whether the land has given up some of its relief.
func (land Land) Softened() bool { return land.concession().relief < 1 }

// Settled returns land that was shaped to a plan before, and so can give way no more. Rolling land has no plan.
func (land Land) Settled(plan *formation.Plan) Land {
	land.Planned, land.settled = plan, true
	return land
}
