package codecs

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/strs"
)

var (
	writerType       = core.Plan("codecs.StreamWriter", core.Struct[core.Object], &codecType, core.BaseType|core.GetAttrHook)
	readerType       = core.Plan("codecs.StreamReader", core.Struct[core.Object], &codecType, core.BaseType|core.GetAttrHook)
	readerWriterType = core.Plan("codecs.StreamReaderWriter", core.Struct[core.Object], &core.ObjectType, openClass|core.GetAttrHook)
	recoderType      = core.Plan("codecs.StreamRecoder", core.Struct[core.Object], &core.ObjectType, openClass|core.GetAttrHook)

	nameStream, nameRead, nameFirstLine = core.Name{Text: "stream"}, core.Name{Text: "read"}, core.Name{Text: "firstline"}
)

// streamGetAttr takes what a wrapper lacks from its stream.
func streamGetAttr(t *core.Thread, args []core.Value) (core.Value, error) {
	stream, err := core.GenericGetAttr(t, args[0], nameStream.Str())
	if err != nil {
		return core.GenericGetAttr(t, args[0], args[1].Str())
	}
	return t.GetAttr(stream, args[1].Str())
}

// delegate makes a method that calls the same method of an attribute.
func delegate(attribute, sig string) core.Def {
	name, _, _ := strings.Cut(sig, "(")
	return def(sig, func(s *core.Script, args []core.Value) core.Value {
		return s.Method(s.Attr(args[0], attribute), name, args[1:]...)
	})
}

func nextLine(t *core.Thread, self core.Value) (core.Value, error) {
	s := t.BorrowScript()
	return s.Return(orElse(s, s.Method(self, "readline"), core.Value{}))
}

// seeker makes seek, which resets some attributes, or for "" the wrapper itself. A
// writer is reset only at the start, where it must write its byte-order mark again.
func seeker(always, atStart []string) core.Def {
	return def("seek(self, offset, whence=0)", func(s *core.Script, args []core.Value) core.Value {
		s.Method(s.Attr(args[0], "stream"), "seek", args[1], args[2])
		names := always
		if args[1] == core.Int(0) && args[2] == core.Int(0) {
			names = append(names[:len(names):len(names)], atStart...)
		}
		for _, name := range names {
			target := args[0]
			if name != "" {
				target = s.Attr(target, name)
			}
			s.Method(target, "reset")
		}
		return core.None
	})
}

// converted returns what the wrapper's method encode or decode makes of input.
func converted(s *core.Script, self core.Value, verb string, input core.Value) core.Value {
	output, _ := s.Pair(s.Method(self, verb, input, s.Attr(self, "errors")))
	return output
}

func write(s *core.Script, args []core.Value) core.Value {
	encoded := converted(s, args[0], "encode", args[1])
	s.Method(s.Attr(args[0], "stream"), "write", encoded)
	return core.None
}

func resetReader(s *core.Script, args []core.Value) core.Value {
	return s.Store(args[0], []core.Value{s.T.NewBytes(""), noText(s, args[0])}, "bytebuffer", "charbuffer")
}

// read decodes size bytes at a time until it has enough characters. With
// firstLine, a bad byte is no error while there is a whole line before it.
func read(s *core.Script, args []core.Value) core.Value {
	self, size, chars, firstLine := args[0], args[1].Int(), args[2].Int(), args[3].Bool()
	if chars < 0 {
		chars = size
	}
	ready, stream, errors := s.Attr(self, "charbuffer"), s.Attr(self, "stream"), s.Attr(self, "errors")
	for s.Err == nil && (chars < 0 || s.Len(ready) < chars) {
		var fresh core.Value
		if size < 0 {
			fresh = s.Method(stream, "read")
		} else {
			fresh = s.Method(stream, "read", args[1])
		}
		data := joined(s, s.Attr(self, "bytebuffer"), fresh)
		if !s.Truth(data) {
			break
		}
		decoded, consumed := s.Pair(s.Method(self, "decode", data, errors))
		if exc := core.AsException(s.Err); firstLine && s.Catch(core.UnicodeDecodeError) {
			decoded, consumed = s.Pair(s.Method(self, "decode", s.Slice(data, core.None, exc.Field("start")), errors))
			if s.Len(s.Method(decoded, "splitlines")) <= 1 {
				s.Fail(exc)
			}
		}
		ready = joined(s, ready, decoded)
		s.Store(self, []core.Value{unconsumed(s, data, consumed), ready}, "bytebuffer", "charbuffer")
		if !s.Truth(fresh) {
			break
		}
	}
	if chars < 0 {
		chars = s.Len(ready)
	}
	if ready.IsStr() && chars >= ready.Str().Len() {
		s.SetAttr(self, "charbuffer", core.EmptyStr)
		return ready
	}
	s.SetAttr(self, "charbuffer", s.Slice(ready, core.Int(chars), core.None))
	return s.Slice(ready, core.None, core.Int(chars))
}

