package pyio

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
)

// standard holds each layer of the standard streams. They outlive the
// finalizers, which may still print.
type standard struct {
	layers       []core.Value
	outputs      []output // the original stdout and stderr
	isFinalizing bool     // a stream is being closed because it was dropped, or at exit
}

// An output's buffer is its file, if it is unbuffered.
type output struct{ text, buffer, file core.Value }

func isStandard(t *core.Thread, stream core.Value) bool {
	return slices.Contains(core.State[standard](t).layers, stream)
}

// closeBeneath closes what lies beneath a stream, unless that would let a finalizer close a standard output.
func closeBeneath(s *core.Script, inner core.Value) {
	all := core.State[standard](s.T)
	isPart := func(o output) bool { return inner == o.buffer || inner == o.file }
	if all.isFinalizing {
		if slices.ContainsFunc(all.outputs, isPart) {
			return
		}
		if b := core.As[base](inner); b != nil {
			b.isFinalized = true
		}
	}
	s.Method(inner, "close")
}

var streamNames = [...]string{"stdin", "stdout", "stderr"}

// OpenStandard sets sys.stdin, sys.stdout and sys.stderr. An encoding or errors
// that is empty is the default. A stream that the host does not have is None.
func OpenStandard(t *core.Thread, encoding, errors string, unbuffered bool) error {
	s, all := t.Script(), core.State[standard](t)
	if encoding != "" {
		errors = cmp.Or(errors, "strict")
	}
	for fd, name := range streamNames {
		stream := core.None
		if _, err := t.Host.Fstat(fd); err == nil {
			if errors = cmp.Or(errors, osconv.Errors); fd == 2 {
				errors = "backslashreplace"
			}
			stream = all.open(s, fd, newCoder(s, cmp.Or(encoding, defaultEncoding), errors), unbuffered && fd > 0)
		}
		t.Sys.SetStr(t.Intern(name), stream)
		t.Sys.SetStr(t.Intern("__"+name+"__"), stream)
	}
	return s.Err
}

// open builds a stream without calling its types, whose dicts a short program may never need.
func (all *standard) open(s *core.Script, fd int, c coder, unbuffered bool) core.Value {
	t, mode := s.T, "w"
	if fd == 0 {
		mode = "r"
	}
	f := core.New[file](t, fileType)
	f.fd, f.live, f.readable, f.writable, f.mode = fd, true, fd == 0, fd > 0, mode+"b"
	t.DictOf(f.Value()).SetStr(t.Intern("name"), t.Text("<"+streamNames[fd]+">"))
	inner := f.Value()
	if !unbuffered {
		b := core.New[buffered](t, f.bufferType())
		b.attach(inner)
		b.size, inner = defaultBufferSize, b.Value()
	}
	w := core.New[wrapper](t, wrapperType)
	w.attach(inner)
	w.coder, w.readable, w.writable, w.chunkSize = c, f.readable, f.writable, defaultBufferSize
	w.seekable, w.writeThrough = f.isSeekable(t.Host), unbuffered
	w.lineBuffering = !unbuffered && (fd == 2 || t.Host.IsTerminal(fd))
	if w.newline.ending = "\n"; runtime.GOOS == "windows" {
		w.newline = newlineMode{translate: true}
	}
	t.DictOf(w.Value()).SetStr(t.Intern("mode"), t.Text(mode))
	if all.layers = append(all.layers, f.Value(), inner, w.Value()); fd > 0 {
		all.outputs = append(all.outputs, output{w.Value(), inner, f.Value()})
	}
	return w.Value()
}

// isSpent reports whether a stream is one of the original outputs, with nothing to flush.
// That spares a short program the making of its types' dicts.
func isSpent(t *core.Thread, stream core.Value) bool {
	isText := func(o output) bool { return stream == o.text }
	if !slices.ContainsFunc(core.State[standard](t).outputs, isText) || t.DictOf(stream).Len() > 1 { // flush may be patched
		return false
	}
	inner := core.As[wrapper](stream).inner
	if b := core.As[buffered](inner); b != nil {
		return b.Type() == writerType && len(b.unwritten) == 0
	}
	return !inner.Absent() && inner.Type() == fileType
}

// FlushStandard flushes standard output and standard error. The last time, it
// reports a failure as Python does at exit, and then returns false.
func FlushStandard(t *core.Thread, last bool) bool {
	stdout := t.Sys.GetStr(t.Intern("stdout"))
	streams, ok := []core.Value{stdout, t.Sys.GetStr(t.Intern("stderr"))}, true
	for _, o := range core.State[standard](t).outputs {
		original := o.text
		if core.As[wrapper](original).inner != o.buffer { // it was detached
			original = o.buffer
		}
		if !slices.Contains(streams, original) {
			streams = append(streams, original)
		}
	}
	for _, stream := range streams {
		s := t.Script()
		if !stream.Given() || isSpent(t, stream) || s.Truth(s.Attr(stream, "closed")) {
			continue
		}
		s.Catch(core.ValueError)
		s.Catch(core.AttributeError)
		if s.Method(stream, "flush"); s.Err != nil && last && stream == stdout {
			ok = false
			_ = t.Unraisable(s.Err, "Exception ignored on flushing sys.stdout", core.Value{}) // the program is over
		}
	}
	return ok
}
