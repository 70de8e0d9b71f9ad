package route

// An entry is a waypoint, and the cost of the way on from it when it was queued.
type entry struct {
	point int
	cost  float64
}

// A queue is a heap.Interface with the cheapest entry first.
type queue []entry

func (q *queue) Len() int           { return len(*q) }
func (q *queue) Less(i, j int) bool { return (*q)[i].cost < (*q)[j].cost }
func (q *queue) Swap(i, j int)      { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }

func (q *queue) Push(e any) {
	added, _ := e.(entry)
	*q = append(*q, added)
}

func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
