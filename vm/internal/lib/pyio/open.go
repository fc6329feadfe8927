package pyio

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// Open is the built-in open.
func Open() core.Def {
	return core.Def{
		Sig: "open(file, mode: str = 'r', buffering: int = -1, encoding: str|None = None, errors: str|None = None, " +
			"newline: str|None = None, closefd: bool = True, opener=None)",
		Doc: "Open a file, and return a stream of its text or its bytes.",
		Fn:  core.Scripted(open),
	}
}

// checkMode checks the mode of open, with its encoding, errors and newline.
func checkMode(s *core.Script, mode string, textOptions []core.Value) {
	kinds := 0
	for i, letter := range mode {
		if !strings.ContainsRune("rwxabt+", letter) || strings.ContainsRune(mode[:i], letter) {
			s.Raise(core.ValueError, "invalid mode: '%s'", mode)
		} else if strings.ContainsRune("rwxa", letter) {
			kinds++
		}
	}
	binary := strings.Contains(mode, "b")
	if binary && strings.Contains(mode, "t") {
		s.Raise(core.ValueError, "can't have text and binary mode at once")
	}
	if kinds > 1 {
		s.Raise(core.ValueError, "must have exactly one of create/read/write/append mode")
	}
	for i, option := range []string{"an encoding", "an errors", "a newline"} {
		if binary && textOptions[i].Given() {
			s.Raise(core.ValueError, "binary mode doesn't take %s argument", option)
		}
	}
}

func open(s *core.Script, args []core.Value) core.Value {
	t, name, mode, buffering := s.T, args[0], args[1].Str().String(), args[2].Int()
	if name.Type().Index == nil {
		name = s.Check(osconv.FSPath(t, name))
	}
	binary := strings.Contains(mode, "b")
	if checkMode(s, mode, args[3:6]); binary && buffering == 1 && s.Err == nil {
		s.Fail(t.Warn(core.RuntimeWarning,
			"line buffering (buffering=1) isn't supported in binary mode, the default buffer size will be used"))
	}
	if !binary && buffering == 0 {
		s.Raise(core.ValueError, "can't have unbuffered text I/O")
	}
	var raw core.Value
	t.Openly(func() {
		raw = s.Call(fileType.Value(), name, t.Text(strings.ReplaceAll(mode, "t", "")), args[6], args[7])
	})
	if s.Err != nil || buffering == 0 {
		return raw
	}
	f := core.As[file](raw)
	byLine := buffering == 1 || buffering < 0 && !f.regular && t.Host.IsTerminal(f.fd)
	if buffering < 2 {
		buffering = defaultBufferSize
	}
	stream := s.Call(f.bufferType().Value(), raw, core.Int(buffering))
	if !binary {
		stream = s.Call(wrapperType.Value(), stream, args[3], args[4], args[5], core.Bool(byLine))
		s.SetAttr(stream, "mode", args[1])
	}
	if s.Err != nil {
		s.Finally(func() { f.release(s) })
	}
	return stream
}

func (f *file) bufferType() *core.Type {
	switch {
	case f.readable && f.writable:
		return randomType
	case f.writable:
		return writerType
	}
	return readerType
}
