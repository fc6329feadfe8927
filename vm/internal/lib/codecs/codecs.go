package codecs

import (
	"maps"
	"slices"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/codec"
)

var setup = core.Once{Func: func() {
	defineBuiltin()
	defineTypes()
	defineIncremental()
	defineStreams()
}}

const openClass = core.BaseType | core.HasDict | core.WeakRefs

var (
	infoType  = core.Plan("codecs.CodecInfo", core.Struct[core.Tuple], &core.TupleType, core.BaseType|core.HasDict)
	codecType = core.Plan("codecs.Codec", core.Struct[core.Object], &core.ObjectType, openClass)
	newAny    = core.Def{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny}
)

// def defines a function or a method that works through a script.
func def(sig string, body func(s *core.Script, args []core.Value) core.Value) core.Def {
	return core.Def{Sig: sig, Fn: core.Scripted(body)}
}

func abstract(sig string) core.Def {
	return core.Def{Sig: sig, Fn: func(*core.Thread, []core.Value) (core.Value, error) {
		return core.Value{}, core.NotImplementedError.New()
	}}
}

func nothing(*core.Script, []core.Value) core.Value { return core.None }

func newInfo(s *core.Script, args []core.Value) core.Value {
	info := core.New[core.Tuple](s.T, args[0].AsType())
	info.Items = slices.Clone(args[1:5])
	s.Store(info.Value(), args[1:], "encode", "decode", "streamreader", "streamwriter", "incrementalencoder", "incrementaldecoder", "name")
	if isText := args[len(args)-1]; !isText.IsNone() {
		s.SetAttr(info.Value(), "_is_text_encoding", isText)
	}
	return info.Value()
}

func infoRepr(t *core.Thread, self core.Value) (core.Value, error) {
	s := t.Script()
	name := s.Text(s.Attr(self, "name"))
	return s.Result(s.Check(t.Sprintf("<%s object for encoding %s at %#x>", self.Type().FullName(), name, self.ID())))
}

func lookUp(s *core.Script, encoding core.Value) core.Value {
	if encoding.IsStr() && s.Err == nil {
		return s.Check(codec.Lookup(s.T, encoding.Str().String()))
	}
	return s.Call(s.Import("_codecs", "lookup"), encoding)
}

// part returns an attribute of an encoding's info, which must have it.
func part(s *core.Script, encoding core.Value, name string) core.Value {
	found := s.Attr(lookUp(s, encoding), name)
	if found.IsNone() && strings.HasPrefix(name, "incremental") {
		s.Fail(core.LookupError.New(encoding))
	}
	return found
}

func partGetter(function, name string) core.Def {
	return def(function+"(encoding)", func(s *core.Script, args []core.Value) core.Value { return part(s, args[0], name) })
}

func open(s *core.Script, args []core.Value) core.Value {
	mode, encoding := args[1].Str().String(), args[2]
	if !encoding.IsNone() && !strings.Contains(mode, "b") {
		mode += "b"
	}
	file := s.Call(s.Import("builtins", "open"), args[0], s.T.Text(mode), args[4])
	if encoding.IsNone() || s.Err != nil {
		return file
	}
	info := lookUp(s, encoding)
	wrapped := s.Call(readerWriterType.Value(), file, s.Attr(info, "streamreader"), s.Attr(info, "streamwriter"), args[3])
	if s.SetAttr(wrapped, "encoding", encoding); s.Err != nil {
		s.T.Script().Method(file, "close")
	}
	return wrapped
}

func encodedFile(s *core.Script, args []core.Value) core.Value {
	encodings := []core.Value{args[1], args[2]}
	if args[2].IsNone() {
		encodings[1] = args[1]
	}
	data, file := lookUp(s, encodings[0]), lookUp(s, encodings[1])
	recoder := s.Call(recoderType.Value(), args[0], s.Attr(data, "encode"), s.Attr(data, "decode"),
		s.Attr(file, "streamreader"), s.Attr(file, "streamwriter"), args[3])
	s.Store(recoder, encodings, "data_encoding", "file_encoding")
	return recoder
}

func identityDict(s *core.Script, args []core.Value) core.Value {
	dict := s.T.NewDict()
	s.ForEach(args[0], func(item core.Value) { s.Fail(dict.Set(s.T, item, item)) })
	return dict.Value()
}

