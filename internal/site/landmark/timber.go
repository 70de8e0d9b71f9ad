package landmark

// Windmill is the kind whose sails sweep its doorway.
const Windmill = "windmill"

// A windmill's sails turn about Z, in metres. Their hub is SailRadius under its height, and SailStandOff
// before its footprint. Where it is played through, they belong to the hole, and its height is SweepingHeight.
const (
	SailRadius     = 3.38
	SailWidth      = 0.75
	SailStandOff   = 0.18
	SweepingHeight = 2*SailRadius + 0.015
)

func timberKinds() []Kind {
	return []Kind{
		{Name: Windmill, Label: "windmill", Width: 3, Depth: 3, Overhang: 1.95, Height: [2]float64{9.2, 9.8}, Passable: true, Grand: true,
			Nouns: []string{"Windmill", "Mill", "Sails"}},
		{Name: "watermill", Label: "water mill", Width: 3, Depth: 3.8, Overhang: 1.2, Height: [2]float64{5.2, 6}, Needs: Stream,
			Nouns: []string{"Water Mill", "Millrace", "Weir"}},
		{Name: "barn", Label: "hay barn", Width: 3.6, Depth: 3, Overhang: 0.6, Height: [2]float64{4.6, 4.9}, Passable: true,
			Nouns: []string{"Barn", "Hayloft", "Granary"}},
		{Name: "windpump", Label: "wind pump", Width: 3.4, Depth: 2.2, Overhang: 0.6, Height: [2]float64{6.5, 8},
			Nouns: []string{"Wind Pump", "Well", "Waterhole"}},
		{Name: "wreck", Label: "wreck", Width: 6.6, Depth: 2.6, Overhang: 0.9, Height: [2]float64{7.2, 8}, Passable: true, Grand: true,
			Nouns: []string{"Wreck", "Galleon", "Hulk"}},
	}
}
