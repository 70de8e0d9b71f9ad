package theme

// desert is an oasis in the late afternoon: dunes and ledges, cactus, sandstone and adobe.
func desert() *Theme {
	return &Theme{
		Name: "desert",
		Land: Landform{Relief: 2.2, FeatureSize: 36, Roughness: 0.34, Warp: 0.35, Dunes: 0.5, Terraces: 0.35, Backdrop: 5, Erosion: 0.4, Ponds: 1},
		Ground: Ground{
			Cover: Sand, Lawn: [2]Colour{0xd6ad74, 0xe6c590}, Wild: [2]Colour{0xcf9a60, 0xe3bb80},
			Lush: 0x769c48, Dry: 0xecd3a0, Worn: 0xbf9362, Litter: 0xa98756, Steep: 0xdca068,
			Shore: 0xb79b6c, Track: 0xc4a07a, Earth: [2]Colour{0x9a5334, 0xd39a64},
			Damp: 0.08, Beach: 0.35, Verge: 0.3,
		},
		Water: Water{Colour: 0x08a8b4, Opacity: 0.62, Bed: 0x1c6e70},
		Light: Light{Sun: 0xffedd0, Sky: 0x62a2e0, Haze: 0xf0e2cf, Elevation: 38, Bearing: 240},
		Built: Built{
			Felt: [2]Colour{0x278c52, 0x35a060}, Rough: 0x557a34, Sand: 0xf3e2b8,
			Rail:   Finish{Blocks, 0xb5653f, 0xd08a5a, 0x84472e},
			Paving: Finish{Bricks, 0xb4694a, 0xcf8b63, 0xdcc39a}, Kerb: 0xefe0c2,
			Timber:  Finish{Planks, 0x82634a, 0xa98a6a, 0x4f3b2b},
			Masonry: Finish{Blocks, 0xbf8455, 0xdcaa76, 0x93623e},
			Roof:    Finish{Shingles, 0xa64c30, 0xc96d44, 0x6e3020},
			Plaster: 0xf5e4c6, Metal: 0x3b2c25, Accent: 0x19a3ad, Lamp: TimberPost,
		},
		Rocks: Rocks{
			Dark: 0xa65a3a, Light: 0xd9955f, Moss: 0xe3bb80, Mossiness: 0.25, Angularity: 0.75, Strata: true,
			Radius: Range{0.25, 1.1}, Height: Range{0.7, 1.4}, Variants: 6, Abundance: 2.5,
		},
		Edge:     Edge{Adobe, 0xcf9a6e, 0xeac79c},
		Surfaces: []Surface{{"sand", 5}, {"gravel", 3}, {"pit", 2}, {"water", 1}},
		Lushness: map[string]float64{Trees: -0.35, Shrubs: -0.2, Flowers: -0.2},
		Species: []Species{
			{
				Name: "saguaro", Layer: Trees, Form: Saguaro, Variants: 5, Abundance: 4,
				Height: Range{2.4, 5.2}, Radius: 0.23, Trunk: 0.28, Stem: 0.085, Habitat: Habitat{Wet: -0.7, Steep: 0.3, High: 0.3},
				Leaf: [2]Colour{0x3f7048, 0x86ad68},
			},
			{
				Name: "joshua_tree", Layer: Trees, Form: Yucca, Variants: 4, Abundance: 1.6,
				Height: Range{2.6, 4.4}, Radius: 0.42, Trunk: 0.33, Stem: 0.1, Habitat: Habitat{Wet: -0.4, High: 0.4},
				Leaf: [2]Colour{0x4f7a3c, 0xa5ba5e}, Bark: 0x86694c,
			},
			{
				Name: "palo_verde", Layer: Trees, Form: Umbrella, Variants: 3, Abundance: 1.3,
				Height: Range{3, 4.6}, Radius: 0.55, Trunk: 0.42, Stem: 0.17, Habitat: Habitat{Wet: 0.2, High: -0.4, Tended: 0.3},
				Leaf: [2]Colour{0x77903c, 0xcdd060}, Bark: 0x7d7a44,
			},
			{
				Name: "date_palm", Layer: Trees, Form: Palm, Variants: 3, Abundance: 1.2,
				Height: Range{4, 7}, Radius: 0.36, Trunk: 0.55, Stem: 0.14, Habitat: Habitat{Wet: 1, High: -0.6, Tended: 0.7},
				Leaf: [2]Colour{0x3f7038, 0x8fae50}, Bark: 0x8d6b48, Blooms: []Colour{0xd98a2c},
			},
			{
				Name: "agave", Layer: Shrubs, Form: Rosette, Variants: 3, Abundance: 2.5,
				Height: Range{0.5, 1}, Radius: 0.8, Habitat: Habitat{Steep: 0.3, Tended: 0.5},
				Leaf: [2]Colour{0x4a8078, 0x9cc4ac},
			},
			{
				Name: "prickly_pear", Layer: Shrubs, Form: Pads, Variants: 4, Abundance: 2,
				Height: Range{0.6, 1.15}, Radius: 0.7, Habitat: Habitat{Wet: -0.4},
				Leaf: [2]Colour{0x4f8448, 0x93b866}, Blooms: []Colour{0xe0457a, 0xf5c93c},
			},
			{
				Name: "sagebrush", Layer: Shrubs, Form: Bush, Variants: 3, Abundance: 3,
				Height: Range{0.4, 0.85}, Radius: 0.85, Habitat: Habitat{Tended: -0.6},
				Leaf: [2]Colour{0x6b805a, 0xb2bd8c},
			},
			{
				Name: "bougainvillea", Layer: Shrubs, Form: Bush, Variants: 3, Abundance: 0.9,
				Height: Range{0.6, 1.15}, Radius: 0.8, Habitat: Habitat{Wet: 0.6, Tended: 1},
				Leaf: [2]Colour{0x46703a, 0x80a04a}, Blooms: []Colour{0xf858a8, 0xfd9a58},
			},
			{
				Name: "bunchgrass", Layer: Flowers, Form: Tuft, Variants: 4, Abundance: 3,
				Height: Range{0.25, 0.5}, Radius: 0.7, Habitat: Habitat{Tended: -0.3},
				Leaf: [2]Colour{0x9c8c4a, 0xe8d696},
			},
			{
				Name: "barrel_cactus", Layer: Flowers, Form: Barrel, Variants: 3, Abundance: 0.9,
				Height: Range{0.2, 0.4}, Radius: 1, Habitat: Habitat{Wet: -0.6, Tended: 0.6},
				Leaf: [2]Colour{0x4a7c42, 0xa3bc5e}, Blooms: []Colour{0xf5c632, 0xe8553c},
			},
			{
				Name: "poppy", Layer: Flowers, Form: Daisies, Variants: 3, Abundance: 1.8,
				Height: Range{0.18, 0.3}, Radius: 0.9, Habitat: Habitat{Wet: 0.2, Tended: 0.5},
				Leaf: [2]Colour{0x5f8552, 0x9cb47a}, Blooms: []Colour{0xf7962a, 0xf8d03e, 0xb868cc},
			},
			{
				Name: "aloe", Layer: Flowers, Form: Rosette, Variants: 3, Abundance: 1,
				Height: Range{0.22, 0.4}, Radius: 0.85, Habitat: Habitat{Shade: 0.5, Tended: 0.7},
				Leaf: [2]Colour{0x5c8a50, 0xc99a68},
			},
			{
				Name: "cattail", Layer: Reeds, Form: Rushes, Variants: 3, Abundance: 2,
				Height: Range{0.7, 1.2}, Radius: 0.33, Habitat: Habitat{Wet: 1},
				Leaf: [2]Colour{0x587f38, 0xb4bd60}, Blooms: []Colour{0x70492c},
			},
		},
	}
}
