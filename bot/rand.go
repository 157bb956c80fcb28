package bot

import "math/bits"

// Rand is a small, fast stream of random numbers (the wyrand generator) that is the same on every
// machine and in every release. A *Rand is also a source for math/rand/v2.
type Rand struct{ state uint64 }

// NewRand returns the stream for a seed.
func NewRand(seed uint64) Rand {
	scrambler := Rand{seed}
	return Rand{scrambler.Uint64()}
}

// Uint64 returns 64 random bits.
func (r *Rand) Uint64() uint64 {
	r.state += 0xa0761d6478bd642f
	hi, lo := bits.Mul64(r.state, r.state^0xe7037ed1a0b428db)
	return hi ^ lo
}

// IntN returns a number from 0 to n-1. It panics if n is not positive.
func (r *Rand) IntN(n int) int {
	if n <= 0 {
		panic("bot: Rand.IntN needs a positive number")
	}
	hi, _ := bits.Mul64(r.Uint64(), uint64(n))
	return int(hi)
}

// Float64 returns a number that is at least 0 and below 1.
func (r *Rand) Float64() float64 { return float64(r.Uint64()>>11) / (1 << 53) }
