package obstacles

// bar draws a hooped drum from each round solid, and a striped beam with brass ends from each box.
func (m *model) bar(solids []piece) {
	const ferrule, stripe = 0.025, 0.11 // m
	for _, p := range solids {
		if len(p) > boxFaces {
			m.banded(m.timber, p, up(), 0, 1)
			continue
		}
		way := longWay(p)
		p = chamfered(p, way, 0.1*size(p, thinWay(p)))
		low, high := extent(p, way)
		draw(m.brass, way, slab(p, way, low, low+ferrule), slab(p, way, high-ferrule, high))
		m.striped(slab(p, way, low+ferrule, high-ferrule), way, stripe)
	}
}
