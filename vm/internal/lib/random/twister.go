// Package random is the random module, and _random, its generator. For a seed,
// every function gives the numbers that CPython gives.
package random

// A twister is Matsumoto and Nishimura's MT19937 generator.
type twister struct {
	words [stateSize]uint32
	used  int // how many of the words were given out
}

const (
	stateSize = 624
	middle    = 397
)

func (m *twister) next() uint32 {
	if m.used >= stateSize {
		m.refill()
	}
	y := m.words[m.used]
	m.used++
	y ^= y >> 11
	y ^= y << 7 & 0x9D2C5680
	y ^= y << 15 & 0xEFC60000
	return y ^ y>>18
}

func (m *twister) refill() {
	for i := range uint(stateSize) {
		y := m.words[i]&(1<<31) | m.words[(i+1)%stateSize]&(1<<31-1)
		m.words[i] = m.words[(i+middle)%stateSize] ^ y>>1 ^ y&1*0x9908B0DF
	}
	m.used = 0
}

// float returns a multiple of 2**-53 that is less than 1.
func (m *twister) float() float64 {
	high, low := m.next()>>5, m.next()>>6
	return float64(uint64(high)<<26|uint64(low)) / (1 << 53)
}

// seed sets the state from a key, which must not be empty.
func (m *twister) seed(key []uint32) {
	i := 1
	// mix sets the next word from the one before it, going round the state.
	mix := func(factor, addend uint32) {
		previous := m.words[i-1]
		m.words[i] = (m.words[i] ^ (previous^previous>>30)*factor) + addend
		if i++; i == stateSize {
			m.words[0], i = m.words[stateSize-1], 1
		}
	}
	*m = twister{words: [stateSize]uint32{19650218}, used: stateSize}
	for n := range uint32(stateSize - 1) {
		mix(1812433253, n+1)
	}
	m.words[0] = 19650218
	for n := range max(stateSize, len(key)) {
		mix(1664525, key[n%len(key)]+uint32(n%len(key)))
	}
	for range stateSize - 1 {
		mix(1566083941, -uint32(i))
	}
	m.words[0] = 1 << 31
}
