package holegen

import "slices"

// A family is a kind of hole, and the way to draw it.
type family struct {
	name string
	draw func(*design)
	// suits says for which roles it is a good choice.
	suits []role
	// least is about the least ground that a hole of it alone can take, in m², as Ground measures it.
	least      float64
	ends       bool     // it holds the cup, so nothing can follow it
	straight   bool     // it leaves the lane heading much as it was
	bulky      bool     // it is too large to add to a hole of another family
	angular    bool     // its point is its corners, so a whole hole of it may be drawn with straight walls
	stepped    bool     // its lane passes over itself or is broken, so getting past it takes stairs or a stride
	airborne   bool     // the ball leaves the ground
	approached bool     // its accessible form is at the cup, and has no lane of its own to lead there
	names      []string // none of which claims a thing that is not there
	// variant picks among its forms, so that two holes of a family in one course differ in kind.
	variant int
}

// Wormhole is the family that can't be built, since its transporters have no pipe.
const Wormhole = "wormhole"

// Pipe takes its place where that matters.
const Pipe = "pipe"

func families() []family {
	easy, hard, either, grand := []role{easyRole}, []role{hardRole}, []role{easyRole, hardRole}, []role{hardRole, showpiece}
	return []family{
		{name: "straight", draw: (*design).straight, suits: easy, least: 19, straight: true,
			names: []string{"Straight", "Avenue", "Mile", "Parade", "Alley", "Promenade"}},
		{name: "dog-leg", draw: (*design).dogLeg, suits: easy, least: 20,
			names: []string{"Elbow", "Corner", "Crook", "Dog-Leg", "Turn", "Boomerang"}},
		{name: "hill", draw: (*design).hill, suits: easy, least: 20, straight: true,
			names: []string{"Knoll", "Hummock", "Brow", "Hump", "Saddle", "Hill"}},
		{name: "double-wave", draw: (*design).doubleWave, suits: easy, least: 20, straight: true,
			names: []string{"Ripples", "Breakers", "Swell", "Camel", "Rollers", "Washboard"}},
		{name: "bridge", draw: (*design).bridge, suits: either, least: 26, straight: true,
			names: []string{"Crossing", "Bridge", "Causeway", "Plank", "Narrows", "Span"}},
		{name: "pyramid", draw: (*design).pyramid, suits: either, angular: true, least: 21, ends: true,
			names: []string{"Pyramid", "Facets", "Riddle", "Square", "Diamond", "Quadrangle"}},
		{name: "volcano", draw: (*design).volcano, suits: grand, least: 19, ends: true,
			names: []string{"Crater", "Volcano", "Cauldron", "Cone", "Summit", "Molehill"}},
		{name: "labyrinth", draw: (*design).labyrinth, suits: hard, angular: true, least: 25, straight: true,
			names: []string{"Maze", "Warren", "Puzzle", "Labyrinth", "Tangle", "Chicane"}},
		{name: "lightning", draw: (*design).lightning, suits: hard, angular: true, least: 20,
			names: []string{"Bolt", "Zigzag", "Flash", "Lightning", "Dodge", "Switchback"}},
		{name: "horseshoe", draw: (*design).horseshoe, suits: hard, least: 29, bulky: true,
			names: []string{"Horseshoe", "Hairpin", "Oxbow", "Magnet", "Return", "Hook"}},
		{name: "split-route", draw: (*design).splitRoute, suits: either, least: 28, straight: true, bulky: true,
			names: []string{"Choice", "Fork", "Dilemma", "Wishbone", "Gamble", "Detour"}},
		{name: "funnel", draw: (*design).funnel, suits: easy, least: 24, ends: true, bulky: true,
			names: []string{"Funnel", "Punchbowl", "Bottleneck", "Hopper", "Goblet", "Hollow"}},
		{name: "island-green", draw: (*design).islandGreen, suits: grand, least: 19, ends: true,
			names: []string{"Island", "Moat", "Refuge", "Islet", "Atoll", "Haven"}},
		{name: "two-tiers", draw: (*design).twoTiers, suits: either, least: 23, ends: true,
			names: []string{"Terrace", "Balcony", "Shelf", "Landing", "Tiers", "Plateau"}},
		{name: "spiral", draw: (*design).spiral, suits: grand, least: 30, bulky: true, stepped: true,
			names: []string{"Corkscrew", "Spiral", "Coil", "Nautilus", "Descent", "Twister"}},
		{name: "flyover", draw: (*design).flyover, suits: grand, least: 35, bulky: true, stepped: true,
			names: []string{"Flyover", "Viaduct", "Knot", "Loop", "Pretzel", "Lasso"}},
		{name: "serpentine", draw: (*design).serpentine, suits: either, least: 20,
			names: []string{"Meander", "Serpent", "Wiggle", "Ribbon", "Ramble", "Slither"}},
		{name: "pinball", draw: (*design).pinball, suits: either, least: 25,
			names: []string{"Bumpers", "Skittles", "Pinball", "Ricochet", "Ring", "Bagatelle"}},
		{name: Wormhole, draw: (*design).wormhole, suits: hard, least: 33, ends: true, bulky: true,
			names: []string{"Burrow", "Short Cut", "Trapdoor", "Secret", "Wormhole", "Back Door"}},
		{name: Pipe, draw: (*design).pipe, suits: either, least: 30, ends: true, bulky: true, stepped: true, airborne: true,
			names: []string{"Pipe", "Plughole", "Spout", "Drain", "Conduit", "Downpipe"}},
		{name: "drop", draw: (*design).drop, suits: either, least: 26, ends: true, bulky: true, stepped: true, airborne: true,
			names: []string{"Drop", "Ledge", "Plunge", "Brink", "Tumble", "Dive"}},
		{name: "jump", draw: (*design).jump, suits: either, least: 27, straight: true, bulky: true, stepped: true, airborne: true,
			names: []string{"Leap", "Jump", "Vault", "Springboard", "Hop", "Flight"}},
	}
}

// Families returns the names of the families of holes.
func Families() (names []string) {
	for _, f := range families() {
		names = append(names, f.name)
	}
	return names
}

func familyNamed(name string) (family, bool) {
	all := families()
	if i := slices.IndexFunc(all, func(f family) bool { return f.name == name }); i >= 0 {
		return all[i], true
	}
	return family{}, false
}
