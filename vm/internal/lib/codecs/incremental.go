package codecs

import "github.com/pyc/pyc/vm/internal/core"

var (
	encoderType         = core.Plan("codecs.IncrementalEncoder", core.Struct[core.Object], &core.ObjectType, openClass)
	decoderType         = core.Plan("codecs.IncrementalDecoder", core.Struct[core.Object], &core.ObjectType, openClass)
	bufferedEncoderType = core.Plan("codecs.BufferedIncrementalEncoder", core.Struct[core.Object], &encoderType, core.BaseType)
	bufferedDecoderType = core.Plan("codecs.BufferedIncrementalDecoder", core.Struct[core.Object], &decoderType, core.BaseType)
	pipeType            = core.Plan("codecs._iterator", core.Struct[pipe], &core.ObjectType, 0)
)

// empty returns the empty input of the method encode or decode.
func empty(t *core.Thread, verb string) core.Value {
	if verb == "encode" {
		return core.EmptyStr
	}
	return t.NewBytes("")
}

func setBuffer(s *core.Script, self, buffer core.Value) core.Value {
	s.SetAttr(self, "buffer", buffer)
	return core.None
}

// joined returns a + b, of which one is mostly empty.
func joined(s *core.Script, a, b core.Value) core.Value {
	switch {
	case a == core.EmptyStr && b.IsStr(), a.Type() == core.BytesType && a.Bytes().S == "" && b.Type() == core.BytesType:
		return b
	case b == core.EmptyStr && a.IsStr():
		return a
	}
	return s.Binary(core.Add, a, b)
}

// unconsumed returns input[consumed:], which is mostly empty.
func unconsumed(s *core.Script, input, consumed core.Value) core.Value {
	if input.Type() == core.BytesType && consumed == core.Int(len(input.Bytes().S)) {
		return s.T.NewBytes("")
	}
	return s.Slice(input, consumed, core.None)
}

// bufferedSpec returns the methods that hold back what a subclass could not convert yet.
func bufferedSpec(verb string) *core.Spec {
	reset := func(s *core.Script, args []core.Value) core.Value { return setBuffer(s, args[0], empty(s.T, verb)) }
	convert := "_buffer_" + verb
	return &core.Spec{Methods: []core.Def{
		abstract(convert + "(self, input, errors, final)"),
		def("reset(self)", reset),
		def("__init__(self, errors='strict')", func(s *core.Script, args []core.Value) core.Value {
			s.Store(args[0], args[1:], "errors")
			return reset(s, args)
		}),
		def(verb+"(self, input, final=False)", func(s *core.Script, args []core.Value) core.Value {
			input := joined(s, s.Attr(args[0], "buffer"), args[1])
			output, consumed := s.Pair(s.Method(args[0], convert, input, s.Attr(args[0], "errors"), args[2]))
			setBuffer(s, args[0], unconsumed(s, input, consumed))
			return output
		}),
	}}
}

// A pipe passes the items of an iterator through an incremental encoder or decoder.
type pipe struct {
	core.Object
	source    core.Value // absent once it has ended
	converter core.Value
	verb      string
}

func iterating(verb string) core.Def {
	return def("iter"+verb+"(iterator, encoding, errors='strict', **kwargs)", func(s *core.Script, args []core.Value) core.Value {
		p := core.New[pipe](s.T, pipeType)
		p.verb, p.source = verb, s.Check(s.T.Iter(args[0]))
		p.converter = s.Check(s.T.CallDict(part(s, args[1], "incremental"+verb+"r"), args[2:3], args[3].Dict()))
		return p.Value()
	})
}

func pipeNext(t *core.Thread, self core.Value) (core.Value, error) {
	s := t.BorrowScript()
	for p := core.As[pipe](self); !p.source.Absent() && s.Err == nil; {
		input := s.Check(t.Next(p.source))
		final := input.Absent()
		if final {
			p.source, input = input, empty(t, p.verb)
		}
		if output := s.Method(p.converter, p.verb, input, core.Bool(final)); s.Truth(output) {
			return s.Return(output)
		}
	}
	return s.Return(core.Value{})
}

func defineIncremental() {
	stateless := &core.Spec{Methods: []core.Def{newAny, def("reset(self)", nothing), def("setstate(self, state)", nothing)}}
	encoderType.Define(stateless, &core.Spec{
		Doc: "An encoder that takes its input in pieces.",
		Methods: []core.Def{
			abstract("encode(self, input, final=False)"),
			def("getstate(self)", func(*core.Script, []core.Value) core.Value { return core.Int(0) }),
			def("__init__(self, errors='strict')", func(s *core.Script, args []core.Value) core.Value {
				s.Store(args[0], args[1:], "errors")
				return setBuffer(s, args[0], core.EmptyStr)
			}),
		},
	})
	decoderType.Define(stateless, &core.Spec{
		Doc: "A decoder that takes its input in pieces.",
		Methods: []core.Def{
			abstract("decode(self, input, final=False)"),
			def("getstate(self)", func(s *core.Script, _ []core.Value) core.Value { return s.T.NewTuple(s.T.NewBytes(""), core.Int(0)) }),
			def("__init__(self, errors='strict')", func(s *core.Script, args []core.Value) core.Value { return s.Store(args[0], args[1:], "errors") }),
		},
	})
	bufferedEncoderType.Define(bufferedSpec("encode"), &core.Spec{Methods: []core.Def{
		def("getstate(self)", func(s *core.Script, args []core.Value) core.Value {
			return orElse(s, s.Attr(args[0], "buffer"), core.Int(0))
		}),
		def("setstate(self, state)", func(s *core.Script, args []core.Value) core.Value {
			return setBuffer(s, args[0], orElse(s, args[1], core.EmptyStr))
		}),
	}})
	bufferedDecoderType.Define(bufferedSpec("decode"), &core.Spec{Methods: []core.Def{
		def("getstate(self)", func(s *core.Script, args []core.Value) core.Value {
			return s.T.NewTuple(s.Attr(args[0], "buffer"), core.Int(0))
		}),
		def("setstate(self, state)", func(s *core.Script, args []core.Value) core.Value {
			return setBuffer(s, args[0], s.Item(args[1], core.Int(0)))
		}),
	}})
	pipeType.Define(&core.Spec{Slots: core.Slots{Iter: core.SelfIter, Next: pipeNext}})
}

func orElse(s *core.Script, v, fallback core.Value) core.Value {
	if s.Truth(v) {
		return v
	}
	return fallback
}
