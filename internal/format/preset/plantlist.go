package preset

import (
	"fmt"
	"path"
	"strconv"
)

// writePlantList lists every plant, whether the scene holds it or not. No field needs quoting, since
// the names are the theme's.
func (j *job) writePlantList() {
	e, list := j.engine, []byte("name,species,variant,layer,x,y,z,heading,height,crown_radius\n")
	for _, p := range j.set.Plants {
		list = fmt.Appendf(list, "%s,%s,%d,%s", p.Name, p.Kind, p.Variant+1, p.Species.Layer)
		foot := e.point(p.Foot)
		for _, x := range append(foot[:], e.heading(p.Heading), e.length(p.Height), e.length(p.Radius)) {
			list = strconv.AppendFloat(append(list, ','), x, 'f', -1, 64)
		}
		list = append(list, '\n')
	}
	j.files[e.plantList], j.facts.Plants = list, e.plantList
	if dir := path.Dir(e.plantList); dir != "." {
		j.files[dir+"/.gdignore"] = []byte{}
	}
}
