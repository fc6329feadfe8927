package osconv

import (
	"math"
	"time"

	"github.com/pyc/pyc/vm/internal/core"
)

// Number returns an argument that may be a path, and is a descriptor.
func Number(s *core.Script, v core.Value) int {
	if v.IsBool() {
		s.Fail(s.T.Warn(core.RuntimeWarning, "bool is used as a file descriptor"))
	}
	return CInt(s, v)
}

// CInt returns a number that the system takes as a C int.
func CInt(s *core.Script, v core.Value) int {
	n := s.Int(v)
	if n > math.MaxInt32 {
		s.Raise(core.OverflowError, "signed integer is greater than maximum")
	} else if n < math.MinInt32 {
		s.Raise(core.OverflowError, "signed integer is less than minimum")
	}
	return n
}

// Descriptor returns an int, or what an object's fileno method gives.
func Descriptor(s *core.Script, v core.Value) int {
	if !v.Is(core.IntType) {
		method := s.LookupAttr(v, "fileno")
		if method.Absent() {
			s.Raise(core.TypeError, "argument must be an int, or have a fileno() method.")
		}
		if v = s.Call(method); !v.Is(core.IntType) {
			s.Raise(core.TypeError, "fileno() returned a non-integer")
		}
	}
	fd := Number(s, v)
	if fd < 0 {
		s.Raise(core.ValueError, "file descriptor cannot be a negative integer (%d)", fd)
	}
	return fd
}

// Duration converts a number of seconds, rounding away from zero.
func Duration(s *core.Script, seconds core.Value) time.Duration {
	f, ok := seconds.AsFloat()
	if !ok {
		f = s.Float(s.Index(seconds))
	}
	switch nanoseconds := math.Ceil(math.Abs(f) * 1e9); {
	case math.IsNaN(f):
		s.Raise(core.ValueError, "Invalid value NaN (not a number)")
	case nanoseconds >= math.MaxInt64:
		s.Raise(core.OverflowError, "timestamp out of range for platform time_t")
	default:
		return time.Duration(math.Copysign(nanoseconds, f))
	}
	return 0
}
