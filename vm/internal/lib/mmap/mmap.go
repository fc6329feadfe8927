//go:build unix

package mmap

import (
	"cmp"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/memview"
)

type call = osconv.Call

// A mapping is an mmap object.
type mapping struct {
	core.Object
	core.Storage // its Data is nil once it is closed
	position     int
	fd           int // a copy of the file's descriptor, or -1
	offset       int64
	flags        int
	access       int
	tracksFile   bool
}

// The kinds of access.
const (
	accessDefault = iota
	accessRead
	accessWrite
	accessCopy
)

var mappingType = core.Plan("mmap.mmap", core.Struct[mapping], &core.ObjectType, core.BaseType|core.WeakRefs)

// Module defines the mmap module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "mmap",
		Setup: defineTypes,
		Doc:   "Files and shared memory, as mutable sequences of bytes.",
		Types: []*core.Type{mappingType},
		Init: func(t *core.Thread, m *core.Module) error {
			m.Set(t, "error", core.OSError.Value())
			osconv.SetInts(t, m, map[string]int{
				"ACCESS_DEFAULT": accessDefault, "ACCESS_READ": accessRead, "ACCESS_WRITE": accessWrite, "ACCESS_COPY": accessCopy,
				"PAGESIZE": unix.Getpagesize(), "ALLOCATIONGRANULARITY": unix.Getpagesize(),
				"PROT_READ": unix.PROT_READ, "PROT_WRITE": unix.PROT_WRITE, "PROT_EXEC": unix.PROT_EXEC,
				"MAP_SHARED": unix.MAP_SHARED, "MAP_PRIVATE": unix.MAP_PRIVATE, "MAP_ANON": unix.MAP_ANON, "MAP_ANONYMOUS": unix.MAP_ANON,
				"MADV_NORMAL": unix.MADV_NORMAL, "MADV_RANDOM": unix.MADV_RANDOM, "MADV_SEQUENTIAL": unix.MADV_SEQUENTIAL,
				"MADV_WILLNEED": unix.MADV_WILLNEED, "MADV_DONTNEED": unix.MADV_DONTNEED,
			})
			return nil
		},
	}
}

const readWrite = unix.PROT_READ | unix.PROT_WRITE

func newMapping(c *call) core.Value {
	fd, length, flags, protection := c.N(1), c.N(2), cmp.Or(c.Args[3].Or(core.Int(0)).Int(), unix.MAP_SHARED), c.Args[4].Or(core.Int(readWrite)).Int()
	access, offset := c.N(5), int64(c.N(6))
	switch {
	case length < 0:
		return c.Raise(core.OverflowError, "memory mapped length must be positive")
	case offset < 0:
		return c.Raise(core.OverflowError, "memory mapped offset must be positive")
	case access != accessDefault && (flags != unix.MAP_SHARED || protection != readWrite):
		return c.Raise(core.ValueError, "mmap can't specify both access and flags, prot.")
	case access < accessDefault || access > accessCopy:
		return c.Raise(core.ValueError, "mmap invalid access parameter.")
	case access == accessCopy:
		flags = unix.MAP_PRIVATE
	case access == accessRead:
		protection = unix.PROT_READ
	case protection&unix.PROT_WRITE == 0:
		access = accessRead
	}
	m := core.New[mapping](c.T, c.Args[0].AsType())
	m.fd, m.offset, m.access, m.flags, m.tracksFile = -1, offset, access, flags, c.Args[7].Bool()
	if fd == -1 {
		m.flags |= unix.MAP_ANON
	} else if length = lengthIn(c, fd, offset, length); m.tracksFile {
		c.Raw(func() (err error) {
			m.fd, err = unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 0)
			return err
		})
	}
	// Memory that cannot be read would end the process at the first look.
	c.Raw(func() error { return m.attach(fd, length, protection|unix.PROT_READ) })
	return m.Value()
}

// lengthIn checks a length against the size of the file. 0 stands for all the rest of it.
func lengthIn(c *call, fd int, offset int64, length int) int {
	_ = osconv.FlushFiles(c.T) // the file's size must be what the program has written
	stat, err := c.T.Host.Fstat(fd)
	switch {
	case err != nil || !stat.Is(host.Regular):
	case length == 0 && stat.Size == 0:
		c.Raise(core.ValueError, "cannot mmap an empty file")
	case length == 0 && offset >= stat.Size:
		c.Raise(core.ValueError, "mmap offset is greater than file size")
	case length == 0:
		return int(stat.Size - offset)
	case int64(length) > stat.Size-offset:
		c.Raise(core.ValueError, "mmap length is greater than file size")
	}
	return length
}

func (m *mapping) attach(fd, length, protection int) error {
	start, err := unix.MmapPtr(fd, m.offset, nil, uintptr(length), protection, m.flags)
	if err == nil {
		m.Data = unsafe.Slice((*byte)(start), length)
	}
	return err
}

// retire lets go of what is mapped. It leaves blank pages at the addresses,
// which cost no memory, since a built-in further up the stack may still hold them.
func retire(data []byte) error {
	if data == nil {
		return nil
	}
	_, err := unix.MmapPtr(-1, 0, unsafe.Pointer(&data[0]), uintptr(len(data)), readWrite,
		unix.MAP_FIXED|unix.MAP_ANON|unix.MAP_PRIVATE|unix.MAP_NORESERVE)
	return err
}

