package landmark

func stoneKinds() []Kind {
	return []Kind{
		{Name: "keep", Label: "ruined keep", Width: 4.4, Depth: 3, Overhang: 0.3, Height: [2]float64{7, 8.2}, Passable: true, Grand: true,
			Nouns: []string{"Keep", "Castle", "Gatehouse", "Ruin"}},
		{Name: "chapel", Label: "chapel", Width: 2.8, Depth: 4, Overhang: 0.4, Height: [2]float64{7.6, 8.6}, Grand: true,
			Nouns: []string{"Chapel", "Belfry", "Steeple"}},
		{Name: "lighthouse", Label: "lighthouse", Width: 2.8, Depth: 2.8, Overhang: 0.2, Height: [2]float64{8, 10}, Needs: Sea, Grand: true,
			Nouns: []string{"Lighthouse", "Beacon", "Light"}},
		{Name: "temple", Label: "temple", Width: 5.2, Depth: 3.2, Overhang: 0.2, Height: [2]float64{6, 7}, Passable: true, Grand: true,
			Nouns: []string{"Temple", "Shrine", "Sanctum"}},
		{Name: "pylon", Label: "temple gateway", Width: 5.8, Depth: 2, Overhang: 0.3, Height: [2]float64{5.4, 6.2}, Passable: true, Grand: true,
			Nouns: []string{"Gateway", "Portal", "Pylon"}},
		{Name: "rotunda", Label: "rotunda", Width: 3.4, Depth: 3.4, Overhang: 0.2, Height: [2]float64{4.8, 5.5}, Passable: true,
			Nouns: []string{"Rotunda", "Folly", "Dome"}},
	}
}
