package core

import (
	"maps"
	"slices"
	"sync"
)

// ModuleType is the type of modules.
var ModuleType = Declare[Module]("module", ObjectType, BaseType|HasDict|WeakRefs)

// A Module is a module object.
type Module struct{ Object }

// A ModuleDef defines a built-in module.
type ModuleDef struct {
	Name  string
	Doc   string
	Funcs []Def
	Types []*Type // each is added under its __name__
	// Setup, if set, gives the package's types their behaviour, before the first
	// import. Whatever else hands out those types, or makes instances, must run it first.
	Setup func()
	// Init adds whatever else the module holds. It runs at each fresh import.
	Init func(t *Thread, m *Module) error

	once   sync.Once
	shared *Dict // the functions and types, which all interpreters share
}

// A ModuleEntry lists a built-in module in a [Library]. It is constant data, so
// that a module adds nothing to the start of a process that does not import it.
type ModuleEntry struct {
	Name string
	// Define is called once for a process, at the first import.
	Define func() *ModuleDef
	// StandIn is set for a module that gives way to the fuller one of CPython's Lib, if there is a Lib.
	StandIn bool

	once sync.Once
	def  *ModuleDef
}

func (e *ModuleEntry) definition() *ModuleDef {
	e.once.Do(func() { e.def = e.Define() })
	return e.def
}

// Entry returns the entry of the built-in module with a name, or nil.
func (l *Library) Entry(name string) *ModuleEntry {
	if i := slices.IndexFunc(l.Modules, func(e *ModuleEntry) bool { return e.Name == name }); i >= 0 {
		return l.Modules[i]
	}
	return nil
}

// Module returns the built-in module with a name, or nil.
func (l *Library) Module(name string) *ModuleDef {
	if e := l.Entry(name); e != nil {
		return e.definition()
	}
	return nil
}

// Fill adds the definitions to a new module.
func (def *ModuleDef) Fill(t *Thread, m *Module) error {
	def.once.Do(def.share)
	dict := m.Dict(t)
	dict.resize(dict.Len() + def.shared.Len() + maxScannedEntries)
	dict.keysChanged()
	for name, value := range def.shared.All() {
		dict.SetStr(name.Str(), value)
	}
	if def.Init == nil {
		return nil
	}
	return def.Init(t, m)
}

func (def *ModuleDef) share() {
	for _, typ := range def.Types {
		typ.Complete()
	}
	if def.Setup != nil {
		def.Setup()
	}
	def.shared = newDict()
	def.shared.resize(1 + len(def.Funcs) + len(def.Types))
	if def.Doc != "" {
		def.shared.SetStr(nameDoc, Intern(def.Doc).Value())
	}
	for i := range def.Funcs {
		b := &Builtin{Object: BuiltinFunctionType.Header(), native: newNative(&def.Funcs[i], nil)}
		b.module, b.receivers = def.Name, 0
		b.shortcut = moduleShortcuts[def.Name][b.name]
		def.shared.SetStr(Intern(b.name), b.Value())
	}
	for _, typ := range def.Types {
		def.shared.SetStr(Intern(typ.ShortName()), typ.Value())
	}
}

// NewModule returns an empty module.
func (t *Thread) NewModule(name string) *Module { return t.newModuleWith(t.NewDict(), t.Text(name)) }

func (t *Thread) newModuleWith(dict *Dict, name Value) *Module {
	m := New[Module](t, ModuleType)
	m.setDict(dict)
	initModule(dict, name, None)
	return m
}

func initModule(dict *Dict, name, doc Value) {
	dict.SetStr(nameName, name)
	dict.SetStr(nameDoc, doc)
	for _, key := range []*Str{namePackage.Str(), nameLoader.Str(), nameSpec} {
		dict.SetStr(key, None)
	}
}

var namePackage, nameLoader = Name{Text: "__package__"}, Name{Text: "__loader__"}

// Dict returns the module's globals.
func (m *Module) Dict(t *Thread) *Dict { return t.dictOf(&m.Object) }

// Set binds a name in the module.
func (m *Module) Set(t *Thread, name string, value Value) { m.Dict(t).SetStr(Intern(name), value) }

// SetAll binds names in the module, in sorted order.
func (m *Module) SetAll(t *Thread, values map[string]Value) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		m.Set(t, name, values[name])
	}
}

