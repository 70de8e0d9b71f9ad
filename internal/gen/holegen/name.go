package holegen

import (
	"math/rand/v2"
	"slices"
	"strconv"
)

// nameAll gives each hole a name of its own, and uses no word twice while there are others.
func nameAll(list []brief, o Options, random *rand.Rand) {
	first := slices.Clone(o.Theme.Words.Hole)
	random.Shuffle(len(first), func(i, j int) { first[i], first[j] = first[j], first[i] })
	start, uses, taken := random.IntN(len(first)), map[string]int{}, map[string]bool{}
	for i := range list {
		nouns := list[i].main.names
		noun := nouns[(start+uses[list[i].main.name])%len(nouns)]
		uses[list[i].main.name]++
		for k := 0; list[i].name == "" || taken[list[i].name]; k++ {
			if list[i].name = first[(i+k)%len(first)] + " " + noun; k >= len(first) {
				list[i].name += " " + strconv.Itoa(1+k/len(first))
			}
		}
		taken[list[i].name] = true
	}
}
