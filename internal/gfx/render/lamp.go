package render

const (
	lampReach    = 9.0 // m
	lampStrength = 7.0 // at 1 m
	lampSize     = 1.0 // m; the most across of a glowing part that counts as a lamp
)

// A lamp is a point of light, which casts no shadow.
type lamp struct{ position, colour vec }

// findLamps makes a lamp of each small emissive object, once it is dark enough for their light to show.
func findLamps(objects []object, dark float32) (lamps []lamp) {
	for i := range objects {
		o := &objects[i]
		glow := o.material.emissive
		if dark == 0 || glow.sum() == 0 || o.level > 0 {
			continue
		}
		if size := o.world.hi.sub(o.world.lo); size.dot(size) < 3*lampSize*lampSize {
			lamps = append(lamps, lamp{o.world.centre(), glow.scale(3 * lampStrength * dark / glow.sum())})
		}
	}
	return lamps
}

// chooseLamps lists the lamps whose reach shows in the tile.
func (w *worker) chooseLamps() {
	f := w.frame
	w.lamps = w.lamps[:0]
	for i := range f.lamps {
		l := &f.lamps[i]
		reach := box{l.position.sub(grey(lampReach)), l.position.add(grey(lampReach))}
		if f.pixelsOf(cover(&f.lens.toScreen, &reach)).Overlaps(w.rect()) {
			w.lamps = append(w.lamps, l)
		}
	}
}

func (w *worker) lamplight(s *surface) (sum vec) {
	for _, l := range w.lamps {
		to := l.position.sub(s.position)
		squared := to.dot(to)
		if fade := 1 - squared*(1/(lampReach*lampReach)); fade > 0 {
			facing := atLeast(0.15+0.85*s.normal.dot(to.unit()), 0)
			sum = sum.plus(l.colour, facing*fade*fade/(squared+2))
		}
	}
	return sum
}
