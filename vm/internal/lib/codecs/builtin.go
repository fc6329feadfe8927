package codecs

// This file gives the codecs that are written in Go the classes that CPython's
// encodings package would, for when that package is not on the path.

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/codec"
)

// Each has a subclass for each codec, whose _encoding names it. Once the first
// piece has dealt with any byte-order mark, an instance has an _encoding of its own.
var (
	builtinEncoderType = core.Plan("codecs._Encoder", core.Struct[core.Object], &encoderType, core.BaseType)
	builtinDecoderType = core.Plan("codecs._Decoder", core.Struct[core.Object], &bufferedDecoderType, core.BaseType)
	builtinWriterType  = core.Plan("codecs._Writer", core.Struct[core.Object], &writerType, core.BaseType)
	builtinReaderType  = core.Plan("codecs._Reader", core.Struct[core.Object], &readerType, core.BaseType)

	// These are for the codecs that have such a mark.
	markedEncoderType = core.Plan("codecs._MarkedEncoder", core.Struct[core.Object], &builtinEncoderType, core.BaseType)
	markedDecoderType = core.Plan("codecs._MarkedDecoder", core.Struct[core.Object], &builtinDecoderType, core.BaseType)
)

func codecOf(s *core.Script, self core.Value) *codec.Codec {
	c := codec.Builtin(s.Text(s.Attr(self, "_encoding")))
	if c == nil {
		s.Raise(core.LookupError, "unknown encoding")
		return codec.UTF8
	}
	return c
}

func encodeNext(s *core.Script, self, input core.Value, errors string) core.Value {
	c := codecOf(s, self)
	if next := c.After(codec.Marked); next != "" {
		s.SetAttr(self, "_encoding", s.T.Text(next))
	}
	return s.Check(c.Encode(s.T, input.Str(), errors))
}

func encodePiece(s *core.Script, args []core.Value) core.Value {
	return s.T.NewTuple(encodeNext(s, args[0], args[1], codec.ErrorsOr(args[2])), core.Int(args[1].Str().Len()))
}

func decodePiece(s *core.Script, args []core.Value) core.Value {
	c := codecOf(s, args[0])
	decoded, err := c.Decode(s.T, args[1], codec.ErrorsOr(args[2]), args[3].Bool())
	if next := c.After(decoded.Order); next != "" && decoded.Consumed > 0 {
		s.SetAttr(args[0], "_encoding", s.T.Text(next))
	}
	return s.Check(s.T.NewTuple(decoded.Text, core.Int(decoded.Consumed)), err)
}

// restarter makes a reset that also goes back to the first piece.
func restarter(base *core.Type) core.Def {
	return def("reset(self)", func(s *core.Script, args []core.Value) core.Value {
		s.SetAttr(args[0], "_encoding", s.Attr(args[0].Type().Value(), "_encoding"))
		return s.Method(base.Value(), "reset", args[0])
	})
}

// stages lists the encodings that an instance can be in: after a byte-order mark
// for either order, or at the start.
func stages(s *core.Script, self core.Value) []string {
	c := codecOf(s, self.Type().Value())
	return []string{c.After(codec.LittleEndian), c.After(codec.BigEndian), c.Name}
}

// stageOf numbers the stage as CPython's codecs do, so that 0 is the usual order, past the mark.
func stageOf(s *core.Script, self core.Value) core.Value {
	return core.Int(max(slices.Index(stages(s, self), codecOf(s, self).Name), 0))
}

func setStage(s *core.Script, self, stage core.Value) core.Value {
	all := stages(s, self)
	s.SetAttr(self, "_encoding", s.T.Text(all[min(uint(s.Int(stage)), uint(len(all)-1))]))
	return core.None
}

