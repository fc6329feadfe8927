//go:build unix

package mmap

import (
	"bytes"
	"cmp"
	"math"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/memview"
)

func (m *mapping) checkOpen() error {
	if m.Data == nil {
		return core.ValueError.Errorf("mmap closed or invalid")
	}
	return nil
}

func (m *mapping) checkWritable() error {
	if m.Data != nil && m.access == accessRead {
		return core.TypeError.Errorf("mmap can't modify a readonly memory map.")
	}
	return m.checkOpen()
}

func (m *mapping) rest() []byte { return m.Data[min(m.position, len(m.Data)):] }

func (m *mapping) take(s *core.Script, n int) core.Value {
	if n < 0 || n > len(m.rest()) {
		n = len(m.rest())
	}
	if !s.Reserve(n, 1) {
		return core.None
	}
	data := s.T.CopyBytes(m.rest()[:n])
	m.position += n
	return data
}

func (m *mapping) put(s *core.Script, data []byte, problem string) {
	if s.Fail(m.checkWritable()); m.position > len(m.Data) || len(data) > len(m.rest()) {
		s.Raise(core.ValueError, "%s out of range", problem)
	}
	if s.Err == nil {
		m.position += copy(m.rest(), data)
	}
}

func (m *mapping) seek(s *core.Script, args []core.Value) core.Value {
	origins := []int{0, m.position, len(m.Data)}
	if args[2].Int() < 0 || args[2].Int() >= len(origins) {
		return s.Raise(core.ValueError, "unknown seek type")
	}
	to := origins[args[2].Int()] + args[1].Int()
	if to < 0 || to > len(m.Data) {
		return s.Raise(core.ValueError, "seek out of range")
	}
	m.position = to
	return core.Int(to)
}

func (m *mapping) move(s *core.Script, args []core.Value) core.Value {
	to, from, count := args[1].Int(), args[2].Int(), args[3].Int()
	if s.Fail(m.checkWritable()); min(to, from, count) < 0 || count > len(m.Data)-max(to, from) {
		s.Raise(core.ValueError, "source, destination, or count out of range")
	}
	if s.Err == nil {
		copy(m.Data[to:to+count], m.Data[from:])
	}
	return core.None
}

// contentMethod is [method] for one that makes no system call.
//
//go:noinline
func contentMethod(sig string, body func(m *mapping, s *core.Script, args []core.Value) core.Value) core.Def {
	return core.Def{Sig: sig, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		m := core.As[mapping](args[0])
		if m.Data == nil {
			return core.Value{}, m.checkOpen()
		}
		s := t.BorrowScript()
		return s.Return(body(m, s, args))
	}}
}

func finder(name string, index func(in, part string) int) core.Def {
	return contentMethod(name+"(self, sub, start: int = ?, end: int = ?, /)", func(m *mapping, s *core.Script, args []core.Value) core.Value {
		part := s.Buffer(args[1])
		start, end, _ := num.ClampSlice(args[2].Or(core.Int(m.position)).Int(), args[3].Or(core.Int(math.MaxInt)).Int(), 1, len(m.Data))
		if start <= end {
			if at := index(core.ViewString(m.Data[start:end]), core.ViewString(part)); at >= 0 {
				return core.Int(start + at)
			}
		}
		return core.Int(-1)
	})
}

// selection returns the bytes that an index or a slice selects. The mapping is open if s has not failed.
func (m *mapping) selection(s *core.Script, key core.Value) (start, step, count int) {
	if key.Slice() != nil {
		start, stop, step, err := key.Slice().Unpack(s.T)
		s.Fail(err)
		if s.Fail(m.checkOpen()); s.Err == nil {
			start, _, count = num.ClampSlice(start, stop, step, len(m.Data))
		}
		return start, step, count
	}
	if key.Type().Index == nil {
		s.Raise(core.TypeError, "mmap indices must be integers")
	}
	i := s.Check(core.IntResult(s.T.ToIndex(key, core.IndexError))).Int()
	if s.Fail(m.checkOpen()); i < -len(m.Data) || i >= len(m.Data) {
		s.Raise(core.IndexError, "mmap index out of range")
	}
	if i < 0 {
		i += len(m.Data)
	}
	return i, 1, 1
}

