package recipe

import (
	"slices"
	"testing"
)

func TestPairsAreSwappedThenHolesDroppedThenOthersAdded(t *testing.T) {
	for _, c := range []struct {
		Revise
		want []int
	}{
		{Revise{}, []int{1, 2, 3, 4, 5}},
		{Revise{Swap: [][]int{{2, 4}}}, []int{1, 4, 3, 2, 5}},
		{Revise{Swap: [][]int{{2, 4}}, Drop: []int{1}}, []int{4, 3, 2, 5}},
		{Revise{Add: []int{7, 1}}, []int{0, 1, 2, 3, 4, 5, 0}},
		{Revise{Swap: [][]int{{5, 1}}, Drop: []int{3}, Add: []int{2, 3}}, []int{5, 0, 0, 2, 4, 1}},
	} {
		if got := c.Order(5); !slices.Equal(got, c.want) {
			t.Errorf("%+v gives %v, not %v", c.Revise, got, c.want)
		}
	}
}
