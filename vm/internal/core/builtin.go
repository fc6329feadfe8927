package core

// A Func is the body of a built-in. It gets one value for each parameter in the
// order of the signature, then the extra positional arguments if it has *args.
// It must neither change nor keep the slice.
type Func func(t *Thread, args []Value) (Value, error)

// A Def defines a built-in function or method.
//
// Sig is a Python signature, such as
//
//	split(self, /, sep=None, maxsplit: int = -1)
//
// A first parameter named self makes a method, and is known to be an instance
// of the type. One named cls makes a class method, or __new__. A default is a
// literal without ", " in it, or ? for an absent value. **kwargs is a dict, or
// absent if it would be empty. The types are int (a small one, by __index__),
// float, bool and str, and may be followed by |None.
type Def struct {
	Sig string
	Fn  Func
	Doc string
	// Shown, if set, is what inspect gives in place of a Sig that leaves some binding to Fn.
	Shown string
	// Quick, if set, is tried first on a call without keywords. It gets the
	// arguments unbound, and returns an absent value to leave the call to Fn.
	Quick Func
}

// The types of built-in functions and methods.
var (
	BuiltinFunctionType       = Declare[Builtin]("builtin_function_or_method", ObjectType, WeakRefs)
	MethodDescriptorType      = Declare[Builtin]("method_descriptor", ObjectType, 0)
	ClassMethodDescriptorType = Declare[Builtin]("classmethod_descriptor", ObjectType, 0)
	WrapperDescriptorType     = Declare[Builtin]("wrapper_descriptor", ObjectType, 0)
	MethodWrapperType         = Declare[Builtin]("method-wrapper", ObjectType, 0)
)

// A Builtin is a function or method that is written in Go.
type Builtin struct {
	Object
	*native
	self Value // absent unless it is bound
}

// A native is what the bound and unbound forms of a built-in share.
type native struct {
	signature
	fn        Func
	raw       CallFunc // if set, it stands in for fn and takes any arguments
	arity     int      // the number of positional arguments that needs no binding, or -1
	def       *Def
	owner     *Type // nil for a function
	module    string
	isWrapper bool // of a slot
	isMethod  bool // its first argument is an instance of owner
	shortcut  shortcut
}

// A shortcut names a built-in whose commonest case the eval loop does itself.
type shortcut uint8

const (
	shortcutLen shortcut = iota + 1
	shortcutAbs
	shortcutOrd
	shortcutChr
	shortcutIsInstance
	shortcutAppend
	shortcutMin
	shortcutMax
	shortcutSqrt
	shortcutGet
)

var moduleShortcuts = map[string]map[string]shortcut{
	"builtins": {
		"len": shortcutLen, "abs": shortcutAbs, "ord": shortcutOrd, "chr": shortcutChr, "isinstance": shortcutIsInstance,
		"min": shortcutMin, "max": shortcutMax,
	},
	"math": {"sqrt": shortcutSqrt},
}

func newNative(def *Def, owner *Type) *native {
	n := &native{signature: parseSignature(def.Sig), fn: def.Fn, def: def, owner: owner, arity: -1}
	if n.positional == len(n.params) && !n.converts {
		n.arity = n.positional
	}
	return n
}

// NewBuiltin returns a function that belongs to no module or type.
func NewBuiltin(def Def) *Builtin {
	return &Builtin{Object: BuiltinFunctionType.Header(), native: newNative(&def, nil)}
}

// Bind returns the built-in with self as its first argument.
func (b *Builtin) Bind(t *Thread, self Value) Value {
	typ := BuiltinFunctionType
	if b.isWrapper {
		typ = MethodWrapperType
	}
	t.Charge(typ.size)
	bound := t.batches.builtins.take(&t.batches)
	bound.shape, bound.native, bound.self = &typ.root, b.native, self
	return bound.Value()
}

// newMethodDescriptor returns what the dict of a built-in type holds for def.
func newMethodDescriptor(owner *Type, def *Def) (*Str, Value) {
	b := &Builtin{Object: MethodDescriptorType.Header(), native: newNative(def, owner)}
	switch {
	case b.receivers == 0 || b.name == nameNew.s:
		b.Object = BuiltinFunctionType.Header()
	case b.params[0].name == "cls":
		b.Object = ClassMethodDescriptorType.Header()
	case b.name == nameInit.s:
		b.Object = WrapperDescriptorType.Header()
	case owner == ListType && b.name == "append":
		b.shortcut = shortcutAppend
	case owner == DictType && b.name == "get":
		b.shortcut = shortcutGet
	}
	b.isMethod = b.Type() == MethodDescriptorType
	return Intern(b.name), b.Value()
}

