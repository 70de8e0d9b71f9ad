package landmark

func stoneKinds() []Kind {
	return []Kind{
		{Name: "keep", Label: "ruined keep", Width: 4.2, Depth: 3, Overhang: 0.3, Height: [2]float64{6, 7.5}, Passable: true, Grandeur: 0.85,
			Nouns: []string{"Keep", "Castle", "Gatehouse", "Ruin"}},
		{Name: "chapel", Label: "chapel", Width: 2.8, Depth: 4, Overhang: 0.4, Height: [2]float64{6.5, 8}, Grandeur: 0.8,
			Nouns: []string{"Chapel", "Belfry", "Steeple"}},
		{Name: "lighthouse", Label: "lighthouse", Width: 2.8, Depth: 2.8, Overhang: 0.2, Height: [2]float64{8, 10}, Grandeur: 0.7,
			Nouns: []string{"Lighthouse", "Beacon", "Light"}},
		{Name: "temple", Label: "temple", Width: 4.6, Depth: 3.2, Overhang: 0.2, Height: [2]float64{5.5, 7}, Passable: true, Grandeur: 0.95,
			Nouns: []string{"Temple", "Shrine", "Sanctum"}},
		{Name: "pylon", Label: "temple gateway", Width: 5, Depth: 2, Overhang: 0.3, Height: [2]float64{5, 6.5}, Passable: true, Grandeur: 0.95,
			Nouns: []string{"Gateway", "Portal", "Pylon"}},
		{Name: "rotunda", Label: "rotunda", Width: 3.2, Depth: 3.2, Overhang: 0.2, Height: [2]float64{4.4, 5.2}, Passable: true, Grandeur: 0.5,
			Nouns: []string{"Rotunda", "Folly", "Dome"}},
	}
}
