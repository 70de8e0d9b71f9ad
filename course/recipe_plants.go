package course

// A PlantsRecipe sets the automaton that grows each layer of the planting.
type PlantsRecipe struct{}
