package render

import "math"

// A halfFloat is a number that is not negative, in 16 bits: 6 of exponent and 10 of mantissa. It runs from 2⁻⁴⁰ to
// 2²⁴, to within a 2,048th. A frame is kept in half floats, since a large picture's memory is nearly all frame.
type halfFloat uint16

const (
	halfShift = 23 - 10          // the bits of a float32's mantissa that are dropped
	halfBias  = (127 - 40) << 23 // the bits of the least, as a float32
)

// toHalf rounds a number, and holds it within the range.
func toHalf(x float32) halfFloat {
	bits := int(int32(math.Float32bits(x))) - halfBias + 1<<(halfShift-1)
	return halfFloat(min(max(bits>>halfShift, 0), math.MaxUint16))
}

func (h halfFloat) float() float32 { return math.Float32frombits(uint32(h)<<halfShift + halfBias) }

// A halfVec is linear light in half floats.
type halfVec struct{ x, y, z halfFloat }

// set takes a pointer, so that a loop over pixels makes no copy.
func (h *halfVec) set(v vec) { h.x, h.y, h.z = toHalf(v.x), toHalf(v.y), toHalf(v.z) }

func (h *halfVec) vec() vec { return vec{h.x.float(), h.y.float(), h.z.float()} }
