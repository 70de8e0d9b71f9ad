package render

import (
	"math"

	"github.com/puttscape/puttscape/geom"
)

// A vec is a point, a direction or a linear colour. It is a struct and not an array so that the
// compiler keeps it in registers.
type vec struct{ x, y, z float32 }

func vecOf(a [3]float32) vec { return vec{a[0], a[1], a[2]} }
func narrow(a geom.Vec3) vec { return vec{float32(a.X), float32(a.Y), float32(a.Z)} }
func grey(k float32) vec     { return vec{k, k, k} }

func (a vec) wide() geom.Vec3     { return geom.Vec3{X: float64(a.x), Y: float64(a.y), Z: float64(a.z)} }
func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) mul(b vec) vec       { return vec{a.x * b.x, a.y * b.y, a.z * b.z} }
func (a vec) scale(k float32) vec { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) dot(b vec) float32   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) sum() float32        { return a.x + a.y + a.z }

// plus returns a + b × k.
func (a vec) plus(b vec, k float32) vec { return vec{a.x + b.x*k, a.y + b.y*k, a.z + b.z*k} }

func (a vec) lerp(b vec, t float32) vec {
	return vec{a.x + (b.x-a.x)*t, a.y + (b.y-a.y)*t, a.z + (b.z-a.z)*t}
}

func (a vec) cross(b vec) vec {
	return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

// unit returns a at length 1. The zero vector stays zero.
func (a vec) unit() vec {
	k := 1 / float32(math.Sqrt(float64(a.x*a.x+a.y*a.y+a.z*a.z+tiny)))
	return vec{a.x * k, a.y * k, a.z * k}
}

// tiny keeps a divisor from being zero.
const tiny = 1e-30

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
func abs(x float32) float32  { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// atLeast and atMost are quicker than max and min, which propagate NaN. These return the limit for it.
func atLeast(x, limit float32) float32 {
	if x > limit {
		return x
	}
	return limit
}

func atMost(x, limit float32) float32 {
	if x < limit {
		return x
	}
	return limit
}

func saturate(x float32) float32 { return atMost(atLeast(x, 0), 1) }

// smoothstep rises smoothly from 0 to 1 as x does.
func smoothstep(x float32) float32 {
	x = saturate(x)
	return x * x * (3 - 2*x)
}

// fastLog2 is exact at powers of two and linear between them.
func fastLog2(x float32) float32 {
	return float32(int32(math.Float32bits(x))-127<<23) * (1.0 / (1 << 23))
}

// An affine is a linear map and a shift: a row for each coordinate of the result.
type affine [3][4]float64

func identity() affine { return affine{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}} }

// row returns the row that measures along an axis from an origin.
func row(axis, origin geom.Vec3) [4]float64 {
	return [4]float64{axis.X, axis.Y, axis.Z, -axis.Dot(origin)}
}

func (m *affine) apply(p vec) (x, y, z float64) {
	a, b, c := float64(p.x), float64(p.y), float64(p.z)
	return m[0][0]*a + m[0][1]*b + m[0][2]*c + m[0][3],
		m[1][0]*a + m[1][1]*b + m[1][2]*c + m[1][3],
		m[2][0]*a + m[2][1]*b + m[2][2]*c + m[2][3]
}

// after returns the map that applies n and then m.
func (m *affine) after(n *affine) (out affine) {
	for i := range out {
		for j := range out[i] {
			out[i][j] = m[i][0]*n[0][j] + m[i][1]*n[1][j] + m[i][2]*n[2][j]
		}
		out[i][3] += m[i][3]
	}
	return out
}

// A basis is a linear map, given by where it takes each axis.
type basis struct{ x, y, z vec }

func (b *basis) apply(p vec) vec {
	return vec{b.x.x*p.x + b.y.x*p.y + b.z.x*p.z, b.x.y*p.x + b.y.y*p.y + b.z.y*p.z, b.x.z*p.x + b.y.z*p.y + b.z.z*p.z}
}

// A box has its sides along the axes.
type box struct{ lo, hi vec }

func emptyBox() box { return box{grey(math.MaxFloat32), grey(-math.MaxFloat32)} }

func (b *box) include(p vec) {
	b.lo = vec{atMost(p.x, b.lo.x), atMost(p.y, b.lo.y), atMost(p.z, b.lo.z)}
	b.hi = vec{atLeast(p.x, b.hi.x), atLeast(p.y, b.hi.y), atLeast(p.z, b.hi.z)}
}

func (b *box) join(c box) {
	b.include(c.lo)
	b.include(c.hi)
}

func (b *box) centre() vec { return b.lo.lerp(b.hi, 0.5) }

// corner returns one of eight, with a bit of i for each axis.
func (b *box) corner(i int) vec {
	return vec{[2]float32{b.lo.x, b.hi.x}[i&1], [2]float32{b.lo.y, b.hi.y}[i>>1&1], [2]float32{b.lo.z, b.hi.z}[i>>2&1]}
}

// mapped returns the least box that holds the image of b.
func (b *box) mapped(m *affine) box {
	x, y, z := m.apply(b.centre())
	half := b.hi.sub(b.lo).scale(0.5)
	var reach [3]float32
	for i := range m {
		reach[i] = half.dot(vec{abs(float32(m[i][0])), abs(float32(m[i][1])), abs(float32(m[i][2]))})
	}
	centre := vec{float32(x), float32(y), float32(z)}
	return box{centre.sub(vecOf(reach)), centre.add(vecOf(reach))}
}
