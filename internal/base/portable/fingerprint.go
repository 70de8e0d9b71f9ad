package portable

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
)

// Fingerprint returns a checksum of how this program rounds on this processor. It changes if the
// compiler fuses multiply-adds, or if a function that the program uses gives another last bit.
// It leaves out math.Exp and its relatives, which the program doesn't call.
func Fingerprint() string {
	const samples = 256
	var results []byte
	for i := range samples {
		// The conversions keep the arguments the same in every build.
		x := float64(i+1) / (samples + 1)
		y := float64(x*x*97) + 0.01
		for _, result := range [...]float64{
			x*y - 0.3, float64(float32(x)*float32(y) - 0.3),
			math.Sqrt(y), math.Cbrt(y), math.Hypot(x, y), math.Mod(y, x), math.Remainder(y, x),
			math.Sin(y), math.Cos(y), math.Tan(y), math.Asin(x), math.Acos(x), math.Atan2(y, x),
			math.Log(y), math.Log2(y), math.Log10(y), Exp(x - y), Pow(y, x), Tanh(x),
		} {
			results = binary.LittleEndian.AppendUint64(results, math.Float64bits(result))
		}
	}
	return fmt.Sprintf("%.4x", sha256.Sum256(results))
}