func moduleGetAttr(t *Thread, self Value, name *Str) (Value, error) {
	result, err := t.findModuleAttr(self, name)
	if result.Absent() && err == nil {
		err = t.missingFromModule(self, name)
	}
	return result, err
}

// findModuleAttr is absent, with no error, for a name that the module plainly lacks.
func (t *Thread) findModuleAttr(self Value, name *Str) (Value, error) {
	result, err := t.findGenericAttr(self, name)
	if lazy := result.lazyImport(); lazy != nil {
		return t.reify(t.dictOf(self.p), name, lazy)
	}
	if !result.Absent() || err != nil && !Raised(err, AttributeError) {
		return result, err
	}
	dict := t.dictOf(self.p)
	if result, err = t.Global(dict, name); !result.Absent() || err != nil {
		return result, err
	}
	if hook, err := t.Global(dict, nameGetAttr); err != nil {
		return Value{}, err
	} else if !hook.Absent() {
		return t.Call(hook, name.Value())
	}
	return Value{}, nil
}

func moduleRepr(t *Thread, self Value) (Value, error) {
	dict := t.dictOf(self.p)
	name := dict.GetStr(nameName).Or(t.Text("?"))
	if file := dict.GetStr(nameFile); file.Given() {
		return t.Sprintf("<module %s from %s>", name, file)
	}
	if s, spec := t.Script(), dict.GetStr(nameSpec); spec.Given() {
		if path := s.LookupAttr(spec, "submodule_search_locations"); path.Given() && s.Attr(spec, "origin").IsNone() {
			return s.Result(s.Check(t.Sprintf("<module %s (namespace) from %s>", name, s.Call(ListType.Value(), path))))
		}
	}
	if s := name.Str(); s != nil && t.Library.Entry(s.s) != nil && t.Modules.GetStr(s) == self {
		return t.Sprintf("<module %s (built-in)>", name)
	}
	if loader := dict.GetStr(nameLoader.Str()); loader.Given() {
		return t.Sprintf("<module %s (%s)>", name, loader)
	}
	return t.Sprintf("<module %s>", name)
}

func moduleDir(t *Thread, args []Value) (Value, error) {
	v, err := t.GetAttr(args[0], nameDict)
	if err != nil {
		return Value{}, err
	}
	if v.Dict() == nil {
		return Value{}, TypeError.Errorf("<module>.__dict__ is not a dictionary")
	}
	if hook := v.Dict().GetStr(nameDir); !hook.Absent() {
		return t.Call(hook)
	}
	names, err := t.Collect(v)
	return t.NewList(names).Value(), err
}

func moduleAnnotations(t *Thread, self Value) (Value, error) {
	dict := t.dictOf(self.p)
	if annotations := dict.GetStr(nameAnnotations); !annotations.Absent() {
		return annotations, nil
	}
	annotations, err := t.annotate(dict.GetStr(nameAnnotate))
	if err == nil {
		dict.SetStr(nameAnnotations, annotations)
	}
	return annotations, err
}

func setModuleAnnotations(t *Thread, self, value Value) error {
	if dict := t.dictOf(self.p); !value.Absent() {
		dict.SetStr(nameAnnotations, value)
	} else if dict.DeleteStr(nameAnnotations).Absent() {
		return AttributeError.Errorf("__annotations__")
	}
	return nil
}

// NewAny is the __new__ of a type whose __init__ does all the work. Its
// signature is "__new__(cls, *args, **kwargs)".
func NewAny(t *Thread, args []Value) (Value, error) {
	return New[Object](t, args[0].AsType()).Value(), nil
}

func init() {
	dict := *dictGetter()
	dict.Get = func(t *Thread, self Value) (Value, error) { return t.complete(t.dictOf(self.p)) }
	ModuleType.Define(&Spec{
		Doc:   "Create a module object with a name and an optional doc string.",
		Slots: Slots{GetAttr: moduleGetAttr, SetAttr: moduleSetAttr, Repr: moduleRepr},
		Methods: []Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: NewAny},
			{Sig: "__init__(self, name: str, doc=None)", Fn: func(t *Thread, args []Value) (Value, error) {
				const names = 5
				t.dictOf(args[0].p).Expect(t, names)
				initModule(t.dictOf(args[0].p), args[1], args[2])
				return None, nil
			}},
			{Sig: "__dir__(self)", Fn: moduleDir},
		},
		Getters: []Getter{dict, {Name: "__annotations__", Get: moduleAnnotations, Set: setModuleAnnotations}},
	})
}
