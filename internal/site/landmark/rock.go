package landmark

func rockKinds() []Kind {
	return []Kind{
		{Name: "mine", Label: "mine", Width: 4.8, Depth: 3, Overhang: 0.4, Height: [2]float64{6.2, 7.2}, Passable: true, Grand: true,
			Nouns: []string{"Mine", "Adit", "Lode", "Diggings"}},
		{Name: "cave", Label: "cave behind a waterfall", Width: 5.2, Depth: 3.2, Overhang: 0.3, Height: [2]float64{4.6, 5.4}, Passable: true,
			Nouns: []string{"Cave", "Grotto", "Falls"}},
		{Name: "rock_arch", Label: "rock arch", Width: 5.4, Depth: 2, Overhang: 0.4, Height: [2]float64{4.4, 5.6}, Passable: true,
			Nouns: []string{"Arch", "Window", "Needle"}},
	}
}
