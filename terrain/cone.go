package terrain

// octagon is the most by which the true slope of a cone exceeds its slope along the grid's eight
// directions: 1/cos(22.5°).
const octagon = 1.0824

// A coneSweep lowers a layer under the cones that rise from some of its samples, by Dijkstra's method.
// A cone goes round closed samples, and ends where it comes out above the layer. The field's edge is
// left alone.
type coneSweep struct {
	grid   *Field
	slope  float32
	floor  []float32 // if set, no sample is lowered past this, and the cone climbs with it
	closed []bool    // if set, these samples are neither changed nor crossed
	// enter, if set, is told of each sample that is lowered, and of the step that led to it.
	enter func(i int, by step)
	// halt, if set, says whether the cone must end at a sample that it has reached.
	halt func(i int) bool
}

func (s coneSweep) lower(values []float32, seeds []int) {
	steps := s.grid.steps()
	var waiting minHeap
	for _, i := range seeds {
		waiting.push(i, values[i])
	}
	for len(waiting) > 0 {
		from, value := waiting.pop()
		if value != values[from] || s.grid.onRim(from, 1) || s.halt != nil && s.halt(from) {
			continue
		}
		for _, step := range steps {
			to, cone := from+step.offset, value+s.slope*step.length
			if s.floor != nil && cone < s.floor[to] {
				cone = s.floor[to]
			}
			if !(cone < values[to]) || s.closed != nil && s.closed[to] {
				continue
			}
			values[to] = cone
			waiting.push(to, cone)
			if s.enter != nil {
				s.enter(to, step)
			}
		}
	}
}

// frontier lists the samples of a set that have a neighbour outside it.
func (f *Field) frontier(in func(i int) bool) (samples []int) {
	steps := f.steps()
	for row := 1; row < f.Rows-1; row++ {
		for i := row*f.Cols + 1; i < (row+1)*f.Cols-1; i++ {
			if !in(i) {
				continue
			}
			for _, step := range steps {
				if !in(i + step.offset) {
					samples = append(samples, i)
					break
				}
			}
		}
	}
	return samples
}

// distances returns about how far each sample is from a set, up to a reach.
func (f *Field) distances(in func(i int) bool, reach float32) []float32 {
	d := f.layer(reach)
	for i := range d {
		if in(i) {
			d[i] = 0
		}
	}
	coneSweep{grid: f, slope: 1}.lower(d, f.frontier(in))
	return d
}

// A minHeap is a binary heap of samples, the lowest first.
type minHeap []heapEntry

type heapEntry struct {
	value  float32
	sample int32
}

func (q *minHeap) push(sample int, value float32) {
	*q = append(*q, heapEntry{})
	heap, at := *q, len(*q)-1
	for ; at > 0 && heap[(at-1)/2].value > value; at = (at - 1) / 2 {
		heap[at] = heap[(at-1)/2]
	}
	heap[at] = heapEntry{value, int32(sample)}
}

func (q *minHeap) pop() (sample int, value float32) {
	heap := *q
	first, last := heap[0], heap[len(heap)-1]
	*q = heap[:len(heap)-1]
	at := 0
	for child := 1; child < len(heap)-1; at, child = child, 2*child+1 {
		if heap[child+1].value < heap[child].value {
			child++
		}
		if heap[child].value >= last.value {
			break
		}
		heap[at] = heap[child]
	}
	heap[at] = last
	return int(first.sample), first.value
}
