// Package rng derives independent random streams from one seed, so that each stage of the work,
// and each piece of parallel work within it, draws numbers that no other can disturb.
package rng

import (
	"hash/fnv"
	"math/rand/v2"
)

// Derive returns the seed of the stream that a name and any indices pick out under a parent seed.
func Derive(seed uint64, name string, indices ...int) uint64 {
	h := fnv.New64a()
	h.Write([]byte(name))
	seed = mix(mix(seed) ^ h.Sum64())
	for _, i := range indices {
		seed = mix(seed ^ uint64(i))
	}
	return seed
}

// New returns a generator for the stream that Derive names.
func New(seed uint64, name string, indices ...int) *rand.Rand {
	s := Derive(seed, name, indices...)
	return rand.New(rand.NewPCG(s, mix(s)))
}

// At returns a number from 0 up to 1 that depends only on a seed and a pair of coordinates.
func At(seed uint64, x, y int) float64 {
	return float64(mix(mix(seed^uint64(x))^uint64(y))>>11) / (1 << 53)
}

// mix is one step of SplitMix64 (Steele, Lea and Flood 2014).
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
