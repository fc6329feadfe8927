// Package pyio is the io and _io modules, the built-ins open and input, and the
// standard streams.
//
// The layers call one another through Python's methods, so that a program can
// supply any of them, and take a short cut when the one beneath is exactly ours.
package pyio

import (
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

const defaultBufferSize = 8192

// Native defines the _io module.
func Native() *core.ModuleDef {
	return &core.ModuleDef{
		Name: "_io",
		Funcs: []core.Def{
			Open(),
			{Sig: "open_code(path: str)", Fn: core.Scripted(func(s *core.Script, args []core.Value) core.Value {
				return s.Call(s.Import("_io", "open"), args[0], s.T.Text("rb"))
			})},
			{Sig: "text_encoding(encoding, stacklevel: int = 2, /)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				if args[0].IsNone() {
					return t.Text(defaultEncoding), nil
				}
				return args[0], nil
			}},
		},
		Types: []*core.Type{
			baseType, rawBaseType, bufferedBaseType, textBaseType, fileType, bytesIOType, stringIOType,
			readerType, writerType, randomType, pairType, wrapperType, newlineDecoderType, core.BlockingIOError,
		},
		Init: func(t *core.Thread, m *core.Module) error {
			s := t.Script()
			m.Set(t, "DEFAULT_BUFFER_SIZE", core.Int(defaultBufferSize))
			m.Set(t, "UnsupportedOperation", unsupportedClass(s))
			// open is one object, wherever it is found.
			if open := t.Builtins.GetStr(t.Intern("open")); open.Given() && open.Type() == core.BuiltinFunctionType {
				m.Set(t, "open", open)
			}
			return s.Err
		},
	}
}

// Module defines the io module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{Name: "io", Doc: "Streams of bytes and of text, in files and in memory.", Init: initModule}
}

func initModule(t *core.Thread, m *core.Module) error {
	s, names := t.Script(), t.NewList(nil)
	export := func(name string, value core.Value) {
		m.Set(t, name, value)
		names.Append(t, t.Text(name))
	}
	for name := range strings.FieldsSeq("BlockingIOError open open_code FileIO BytesIO StringIO BufferedReader BufferedWriter " +
		"BufferedRWPair BufferedRandom TextIOWrapper UnsupportedOperation DEFAULT_BUFFER_SIZE text_encoding IncrementalNewlineDecoder") {
		export(name, s.Import("_io", name))
	}
	for whence, name := range []string{"SEEK_SET", "SEEK_CUR", "SEEK_END"} {
		export(name, core.Int(whence))
	}
	abstract := func(bases []core.Value, members ...*core.Type) core.Value {
		name, body := strings.TrimPrefix(bases[0].AsType().ShortName(), "_"), t.NewDict()
		body.SetStr(t.Intern("__module__"), t.Text("io"))
		cls := s.Call(s.Import("abc", "ABCMeta"), t.Text(name), t.NewTuple(bases...), body.Value())
		for _, member := range members {
			s.Method(cls, "register", member.Value())
		}
		export(name, cls)
		return cls
	}
	root := abstract([]core.Value{baseType.Value()})
	abstract([]core.Value{rawBaseType.Value(), root}, fileType)
	abstract([]core.Value{bufferedBaseType.Value(), root}, bytesIOType, readerType, writerType, randomType, pairType)
	abstract([]core.Value{textBaseType.Value(), root}, stringIOType, wrapperType)
	m.Set(t, "__all__", names.Value())
	return s.Err
}

type classes struct{ unsupported *core.Type }

func unsupportedClass(s *core.Script) core.Value {
	c := core.State[classes](s.T)
	if c.unsupported == nil && s.Err == nil {
		c.unsupported, s.Err = s.T.NewClass("UnsupportedOperation", "io", []*core.Type{core.OSError, core.ValueError}, s.T.NewDict())
	}
	return core.OrNone(c.unsupported)
}

// unsupported raises io.UnsupportedOperation.
func unsupported(s *core.Script, message string) core.Value {
	if cls := unsupportedClass(s); s.Err == nil {
		s.Err = s.T.Raise(cls.AsType(), s.T.Text(message))
	}
	return core.None
}

// A body is a method of the type whose struct is T. args are those after self.
type body[T any] func(self *T, s *core.Script, args []core.Value) core.Value

//go:noinline
func method[T any](sig string, run body[T]) core.Def {
	return core.Def{Sig: sig, Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		s := t.BorrowScript()
		return s.Return(run(core.As[T](args[0]), s, args[1:]))
	}}
}

func property[T any](name string, get func(self *T, s *core.Script) core.Value) core.Getter {
	return core.Getter{Name: name, Get: func(t *core.Thread, self core.Value) (core.Value, error) {
		s := t.BorrowScript()
		return s.Return(get(core.As[T](self), s))
	}}
}

// sizeOf returns an optional size, in which -1 means no limit.
func sizeOf(s *core.Script, v core.Value) int {
	if v.IsSmallInt() {
		return max(v.Int(), -1)
	} else if v.IsNone() {
		return -1
	}
	if v.Type().Index == nil {
		s.Raise(core.TypeError, "argument should be integer or None, not '%s'", v.TypeName())
	}
	return max(s.Int(v), -1)
}

// upTo returns length, or limit if that is less and not -1.
func upTo(length, limit int) int {
	if limit < 0 {
		return length
	}
	return min(length, limit)
}

var (
	newAny      = core.Def{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny}
	unpicklable = core.Def{Sig: "__getstate__(self)", Fn: func(_ *core.Thread, args []core.Value) (core.Value, error) {
		return core.Value{}, core.TypeError.Errorf("cannot pickle '%s' instances", args[0].Type().ShortName())
	}}
)

func init() { core.BeforeFirstInterp(defineStreams) }

func defineStreams() {
	defineBases()
	defineFile()
	defineBuffered()
	defineWrapper()
	defineNewlineDecoder()
	defineBytesIO()
	defineStringIO()
	// These hold nothing but memory, so the collector need not watch them.
	bytesIOType.Finalize, stringIOType.Finalize = nil, nil
}
