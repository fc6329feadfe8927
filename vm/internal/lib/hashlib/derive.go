package hashlib

import (
	"crypto/pbkdf2"
	"math"

	"golang.org/x/crypto/scrypt"

	"github.com/pyc/pyc/vm/internal/core"
)

// derived ends a derivation of a key.
func derived(s *core.Script, key []byte, err error) core.Value {
	if err != nil {
		return s.Raise(core.ValueError, "%v", err)
	}
	return s.T.TakeBytes(key)
}

func deriveByPBKDF2(s *core.Script, args []core.Value) core.Value {
	password, salt, iterations := s.Buffer(args[1]), s.Buffer(args[2]), args[3].Int()
	a, err := lookUp(args[0].Str().String())
	if s.Fail(err); s.Err != nil {
		return core.None
	}
	digestSize := a.start().Size()
	size := digestSize
	if args[4].Given() {
		size = args[4].Int()
	}
	switch {
	case iterations < 1:
		return s.Raise(core.ValueError, "iteration value must be greater than 0.")
	case iterations > math.MaxInt32:
		return s.Raise(core.OverflowError, "iteration value is too great.")
	case size < 1 || digestSize == 0:
		return s.Raise(core.ValueError, "key length must be greater than 0.")
	case size > math.MaxInt32:
		return s.Raise(core.OverflowError, "key length is too great.")
	}
	s.Reserve(size, 1)
	const nanosPerIteration = 150
	s.Fail(s.T.Expect(nanosPerIteration * float64(iterations) * float64(1+(size-1)/digestSize)))
	if s.Fail(s.T.Steps(iterations * (1 + (size-1)/digestSize))); s.Err != nil {
		return core.None
	}
	key, err := pbkdf2.Key(a.start, string(password), salt, iterations, size)
	return derived(s, key, err)
}

func deriveByScrypt(s *core.Script, args []core.Value) core.Value {
	const blockSize, defaultLimit = 128, 32 << 20
	password, salt := s.Buffer(args[0]), s.Buffer(args[1])
	n, r, p, limit, size := args[2].Int(), args[3].Int(), args[4].Int(), args[5].Int(), args[6].Int()
	if limit == 0 {
		limit = defaultLimit
	}
	switch need := blockSize * float64(r) * (float64(n) + float64(p) + 2); {
	case n < 2 || n&(n-1) != 0:
		return s.Raise(core.ValueError, "n must be a power of 2.")
	case limit < 0 || limit > math.MaxInt32:
		return s.Raise(core.ValueError, "maxmem must be positive and smaller than %d", math.MaxInt32)
	case size < 1 || size > math.MaxInt32:
		return s.Raise(core.ValueError, "dklen must be greater than 0 and smaller than %d", math.MaxInt32)
	case r < 1 || p < 1 || need > float64(limit):
		return s.Raise(core.ValueError, "Invalid parameter combination for n, r, p, maxmem.")
	default:
		s.Reserve(int(need)+size, 1)
	}
	const nanosPerBlock = 200
	s.Fail(s.T.Expect(nanosPerBlock * float64(n) * float64(r) * float64(p)))
	if s.Fail(s.T.Steps(n * r * p)); s.Err != nil {
		return core.None
	}
	key, err := scrypt.Key(password, salt, n, r, p, size)
	return derived(s, key, err)
}
