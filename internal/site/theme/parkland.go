package theme

// parkland is a garden in early summer: rolling lawns, broad trees, brick and oak.
func parkland() *Theme {
	return &Theme{
		Name: "parkland",
		Land: Landform{Relief: 2.4, FeatureSize: 38, Roughness: 0.38, Warp: 0.25, Backdrop: 3, Erosion: 0.6, Ponds: 2},
		Ground: Ground{
			Cover: Turf, Lawn: [2]Colour{0x64963c, 0x85ad4a}, Wild: [2]Colour{0x5f8a3c, 0x92a850},
			Lush: 0x4f8a3c, Dry: 0xb0b95c, Worn: 0xa08f5e, Litter: 0x55662f, Steep: 0x958d74,
			Shore: 0x9a9066, Track: 0xcdb98e, Earth: [2]Colour{0x57402c, 0x86664a},
			Damp: 0.5, Beach: 0.3, Verge: 0.24,
		},
		Water: Water{Colour: 0x1f93a6, Opacity: 0.56, Bed: 0x1a5c58, Lilies: 0.7},
		Light: Light{Sun: 0xfff2dc, Sky: 0x6ba6e6, Haze: 0xd5e5ee, Elevation: 44, Bearing: 235},
		Built: Built{
			Felt: [2]Colour{0x1f8a45, 0x2c9f52}, Rough: 0x2a6b2c, Sand: 0xe8d5a2,
			Rail:   Finish{Planks, 0x9a6a3e, 0xbb8a55, 0x6b4527},
			Paving: Finish{Flags, 0xc9b797, 0xe2d4b6, 0x968769}, Kerb: 0xa8674a,
			Timber:  Finish{Planks, 0x8d6540, 0xb08a5c, 0x523823},
			Masonry: Finish{Bricks, 0x9d543d, 0xbd7554, 0xcfc1a6},
			Roof:    Finish{Shingles, 0x8c4434, 0xb05e43, 0x582b22},
			Plaster: 0xf4ecd8, Metal: 0x26392f, Accent: 0xdc3f34, Lamp: CastIron,
		},
		Rocks: Rocks{
			Dark: 0x85827a, Light: 0xb8b2a3, Moss: 0x74893f, Mossiness: 0.4, Angularity: 0.4,
			Radius: Range{0.2, 0.7}, Height: Range{0.65, 1}, Variants: 5, Abundance: 1,
		},
		Edge:     Edge{Hedge, 0x3b6e2f, 0x78ab42},
		Surfaces: []Surface{{"rough", 2}, {"sand", 4}, {"water", 3}, {"gravel", 0.7}, {"pit", 0.2}},
		Species: []Species{
			{
				Name: "oak", Layer: Trees, Form: Broadleaf, Variants: 4, Abundance: 3,
				Height: Range{4.5, 8}, Radius: 0.46, Trunk: 0.3, Stem: 0.1, Habitat: Habitat{Wet: -0.2, High: 0.3, Tended: -0.4},
				Leaf: [2]Colour{0x3a6e2e, 0x80b040}, Bark: 0x6b5239,
			},
			{
				Name: "birch", Layer: Trees, Form: Slender, Variants: 3, Abundance: 2,
				Height: Range{4, 7}, Radius: 0.27, Trunk: 0.34, Stem: 0.07, Habitat: Habitat{High: 0.3, Steep: 0.4, Tended: 0.2},
				Leaf: [2]Colour{0x5c8f35, 0xb2cc52}, Bark: 0xe6e1d3,
			},
			{
				Name: "cherry", Layer: Trees, Form: Broadleaf, Variants: 3, Abundance: 0.55,
				Height: Range{3, 4.6}, Radius: 0.48, Trunk: 0.36, Stem: 0.1, Habitat: Habitat{Wet: -0.1, Tended: 1},
				Leaf: [2]Colour{0xe08cab, 0xfabbd0}, Bark: 0x5b3f36, Blooms: []Colour{0xffe6ee},
			},
			{
				Name: "maple", Layer: Trees, Form: Broadleaf, Variants: 3, Abundance: 0.4,
				Height: Range{3.4, 5.6}, Radius: 0.4, Trunk: 0.33, Stem: 0.1, Habitat: Habitat{Tended: 0.6},
				Leaf: [2]Colour{0xb8742c, 0xf0bf50}, Bark: 0x5f4634,
			},
			{
				Name: "willow", Layer: Trees, Form: Weeping, Variants: 3, Abundance: 0.7,
				Height: Range{4, 6}, Radius: 0.5, Trunk: 0.14, Stem: 0.12, Habitat: Habitat{Wet: 1, High: -0.8},
				Leaf: [2]Colour{0x5c8c3e, 0xb3cc68}, Bark: 0x6d5c42,
			},
			{
				Name: "poplar", Layer: Trees, Form: Column, Variants: 3, Abundance: 1,
				Height: Range{5.5, 9.5}, Radius: 0.15, Trunk: 0.1, Stem: 0.04, Habitat: Habitat{Wet: 0.3, Tended: -0.8},
				Leaf: [2]Colour{0x336631, 0x74a443}, Bark: 0x6d5f4a,
			},
			{
				Name: "box", Layer: Shrubs, Form: Bush, Variants: 3, Abundance: 5,
				Height: Range{0.45, 1}, Radius: 0.72, Habitat: Habitat{Tended: 0.3},
				Leaf: [2]Colour{0x2f652e, 0x6ea43f},
			},
			{
				Name: "rhododendron", Layer: Shrubs, Form: Bush, Variants: 3, Abundance: 1.6,
				Height: Range{0.7, 1.4}, Radius: 0.75, Habitat: Habitat{Shade: 0.6, Tended: 0.5},
				Leaf: [2]Colour{0x2c5f35, 0x5c9443}, Blooms: []Colour{0xf585b2, 0xdb7cc8, 0xfaf0f2},
			},
			{
				Name: "hydrangea", Layer: Shrubs, Form: Bush, Variants: 3, Abundance: 0.8,
				Height: Range{0.55, 1}, Radius: 0.75, Habitat: Habitat{Wet: 0.6, Tended: 0.8},
				Leaf: [2]Colour{0x39733a, 0x70a84a}, Blooms: []Colour{0x9db4f8, 0xc4a6f4, 0xeef0fa},
			},
			{
				Name: "meadow_grass", Layer: Flowers, Form: Tuft, Variants: 4, Abundance: 3,
				Height: Range{0.22, 0.45}, Radius: 0.7, Habitat: Habitat{Tended: -0.5},
				Leaf: [2]Colour{0x5c8a35, 0xb4c862},
			},
			{
				Name: "daisy", Layer: Flowers, Form: Daisies, Variants: 4, Abundance: 3,
				Height: Range{0.2, 0.36}, Radius: 0.85, Habitat: Habitat{Shade: -0.6, Tended: 0.4},
				Leaf: [2]Colour{0x3f7a33, 0x7cb046}, Blooms: []Colour{0xfbf8ee, 0xf8d85a, 0xfbf8ee, 0xf6b9cc},
			},
			{
				Name: "lupin", Layer: Flowers, Form: Spires, Variants: 3, Abundance: 1.3,
				Height: Range{0.35, 0.62}, Radius: 0.5, Habitat: Habitat{Wet: -0.3, Shade: -0.3, Tended: 0.8},
				Leaf: [2]Colour{0x3f7840, 0x7fae5a}, Blooms: []Colour{0x9a80dc, 0xeb9cc0, 0x8f98e6},
			},
			{
				Name: "fern", Layer: Flowers, Form: Fern, Variants: 3, Abundance: 1.2,
				Height: Range{0.28, 0.5}, Radius: 1.05, Habitat: Habitat{Wet: 0.5, Shade: 1},
				Leaf: [2]Colour{0x357230, 0x7fb548},
			},
			{
				Name: "bulrush", Layer: Reeds, Form: Rushes, Variants: 3, Abundance: 2,
				Height: Range{0.7, 1.25}, Radius: 0.33, Habitat: Habitat{Wet: 1},
				Leaf: [2]Colour{0x4a7a35, 0xa0b958}, Blooms: []Colour{0x61402a},
			},
			{
				Name: "iris", Layer: Reeds, Form: Rushes, Variants: 3, Abundance: 1,
				Height: Range{0.5, 0.8}, Radius: 0.42, Habitat: Habitat{Wet: 0.8, Tended: 0.5},
				Leaf: [2]Colour{0x3a7a42, 0x83b55a}, Blooms: []Colour{0xf5d23c, 0x7c68d8},
			},
		},
	}
}
