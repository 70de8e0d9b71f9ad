package theme

// alpine is a high meadow: ridges, spruce and larch, granite and weathered timber.
func alpine() *Theme {
	return &Theme{
		Name: "alpine",
		Land: Landform{Relief: 3.2, FeatureSize: 44, Roughness: 0.42, Warp: 0.2, Ridges: 0.55, Backdrop: 9, Erosion: 1, Ponds: 1},
		Ground: Ground{
			Cover: Turf, Lawn: [2]Colour{0x649a44, 0x8cb654}, Wild: [2]Colour{0x5a8a44, 0x94ac58},
			Lush: 0x45814a, Dry: 0xadb070, Worn: 0x9a9066, Litter: 0x5c5f38, Steep: 0x8f9092,
			Shore: 0xaaa99f, Track: 0xb9b4a6, Earth: [2]Colour{0x54514f, 0x868179},
			Damp: 0.5, Beach: 0.4, Verge: 0.3,
		},
		Water: Water{Colour: 0x12a0b8, Opacity: 0.56, Bed: 0x14647a},
		Light: Light{Sun: 0xfff3de, Sky: 0x5596e6, Haze: 0xd3e3f3, Elevation: 47, Bearing: 230},
		Built: Built{
			Felt: [2]Colour{0x1a8250, 0x27975e}, Rough: 0x276637, Sand: 0xdcd3bb,
			Rail:   Finish{Planks, 0x7a5233, 0x9e7046, 0x4d3220},
			Paving: Finish{Flags, 0xa5a6a4, 0xcbc9c0, 0x73746c}, Kerb: 0x7d7f82,
			Timber:  Finish{Planks, 0x7d5535, 0xa3764b, 0x44301f},
			Masonry: Finish{Flags, 0x7f8286, 0xb0b0ac, 0x56575a},
			Roof:    Finish{Shingles, 0x4b535e, 0x6d7682, 0x2d323a},
			Plaster: 0xf5f1e6, Metal: 0x2c2f35, Accent: 0xd92f2f, Lamp: TimberPost,
		},
		Rocks: Rocks{
			Dark: 0x7a7e86, Light: 0xb9bbbd, Moss: 0x7c9050, Mossiness: 0.25, Angularity: 0.9,
			Radius: Range{0.25, 1.1}, Height: Range{0.7, 1.25}, Variants: 6, Abundance: 2.5,
		},
		Edge:     Edge{Rails, 0x6f5238, 0xa5845e},
		Surfaces: []Surface{{"ice", 4}, {"gravel", 3}, {"rough", 2}, {"water", 2}, {"pit", 0.6}},
		Lushness: map[string]float64{Shrubs: -0.1},
		Species: []Species{
			{
				Name: "spruce", Layer: Trees, Form: Conifer, Variants: 4, Abundance: 5,
				Height: Range{4, 10}, Radius: 0.24, Trunk: 0.1, Stem: 0.04, Habitat: Habitat{Steep: 0.3, Tended: -0.5},
				Leaf: [2]Colour{0x24583c, 0x569656}, Bark: 0x5a4130,
			},
			{
				Name: "blue_fir", Layer: Trees, Form: Conifer, Variants: 3, Abundance: 1.6,
				Height: Range{2.6, 5.5}, Radius: 0.28, Trunk: 0.1, Stem: 0.04, Habitat: Habitat{Wet: 0.2, Tended: 0.7},
				Leaf: [2]Colour{0x2c5c52, 0x6ba38a}, Bark: 0x5a4638,
			},
			{
				Name: "larch", Layer: Trees, Form: Conifer, Variants: 3, Abundance: 1.2,
				Height: Range{4, 8}, Radius: 0.22, Trunk: 0.18, Stem: 0.04, Habitat: Habitat{High: 0.6, Wet: -0.3},
				Leaf: [2]Colour{0x9c7f2a, 0xe6c552}, Bark: 0x6a4a33,
			},
			{
				Name: "stone_pine", Layer: Trees, Form: Umbrella, Variants: 3, Abundance: 1,
				Height: Range{4, 6.5}, Radius: 0.36, Trunk: 0.45, Stem: 0.11, Habitat: Habitat{High: 0.7, Steep: 0.5, Tended: 0.4},
				Leaf: [2]Colour{0x27573a, 0x5c9150}, Bark: 0x8a5a3c,
			},
			{
				Name: "aspen", Layer: Trees, Form: Slender, Variants: 3, Abundance: 1.2,
				Height: Range{3.6, 6}, Radius: 0.25, Trunk: 0.36, Stem: 0.07, Habitat: Habitat{Wet: 0.7, High: -0.5, Tended: 0.6},
				Leaf: [2]Colour{0x6a9638, 0xc4d35e}, Bark: 0xe2e0d4,
			},
			{
				Name: "juniper", Layer: Shrubs, Form: Bush, Variants: 3, Abundance: 3,
				Height: Range{0.4, 0.85}, Radius: 0.95, Habitat: Habitat{High: 0.4, Steep: 0.5},
				Leaf: [2]Colour{0x30664a, 0x6ca672},
			},
			{
				Name: "alpenrose", Layer: Shrubs, Form: Bush, Variants: 3, Abundance: 2,
				Height: Range{0.45, 0.85}, Radius: 0.85, Habitat: Habitat{Shade: 0.3, Tended: 0.6},
				Leaf: [2]Colour{0x2f6038, 0x639648}, Blooms: []Colour{0xf76f98, 0xfba3c0},
			},
			{
				Name: "dwarf_spruce", Layer: Shrubs, Form: Conifer, Variants: 3, Abundance: 1.6,
				Height: Range{0.7, 1.5}, Radius: 0.4, Habitat: Habitat{Shade: 0.4},
				Leaf: [2]Colour{0x2a5c38, 0x69a055}, Bark: 0x5a4130,
			},
			{
				Name: "fescue", Layer: Flowers, Form: Tuft, Variants: 4, Abundance: 3,
				Height: Range{0.2, 0.42}, Radius: 0.7, Habitat: Habitat{Tended: -0.4},
				Leaf: [2]Colour{0x61874a, 0xc0c47c},
			},
			{
				Name: "gentian", Layer: Flowers, Form: Daisies, Variants: 4, Abundance: 3,
				Height: Range{0.16, 0.28}, Radius: 0.95, Habitat: Habitat{Shade: -0.6, High: 0.3, Tended: 0.4},
				Leaf: [2]Colour{0x3c7440, 0x76a856}, Blooms: []Colour{0x4a62e0, 0xfafaf2, 0xf7cf3a, 0xfafaf2},
			},
			{
				Name: "fireweed", Layer: Flowers, Form: Spires, Variants: 3, Abundance: 1.8,
				Height: Range{0.38, 0.68}, Radius: 0.45, Habitat: Habitat{Steep: 0.4, Tended: 0.6},
				Leaf: [2]Colour{0x3f7645, 0x7caa5e}, Blooms: []Colour{0xe07ab6, 0x9a86de},
			},
			{
				Name: "bracken", Layer: Flowers, Form: Fern, Variants: 3, Abundance: 1,
				Height: Range{0.28, 0.48}, Radius: 1.05, Habitat: Habitat{Wet: 0.4, Shade: 1},
				Leaf: [2]Colour{0x447436, 0x93b552},
			},
			{
				Name: "cotton_grass", Layer: Reeds, Form: Rushes, Variants: 3, Abundance: 2,
				Height: Range{0.4, 0.7}, Radius: 0.42, Habitat: Habitat{Wet: 1},
				Leaf: [2]Colour{0x55803f, 0xaab866}, Blooms: []Colour{0xfaf8f0},
			},
			{
				Name: "sedge", Layer: Reeds, Form: Tuft, Variants: 3, Abundance: 1,
				Height: Range{0.4, 0.75}, Radius: 0.55, Habitat: Habitat{Wet: 0.8},
				Leaf: [2]Colour{0x3f7745, 0x8fb562},
			},
		},
	}
}
