package pyio

import "github.com/pyc/pyc/vm/internal/core"

// A pair is a BufferedRWPair.
type pair struct {
	base
	reader, writer layer // only their inner streams are used
}

var pairType = core.Declare[pair]("_io.BufferedRWPair", bufferedBaseType, core.BaseType)

func (p *pair) init(s *core.Script, args []core.Value) core.Value {
	reader, writer := s.Call(readerType.Value(), args[0], args[2]), s.Call(writerType.Value(), args[1], args[2])
	if s.Err == nil {
		p.reader.inner, p.writer.inner = reader, writer
	}
	return core.None
}

func (p *pair) close(s *core.Script, _ []core.Value) core.Value {
	s.Method(p.writer.beneath(s), "close")
	s.Finally(func() { s.Method(p.reader.beneath(s), "close") })
	return core.None
}

func (p *pair) isTerminal(s *core.Script, _ []core.Value) core.Value {
	return core.Bool(s.Truth(s.Method(p.writer.beneath(s), "isatty")) || s.Truth(s.Method(p.reader.beneath(s), "isatty")))
}

func definePair() {
	spec := &core.Spec{
		Doc: "Buffers over two raw streams, one to read and one to write.",
		Methods: []core.Def{
			method("__init__(self, reader, writer, buffer_size: int = 8192, /)", (*pair).init),
			method("close(self)", (*pair).close),
			method("isatty(self)", (*pair).isTerminal),
		},
		Getters: []core.Getter{property("closed", func(p *pair, s *core.Script) core.Value { return s.Attr(p.writer.beneath(s), "closed") })},
	}
	forward := func(side func(*pair) *layer, names ...string) {
		for _, name := range names {
			spec.Methods = append(spec.Methods, method(name+"(self, /, *args)", func(p *pair, s *core.Script, args []core.Value) core.Value {
				return s.Method(side(p).beneath(s), name, args...)
			}))
		}
	}
	forward(func(p *pair) *layer { return &p.reader }, "peek", "read", "read1", "readable", "readinto", "readinto1")
	forward(func(p *pair) *layer { return &p.writer }, "flush", "writable", "write")
	pairType.Define(spec)
}
