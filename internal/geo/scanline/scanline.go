// Package scanline holds the even-odd rule's test of one edge. Point-in-polygon tests and polygon
// fills share it, so they agree at every point. It takes bare numbers because geom imports it.
package scanline

// Crossing returns the X at which the edge from (ax, az) to (bx, bz) crosses the line at z, if it does.
// An end on the line counts as being on the side of lesser Z, so a closed outline has an even number
// of crossings.
func Crossing(ax, az, bx, bz, z float64) (x float64, crosses bool) {
	if (az > z) == (bz > z) {
		return 0, false
	}
	return ax + float64((z-az)/(bz-az)*(bx-ax)), true // the conversion forbids a fused multiply-add
}
