package theme

// tropical is an island garden: lagoons with white shores, palms, great leaves, bamboo and basalt.
func tropical() *Theme {
	return &Theme{
		Name: "tropical",
		Land: Landform{Relief: 2.4, FeatureSize: 34, Roughness: 0.4, Warp: 0.4, Ridges: 0.15, Backdrop: 5, Erosion: 0.8, Ponds: 3},
		Ground: Ground{
			Cover: Turf, Lawn: [2]Colour{0x64a044, 0x8dba50}, Wild: [2]Colour{0x438a3a, 0x7fae42},
			Lush: 0x3c9444, Dry: 0xc2c66e, Worn: 0xe0ce98, Litter: 0x3f6630, Steep: 0x77705f,
			Shore: 0xe6d6a8, Track: 0xd8c696, Earth: [2]Colour{0x4e3428, 0x8e5538},
			Damp: 0.5, Beach: 0.75, Verge: 0.7,
		},
		Water: Water{Colour: 0x14b4b8, Opacity: 0.5, Bed: 0x14869a, Lilies: 0.25},
		Light: Light{Sun: 0xfff5e0, Sky: 0x4aa8ee, Haze: 0xd4eef2, Elevation: 52, Bearing: 230},
		Built: Built{
			Felt: [2]Colour{0x128a52, 0x1fa161}, Rough: 0x1f6e35, Sand: 0xf6ebc6,
			Rail:   Finish{Planks, 0xc09a52, 0xdfbf78, 0x86642f},
			Paving: Finish{Flags, 0xdccba2, 0xf1e6c6, 0xb09e76}, Kerb: 0x5d5854,
			Timber:  Finish{Planks, 0x8a5532, 0xb27a48, 0x4d2e1b},
			Masonry: Finish{Flags, 0x55524f, 0x7c7670, 0x9e9480},
			Roof:    Finish{Thatch, 0xb08e4e, 0xdcc07c, 0x7a5e30},
			Plaster: 0xfbf2d9, Metal: 0x3a2b20, Accent: 0xf4602c, Lamp: Torch,
		},
		Rocks: Rocks{
			Dark: 0x55535a, Light: 0x88837f, Moss: 0x5a9438, Mossiness: 0.55, Angularity: 0.55,
			Radius: Range{0.22, 0.85}, Height: Range{0.7, 1.15}, Variants: 5, Abundance: 1.4,
		},
		Edge:     Edge{Palisade, 0xa98544, 0xdcc27c},
		Surfaces: []Surface{{"water", 4}, {"sand", 3}, {"rough", 2}, {"pit", 0.4}},
		Lushness: map[string]float64{Trees: 0.25, Shrubs: 0.1},
		Species: []Species{
			{
				Name: "coconut_palm", Layer: Trees, Form: Palm, Variants: 5, Abundance: 4.5,
				Height: Range{4.2, 8}, Radius: 0.42, Trunk: 0.55, Stem: 0.2, Habitat: Habitat{Wet: 0.4, Tended: 0.5},
				Leaf: [2]Colour{0x256e32, 0x7cb83e}, Bark: 0xa08662, Blooms: []Colour{0x7a6a2c},
			},
			{
				Name: "rain_tree", Layer: Trees, Form: Umbrella, Variants: 3, Abundance: 2,
				Height: Range{5, 8.5}, Radius: 0.55, Trunk: 0.42, Stem: 0.16, Habitat: Habitat{High: 0.3, Tended: -0.9},
				Leaf: [2]Colour{0x22652f, 0x62ab3a}, Bark: 0x6d5640,
			},
			{
				Name: "mango", Layer: Trees, Form: Broadleaf, Variants: 3, Abundance: 3,
				Height: Range{4, 7}, Radius: 0.45, Trunk: 0.3, Stem: 0.1, Habitat: Habitat{Tended: -0.7},
				Leaf: [2]Colour{0x1f6034, 0x559e3c}, Bark: 0x5f4a38,
			},
			{
				Name: "flame_tree", Layer: Trees, Form: Umbrella, Variants: 3, Abundance: 0.5,
				Height: Range{3.4, 5.2}, Radius: 0.56, Trunk: 0.44, Stem: 0.16, Habitat: Habitat{Wet: -0.3, Tended: 0.8},
				Leaf: [2]Colour{0xb43430, 0xe85240}, Bark: 0x6f5a48, Blooms: []Colour{0xff7c4c},
			},
			{
				Name: "banana", Layer: Shrubs, Form: Paddles, Variants: 4, Abundance: 3,
				Height: Range{1.1, 2}, Radius: 0.62, Habitat: Habitat{Wet: 0.5, Shade: 0.3},
				Leaf: [2]Colour{0x2f8236, 0x8fcc48}, Bark: 0x8fa04c,
			},
			{
				Name: "hibiscus", Layer: Shrubs, Form: Bush, Variants: 3, Abundance: 0.7,
				Height: Range{0.65, 1.25}, Radius: 0.75, Habitat: Habitat{Tended: 0.8},
				Leaf: [2]Colour{0x226a35, 0x5ca83e}, Blooms: []Colour{0xfd5560, 0xfd94b8, 0xfdd04a},
			},
			{
				Name: "cycad", Layer: Shrubs, Form: Fern, Variants: 3, Abundance: 3,
				Height: Range{0.6, 1.1}, Radius: 1, Habitat: Habitat{Shade: 0.5, Steep: 0.3},
				Leaf: [2]Colour{0x1f6a38, 0x66b445},
			},
			{
				Name: "cordyline", Layer: Shrubs, Form: Rosette, Variants: 3, Abundance: 0.45,
				Height: Range{0.6, 1.05}, Radius: 0.7, Habitat: Habitat{Tended: 0.7},
				Leaf: [2]Colour{0x7a2448, 0xdc5878},
			},
			{
				Name: "lemon_grass", Layer: Flowers, Form: Tuft, Variants: 4, Abundance: 2.5,
				Height: Range{0.28, 0.52}, Radius: 0.7, Habitat: Habitat{Tended: -0.4},
				Leaf: [2]Colour{0x448c35, 0xa8d058},
			},
			{
				Name: "sword_fern", Layer: Flowers, Form: Fern, Variants: 3, Abundance: 3,
				Height: Range{0.3, 0.55}, Radius: 1.05, Habitat: Habitat{Wet: 0.4, Shade: 1},
				Leaf: [2]Colour{0x25783a, 0x7cc648},
			},
			{
				Name: "ginger", Layer: Flowers, Form: Spires, Variants: 3, Abundance: 1,
				Height: Range{0.4, 0.7}, Radius: 0.5, Habitat: Habitat{Wet: 0.3, Tended: 0.8},
				Leaf: [2]Colour{0x257a3a, 0x6cb848}, Blooms: []Colour{0xee3a3c, 0xfb8f2a, 0xf56fa0},
			},
			{
				Name: "periwinkle", Layer: Flowers, Form: Daisies, Variants: 3, Abundance: 1,
				Height: Range{0.18, 0.32}, Radius: 0.9, Habitat: Habitat{Shade: -0.5, Tended: 0.5},
				Leaf: [2]Colour{0x277838, 0x66b246}, Blooms: []Colour{0xf77fb8, 0xfdf8f0, 0xc05fd6},
			},
			{
				Name: "taro", Layer: Reeds, Form: Paddles, Variants: 3, Abundance: 1,
				Height: Range{0.55, 1}, Radius: 0.7, Habitat: Habitat{Wet: 1, Tended: 0.3},
				Leaf: [2]Colour{0x23753f, 0x6dbd58}, Bark: 0x6a9c48,
			},
			{
				Name: "papyrus", Layer: Reeds, Form: Rushes, Variants: 3, Abundance: 1.5,
				Height: Range{0.8, 1.35}, Radius: 0.33, Habitat: Habitat{Wet: 1},
				Leaf: [2]Colour{0x3c8838, 0x9cc852}, Blooms: []Colour{0xc2c85e},
			},
		},
	}
}
