package pyio

import (
	"cmp"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/host"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// A file is a FileIO.
type file struct {
	base
	fd                 int
	live               bool // fd is open
	owned              bool // closing the file closes fd
	readable, writable bool
	regular            bool
	mode               string
}

var fileType = core.Declare[file]("_io.FileIO", rawBaseType, core.BaseType)

// setMode reads a raw mode, and returns its flags for the host.
func (f *file) setMode(s *core.Script, mode string) (flags int) {
	kind := strings.ReplaceAll(strings.ReplaceAll(mode, "b", ""), "+", "")
	if strings.Trim(kind, "rwxa") != "" {
		s.Raise(core.ValueError, "invalid mode: %s", mode)
	}
	updating := strings.Count(mode, "+")
	if len(kind) != 1 || updating > 1 {
		s.Raise(core.ValueError, "Must have exactly one of create/read/write/append mode and at most one plus")
	}
	f.readable, f.writable, f.mode = kind == "r" || updating > 0, kind != "r" || updating > 0, kind+"b"
	switch kind {
	case "w":
		flags = os.O_CREATE | os.O_TRUNC
	case "x":
		flags = os.O_CREATE | os.O_EXCL
	case "a":
		flags = os.O_CREATE | os.O_APPEND
	}
	switch {
	case updating > 0:
		f.mode = strings.Replace(f.mode, "w", "r", 1) + "+"
		return flags | os.O_RDWR
	case f.writable:
		return flags | os.O_WRONLY
	}
	return flags | os.O_RDONLY
}

func (f *file) init(s *core.Script, args []core.Value) core.Value {
	name, opener, world := args[0], args[3], s.T.Host
	f.release(s)
	flags := f.setMode(s, args[1].Str().String())
	isNumber := name.Type().Index != nil
	switch f.owned = args[2].Bool(); {
	case isNumber:
		if f.fd = osconv.Number(s, name); f.fd < 0 {
			s.Raise(core.ValueError, "negative file descriptor")
		}
	case !f.owned:
		s.Raise(core.ValueError, "Cannot use closefd=False with file name")
	case opener.Given():
		if f.fd = s.Int(s.Call(opener, name, core.Int(flags|syscall.O_CLOEXEC))); f.fd < 0 {
			s.Raise(core.ValueError, "opener returned %d", f.fd)
		}
	case s.Err == nil:
		f.fd = openPath(s, name, flags)
	}
	if s.Err != nil {
		return core.None
	}
	s.T.NoteDescriptor(f.fd)
	stat, err := world.Fstat(f.fd)
	if err == nil && stat.Is(host.Directory) {
		s.Fail(osconv.Error(s.T, syscall.EISDIR, name))
	}
	s.Fail(osconv.Error(s.T, err))
	s.SetAttr(f.Value(), "name", name)
	f.live, f.closed, f.regular = s.Err == nil || !isNumber, false, stat.Is(host.Regular)
	if s.Err != nil {
		s.Finally(func() { f.release(s) })
	} else if flags&os.O_APPEND != 0 {
		_, _ = world.SeekTo(f.fd, 0, io.SeekEnd) // a pipe is at its end already
	}
	return core.None
}

func openPath(s *core.Script, name core.Value, flags int) (fd int) {
	path, err := osconv.Path(s.T, name)
	if err == nil {
		s.T.Blocking(func() { fd, err = s.T.Host.Open(path, flags, 0o666) })
	}
	s.Fail(osconv.Error(s.T, err, name))
	return fd
}

func (f *file) release(s *core.Script) {
	wasLive := f.live
	if f.live = false; wasLive && f.owned {
		s.Fail(osconv.Error(s.T, s.T.Host.Close(f.fd)))
	}
}

func (f *file) close(s *core.Script, _ []core.Value) core.Value {
	f.base.close(s, nil)
	s.Finally(func() { f.release(s) })
	return core.None
}

// finalizeFile lets the layers above write first, whichever is finalized first.
func finalizeFile(t *core.Thread, self core.Value) error {
	var err error
	if f := core.As[file](self); f.live && f.writable {
		err = osconv.FlushFiles(t)
	}
	return cmp.Or(err, finalize(t, self))
}

func (f *file) isLive(s *core.Script) bool {
	if !f.live {
		s.Raise(core.ValueError, "I/O operation on closed file")
	}
	return s.Err == nil
}

func (f *file) permits(s *core.Script, allowed bool, activity string) bool {
	if f.isLive(s) && !allowed {
		unsupported(s, "File not open for "+activity)
	}
	return s.Err == nil
}

// wouldBlock stands for the count of bytes when a non-blocking stream is not ready.
const wouldBlock = -1

func transferred(s *core.Script, n int, err error) int {
	if core.Raised(err, core.BlockingIOError) {
		return wouldBlock
	}
	s.Fail(err)
	return n
}

func countOrNone(n int) core.Value {
	if n == wouldBlock {
		return core.None
	}
	return core.Int(n)
}

func (f *file) readInto(s *core.Script, p []byte) int {
	if !f.permits(s, f.readable, "reading") {
		return 0
	}
	n, err := osconv.Read(s.T, f.fd, p, f.regular)
	return transferred(s, n, err)
}

func (f *file) write(s *core.Script, p []byte) int {
	if !f.permits(s, f.writable, "writing") {
		return 0
	}
	n, err := osconv.Write(s.T, f.fd, p, f.regular)
	return transferred(s, n, err)
}

// remaining guesses how many bytes are left to read.
func (f *file) remaining(h host.Host) int {
	stat, err := h.Fstat(f.fd)
	if err != nil || !f.regular {
		return defaultBufferSize
	}
	at, _ := h.SeekTo(f.fd, 0, io.SeekCurrent)
	return int(max(stat.Size-at, 0))
}

func (f *file) readAll(s *core.Script, _ []core.Value) core.Value {
	var data []byte
	for room := f.remaining(s.T.Host) + 1; s.Err == nil; room = len(data) + defaultBufferSize {
		if len(data) == cap(data) {
			if !s.Reserve(len(data)+room, 1) {
				break
			}
			data = slices.Grow(data, room)
		}
		n := f.readInto(s, data[len(data):cap(data)])
		if n == wouldBlock && len(data) == 0 {
			return core.None
		} else if n <= 0 {
			break
		}
		data = data[:len(data)+n]
	}
	return takeBytes(s.T, data)
}

// takeBytes returns data as bytes, which is a copy if most of the array is spare.
func takeBytes(t *core.Thread, data []byte) core.Value {
	if len(data) < cap(data)/2 {
		return t.CopyBytes(data)
	}
	return t.TakeBytes(data)
}

func (f *file) read(s *core.Script, args []core.Value) core.Value {
	size := sizeOf(s, args[0])
	if size < 0 {
		return f.readAll(s, nil)
	}
	var n int
	data := osconv.ReadBytes(s, size, func(room []byte) int {
		n = f.readInto(s, room)
		return n
	})
	if n == wouldBlock {
		return core.None
	}
	return data
}

func (f *file) seek(s *core.Script, offset, whence int) core.Value {
	if !f.isLive(s) {
		return core.None
	}
	at, err := s.T.Host.SeekTo(f.fd, int64(offset), whence)
	return s.Check(core.Int64(at), osconv.Error(s.T, err))
}

func (f *file) isSeekable(h host.Host) bool {
	_, err := h.SeekTo(f.fd, 0, io.SeekCurrent)
	return err == nil
}

func (f *file) truncate(s *core.Script, args []core.Value) core.Value {
	size := args[0]
	if f.permits(s, f.writable, "writing") && size.IsNone() {
		size = f.seek(s, 0, io.SeekCurrent)
	}
	if n := s.Int(size); s.Err == nil {
		s.Fail(osconv.Error(s.T, s.T.Host.Truncate(f.fd, int64(n))))
	}
	return size
}

func fileRepr(t *core.Thread, self core.Value) (core.Value, error) {
	f := core.As[file](self)
	if !f.live {
		return t.Sprintf("<%s [closed]>", self.TypeName())
	}
	s := t.Script()
	label, name := "name", s.LookupAttr(self, "name")
	if name.Absent() {
		label, name = "fd", core.Int(f.fd)
	}
	return s.Result(s.Check(t.Sprintf("<%s %s=%s mode='%s' closefd=%s>", self.TypeName(), label, name, f.mode, core.Bool(f.owned))))
}

func defineFile() {
	query := func(name string, get func(f *file, h host.Host) core.Value) core.Def {
		return method(name+"(self)", func(f *file, s *core.Script, _ []core.Value) core.Value {
			if !f.isLive(s) {
				return core.None
			}
			return get(f, s.T.Host)
		})
	}
	fileType.Define(&core.Spec{
		Doc:   "An unbuffered file.",
		Slots: core.Slots{Repr: fileRepr, Finalize: finalizeFile},
		Methods: []core.Def{
			unpicklable,
			method("__init__(self, file, mode: str = 'r', closefd: bool = True, opener=None)", (*file).init),
			method("close(self)", (*file).close),
			method("read(self, size=-1, /)", (*file).read),
			method("readall(self)", (*file).readAll),
			method("truncate(self, size=None, /)", (*file).truncate),
			method("readinto(self, buffer, /)", func(f *file, s *core.Script, args []core.Value) core.Value {
				return countOrNone(f.readInto(s, osconv.Target(s, args[0])))
			}),
			method("write(self, b, /)", func(f *file, s *core.Script, args []core.Value) core.Value {
				return countOrNone(f.write(s, s.Buffer(args[0])))
			}),
			method("seek(self, pos: int, whence: int = 0, /)", func(f *file, s *core.Script, args []core.Value) core.Value {
				return f.seek(s, args[0].Int(), args[1].Int())
			}),
			method("tell(self)", func(f *file, s *core.Script, _ []core.Value) core.Value { return f.seek(s, 0, io.SeekCurrent) }),
			query("fileno", func(f *file, _ host.Host) core.Value { return core.Int(f.fd) }),
			query("isatty", func(f *file, h host.Host) core.Value { return core.Bool(!f.regular && h.IsTerminal(f.fd)) }),
			query("readable", func(f *file, _ host.Host) core.Value { return core.Bool(f.readable) }),
			query("writable", func(f *file, _ host.Host) core.Value { return core.Bool(f.writable) }),
			query("seekable", func(f *file, h host.Host) core.Value { return core.Bool(f.regular || f.isSeekable(h)) }),
		},
		Getters: []core.Getter{
			core.Field("closed", func(_ *core.Thread, f *file) core.Value { return core.Bool(!f.live) }),
			core.Field("closefd", func(_ *core.Thread, f *file) core.Value { return core.Bool(f.owned) }),
			core.Field("mode", func(t *core.Thread, f *file) core.Value { return t.Text(f.mode) }),
			core.Field("_blksize", func(*core.Thread, *file) core.Value { return core.Int(defaultBufferSize) }),
		},
	})
}
