package lifeview

import (
	"io/fs"
	"strings"

	"github.com/puttscape/puttscape/samples"
)

// A Biosphere is a Life pattern on a grid of 10×10 that shows one kind of behaviour.
type Biosphere struct {
	Name  string
	About string // what becomes of it
	File  []byte // in the .cells format
}

// Biospheres returns the built-in Life patterns, the simplest first.
func Biospheres() []Biosphere {
	var all []Biosphere
	for _, name := range []string{"empty", "deaths", "births", "blinker", "settles", "edges"} {
		file, _ := fs.ReadFile(samples.FS(), "patterns/"+name+".cells") // a test reads every one
		_, comments, _ := strings.Cut(string(file), "\n!")
		about, _, _ := strings.Cut(comments, "\n")
		all = append(all, Biosphere{name, about, file})
	}
	return all
}