func getItem(t *core.Thread, self, key core.Value) (core.Value, error) {
	m, s := core.As[mapping](self), t.Script()
	start, step, count := m.selection(s, key)
	if s.Fail(t.Reserve(count, 1)); s.Err != nil {
		return s.Result(core.None)
	}
	if key.Slice() == nil {
		return core.Int(int(m.Data[start])), nil
	}
	if step == 1 {
		return t.CopyBytes(m.Data[start : start+count]), nil
	}
	data := make([]byte, count)
	for i := range data {
		data[i] = m.Data[start+i*step]
	}
	return t.TakeBytes(data), nil
}

func setItem(t *core.Thread, self, key, value core.Value) error {
	m, s := core.As[mapping](self), t.Script()
	var data []byte
	switch s.Fail(m.checkWritable()); {
	case value.Absent():
		s.Raise(core.TypeError, "mmap object doesn't support item deletion")
	case key.Slice() != nil:
		given, err := t.Buffer(value)
		data = bytes.Clone(given)
		s.Fail(err)
	default:
		m.selection(s, key) // a bad index is reported before a bad value
		data = []byte{byteOf(s, value, core.ValueError)}
	}
	start, step, count := m.selection(s, key)
	if count != len(data) {
		s.Raise(core.IndexError, "mmap slice assignment is wrong size")
	}
	for i := 0; i < count && s.Err == nil; i++ {
		m.Data[start+i*step] = data[i]
	}
	return s.Err
}

func byteOf(s *core.Script, v core.Value, failure *core.Type) byte {
	n := s.Int(v)
	if n < 0 || n > math.MaxUint8 {
		s.Raise(failure, "mmap item value must be in range(0, 256)")
	}
	return byte(n)
}

func contentSpec() *core.Spec {
	return &core.Spec{
		Slots: core.Slots{
			GetItem: getItem, SetItem: setItem,
			Len: func(_ *core.Thread, self core.Value) (int, error) {
				m := core.As[mapping](self)
				return len(m.Data), m.checkOpen()
			},
			Buffer: func(_ *core.Thread, self core.Value) ([]byte, bool, error) {
				m := core.As[mapping](self)
				return m.Data, m.access != accessRead, m.checkOpen()
			},
			Iter: func(t *core.Thread, self core.Value) (core.Value, error) {
				s := t.Script()
				return s.Result(s.Check(t.Iter(s.Method(s.Call(memview.Type.Value(), self), "cast", t.Text("c")))))
			},
		},
		Methods: []core.Def{
			finder("find", text.Index), finder("rfind", text.LastIndex),
			contentMethod("move(self, dest: int, src: int, count: int, /)", (*mapping).move),
			contentMethod("read(self, n: int|None = None, /)", func(m *mapping, s *core.Script, args []core.Value) core.Value {
				if args[1].IsNone() {
					return m.take(s, -1)
				}
				return m.take(s, args[1].Int())
			}),
			contentMethod("read_byte(self)", func(m *mapping, s *core.Script, _ []core.Value) core.Value {
				if len(m.rest()) == 0 {
					return s.Raise(core.ValueError, "read byte out of range")
				}
				m.position++
				return core.Int(int(m.Data[m.position-1]))
			}),
			contentMethod("readline(self)", func(m *mapping, s *core.Script, _ []core.Value) core.Value {
				return m.take(s, cmp.Or(bytes.IndexByte(m.rest(), '\n')+1, -1))
			}),
			contentMethod("seek(self, pos: int, whence: int = 0, /)", (*mapping).seek),
			contentMethod("seekable(self)", func(*mapping, *core.Script, []core.Value) core.Value { return core.True }),
			contentMethod("tell(self)", func(m *mapping, _ *core.Script, _ []core.Value) core.Value { return core.Int(m.position) }),
			contentMethod("write(self, bytes, /)", func(m *mapping, s *core.Script, args []core.Value) core.Value {
				data := s.Buffer(args[1])
				m.put(s, data, "data")
				return core.Int(len(data))
			}),
			contentMethod("write_byte(self, byte, /)", func(m *mapping, s *core.Script, args []core.Value) core.Value {
				m.put(s, []byte{byteOf(s, args[1], core.OverflowError)}, "write byte")
				return core.None
			}),
		},
	}
}
