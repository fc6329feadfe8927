package builtins

import (
	"unicode"

	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/sequences"
)

var objectFuncs = []core.Def{
	{Sig: "ascii(obj, /)", Fn: textOf((*core.Thread).ASCII), Doc: "Return repr(obj) with all but ASCII escaped."},
	{Sig: "callable(obj, /)", Fn: callable, Doc: "Report whether obj can be called."},
	{Sig: "chr(i, /)", Fn: chr, Doc: "Return the str of the one code point i."},
	{Sig: "delattr(obj, name, /)", Fn: setattr, Doc: "Delete the attribute of obj that has this name."},
	{Sig: "dir(obj=?, /)", Fn: dir, Doc: "Return the sorted names of the attributes of obj, or of the local variables."},
	{Sig: "format(value, format_spec: str = '', /)", Fn: format, Doc: "Return value as an f-string with this spec shows it."},
	{Sig: "getattr(obj, name, default=?, /)", Fn: getattr, Doc: "Return the attribute of obj with this name, or else default."},
	{Sig: "hasattr(obj, name, /)", Fn: hasattr, Doc: "Report whether obj has an attribute with this name."},
	{Sig: "hash(obj, /)", Fn: hash, Doc: "Return the hash of obj. Objects that are equal have the same one."},
	{Sig: "id(obj, /)", Fn: id, Doc: "Return a number that no other live object has."},
	{Sig: "isinstance(obj, class_or_tuple, /)", Fn: isinstance, Doc: "Report whether obj is an instance of a class, or of any of several."},
	{Sig: "issubclass(cls, class_or_tuple, /)", Fn: issubclass, Doc: "Report whether cls derives from a class, or from any of several."},
	{Sig: "len(obj, /)", Fn: length, Doc: "Return the number of items in a container."},
	{Sig: "ord(c, /)", Fn: ord, Doc: "Return the code point of a str of one character."},
	{Sig: "repr(obj, /)", Fn: textOf((*core.Thread).Repr), Doc: "Return the text that shows obj to a programmer."},
	{Sig: "setattr(obj, name, value, /)", Fn: setattr, Doc: "Set the attribute of obj that has this name."},
	{Sig: "vars(obj=?, /)", Fn: vars, Doc: "Return obj.__dict__, or the local variables."},
}

var (
	nameDict = core.Intern("__dict__")
	nameDir  = core.Intern("__dir__")
)

//go:noinline
func textOf(convert func(*core.Thread, core.Value) (*core.Str, error)) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		return core.TextResult(convert(t, args[0]))
	}
}

func callable(_ *core.Thread, args []core.Value) (core.Value, error) {
	return core.Bool(args[0].IsCallable()), nil
}

func chr(t *core.Thread, args []core.Value) (core.Value, error) {
	if n := args[0]; n.IsSmallInt() && uint(n.Int()) <= unicode.MaxRune {
		return t.Chr(rune(n.Int())), nil
	}
	n, err := t.ToIndex(args[0], nil)
	if err != nil {
		return core.Value{}, err
	}
	if n < 0 || n > unicode.MaxRune {
		return core.Value{}, core.ValueError.Errorf("chr() arg not in range(0x110000)")
	}
	return t.Chr(rune(n)), nil
}

func ord(t *core.Thread, args []core.Value) (core.Value, error) {
	var n int
	switch v := args[0]; {
	case v.IsStr() && len(v.Str().String()) == 1:
		return core.Int(int(v.Str().String()[0])), nil
	case v.Str() != nil:
		if n = v.Str().Len(); n == 1 {
			r, _ := text.DecodeRune(v.Str().String())
			return core.Int(int(r)), nil
		}
	case v.Bytes() != nil || v.Is(core.ByteArrayType):
		data, err := t.Buffer(v)
		if err != nil {
			return core.Value{}, err
		}
		if n = len(data); n == 1 {
			return core.Int(int(data[0])), nil
		}
	default:
		return core.Value{}, core.TypeError.Errorf("ord() expected string of length 1, but %s found", v.TypeName())
	}
	return core.Value{}, core.TypeError.Errorf("ord() expected a character, but string of length %d found", n)
}

func dir(t *core.Thread, args []core.Value) (core.Value, error) {
	var source core.Value
	var err error
	switch v := args[0]; {
	case v.Absent():
		if source, err = t.Locals(); err == nil {
			source, err = t.CallMethod(source, t.Intern("keys"))
		}
	case v.Type().Lookup(nameDir).Absent():
		err = core.TypeError.Errorf("object does not provide __dir__")
	default:
		source, err = t.CallFound(v.Type().Lookup(nameDir), v)
	}
	if err != nil {
		return core.Value{}, err
	}
	return sortedList(t, source, core.None, false)
}

func sortedList(t *core.Thread, iterable, key core.Value, reverse bool) (core.Value, error) {
	list := t.NewList(nil)
	err := list.Extend(t, iterable)
	if err == nil {
		err = sequences.SortBy(t, list.Items, key, reverse)
	}
	if err != nil {
		return core.Value{}, err
	}
	return list.Value(), nil
}

func vars(t *core.Thread, args []core.Value) (core.Value, error) {
	if args[0].Absent() {
		return t.Locals()
	}
	dict, err := t.LookupAttr(args[0], nameDict)
	if dict.Absent() && err == nil {
		err = core.TypeError.Errorf("vars() argument must have __dict__ attribute")
	}
	return dict, err
}

func format(t *core.Thread, args []core.Value) (core.Value, error) {
	return core.TextResult(t.Format(args[0], args[1].Str()))
}

func getattr(t *core.Thread, args []core.Value) (core.Value, error) {
	name, err := core.AttrName(args[1])
	switch {
	case err != nil:
		return core.Value{}, err
	case args[2].Absent():
		return t.GetAttr(args[0], name)
	}
	value, err := t.LookupAttr(args[0], name)
	if err != nil {
		return core.Value{}, err
	}
	return value.Or(args[2]), nil
}

func hasattr(t *core.Thread, args []core.Value) (core.Value, error) {
	name, err := core.AttrName(args[1])
	if err != nil {
		return core.Value{}, err
	}
	value, err := t.LookupAttr(args[0], name)
	return core.BoolResult(!value.Absent(), err)
}

// setattr is delattr too, when it gets no value.
func setattr(t *core.Thread, args []core.Value) (core.Value, error) {
	name, err := core.AttrName(args[1])
	if err != nil {
		return core.Value{}, err
	}
	var value core.Value
	if len(args) > 2 {
		value = args[2]
	}
	return core.Done(t.SetAttr(args[0], name, value))
}

func hash(t *core.Thread, args []core.Value) (core.Value, error) {
	return core.IntResult(t.Hash(args[0]))
}

func id(t *core.Thread, args []core.Value) (core.Value, error) { return t.NewUint(args[0].ID()), nil }

func isinstance(t *core.Thread, args []core.Value) (core.Value, error) {
	return core.BoolResult(t.IsInstance(args[0], args[1]))
}

func issubclass(t *core.Thread, args []core.Value) (core.Value, error) {
	return core.BoolResult(t.IsSubclass(args[0], args[1]))
}

func length(t *core.Thread, args []core.Value) (core.Value, error) {
	return core.IntResult(t.Len(args[0]))
}
