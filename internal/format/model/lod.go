package model

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"

	"github.com/puttscape/puttscape/internal/gfx/mesh"
	"github.com/puttscape/puttscape/internal/gfx/mesh/measure"
)

// The sizes on screen at which levels of detail serve.
const (
	lodPixels    = 8   // for each triangle along a level's side, which is the root of their number
	lodLargest   = 400 // pixels
	lodSmallest  = 32  // pixels, for level 1
	lodStep      = 0.6 // the most that a level's size is of the one before
	maxLODLevels = 16
)

var (
	lodName = regexp.MustCompile(`(?:LOD|(?:^|[^A-Za-z])[Ll]od|[a-z]Lod)[ _-]?(\d\d?)(?:\D|$)`)
	// colliderName matches Unreal's prefixes, Godot's endings for what is never drawn, and the usual words.
	colliderName = regexp.MustCompile(`(?i)^(UCX|UBX|USP|UCP)_|(^|[ _.-])(colonly|convcolonly|collider|collision)([_.]?\d+)?$`)
	// colliderEnding may mark a collider, or in Godot a mesh that is drawn and is its own collider.
	colliderEnding = regexp.MustCompile(`(?i)[_-](conv)?col([_.]?\d+)?$`)
)

// A levelRange is the levels of detail that a node belongs to. The zero value is all of them.
type levelRange struct {
	level   int
	stated  bool
	fixed   bool // by MSFT_lod, so that names don't count
	onwards bool // it serves for all coarser levels too
}

// orNamed returns the level that a name states, if it does.
func (l levelRange) orNamed(name string) levelRange {
	if match := lodName.FindStringSubmatch(name); match != nil && !l.fixed {
		level, _ := strconv.Atoi(match[1]) // it is two digits at most
		return levelRange{level: level, stated: true}
	}
	return l
}

func (l levelRange) has(level int) bool {
	return !l.stated || level == l.level || l.onwards && level > l.level
}

// A piece is a node with a mesh.
type piece struct {
	node   int
	levels levelRange
}

// pieces returns the nodes whose meshes are drawn.
func (r *reader) pieces() ([]piece, error) {
	names := map[string]bool{}
	for _, index := range r.order {
		if n := r.Nodes[index]; n.Mesh != nil {
			names[n.Name] = true
		}
	}
	var drawn, colliders []piece
	for _, index := range r.order {
		n, place := r.Nodes[index], r.places[index]
		if n.Mesh == nil {
			continue
		}
		shape, err := item(r.Meshes, *n.Mesh, "mesh")
		if err != nil {
			return nil, err
		}
		p := piece{index, place.levels}
		if !p.levels.stated {
			p.levels = p.levels.orNamed(shape.Name)
		}
		stem := colliderEnding.ReplaceAllString(n.Name, "")
		if place.collider || colliderName.MatchString(shape.Name) || stem != n.Name && (names[stem] || names[stem+"_LOD0"]) {
			colliders = append(colliders, p)
		} else {
			drawn = append(drawn, p)
		}
	}
	if drawn == nil {
		return colliders, nil // they are all that there is to see
	}
	for _, p := range colliders {
		n := r.Nodes[p.node]
		r.warn("its collision mesh %.80q is left behind", cmp.Or(n.Name, r.Meshes[*n.Mesh].Name))
	}
	return drawn, nil
}

// levelsOf returns the numbers of the levels that some pieces make, from the finest. Where no piece is called
// level 0, those with no level become it, as "tree" does beside "tree_LOD1".
func levelsOf(pieces []piece) []int {
	hasFinest := slices.ContainsFunc(pieces, func(p piece) bool { return p.levels.stated && p.levels.level == 0 })
	var levels []int
	for i := range pieces {
		l := &pieces[i].levels
		l.stated = l.stated || !hasFinest
		levels = append(levels, l.level)
	}
	slices.Sort(levels)
	return slices.Compact(levels)
}

// readLevels returns the model's mesh, with its further levels of detail.
func (r *reader) readLevels() (*mesh.Mesh, error) {
	pieces, err := r.pieces()
	if err != nil {
		return nil, err
	}
	levels := levelsOf(pieces)
	if len(levels) > maxLODLevels {
		return nil, fmt.Errorf("it is past the limit of %d levels of detail", maxLODLevels)
	}
	var finest *mesh.Mesh
	for _, level := range levels {
		var shape joiner
		for _, p := range pieces {
			if !p.levels.has(level) {
				continue
			}
			if err := r.readMesh(p.node, &shape); err != nil {
				return nil, err
			}
		}
		switch {
		case shape.parts == nil:
		case finest == nil:
			finest = &mesh.Mesh{Name: r.name, Parts: shape.parts}
		default:
			addLOD(finest, shape.parts)
		}
	}
	if finest == nil {
		return nil, errors.New("its scene has no triangles")
	}
	return finest, nil
}

// addLOD gives a mesh its next level, which serves once its triangles are a few pixels wide.
func addLOD(finest *mesh.Mesh, parts []*mesh.Part) {
	coarse := &mesh.Mesh{Name: fmt.Sprintf("%s_LOD%d", finest.Name, len(finest.LODs)+1), Parts: parts}
	below := min(max(lodPixels*math.Sqrt(float64(measure.Count(parts))), lodSmallest), lodLargest)
	if n := len(finest.LODs); n > 0 {
		below = min(below, lodStep*finest.LODs[n-1].Below)
	}
	finest.LODs = append(finest.LODs, mesh.LOD{Mesh: coarse, Below: below})

	// Some kits lay their levels out in a row, to show them.
	least, most := bounds(finest)
	low, high := bounds(coarse)
	if low.X > most.X || high.X < least.X || low.Z > most.Z || high.Z < least.Z {
		shift(parts, least.Lerp(most, 0.5).Sub(low.Lerp(high, 0.5)).Plan().At(0))
	}
}
