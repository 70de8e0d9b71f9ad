package render

// The stars are fixed to the sky, at most one to each cell of a grid on the faces of a cube. Each is a
// spot about two pixels wide whatever the lens, so that it keeps its light as it crosses the pixels.
const (
	starCells  = 32   // from the middle of a face to its edge
	starMargin = 0.17 // of a cell, which a star's middle keeps clear of
	starPixels = 1.5  // from a star's middle to its rim
	// starAngle is that radius in radians, in a picture so large that it needs no widening.
	starAngle     = 0.0014
	brightestStar = 2.4
	// emptyCells is the share of the cells that have no star. With one in each, the grid would show.
	emptyCells = 0.66
)

// starlight returns the light of the stars in a direction of unit length, for pixels of some angle.
func starlight(direction vec, pixel float32) vec {
	// The greatest axis comes first. Stars mirrored from the opposite face would show, so faces are numbered.
	p, face := direction, uint32(0)
	switch x, y, z := abs(p.x), abs(p.y), abs(p.z); {
	case y >= x && y >= z:
		p, face = vec{p.y, p.x, p.z}, 2
	case z >= x:
		p, face = vec{p.z, p.x, p.y}, 4
	}
	if p.x < 0 {
		p.x, face = -p.x, face+1
	}
	u, v := uint32((p.y/p.x+1)*starCells), uint32((p.z/p.x+1)*starCells)
	h := scramble(face<<16 | u<<8 | v)
	random := func(shift int) float32 { return float32(h>>shift&255) * (1.0 / 255) }
	magnitude := random(16)
	if magnitude < emptyCells {
		return vec{}
	}
	place := func(cell uint32, shift int) float32 {
		return (float32(cell)+starMargin+(1-2*starMargin)*random(shift))*(1.0/starCells) - 1
	}
	off := p.sub(vec{1, place(u, 0), place(v, 8)}.unit())
	// A star may not reach out of its cell, which is half as wide at a face's edge.
	radius := atMost(atLeast(starPixels*pixel, starAngle), 0.6*starMargin/starCells)
	spot := 1 - off.dot(off)/(radius*radius)
	if spot <= 0 {
		return vec{}
	}
	// Most stars are faint, and all are fainter when they are spread wider.
	rare := pow5(magnitude * magnitude)
	strength := brightestStar * (0.1*rare + 0.025*magnitude + pow5(rare)) * starAngle / atLeast(starPixels*pixel, starAngle)
	return vec{0.7, 0.82, 1}.lerp(vec{1, 0.88, 0.7}, random(24)).scale(strength * spot * spot)
}

// scramble mixes the bits of a number, as the last step of MurmurHash3 does.
func scramble(h uint32) uint32 {
	h = (h ^ h>>16) * 0x85ebca6b
	h = (h ^ h>>13) * 0xc2b2ae35
	return h ^ h>>16
}
