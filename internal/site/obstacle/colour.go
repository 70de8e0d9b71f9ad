package obstacle

// Timber is the colour of faces that stand for the theme's timber, as the other colours here do for theirs.
// Any other colour is paint.
func Timber() [3]float64 { return [3]float64{0.45, 0.31, 0.19} }

// Iron is the colour of metal.
func Iron() [3]float64 { return [3]float64{0.19, 0.2, 0.22} }

// Stone is the colour of dressed stone.
func Stone() [3]float64 { return [3]float64{0.62, 0.6, 0.55} }

// Cloth is the colour of canvas and plaster.
func Cloth() [3]float64 { return [3]float64{0.95, 0.91, 0.8} }

// Masonry is the colour of the theme's walling.
func Masonry() [3]float64 { return [3]float64{0.66, 0.53, 0.42} }

// Rock is the colour of the theme's natural stone.
func Rock() [3]float64 { return [3]float64{0.52, 0.5, 0.47} }

// Roof is the colour of the theme's roofing.
func Roof() [3]float64 { return [3]float64{0.58, 0.27, 0.2} }

// Brass is the colour of bright metal.
func Brass() [3]float64 { return [3]float64{0.8, 0.62, 0.22} }

// Foliage is the colour of a mass of leaves.
func Foliage() [3]float64 { return [3]float64{0.2, 0.4, 0.18} }

// Flowers is the colour of foliage that is in bloom.
func Flowers() [3]float64 { return [3]float64{0.85, 0.35, 0.5} }

// Flame is the colour of what glows.
func Flame() [3]float64 { return [3]float64{1, 0.75, 0.3} }
