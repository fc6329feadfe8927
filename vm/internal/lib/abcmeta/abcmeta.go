// Package abcmeta is the _abc module: the registries and caches behind ABCMeta.
package abcmeta

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

// Module defines the _abc module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "_abc",
		Setup: defineRecord,
		Doc:   "The built-in part of the abc module.",
		Funcs: []core.Def{
			{Sig: "_abc_init(cls, /)", Fn: core.Scripted(initClass)},
			{Sig: "_abc_register(cls, subclass, /)", Fn: core.Scripted(register)},
			{Sig: "_abc_instancecheck(cls, instance, /)", Fn: instanceCheck},
			{Sig: "_abc_subclasscheck(cls, subclass, /)", Fn: core.Scripted(subclassCheck)},
			{Sig: "_get_dump(cls, /)", Fn: core.Scripted(dump)},
			{Sig: "_reset_registry(cls, /)", Fn: reset(func(r *record) { r.registered = nil })},
			{Sig: "_reset_caches(cls, /)", Fn: reset(func(r *record) { r.answers = nil })},
			{
				Sig: "get_cache_token()", Doc: "Return a value that changes whenever a virtual subclass is registered.",
				Fn: func(t *core.Thread, _ []core.Value) (core.Value, error) {
					return core.Int(core.State[state](t).registrations), nil
				},
			},
		},
	}
}

type state struct{ registrations int }

// A record is the _abc_impl of one abstract base class.
type record struct {
	core.Object
	registered []core.Value
	// answers says for each class that was asked about whether it is a subclass:
	// yes, or the number of registrations at the time when it was not.
	answers map[*core.Type]int
}

const yes = -1

var (
	recordType = core.Plan("_abc._abc_data", core.Struct[record], &core.ObjectType, 0)

	nameImpl  = core.Name{Text: "_abc_impl"}
	nameClass = core.Name{Text: "__class__"}
)

func recordOf(s *core.Script, cls core.Value) *record {
	r := core.As[record](s.Check(s.T.GetAttr(cls, nameImpl.Str())))
	if r == nil {
		s.Raise(core.TypeError, "_abc_impl is set to a wrong type")
		return new(record)
	}
	return r
}

// recall returns the answer for a class, if there is one that still holds.
func (r *record) recall(t *core.Thread, cls *core.Type) (isSubclass, known bool) {
	answer, ok := r.answers[cls]
	return answer == yes, ok && (answer == yes || answer == core.State[state](t).registrations)
}

func isAbstract(s *core.Script, method core.Value) bool {
	return !method.Absent() && s.Flag(method, "__isabstractmethod__")
}

// The values of __abc_tpflags__, which are CPython's type flags.
const (
	sequenceFlag = 1 << 5
	mappingFlag  = 1 << 6
	matchFlags   = core.MatchSequence | core.MatchMapping
)

func initClass(s *core.Script, args []core.Value) core.Value {
	t, cls := s.T, args[0]
	var abstract []core.Value
	for _, item := range s.Collect(s.Method(s.Attr(cls, "__dict__"), "items")) {
		if pair := s.Unpack(item, 2); isAbstract(s, pair[1]) {
			abstract = append(abstract, pair[0])
		}
	}
	for _, base := range s.Collect(s.Attr(cls, "__bases__")) {
		for _, name := range s.Collect(s.LookupAttr(base, "__abstractmethods__").Or(t.NewTuple())) {
			attr, err := core.AttrName(name)
			if s.Fail(err); err == nil && isAbstract(s, s.LookupAttr(cls, attr.String())) {
				abstract = append(abstract, name)
			}
		}
	}
	s.SetAttr(cls, "__abstractmethods__", s.Check(sets.New(t, abstract, true)))
	s.SetAttr(cls, nameImpl.Str().String(), core.New[record](t, recordType).Value())
	if typ := cls.AsType(); typ != nil && s.Err == nil {
		if flags := typ.Dict().GetStr(t.Intern("__abc_tpflags__")); !flags.Absent() {
			s.SetAttr(cls, "__abc_tpflags__", core.Value{})
			applyFlags(s, typ, flags)
		}
	}
	return core.None
}

func applyFlags(s *core.Script, typ *core.Type, flags core.Value) {
	if !flags.IsSmallInt() {
		return
	}
	switch flags.Int() & (sequenceFlag | mappingFlag) {
	case sequenceFlag | mappingFlag:
		s.Raise(core.TypeError, "__abc_tpflags__ cannot be both Py_TPFLAGS_SEQUENCE and Py_TPFLAGS_MAPPING")
	case sequenceFlag:
		typ.SetMatchKind(core.MatchSequence)
	case mappingFlag:
		typ.SetMatchKind(core.MatchMapping)
	}
}

