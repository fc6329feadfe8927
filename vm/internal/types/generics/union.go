package generics

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/sets"
)

type union struct {
	core.Object
	subscripted
}

// UnionType is types.UnionType.
var UnionType = core.Declare[union]("types.UnionType", core.ObjectType, 0)

// membersOf returns what an operand adds to a union, or nil if it cannot be in one.
func membersOf(v core.Value) []core.Value {
	switch {
	case v.IsNone():
		return []core.Value{core.NoneType.Value()}
	case v.Type() == UnionType:
		return core.As[union](v).args.Tuple().Items
	case v.AsType() != nil || v.Is(AliasType) || v.Type() == typeAliasType:
		return []core.Value{v}
	}
	return nil
}

// unite is | for types.
func unite(t *core.Thread, a, b core.Value) (core.Value, error) {
	left, right := membersOf(a), membersOf(b)
	if left == nil || right == nil {
		return core.NotImplemented, nil
	}
	s, members := t.Script(), slices.Clone(left)
	for _, member := range right {
		if !slices.ContainsFunc(left, func(old core.Value) bool {
			return old == member || old.Is(AliasType) && member.Is(AliasType) && s.Test(old, core.Eq, member)
		}) {
			members = append(members, member)
		}
	}
	if len(members) == len(left) {
		return s.Result(a)
	}
	u := core.New[union](t, UnionType)
	u.args = t.TakeTuple(members)
	return s.Result(u.Value())
}

func unionRepr(t *core.Thread, self core.Value) (core.Value, error) {
	return t.Print(self, "...", func(p *core.Printer) {
		for i, member := range membersOf(self) {
			if i > 0 {
				p.Text(" | ")
			}
			if member == core.NoneType.Value() {
				p.Text("None")
			} else {
				printType(t, p, member)
			}
		}
	})
}

func unionHash(t *core.Thread, self core.Value) (int64, error) {
	members, err := sets.New(t, membersOf(self), true)
	if err != nil {
		return 0, err
	}
	return t.Hash(members)
}

func unionCompare(t *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
	if other.Type() != UnionType || !op.IsEquality() {
		return core.NotImplemented, nil
	}
	s := t.Script()
	a, b := s.Check(sets.New(t, membersOf(self), true)), s.Check(sets.New(t, membersOf(other), true))
	return s.Result(core.Bool(s.Test(a, op, b)))
}

func unionGetItem(t *core.Thread, self, key core.Value) (core.Value, error) {
	s := t.Script()
	var result core.Value
	for _, member := range core.As[union](self).substitute(s, self, key) {
		if !result.Absent() {
			member = s.Binary(core.Or, result, member)
		}
		result = member
	}
	return s.Result(result.Or(self))
}

// checkMembers defines the hook of isinstance or issubclass.
func checkMembers(method string, check func(t *core.Thread, v, classes core.Value) (bool, error)) core.Def {
	return core.Def{Sig: method + "(self, object, /)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
		return core.BoolResult(check(t, args[1], core.As[union](args[0]).args))
	}}
}

func init() { core.BeforeFirstInterp(defineUnion) }

func defineUnion() {
	core.TypeType.Define(&core.Spec{Slots: core.Slots{Binary: core.BinarySlots{core.Or: unite}}})
	UnionType.Define(&core.Spec{
		Doc: "A choice of types, such as int | str.",
		Slots: core.Slots{
			Repr: unionRepr, Hash: unionHash, Compare: unionCompare, GetItem: unionGetItem,
			Binary: core.BinarySlots{core.Or: unite},
		},
		Methods: []core.Def{
			checkMembers("__instancecheck__", (*core.Thread).IsInstance),
			checkMembers("__subclasscheck__", (*core.Thread).IsSubclass),
		},
		Getters: []core.Getter{
			core.Member("__args__", func(u *union) core.Value { return u.args }),
			{Name: "__parameters__", Get: func(t *core.Thread, self core.Value) (core.Value, error) {
				s := t.Script()
				return s.Result(core.As[union](self).typeVariables(s))
			}},
		},
		Attrs: inModule("types"),
	})
}

// inModule gives the instances of a type a __module__.
func inModule(name string) func(*core.Dict) {
	return func(dict *core.Dict) { dict.SetStr(core.Intern("__module__"), core.Intern(name).Value()) }
}
