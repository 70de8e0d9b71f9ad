package holegen

import (
	"math/rand/v2"
	"strconv"
)

// epithets returns the words that go before a hole's name in a theme.
func epithets(theme string) []string {
	common := []string{"Captain's", "Tinker's", "Pilgrim's", "Smuggler's", "Lucky", "Old", "Giant's", "Jester's", "Golden", "Whispering"}
	return append(common, map[string][]string{
		"parkland": {"Badger's", "Heron's", "Miller's", "Foxglove", "Bramble", "Willow", "Otter's", "Bluebell", "Squire's", "Magpie's", "Acorn", "Vicar's"},
		"alpine":   {"Marmot's", "Ibex", "Edelweiss", "Glacier", "Goatherd's", "Eagle's", "Larch", "Yodeller's", "Frosty", "Gentian", "Cowbell", "Chamois"},
		"desert":   {"Coyote's", "Rattler's", "Mirage", "Prospector's", "Scorpion's", "Dusty", "Cactus", "Vulture's", "Sunset", "Nomad's", "Mesa", "Jackal's"},
		"tropical": {"Parrot's", "Castaway's", "Coconut", "Monkey's", "Coral", "Turtle's", "Mango", "Pirate's", "Monsoon", "Gecko's", "Hibiscus", "Toucan's"},
	}[theme]...)
}

// nameAll gives each hole a name of its own, and uses no word twice while there are others.
func nameAll(list []brief, o Options, random *rand.Rand) {
	first := epithets(o.Theme.Name)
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
