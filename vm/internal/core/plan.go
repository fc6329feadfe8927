package core

// Go runs the initializers of all the linked modules in every process, and each one
// costs page faults. What this file makes is constant data instead, which the linker
// lays out and its first use completes. The functions that make it are single
// expressions, because the compiler evaluates only those.

import (
	"sync"
	"sync/atomic"

	"github.com/pyc/pyc/internal/lazy"
)

// A plan is what a type needs in order to be completed.
type plan struct {
	layOut func(*Type) *Type
	base   **Type
}

// Plan is [Declare] for a type that only its own module makes instances of. The layout
// is an instance of [Struct], and base points at the variable that holds the base.
// Until [Type.Define] or [ModuleDef.Types] completes the type, it can only be compared.
func Plan(name string, layout func(*Type) *Type, base **Type, flags Flags) *Type {
	return &Type{Name: name, Flags: flags, plan: plan{layout, base}}
}

// PlanException is [Plan] for an exception type.
func PlanException(name string, base **Type) *Type {
	return &Type{Name: name, Flags: BaseType, plan: plan{Struct[Exception], base}}
}

// completing guards the lists of subclasses, which the plans of all modules add to.
var completing sync.Mutex

// Complete readies a planned type that needs no definition, and returns it.
func (typ *Type) Complete() *Type {
	if base := typ.plan.base; base != nil {
		(*base).Complete()
		completing.Lock()
		defer completing.Unlock()
		if typ.builtin == nil {
			typ.builtin = new(builtinType)
			typ.plan.layOut(typ).declare(TypeType, typ.Name, *base, typ.Flags)
		}
	}
	return typ
}

// A Once is a [ModuleDef.Setup] that several modules share.
type Once struct {
	Func func()
	once sync.Once
}

// Do calls Func, the first time.
func (o *Once) Do() { o.once.Do(o.Func) }

// A Lazy is a value that is made when it is first needed.
type Lazy[T any] = lazy.Value[T]

// A Name is a str that is interned when it is first needed.
type Name struct {
	Text string
	str  atomic.Pointer[Str]
}

// Str returns the interned str.
func (n *Name) Str() *Str {
	if str := n.str.Load(); str != nil {
		return str
	}
	return n.intern()
}

func (n *Name) intern() *Str {
	str := Intern(n.Text)
	n.str.Store(str)
	return str
}

// firstInterp holds what a process that only compiles need never do.
var firstInterp struct {
	sync.Once
	definitions []func()
}

// BeforeFirstInterp is for an init function. It puts off giving built-in types
// their behaviour until an interpreter is made, and keeps the order of its calls.
func BeforeFirstInterp(define func()) {
	firstInterp.definitions = append(firstInterp.definitions, define)
}

func defineBuiltinTypes() {
	firstInterp.Do(func() {
		for _, define := range firstInterp.definitions {
			define()
		}
	})
}