// label is what messages about arguments call the built-in.
func (n *native) label() string {
	if n.owner != nil && (n.name == nameNew.s || n.name == nameInit.s) {
		return n.owner.ShortName()
	}
	return n.name
}

func (n *native) qualifiedLabel() string {
	switch {
	case n.label() != n.name:
		return n.label()
	case n.owner != nil:
		return n.owner.Qualname() + "." + n.name
	case n.module != "" && n.module != "builtins":
		return n.module + "." + n.name
	}
	return n.name
}

// callBuiltin is the Call slot of all the kinds of built-in.
func callBuiltin(t *Thread, self Value, args []Value, names []*Str) (Value, error) {
	b := cast[Builtin](self.p)
	if b.self.p != nil {
		all := t.prepend(b.self, args)
		result, err := b.call(t, all, names)
		t.pop(len(all))
		return result, err
	}
	if b.owner != nil && b.receivers > 0 {
		if err := b.checkReceiver(args[:len(args)-len(names)]); err != nil {
			return Value{}, err
		}
	}
	return b.call(t, args, names)
}

func (b *Builtin) checkReceiver(args []Value) error {
	owner := b.owner
	switch {
	case b.name == nameNew.s:
		return owner.checkNew(args)
	case len(args) == 0 && b.shape == &MethodDescriptorType.root:
		return TypeError.Errorf("unbound method %s() needs an argument", b.qualifiedLabel())
	case len(args) == 0:
		return TypeError.Errorf("descriptor '%s' of '%s' object needs an argument", b.name, owner.Name)
	case b.shape == &ClassMethodDescriptorType.root:
		return b.checkClass(args[0])
	case args[0].Type().extends(owner):
		return nil
	case b.shape == &WrapperDescriptorType.root:
		return TypeError.Errorf("descriptor '%s' requires a '%s' object but received a '%s'",
			b.name, owner.Name, args[0].TypeName())
	}
	return notApplicable(b.name, owner, args[0])
}

func (b *Builtin) checkClass(v Value) error {
	cls := v.AsType()
	switch {
	case cls == nil:
		return TypeError.Errorf("descriptor '%s' for type '%s' needs a type, not a '%s' as arg 2",
			b.name, b.owner.Name, v.TypeName())
	case !cls.extends(b.owner):
		return TypeError.Errorf("descriptor '%s' requires a subtype of '%s' but received '%s'",
			b.name, b.owner.Name, cls.Name)
	}
	return nil
}

func notApplicable(name string, owner *Type, v Value) error {
	return TypeError.Errorf("descriptor '%s' for '%s' objects doesn't apply to a '%s' object",
		name, owner.Name, v.TypeName())
}

// extends is IsSubtype with the commonest case first.
func (typ *Type) extends(base *Type) bool { return typ == base || typ.IsSubtype(base) }

// checkNew checks the first argument of the built-in type's __new__.
func (typ *Type) checkNew(args []Value) error {
	if len(args) == 0 {
		return TypeError.Errorf("%s.__new__(): not enough arguments", typ.Name)
	}
	cls := args[0].AsType()
	switch {
	case cls == typ:
		return nil
	case cls == nil:
		return TypeError.Errorf("%s.__new__(X): X is not a type object (%s)", typ.Name, args[0].TypeName())
	case !cls.IsSubtype(typ):
		return TypeError.Errorf("%s.__new__(%s): %[2]s is not a subtype of %[1]s", typ.Name, cls.Name)
	}
	base := cls.builtinBase()
	if base != typ && (typ == ObjectType || !base.Inherits(typ, nameNew)) {
		return TypeError.Errorf("%s.__new__(%s) is not safe, use %s.__new__()", typ.Name, cls.Name, base.Name)
	}
	return nil
}

// builtinBase returns the built-in type that decides the struct of the instances.
func (typ *Type) builtinBase() *Type {
	for typ.builtin == nil {
		typ = typ.Base
	}
	return typ
}

func bindMethodDescriptor(t *Thread, self, instance, _ Value) (Value, error) {
	b := cast[Builtin](self.p)
	switch {
	case instance.Absent():
		return self, nil
	case !instance.Type().extends(b.owner):
		return Value{}, notApplicable(b.name, b.owner, instance)
	}
	return b.Bind(t, instance), nil
}

func bindClassMethodDescriptor(t *Thread, self, instance, owner Value) (Value, error) {
	if owner.Absent() {
		owner = instance.Type().Value()
	}
	b := cast[Builtin](self.p)
	if err := b.checkClass(owner); err != nil {
		return Value{}, err
	}
	return b.Bind(t, owner), nil
}