func readLine(s *core.Script, args []core.Value) core.Value {
	const firstTry, largestTry = 72, 8000
	self, limited, keepsEnd := args[0], !args[1].IsNone(), args[2].Bool()
	if ready := s.Attr(self, "charbuffer"); ready.IsStr() && !limited {
		if _, next := strs.CutLine(ready.Str()); next < len(ready.Str().String()) {
			line, rest, _ := cutLine(s, ready, keepsEnd)
			s.SetAttr(self, "charbuffer", rest)
			return line
		}
	}
	text := noText(s, self)
	for size := s.Int(orElse(s, args[1], core.Int(firstTry))); s.Err == nil; size = max(size, min(2*size, largestTry)) {
		more := s.Check(s.T.CallMethodNamed(self, nameRead.Str(), []core.Value{core.Int(size), core.True}, []*core.Str{nameFirstLine.Str()}))
		if endsInReturn(more) { // which may be half of \r\n
			more = s.Binary(core.Add, more, s.Method(self, "read", core.Int(1), core.Int(1)))
		}
		if text = joined(s, text, more); !s.Truth(text) {
			break
		}
		if line, rest, isEnded := cutLine(s, text, keepsEnd); isEnded || limited || !s.Truth(more) {
			s.SetAttr(self, "charbuffer", joined(s, rest, s.Attr(self, "charbuffer")))
			return line
		}
	}
	return text
}

// cutLine returns the first line of a text that is not empty, what follows that, and whether it has an ending.
func cutLine(s *core.Script, text core.Value, keepsEnd bool) (line, rest core.Value, isEnded bool) {
	if str := text.Str(); text.IsStr() {
		end, next := strs.CutLine(str)
		whole := s.T.TextFromBytes(core.ReadOnlyBytes(str.String()[:next]))
		if line = whole; !keepsEnd {
			line = s.T.TextFromBytes(core.ReadOnlyBytes(str.String()[:end]))
		}
		return line, s.T.TextOfLength(str.String()[next:], str.Len()-whole.Str().Len()), end < next
	}
	whole := s.Item(s.Method(text, "splitlines", core.True), core.Int(0))
	bare := s.Item(s.Method(whole, "splitlines"), core.Int(0))
	if line = whole; !keepsEnd {
		line = bare
	}
	return line, s.Slice(text, core.Int(s.Len(whole)), core.None), s.Len(bare) < s.Len(whole)
}

// noText returns the empty str, or whatever else a reader decodes to.
func noText(s *core.Script, self core.Value) core.Value {
	if typ := s.Attr(self, "charbuffertype"); typ != core.StrType.Value() {
		return s.Call(typ)
	}
	return core.EmptyStr
}

func endsInReturn(text core.Value) bool {
	return text.Str() != nil && strings.HasSuffix(text.Str().String(), "\r") || text.Bytes() != nil && strings.HasSuffix(text.Bytes().S, "\r")
}

// recode makes a method of StreamRecoder that encodes what its reader gives.
func recode(sig string) core.Def {
	return def(sig, func(s *core.Script, args []core.Value) core.Value {
		text := s.Method(s.Attr(args[0], "reader"), sig[:strings.IndexByte(sig, '(')], args[1:]...)
		return converted(s, args[0], "encode", text)
	})
}

func recodedWrite(s *core.Script, args []core.Value) core.Value {
	text := converted(s, args[0], "decode", args[1])
	return s.Method(s.Attr(args[0], "writer"), "write", text)
}

// wrapBoth sets up a wrapper of args[1] whose last arguments are Reader, Writer and errors.
func wrapBoth(s *core.Script, args []core.Value) core.Value {
	stream, last := args[1], args[len(args)-3:]
	reader, writer := s.Call(last[0], stream, last[2]), s.Call(last[1], stream, last[2])
	return s.Store(args[0], []core.Value{stream, reader, writer, last[2]}, "stream", "reader", "writer", "errors")
}