// encodingMap inverts a decoding map. A character that several bytes give maps to None.
func encodingMap(s *core.Script, args []core.Value) core.Value {
	inverse := s.T.NewDict()
	s.ForEach(s.Method(args[0], "items"), func(item core.Value) {
		pair := s.Unpack(item, 2)
		if !s.Check(inverse.Get(s.T, pair[1])).Absent() {
			pair[0] = core.None
		}
		s.Fail(inverse.Set(s.T, pair[1], pair[0]))
	})
	return inverse.Value()
}

var marks = [...]struct{ bytes, names string }{
	{"\xef\xbb\xbf", "BOM_UTF8"},
	{"\xff\xfe", "BOM BOM_LE BOM_UTF16 BOM_UTF16_LE BOM32_LE"},
	{"\xfe\xff", "BOM_BE BOM_UTF16_BE BOM32_BE"},
	{"\xff\xfe\x00\x00", "BOM_UTF32 BOM_UTF32_LE BOM64_LE"},
	{"\x00\x00\xfe\xff", "BOM_UTF32_BE BOM64_BE"},
}

const exported = "register lookup open EncodedFile CodecInfo Codec IncrementalEncoder IncrementalDecoder StreamReader " +
	"StreamWriter StreamReaderWriter StreamRecoder getencoder getdecoder getincrementalencoder getincrementaldecoder " +
	"getreader getwriter encode decode iterencode iterdecode register_error lookup_error"

func initModule(t *core.Thread, m *core.Module) error {
	s, values := t.Script(), map[string]core.Value{}
	for _, mark := range marks {
		for name := range strings.FieldsSeq(mark.names) {
			values[name] = t.NewBytes(mark.bytes)
		}
	}
	for name := range strings.FieldsSeq("strict ignore replace xmlcharrefreplace backslashreplace namereplace") {
		values[name+"_errors"] = s.Call(s.Import("_codecs", "lookup_error"), t.Text(name))
	}
	all := append(strings.Fields(exported), slices.Sorted(maps.Keys(values))...)
	values["__all__"] = s.Method(t.Text(strings.Join(all, " ")), "split")
	for _, fn := range t.Library.Module("_codecs").Funcs {
		name := fn.Sig[:strings.IndexByte(fn.Sig, '(')]
		values[name] = s.Import("_codecs", name)
	}
	m.SetAll(t, values)
	return s.Err
}

// Module defines the codecs module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "codecs",
		Setup: setup.Do,
		Doc:   "The registry of codecs, and the base classes for writing one.",
		Init:  initModule,
		Types: []*core.Type{
			infoType, codecType, encoderType, bufferedEncoderType, decoderType, bufferedDecoderType,
			writerType, readerType, readerWriterType, recoderType,
		},
		Funcs: []core.Def{
			partGetter("getencoder", "encode"), partGetter("getdecoder", "decode"),
			partGetter("getincrementalencoder", "incrementalencoder"), partGetter("getincrementaldecoder", "incrementaldecoder"),
			partGetter("getreader", "streamreader"), partGetter("getwriter", "streamwriter"),
			iterating("encode"), iterating("decode"),
			def("open(filename, mode: str = 'r', encoding=None, errors='strict', buffering=-1)", open),
			def("EncodedFile(file, data_encoding, file_encoding=None, errors='strict')", encodedFile),
			def("make_identity_dict(rng)", identityDict),
			def("make_encoding_map(decoding_map)", encodingMap),
		},
	}
}

func defineTypes() {
	infoType.Define(&core.Spec{
		Doc:   "What the registry knows of a codec.",
		Slots: core.Slots{Repr: infoRepr},
		Methods: []core.Def{
			def("__new__(cls, encode, decode, streamreader=None, streamwriter=None, incrementalencoder=None, "+
				"incrementaldecoder=None, name=None, *, _is_text_encoding=None)", newInfo),
			def("__getnewargs__(self)", func(s *core.Script, args []core.Value) core.Value {
				return s.T.NewTuple(args[0].Tuple().Items...)
			}),
		},
		Attrs: func(dict *core.Dict) { dict.SetStr(core.Intern("_is_text_encoding"), core.True) },
	})
	codecType.Define(&core.Spec{
		Doc:     "The interface of an encoder and a decoder that keep no state.",
		Methods: []core.Def{newAny, abstract("encode(self, input, errors='strict')"), abstract("decode(self, input, errors='strict')")},
	})
}