func builtinInfo(s *core.Script, args []core.Value) core.Value {
	name := str(args[0])
	c := codec.Builtin(name)
	if c == nil {
		return transformInfo(s, strings.TrimSuffix(name, "_codec"))
	}
	encoder, decoder := builtinEncoderType, builtinDecoderType
	if c.After(codec.Marked) != "" {
		encoder, decoder = markedEncoderType, markedDecoderType
	}
	class := func(base, namesake *core.Type) core.Value {
		attrs := s.T.NewDict()
		attrs.SetStr(s.T.Intern("_encoding"), args[0])
		return s.Call(core.TypeType.Value(), s.T.Text(namesake.ShortName()), s.T.NewTuple(base.Value()), attrs.Value())
	}
	return s.Call(infoType.Value(), core.NewBuiltin(c.EncodeFunc("encode")).Value(), core.NewBuiltin(c.DecodeFunc("decode", "")).Value(),
		class(builtinReaderType, readerType), class(builtinWriterType, writerType),
		class(encoder, encoderType), class(decoder, bufferedDecoderType), s.T.Text(c.Name))
}

// transformNamed returns a codec from bytes to bytes: a module, its encoder and its decoder.
func transformNamed(name string) (functions [3]string, ok bool) {
	functions, ok = map[string][3]string{
		"base64": {"base64", "encodebytes", "decodebytes"},
		"hex":    {"binascii", "b2a_hex", "a2b_hex"},
		"quopri": {"binascii", "b2a_qp", "a2b_qp"},
		"zlib":   {"zlib", "compress", "decompress"},
	}[name]
	return functions, ok
}

func rot13(s *core.Script, input core.Value) core.Value {
	const letters, rotated = "abcdefghijklmnopqrstuvwxyz", "nopqrstuvwxyzabcdefghijklm"
	table := s.Method(core.EmptyStr, "maketrans", s.T.Text(letters+strings.ToUpper(letters)), s.T.Text(rotated+strings.ToUpper(rotated)))
	return s.Method(core.StrType.Value(), "translate", input, table)
}

func transformInfo(s *core.Script, name string) core.Value {
	functions, ok := transformNamed(name)
	if name == "rot13" || name == "rot_13" {
		name = "rot-13"
	} else if !ok {
		return core.None
	}
	function := func(which int) core.Value {
		return core.NewBuiltin(def("convert(input, errors='strict')", func(s *core.Script, args []core.Value) core.Value {
			if !ok {
				return s.T.NewTuple(rot13(s, args[0]), core.Int(s.Len(args[0])))
			}
			return s.T.NewTuple(s.Call(s.Import(functions[0], functions[which]), args[0]), core.Int(s.Len(args[0])))
		})).Value()
	}
	info := s.Call(infoType.Value(), function(1), function(2))
	s.Store(info, []core.Value{s.T.Text(name), core.False}, "name", "_is_text_encoding")
	return info
}

func defineBuiltin() {
	markedEncoderType.Define(&core.Spec{Methods: []core.Def{
		restarter(encoderType),
		def("getstate(self)", func(s *core.Script, args []core.Value) core.Value { return stageOf(s, args[0]) }),
		def("setstate(self, state)", func(s *core.Script, args []core.Value) core.Value { return setStage(s, args[0], args[1]) }),
	}})
	builtinEncoderType.Define(&core.Spec{Methods: []core.Def{
		def("encode(self, input: str, final=False)", func(s *core.Script, args []core.Value) core.Value {
			return encodeNext(s, args[0], args[1], s.Text(s.Attr(args[0], "errors")))
		}),
	}})
	builtinWriterType.Define(&core.Spec{Methods: []core.Def{
		restarter(writerType), def("encode(self, input: str, errors: str = 'strict')", encodePiece),
	}})
	builtinDecoderType.Define(&core.Spec{Methods: []core.Def{
		def("_buffer_decode(self, input, errors: str|None, final: bool)", decodePiece),
	}})
	markedDecoderType.Define(&core.Spec{Methods: []core.Def{
		restarter(bufferedDecoderType),
		def("getstate(self)", func(s *core.Script, args []core.Value) core.Value {
			return s.T.NewTuple(s.Attr(args[0], "buffer"), stageOf(s, args[0]))
		}),
		def("setstate(self, state)", func(s *core.Script, args []core.Value) core.Value {
			state := s.Unpack(args[1], 2)
			setBuffer(s, args[0], state[0])
			return setStage(s, args[0], state[1])
		}),
	}})
	builtinReaderType.Define(&core.Spec{Methods: []core.Def{
		restarter(readerType), def("decode(self, input, errors: str = 'strict', final: bool = False)", decodePiece),
	}})
}
