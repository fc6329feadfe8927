package pyio

import (
	"cmp"

	"github.com/pyc/pyc/vm/internal/core"
)

// A layer is a stream that works through another.
type layer struct {
	base
	inner    core.Value // absent before __init__ and after detach
	detached string     // the message for any use after detach

	// The short cuts, each of which is nil unless that stream is exactly ours.
	middle *buffered // inner
	file   *file     // inner, or what lies under middle
}

// layerOf returns a stream if it is a layer, and otherwise nil.
func layerOf(stream core.Value) *layer {
	if b := core.As[buffered](stream); b != nil {
		return &b.layer
	}
	if w := core.As[wrapper](stream); w != nil {
		return &w.layer
	}
	return nil
}

func layerMethod(sig string, run body[layer]) core.Def {
	return method(sig, func(b *base, s *core.Script, args []core.Value) core.Value { return run(layerOf(b.Value()), s, args) })
}

func (l *layer) isReady(s *core.Script) bool {
	if l.inner.Absent() {
		s.Raise(core.ValueError, "%s", cmp.Or(l.detached, "I/O operation on uninitialized object"))
	}
	return s.Err == nil
}

// beneath returns the inner stream, or None after an error.
func (l *layer) beneath(s *core.Script) core.Value {
	l.isReady(s)
	return l.inner.Or(core.None)
}

// callBeneath calls a method of the inner stream that may block.
func (l *layer) callBeneath(s *core.Script, name string, args ...core.Value) (result core.Value) {
	s.T.Openly(func() { result = s.Method(l.beneath(s), name, args...) })
	return result
}

func (l *layer) isClosed(s *core.Script) bool {
	if l.file != nil && l.isOverFile() {
		return !l.file.live
	}
	return l.isInnerClosed(s)
}

func (l *layer) isInnerClosed(s *core.Script) bool {
	if l.middle != nil && l.middle.middle == nil {
		return l.middle.isClosed(s)
	}
	return isClosed(s, l.beneath(s))
}

// attach makes inner the stream beneath, which is absent after detach.
func (l *layer) attach(inner core.Value) {
	l.inner, l.file, l.middle = inner, nil, nil
	switch inner.Or(core.None).Type() {
	case fileType:
		l.file = core.As[file](inner)
	case readerType, writerType, randomType:
		l.middle = core.As[buffered](inner)
		l.file = l.middle.file
	}
}

// isOverFile reports whether the layer between still leads to the file.
func (l *layer) isOverFile() bool { return l.middle == nil || l.middle.file == l.file }

// isUsable raises ValueError with a message if the stream is closed.
func (l *layer) isUsable(s *core.Script, message string) bool {
	if l.isClosed(s) {
		s.Raise(core.ValueError, "%s", message)
	}
	return s.Err == nil
}

func (l *layer) close(s *core.Script, _ []core.Value) core.Value {
	if !l.isClosed(s) && s.Err == nil {
		s.Method(l.Value(), "flush")
		s.Finally(func() { closeBeneath(s, l.beneath(s)) })
		l.forget(s.T)
	}
	return core.None
}

// layerSpec returns what a layer passes straight on. Using it after detach raises the message.
func layerSpec(detached string, attrs ...string) *core.Spec {
	spec := &core.Spec{Methods: []core.Def{
		unpicklable,
		layerMethod("close(self)", (*layer).close),
		layerMethod("detach(self)", func(l *layer, s *core.Script, _ []core.Value) core.Value {
			inner := l.beneath(s)
			if s.Method(l.Value(), "flush"); s.Err == nil {
				l.attach(core.Value{})
				l.detached = detached
				l.forget(s.T)
			}
			return inner
		}),
	}}
	spec.Methods = append(spec.Methods, layerMethod("fileno(self)", func(l *layer, s *core.Script, _ []core.Value) core.Value {
		if l.file != nil && l.isOverFile() && l.file.live {
			return core.Int(l.file.fd)
		}
		return s.Method(l.beneath(s), "fileno")
	}))
	for _, name := range []string{"isatty", "readable", "seekable", "writable"} {
		spec.Methods = append(spec.Methods, layerMethod(name+"(self)", func(l *layer, s *core.Script, _ []core.Value) core.Value {
			return s.Method(l.beneath(s), name)
		}))
	}
	for _, name := range attrs {
		spec.Getters = append(spec.Getters, property(name, func(b *base, s *core.Script) core.Value {
			return s.Attr(layerOf(b.Value()).beneath(s), name)
		}))
	}
	return spec
}

// layerRepr shows those of a stream's attributes that it has.
func layerRepr(attrs ...string) core.UnaryFunc {
	return func(t *core.Thread, self core.Value) (core.Value, error) {
		if !t.EnterRepr(self) {
			return core.Value{}, core.RuntimeError.Errorf("reentrant call inside %s.__repr__", self.TypeName())
		}
		defer t.LeaveRepr()
		s, text := t.Script(), "<"+self.TypeName()
		for _, name := range attrs {
			if value := s.LookupAttr(self, name); !s.Catch(core.ValueError) && !value.Absent() {
				text += s.Text(s.Check(t.Sprintf(" %s=%s", name, value)))
			}
		}
		return s.Result(t.Text(text + ">"))
	}
}