func defineStreams() {
	wrapper := &core.Spec{
		Methods: []core.Def{
			{Sig: "__getattr__(self, name: str)", Fn: streamGetAttr},
			def("__enter__(self)", func(_ *core.Script, args []core.Value) core.Value { return args[0] }),
			def("__exit__(self, type, value, tb)", func(s *core.Script, args []core.Value) core.Value {
				s.Method(s.Attr(args[0], "stream"), "close")
				return core.None
			}),
			def("__reduce_ex__(self, proto)", func(s *core.Script, args []core.Value) core.Value {
				return s.Raise(core.TypeError, "can't serialize %s", args[0].Type().ShortName())
			}),
		},
	}
	lines := &core.Spec{Slots: core.Slots{Iter: core.SelfIter, Next: nextLine}}
	both := &core.Spec{Methods: []core.Def{
		newAny,
		seeker([]string{"reader"}, []string{"writer"}),
		def("reset(self)", func(s *core.Script, args []core.Value) core.Value {
			s.Method(s.Attr(args[0], "reader"), "reset")
			return s.Method(s.Attr(args[0], "writer"), "reset")
		}),
	}}

	writerType.Define(wrapper, &core.Spec{
		Doc: "A wrapper that encodes what is written to a binary stream.",
		Methods: []core.Def{
			def("__init__(self, stream, errors='strict')", func(s *core.Script, args []core.Value) core.Value {
				return s.Store(args[0], args[1:], "stream", "errors")
			}),
			def("write(self, object)", write),
			def("writelines(self, list)", func(s *core.Script, args []core.Value) core.Value {
				return s.Method(args[0], "write", s.Method(core.EmptyStr, "join", args[1]))
			}),
			def("reset(self)", nothing),
			seeker(nil, []string{""}),
		},
	})
	readerType.Define(wrapper, lines, &core.Spec{
		Doc: "A wrapper that decodes what is read from a binary stream.",
		Methods: []core.Def{
			def("__init__(self, stream, errors='strict')", func(s *core.Script, args []core.Value) core.Value {
				s.Store(args[0], args[1:], "stream", "errors")
				return resetReader(s, args)
			}),
			def("read(self, size: int = -1, chars: int = -1, firstline: bool = False)", read),
			def("readline(self, size=None, keepends: bool = True)", readLine),
			def("readlines(self, sizehint=None, keepends=True)", func(s *core.Script, args []core.Value) core.Value {
				return s.Method(s.Method(args[0], "read"), "splitlines", args[2])
			}),
			def("reset(self)", resetReader),
			seeker([]string{""}, nil),
		},
		Attrs: func(dict *core.Dict) { dict.SetStr(core.Intern("charbuffertype"), core.StrType.Value()) },
	})
	readerWriterType.Define(wrapper, lines, both, &core.Spec{
		Doc: "A wrapper with both a StreamReader and a StreamWriter.",
		Methods: []core.Def{
			def("__init__(self, stream, Reader, Writer, errors='strict')", wrapBoth),
			delegate("reader", "read(self, size=-1)"),
			delegate("reader", "readline(self, size=None, keepends=True)"),
			delegate("reader", "readlines(self, sizehint=None, keepends=True)"),
			delegate("writer", "write(self, data)"),
			delegate("writer", "writelines(self, list)"),
		},
		Attrs: func(dict *core.Dict) { dict.SetStr(core.Intern("encoding"), core.Intern("unknown").Value()) },
	})
	recoderType.Define(wrapper, lines, both, &core.Spec{
		Doc: "A wrapper that shows a stream in another encoding.",
		Methods: []core.Def{
			def("__init__(self, stream, encode, decode, Reader, Writer, errors='strict')", func(s *core.Script, args []core.Value) core.Value {
				s.Store(args[0], args[1:], "stream", "encode", "decode")
				return wrapBoth(s, args)
			}),
			recode("read(self, size=-1)"),
			recode("readline(self, size=None)"),
			def("readlines(self, sizehint=None)", func(s *core.Script, args []core.Value) core.Value {
				return s.Method(s.Method(args[0], "read"), "splitlines", core.True)
			}),
			def("write(self, data)", recodedWrite),
			def("writelines(self, list)", func(s *core.Script, args []core.Value) core.Value {
				return recodedWrite(s, []core.Value{args[0], s.Method(s.T.NewBytes(""), "join", args[1])})
			}),
		},
	})
}