func builtinRepr(t *Thread, self Value) (Value, error) {
	b := cast[Builtin](self.p)
	receiver := b.receiver(t)
	switch {
	case self.Type() == WrapperDescriptorType:
		return t.Sprintf("<slot wrapper '%s' of '%s' objects>", b.name, b.owner.Name)
	case self.Type() == MethodWrapperType:
		return t.Sprintf("<method-wrapper '%s' of %s object at %#x>", b.name, receiver.TypeName(), receiver.ID())
	case self.Type() != BuiltinFunctionType:
		return t.Sprintf("<method '%s' of '%s' objects>", b.name, b.owner.Name)
	case b.owner == nil && b.self.Absent():
		return t.Sprintf("<built-in function %s>", b.name)
	}
	return t.Sprintf("<built-in method %s of %s object at %#x>", b.name, receiver.TypeName(), receiver.ID())
}

// receiver returns __self__.
func (b *Builtin) receiver(t *Thread) Value {
	switch {
	case !b.self.Absent():
		return b.self
	case b.owner != nil:
		return b.owner.Value()
	}
	return t.Modules.GetStr(t.Intern(b.module)).Or(None)
}

func builtinQualname(t *Thread, self Value) (Value, error) {
	b := cast[Builtin](self.p)
	owner := b.owner
	if owner == nil {
		return t.Text(b.name), nil
	}
	if self.Type() == BuiltinFunctionType && !b.self.Absent() {
		if owner = b.self.AsType(); owner == nil {
			owner = b.self.Type()
		}
	}
	return t.Text(owner.Qualname() + "." + b.name), nil
}

func builtinReduce(t *Thread, args []Value) (Value, error) {
	b := cast[Builtin](args[0].p)
	if b.owner == nil && b.self.Absent() {
		return t.Text(b.name), nil
	}
	return t.reduceToAttr(b.receiver(t), t.Text(b.name))
}

// reduceToAttr returns the __reduce__ value of an object that is an attribute of owner.
func (t *Thread) reduceToAttr(owner, name Value) (Value, error) {
	getattr, err := t.ImportAttr("builtins", "getattr")
	if err != nil {
		return Value{}, err
	}
	return t.NewTuple(getattr, t.NewTuple(owner, name)), nil
}

func (t *Thread) textOrNone(s string) Value {
	if s == "" {
		return None
	}
	return t.Text(s)
}

func init() {
	common := &Spec{
		Slots:   Slots{Call: callBuiltin, Repr: builtinRepr},
		Methods: []Def{{Sig: "__reduce__(self)", Fn: builtinReduce}},
		Getters: []Getter{
			Field("__name__", func(t *Thread, b *Builtin) Value { return t.Text(b.name) }),
			{Name: "__qualname__", Get: builtinQualname},
			Field("__doc__", func(t *Thread, b *Builtin) Value { return t.textOrNone(b.def.Doc) }),
			Field("__text_signature__", func(t *Thread, b *Builtin) Value {
				return t.Text(b.def.textSignature(b.self.Absent() && b.receiver(t).Is(ModuleType)))
			}),
		},
	}
	bound := &Spec{
		Slots: Slots{
			Hash: func(_ *Thread, self Value) (int64, error) {
				b := cast[Builtin](self.p)
				return int64((b.self.ID() ^ uint64(address(b.native))) >> 3), nil
			},
			Compare: func(_ *Thread, self, other Value, op CompareOp) (Value, error) {
				if other.Type() != self.Type() || !op.IsEquality() {
					return NotImplemented, nil
				}
				return Bool((*cast[Builtin](self.p) == *cast[Builtin](other.p)) == (op == Eq)), nil
			},
		},
		Getters: []Getter{Field("__self__", func(t *Thread, b *Builtin) Value { return b.receiver(t) })},
	}
	owned := &Spec{Getters: []Getter{Field("__objclass__", func(_ *Thread, b *Builtin) Value { return OrNone(b.owner) })}}
	unbound := &Spec{Slots: Slots{Get: bindMethodDescriptor}}

	BuiltinFunctionType.Define(common, bound, &Spec{Getters: []Getter{
		Field("__module__", func(t *Thread, b *Builtin) Value { return t.textOrNone(b.module) }),
	}})
	MethodWrapperType.Define(common, bound, owned)
	MethodDescriptorType.Define(common, owned, unbound)
	WrapperDescriptorType.Define(common, owned, unbound)
	ClassMethodDescriptorType.Define(common, owned, &Spec{Slots: Slots{Get: bindClassMethodDescriptor}})
}
