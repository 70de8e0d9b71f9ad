// Package srgb is the sRGB transfer function (IEC 61966-2-1), for one channel from 0 to 1.
package srgb

import "github.com/puttscape/puttscape/internal/base/portable"

// Decode converts sRGB to linear light.
func Decode(s float64) float64 {
	if s <= 0.04045 {
		return s / 12.92
	}
	return portable.Pow((s+0.055)/1.055, 2.4)
}

// Encode converts linear light to sRGB.
func Encode(l float64) float64 {
	if l <= 0.0031308 {
		return l * 12.92
	}
	return 1.055*portable.Pow(l, 1/2.4) - 0.055
}
