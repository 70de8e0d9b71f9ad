// Package portable has the functions of package math whose last bit depends on the processor.
//
// math.Exp is assembly with one result on arm64, another on amd64, and a third on an amd64 that
// lacks fused multiply-add. math.Exp2 is assembly on arm64, and Pow and Tanh call Exp. These versions
// use plain arithmetic, so that a release gives the same bytes on every machine. The linter holds
// the rest of the program to them.
package portable

import "math"

// Exp returns e to the power x, to within two units in the last place.
func Exp(x float64) float64 {
	const (
		// ln 2 is split so that a whole multiple of its upper part is exact (Cody and Waite 1980).
		ln2Upper = 0x1.62e42p-1
		ln2Lower = math.Ln2 - ln2Upper
		limit    = 800 // beyond it the result is 0 or infinite
	)
	if math.IsNaN(x) {
		return x
	}
	x = min(max(x, -limit), limit)
	k := math.Round(x * math.Log2E)
	return math.Ldexp(1+expm1(x-float64(k*ln2Upper)-float64(k*ln2Lower)), int(k))
}

// expm1 returns Exp(x) - 1 by its Taylor series, for x within ln 2 / 2 of 0.
func expm1(x float64) float64 {
	sum := 0.0
	for _, factor := range &inverseFactorials {
		sum = float64(sum*x) + factor // the conversion forbids a fused multiply-add
	}
	return x + float64(sum*x*x)
}

// inverseFactorials runs from 1/13! to 1/2!.
var inverseFactorials = [...]float64{
	1.0 / 6227020800, 1.0 / 479001600, 1.0 / 39916800, 1.0 / 3628800, 1.0 / 362880, 1.0 / 40320,
	1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2,
}

// Exp2 returns 2 to the power x. It is exact where x is whole.
func Exp2(x float64) float64 { return Pow(2, x) }

// Pow returns x to the power y, with the special cases of math.Pow.
func Pow(x, y float64) float64 {
	whole, fraction := math.Modf(y)
	if fraction == 0 || math.IsInf(y, 0) || !(x > 0) || x == 1 || math.IsInf(x, 1) {
		return math.Pow(x, y) // these cases never reach math.Exp
	}
	return float64(math.Pow(x, whole) * Exp(float64(fraction*math.Log(x))))
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	twice := 2 * math.Abs(x)
	if twice < math.Ln2/2 {
		e := expm1(twice)
		return math.Copysign(e/(e+2), x)
	}
	return math.Copysign(1-2/(Exp(twice)+1), x)
}
