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

func (m *mapping) take(c *call, n int) core.Value {
	if n < 0 || n > len(m.rest()) {
		n = len(m.rest())
	}
	if !c.Reserve(n, 1) {
		return core.None
	}
	data := c.T.CopyBytes(m.rest()[:n])
	m.position += n
	return data
}

func (m *mapping) put(c *call, data []byte, problem string) {
	if c.Fail(m.checkWritable()); m.position > len(m.Data) || len(data) > len(m.rest()) {
		c.Raise(core.ValueError, "%s out of range", problem)
	}
	if c.Err == nil {
		m.position += copy(m.rest(), data)
	}
}

func (m *mapping) seek(c *call) core.Value {
	origins := []int{0, m.position, len(m.Data)}
	if c.N(2) < 0 || c.N(2) >= len(origins) {
		return c.Raise(core.ValueError, "unknown seek type")
	}
	to := origins[c.N(2)] + c.N(1)
	if to < 0 || to > len(m.Data) {
		return c.Raise(core.ValueError, "seek out of range")
	}
	m.position = to
	return core.Int(to)
}

func (m *mapping) move(c *call) core.Value {
	to, from, count := c.N(1), c.N(2), c.N(3)
	if c.Fail(m.checkWritable()); min(to, from, count) < 0 || count > len(m.Data)-max(to, from) {
		c.Raise(core.ValueError, "source, destination, or count out of range")
	}
	if c.Err == nil {
		copy(m.Data[to:to+count], m.Data[from:])
	}
	return core.None
}

func finder(name string, index func(in, part string) int) core.Def {
	return method(name+"(self, sub, start: int = ?, end: int = ?, /)", func(m *mapping, c *call) core.Value {
		part := c.Bytes(1)
		start, end, _ := num.ClampSlice(c.Args[2].Or(core.Int(m.position)).Int(), c.Args[3].Or(core.Int(math.MaxInt)).Int(), 1, len(m.Data))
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
			method("move(self, dest: int, src: int, count: int, /)", (*mapping).move),
			method("read(self, n: int|None = None, /)", func(m *mapping, c *call) core.Value {
				if c.Args[1].IsNone() {
					return m.take(c, -1)
				}
				return m.take(c, c.N(1))
			}),
			method("read_byte(self)", func(m *mapping, c *call) core.Value {
				if len(m.rest()) == 0 {
					return c.Raise(core.ValueError, "read byte out of range")
				}
				m.position++
				return core.Int(int(m.Data[m.position-1]))
			}),
			method("readline(self)", func(m *mapping, c *call) core.Value {
				return m.take(c, cmp.Or(bytes.IndexByte(m.rest(), '\n')+1, -1))
			}),
			method("seek(self, pos: int, whence: int = 0, /)", (*mapping).seek),
			method("seekable(self)", func(*mapping, *call) core.Value { return core.True }),
			method("tell(self)", func(m *mapping, _ *call) core.Value { return core.Int(m.position) }),
			method("write(self, bytes, /)", func(m *mapping, c *call) core.Value {
				data := c.Bytes(1)
				m.put(c, data, "data")
				return core.Int(len(data))
			}),
			method("write_byte(self, byte, /)", func(m *mapping, c *call) core.Value {
				m.put(c, []byte{byteOf(c.Script, c.Args[1], core.OverflowError)}, "write byte")
				return core.None
			}),
		},
	}
}