func (m *mapping) release() error {
	data, fd := m.Data, m.fd
	if m.Data, m.fd = nil, -1; fd >= 0 {
		return cmp.Or(unix.Close(fd), retire(data))
	}
	return retire(data)
}

func (m *mapping) close(c *call) core.Value {
	if m.IsViewed(c.T) {
		return c.Raise(core.BufferError, "cannot close exported pointers exist")
	}
	return c.Raw(m.release)
}

func (m *mapping) resize(c *call) core.Value {
	switch size := c.N(1); {
	case m.IsViewed(c.T):
		return c.Raise(core.BufferError, "mmap can't resize with extant buffers exported.")
	case !m.tracksFile:
		return c.Raise(core.ValueError, "mmap can't resize with trackfd=False.")
	case m.access == accessRead || m.access == accessCopy:
		return c.Raise(core.TypeError, "mmap can't resize a readonly or copy-on-write memory map.")
	case size < 0:
		return c.Raise(core.ValueError, "new size out of range")
	}
	return c.Raw(func() error {
		old := m.Data
		if err := m.attach(m.fd, c.N(1), readWrite); err != nil {
			return err
		}
		if m.fd < 0 {
			copy(m.Data, old)
		} else if err := unix.Ftruncate(m.fd, m.offset+int64(c.N(1))); err != nil {
			m.Data, old = old, m.Data
			return cmp.Or(err, retire(old))
		}
		return retire(old)
	})
}

func (m *mapping) flush(c *call) core.Value {
	start, size := c.N(1), c.Args[2].Or(core.Int(len(m.Data))).Int()
	if start < 0 || size < 0 || size > len(m.Data)-start {
		return c.Raise(core.ValueError, "flush values out of range")
	}
	if m.access == accessRead || m.access == accessCopy {
		return core.None
	}
	return c.Raw(func() error { return unix.Msync(m.Data[start:start+size], unix.MS_SYNC) })
}

func (m *mapping) advise(c *call) core.Value {
	start, size := c.N(2), c.Args[3].Or(core.Int(len(m.Data))).Int()
	switch {
	case start < 0 || start >= len(m.Data):
		return c.Raise(core.ValueError, "madvise start out of bounds")
	case size < 0:
		return c.Raise(core.ValueError, "madvise length invalid")
	case start+size < 0:
		return c.Raise(core.OverflowError, "madvise length too large")
	}
	return c.Raw(func() error { return unix.Madvise(m.Data[start:min(start+size, len(m.Data))], c.N(1)) })
}

func (m *mapping) fileSize(c *call) core.Value {
	return c.RawInt(func() (int, error) {
		stat, err := c.T.Host.Fstat(m.fd)
		return int(stat.Size), err
	})
}

func mappingRepr(t *core.Thread, self core.Value) (core.Value, error) {
	m := core.As[mapping](self)
	if m.Data == nil {
		return t.Sprintf("<%s closed=True>", self.TypeName())
	}
	return t.Sprintf("<%s closed=False, access=ACCESS_%s, length=%d, pos=%d, offset=%d>", self.TypeName(),
		[...]string{"DEFAULT", "READ", "WRITE", "COPY"}[m.access], len(m.Data), m.position, m.offset)
}

// method defines a method of a mapping that is open. See [osconv.Func] for why it is not inlined.
//
//go:noinline
func method(sig string, body func(m *mapping, c *call) core.Value) core.Def {
	return osconv.Func(sig, func(c *call) core.Value {
		m := core.As[mapping](c.Args[0])
		if c.Fail(m.checkOpen()); c.Err != nil {
			return core.None
		}
		return body(m, c)
	})
}

func defineTypes() {
	memview.Export(mappingType, func(self core.Value) (*core.Storage, string) { return &core.As[mapping](self).Storage, "B" })
	mappingType.Define(contentSpec(), &core.Spec{
		Doc: "A file, or memory of its own if fileno is -1, that reads as both a bytearray and a file.",
		Slots: core.Slots{
			Repr:     mappingRepr,
			Finalize: func(_ *core.Thread, self core.Value) error { return core.As[mapping](self).release() },
		},
		Methods: []core.Def{
			osconv.Func("__new__(cls, fileno: int, length: int, flags: int = ?, prot: int = ?, access: int = 0, offset: int = 0, "+
				"*, trackfd: bool = True)", newMapping),
			method("__enter__(self)", func(m *mapping, _ *call) core.Value { return m.Value() }),
			osconv.Method("__exit__(self, /, *args)", (*mapping).close),
			osconv.Method("close(self)", (*mapping).close),
			method("flush(self, offset: int = 0, size: int = ?, /)", (*mapping).flush),
			method("madvise(self, option: int, start: int = 0, length: int = ?, /)", (*mapping).advise),
			method("resize(self, newsize: int, /)", (*mapping).resize),
			method("size(self)", (*mapping).fileSize),
			memview.BufferMethod, memview.ReleaseMethod,
		},
		Getters: []core.Getter{core.Field("closed", func(_ *core.Thread, m *mapping) core.Value { return core.Bool(m.Data == nil) })},
	})
}
