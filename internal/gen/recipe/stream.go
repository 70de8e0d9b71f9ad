package recipe

import "github.com/puttscape/puttscape/internal/base/tomlbind"

// Stream mirrors course.StreamRecipe.
type Stream struct {
	Line  [][]float64
	Width float64
}

func checkStreams(c *checker) {
	for i, s := range c.recipe.Streams {
		if len(s.Line) < 2 {
			c.Fault(tomlbind.Item("stream", i)+".line", "must have 2 points or more, not %d", len(s.Line))
		}
	}
}
