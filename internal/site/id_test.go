package site

import (
	"slices"
	"testing"
)

func TestNoIDIsGivenTwiceAlongAChainOfRevisions(t *testing.T) {
	c := Course{Walls: make([]Wall, 2), Ponds: make([]Pond, 1), Streams: []Stream{{ID: FoundStream}}, Props: []Prop{{Kind: "lamp"}}}.WithIDs()
	given := c.IDs()
	for range 3 {
		base := c
		bare := Course{Walls: base.Walls[:1]}.After(&base)
		c = Course{Walls: []Wall{bare.Walls[0], {}}, Ponds: make([]Pond, 1), Streams: []Stream{{ID: FoundStream}}, Props: []Prop{{Kind: "lamp"}}}.After(&bare)
		if c.Walls[0].ID != "wall_001" {
			t.Errorf("the wall that stays is %s", c.Walls[0].ID)
		}
		for _, id := range c.IDs()[1:] {
			if slices.Contains(given, id) {
				t.Errorf("%s is given again", id)
			}
			given = append(given, id)
		}
		if c.Ledger.Serials != nil {
			t.Errorf("the ledger repeats the living ids: %v", c.Ledger.Serials)
		}
	}
	if !c.OnceHad("lamp_02") || c.OnceHad("lamp_04") || c.OnceHad("lamp_05") || c.OnceHad("lamp") {
		t.Error("of lamps 1 to 4, only the last should be there still")
	}
}