func register(s *core.Script, args []core.Value) core.Value {
	cls, sub := args[0], args[1]
	switch {
	case sub.AsType() == nil:
		return s.Raise(core.TypeError, "Can only register classes")
	case s.IsSubclass(sub, cls):
		return sub
	case s.IsSubclass(cls, sub):
		return s.Raise(core.RuntimeError, "Refusing to create an inheritance cycle")
	}
	if r := recordOf(s, cls); s.Err == nil {
		r.registered = append(r.registered, sub)
		core.State[state](s.T).registrations++
		if typ := cls.AsType(); typ != nil && typ.Flags&matchFlags != 0 {
			sub.AsType().SetMatchKind(typ.Flags & matchFlags)
		}
	}
	return sub
}

// instanceCheck is ABCMeta.__instancecheck__.
func instanceCheck(t *core.Thread, args []core.Value) (core.Value, error) {
	s, cls, instance := core.Script{T: t}, args[0], args[1]
	r, claimed := recordOf(&s, cls), s.Check(t.GetAttr(instance, nameClass.Str()))
	isPlain := claimed == instance.Type().Value()
	if answer, known := r.recall(t, claimed.AsType()); known && (answer || isPlain) {
		return s.Result(core.Bool(answer))
	}
	result := s.Method(cls, "__subclasscheck__", claimed)
	if !isPlain && !s.Truth(result) {
		result = s.Method(cls, "__subclasscheck__", instance.Type().Value())
	}
	return s.Result(result)
}

func subclassCheck(s *core.Script, args []core.Value) core.Value {
	cls, sub := args[0], args[1].AsType()
	if sub == nil {
		return s.Raise(core.TypeError, "issubclass() arg 1 must be a class")
	}
	r := recordOf(s, cls)
	if answer, known := r.recall(s.T, sub); known {
		return core.Bool(answer)
	}
	answer := core.State[state](s.T).registrations
	if r.decide(s, cls, sub) {
		answer = yes
	}
	if s.Err == nil {
		const mostAnswers = 4096 // Go cannot free a class that is remembered here
		if r.answers == nil || len(r.answers) >= mostAnswers {
			r.answers = map[*core.Type]int{}
		}
		r.answers[sub] = answer
	}
	return core.Bool(answer == yes)
}

func (r *record) decide(s *core.Script, cls core.Value, sub *core.Type) bool {
	switch verdict := s.Method(cls, "__subclasshook__", sub.Value()); {
	case verdict.IsBool():
		return verdict.Bool()
	case verdict != core.NotImplemented:
		s.Raise(core.AssertionError, "__subclasshook__ must return either False, True, or NotImplemented")
	}
	derives := func(base core.Value) bool { return s.IsSubclass(sub.Value(), base) }
	if sub.IsSubtype(cls.AsType()) || slices.Contains(r.registered, sub.Value()) ||
		slices.ContainsFunc(r.registered, derives) {
		return true
	}
	subclasses := s.Method(cls, "__subclasses__")
	if subclasses.List() == nil {
		s.Raise(core.TypeError, "__subclasses__() must return a list")
	}
	return slices.ContainsFunc(s.Collect(subclasses), derives)
}

func dump(s *core.Script, args []core.Value) core.Value {
	t, r, ref := s.T, recordOf(s, args[0]), s.Import("_weakref", "ref")
	registered, subclasses, others := sets.Empty(t), sets.Empty(t), sets.Empty(t)
	for _, cls := range r.registered {
		s.Fail(registered.Add(t, s.Call(ref, cls)))
	}
	for cls := range r.answers {
		if answer, known := r.recall(t, cls); answer {
			s.Fail(subclasses.Add(t, s.Call(ref, cls.Value())))
		} else if known {
			s.Fail(others.Add(t, s.Call(ref, cls.Value())))
		}
	}
	return t.NewTuple(registered.Value(), subclasses.Value(), others.Value(), core.Int(core.State[state](t).registrations))
}

func reset(forget func(*record)) core.Func {
	return core.Scripted(func(s *core.Script, args []core.Value) core.Value {
		forget(recordOf(s, args[0]))
		return core.None
	})
}

func defineRecord() {
	recordType.Define(&core.Spec{
		Doc: "What ABCMeta knows about the subclasses of one class.",
		// The classes are not visited: being listed here keeps none of them alive.
		Slots: core.Slots{Walk: func(w *core.Walker, self core.Value) {
			r := core.As[record](self)
			w.Count((len(r.registered) + len(r.answers)) * core.ValueSize)
		}},
	})
}
