package course

import (
	"github.com/puttscape/puttscape/course/hole"
)

// chooseHoles gives the holes in playing order, and whether any of them are generated.
func (j *job) chooseHoles(tighten int) (holes []hole.Hole, generated bool, err error) {
	for _, path := range j.recipe.Holes.Files {
		data, err := j.read(path, hole.MaxFileSize)
		if err != nil {
			return nil, false, err
		}
		file, err := hole.Parse(path, data)
		if err != nil {
			return nil, false, err
		}
		holes = append(holes, file.Holes...)
	}
	if len(holes) == 0 {
		return nil, false, j.recipe.fault("holes.files", "no holes are given")
	}
	for i := 0; len(holes) < j.recipe.Holes.Count; i++ {
		holes = append(holes, holes[i])
	}
	if count := j.recipe.Holes.Count; count > 0 {
		holes = holes[:count]
	}
	return holes, false, nil
}
