package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/puttscape/puttscape/internal/geo/pose"
)

// joints returns what each joint of a skin does to a vertex, in the pose that the file is saved in.
func (r *reader) joints(index *int) ([]pose.Matrix, error) {
	if index == nil {
		return nil, nil
	}
	skin, err := item(r.Skins, *index, "skin")
	if err != nil {
		return nil, err
	}
	if r.size += len(skin.Joints); r.size > maxTriangles {
		return nil, errTooLarge
	}
	joints := slices.Repeat([]pose.Matrix{pose.Identity().Matrix()}, len(skin.Joints))
	if skin.InverseBindMatrices != nil {
		if joints, err = r.matrices(*skin.InverseBindMatrices, len(joints)); err != nil {
			return nil, err
		}
	}
	for i, node := range skin.Joints {
		place, found := r.places[node]
		if !found {
			return nil, damaged("joint %d is not in its scene", node)
		}
		joints[i] = place.matrix.Mul(joints[i])
	}
	r.warn("its armature is left behind, and it keeps the pose that it was saved in")
	return joints, nil
}

// skinning returns the transform of each vertex: that of its node, or the blend of its joints'.
func (v *vertices) skinning(node pose.Matrix, joints []pose.Matrix) func(vertex int) pose.Matrix {
	if joints == nil {
		return func(int) pose.Matrix { return node }
	}
	blends := make([]pose.Matrix, len(v.used))
	for set := 0; ; set++ {
		numbers, weights := v.read(fmt.Sprintf("JOINTS_%d", set), 4, 4), v.read(fmt.Sprintf("WEIGHTS_%d", set), 4, 4)
		if numbers == nil || weights == nil {
			break
		}
		for i := range blends {
			for k, weight := range weights[i] {
				if number := numbers[i][k]; number >= 0 && number < float64(len(joints)) {
					blends[i] = addWeighted(blends[i], joints[int(number)], weight)
				} else if weight != 0 && v.err == nil {
					v.err = damaged("a vertex has a joint that its skin lacks")
				}
			}
		}
	}
	return func(vertex int) pose.Matrix { return cmp.Or(blends[vertex], node) }
}

func addWeighted(sum, m pose.Matrix, weight float64) pose.Matrix {
	return pose.Matrix{
		X: sum.X.Add(m.X.Scale(weight)), Y: sum.Y.Add(m.Y.Scale(weight)), Z: sum.Z.Add(m.Z.Scale(weight)), Origin: sum.Origin.Add(m.Origin.Scale(weight)),
	}
}
