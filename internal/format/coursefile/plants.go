package coursefile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/puttscape/puttscape/internal/site"
)

// A plantKind is what many plants have in common.
type plantKind struct {
	Layer   string `json:"layer"`
	Species string `json:"species"`
	Variant int    `json:"variant"`
}

// numbersOf returns the measurements of a plant, in the order of the data file.
func numbersOf(p *site.Plant) [6]*float64 {
	return [6]*float64{&p.Position.X, &p.Position.Y, &p.Position.Z, &p.Heading, &p.Height, &p.Radius}
}

// encodePlants writes a column at a time, since like numbers compress better together.
func encodePlants(plants []site.Plant) (data []byte, kinds []plantKind) {
	kinds = []plantKind{}
	for _, p := range plants {
		kind := plantKind{p.Layer, p.Species, p.Variant}
		i := slices.Index(kinds, kind)
		if i < 0 {
			i, kinds = len(kinds), append(kinds, kind)
		}
		data, _ = appendNumber(data, float64(i), 0, sameFloat64)
	}
	for column := range len(numbersOf(new(site.Plant))) {
		var last int64
		for i := range plants {
			data, last = appendNumber(data, *numbersOf(&plants[i])[column], last, sameFloat64)
		}
	}
	return data, kinds
}

func decodePlants(data []byte, ix plantsIndex) (plants []site.Plant, err error) {
	r := newNumberReader(data)
	for len(plants) < ix.Count && r.err == nil {
		i, _ := r.next(0)
		if !(i >= 0 && i < float64(len(ix.Kinds))) {
			return nil, errors.New("it holds a kind of plant that course.json doesn't list")
		}
		kind := ix.Kinds[int(i)]
		plants = append(plants, site.Plant{Layer: kind.Layer, Species: kind.Species, Variant: kind.Variant})
	}
	for column := range len(numbersOf(new(site.Plant))) {
		var last int64
		for i := range plants {
			*numbersOf(&plants[i])[column], last = r.next(last)
		}
	}
	return plants, r.end()
}

// encodeIDs writes the plants' ids, a line each.
func encodeIDs(plants []site.Plant) (text []byte) {
	for _, p := range plants {
		text = append(append(text, p.ID...), '\n')
	}
	return text
}

func decodeIDs(data []byte, plants []site.Plant) error {
	const longest = 64 // bytes
	text, err := decompress(data, int64(longest*len(plants)))
	ids := strings.Fields(string(text))
	if err != nil || len(ids) != len(plants) {
		return cmp.Or(err, fmt.Errorf("it holds %d ids for %d plants", len(ids), len(plants)))
	}
	for i, id := range ids {
		plants[i].ID = id
	}
	return nil
}
