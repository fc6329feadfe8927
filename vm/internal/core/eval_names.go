package core

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/vm/internal/lower"
)

// A scope is where a function finds its globals and built-ins. Functions share
// one for as long as both are the same.
type scope struct {
	globals  *Dict
	builtins Value // a dict, or any mapping
	given    Value // __builtins__, which may be the module of that dict

	// Where the globals held __builtins__ and __name__ at an epoch; nil if nowhere.
	epoch                  uint64
	builtinsSlot, nameSlot *Value
}

// A globalCache points at the value of a name, in a scope's globals or built-ins.
type globalCache struct {
	epoch     uint64
	scope     *scope
	slot      *Value
	isBuiltin bool
}

// scopeFor returns the scope of a new function. Its built-ins come from its
// globals, or else from the running frame.
func (t *Thread) scopeFor(globals *Dict) *scope {
	current := t.lastScope
	builtins := t.Builtins.Value()
	if t.frame.fn != nil {
		current = t.frame.fn.scope
		builtins = current.builtins
	}
	own := globals.GetStr(nameBuiltins)
	if own.p != nil {
		if builtins = own; own.Is(ModuleType) {
			builtins = t.dictOf(own.p).Value()
		}
	}
	for _, s := range [...]*scope{current, t.lastScope} {
		if s != nil && s.globals == globals && s.builtins == builtins && s.given == own {
			return s
		}
	}
	t.lastScope = &scope{globals: globals, builtins: builtins, given: own}
	return t.lastScope
}

// scopeAndModule is scopeFor, with the __name__ in globals, for a function that the running frame makes.
func (t *Thread) scopeAndModule(globals *Dict) (*scope, Value) {
	if fn := t.frame.fn; fn != nil && fn.scope.globals == globals {
		s := fn.scope
		if s.epoch != t.epoch {
			s.epoch, globals.epoch = t.epoch, &t.epoch
			s.builtinsSlot, s.nameSlot = globals.slotOf(nameBuiltins), globals.slotOf(nameName)
		}
		if s.nameSlot != nil && s.builtinsSlot != nil && *s.builtinsSlot == s.given {
			return s, *s.nameSlot
		}
	}
	return t.scopeFor(globals), globals.GetStr(nameName)
}

func (d *Dict) slotOf(name *Str) *Value {
	if i := d.findStr(name); i >= 0 {
		return &d.entries[i].Value
	}
	return nil
}

func (t *Thread) loadGlobal(f *frame, index int32) (Value, error) {
	s, name := f.fn.scope, f.code.names[index]
	if s.globals.Type() != DictType || s.builtins.Type() != DictType {
		return t.loadFirst(name, s.globals.Value(), s.builtins)
	}
	if _, err := t.Global(s.globals, name); err != nil { // a built-in module may have put it off
		return Value{}, err
	}
	for _, d := range [...]*Dict{s.globals, s.builtins.Dict()} {
		d.epoch = &t.epoch
		if i := d.findStr(name); i >= 0 {
			if lazy := d.entries[i].Value.lazyImport(); lazy != nil {
				return t.reify(d, name, lazy)
			}
			f.code.globals[index] = globalCache{t.epoch, s, &d.entries[i].Value, d != s.globals}
			return d.entries[i].Value, nil
		}
	}
	return Value{}, notDefined(name.s)
}

func (t *Thread) storeGlobal(f *frame, index int32, value Value) error {
	s, name := f.fn.scope, f.code.names[index]
	d := s.globals
	if lazy := value.lazyImport(); lazy != nil {
		t.bindLazily(d, name, lazy)
		return nil
	}
	if i := d.findStr(name); i >= 0 && d.Type() == DictType {
		d.epoch, d.entries[i].Value = &t.epoch, value
		f.code.globals[index] = globalCache{t.epoch, s, &d.entries[i].Value, false}
		return nil
	}
	if f.pc.Op == lower.StoreName {
		return t.assignItem(d.Value(), name.Value(), value)
	}
	return d.Set(t, name.Value(), value)
}

// loadFirst returns the value of name in the first mapping that has it.
func (t *Thread) loadFirst(name *Str, mappings ...Value) (Value, error) {
	for _, mapping := range mappings {
		if value, err := t.LookupItem(mapping, name.Value()); value.p != nil || err != nil {
			return value, err
		}
	}
	return Value{}, notDefined(name.s)
}

func (t *Thread) loadName(f *frame, namespace Value, index int32) (Value, error) {
	if namespace.Absent() {
		return Value{}, SystemError.Errorf("no locals found")
	}
	if value, err := t.LookupItem(namespace, f.code.names[index].Value()); value.p != nil || err != nil {
		return value, err
	}
	return t.loadGlobal(f, index)
}

func (t *Thread) storeName(f *frame, index int32, value Value) error {
	name := f.code.names[index]
	if f.locals().Absent() {
		return SystemError.Errorf("no locals found when storing '%s'", name.s)
	}
	return t.assignItem(f.namespace, name.Value(), value)
}

func (t *Thread) deleteName(namespace Value, name *Str) error {
	if namespace.Absent() {
		return SystemError.Errorf("no locals when deleting '%s'", name.s)
	}
	err := t.SetItem(namespace, name.Value(), Value{})
	if AsException(err) != nil {
		return notDefined(name.s)
	}
	return err
}

func notDefined(name string) error {
	return NameError.Newf("name '%s' is not defined", name).SetField("name", makeStr(name).Value())
}

// unbound returns the error for reading a local or a cell that has no value.
func (c *Code) unbound(i int) error {
	local := c.Source.Locals[i]
	if local.Kind&code.Free != 0 {
		return NameError.Newf("cannot access free variable '%s' where it is not associated with a value in enclosing scope",
			local.Name).SetField("name", makeStr(local.Name).Value())
	}
	return UnboundLocalError.Newf("cannot access local variable '%s' where it is not associated with a value",
		local.Name).SetField("name", makeStr(local.Name).Value())
}

func deleteDeref(_ *Thread, o operands) error {
	cell := As[Cell](o.b(0))
	if cell == nil || cell.Contents.Absent() {
		return o.f.code.unbound(o.B.Index())
	}
	cell.Contents = Value{}
	return nil
}

func loadLocals(_ *Thread, o operands) (Value, error) {
	if o.f.locals().Absent() {
		return Value{}, SystemError.Errorf("no locals found")
	}
	return o.f.namespace, nil
}

func loadDictOrDeref(t *Thread, o operands) (Value, error) {
	i := o.C.Index()
	if value, err := t.LookupItem(o.b(0), o.f.code.localNames[i].Value()); value.p != nil || err != nil {
		return value, err
	}
	cell := As[Cell](o.c())
	if cell == nil || cell.Contents.Absent() {
		return Value{}, o.f.code.unbound(i)
	}
	return cell.Contents, nil
}

func loadBuildClass(t *Thread, o operands) (Value, error) {
	value, err := t.LookupItem(o.f.fn.scope.builtins, nameBuildClass.Value())
	if value.Absent() && err == nil {
		err = NameError.Errorf("__build_class__ not found")
	}
	return value, err
}

// loadCommon gives the built-in itself, whatever its name is bound to now.
func loadCommon(t *Thread, o operands) (Value, error) {
	name := "AssertionError"
	if o.X >= 0 {
		name = o.f.code.Source.Target.CommonConstants[o.X]
	}
	switch name {
	case "AssertionError":
		return AssertionError.Value(), nil
	case "NotImplementedError":
		return NotImplementedError.Value(), nil
	case "''":
		return EmptyStr, nil
	}
	key := t.Intern(name)
	return t.Library.Module("builtins").shared.GetStr(key).Or(t.Builtins.GetStr(key)).Or(None), nil
}

func setUpAnnotations(t *Thread, o operands) error {
	namespace, err := loadLocals(t, o)
	if err != nil {
		return err
	}
	if existing, err := t.LookupItem(namespace, nameAnnotations.Value()); existing.p != nil || err != nil {
		return err
	}
	return t.assignItem(namespace, nameAnnotations.Value(), t.NewDict().Value())
}

func importName(t *Thread, o operands) (Value, error) {
	s := o.f.fn.scope
	importer, err := t.LookupItem(s.builtins, nameImport.Value())
	if err != nil {
		return Value{}, err
	}
	if importer.Absent() {
		return Value{}, ImportError.Errorf("__import__ not found")
	}
	arguments := []Value{o.name().Value(), s.globals.Value(), o.f.locals().Or(None), o.b(1), o.b(0)}
	if o.Y != 0 && o.f.locals() == s.globals.Value() && s.globals.Type() == DictType && s.builtins.Type() == DictType {
		t.epoch++ // so that the store which follows misses its cache
		return (&lazyImport{Object: lazyImportType.Header(), importer: importer, arguments: slices.Clone(arguments)}).Value(), nil
	}
	return t.Call(importer, arguments...)
}

func importFrom(t *Thread, o operands) (Value, error) {
	if lazy := o.b(0).lazyImport(); lazy != nil {
		return (&lazyImport{Object: lazyImportType.Header(), parent: lazy, attribute: o.name()}).Value(), nil
	}
	return t.importFrom(o.b(0), o.name())
}

func (t *Thread) importFrom(module Value, name *Str) (Value, error) {
	if value, err := t.LookupAttr(module, name); value.p != nil || err != nil {
		return value, err
	}
	shownName, location := t.Text("<unknown module name>"), "unknown location"
	moduleName, _ := t.LookupAttr(module, nameName)
	if s := moduleName.Str(); s != nil {
		// A circular import may not have bound the submodule yet.
		if submodule := t.Modules.GetStr(t.NewStr(s.s + "." + name.s)); submodule.p != nil {
			return submodule, nil
		}
		shownName = moduleName
	}
	var path Value
	if dict := t.DictOf(module); dict != nil && dict.GetStr(nameFile).Str() != nil {
		path = dict.GetStr(nameFile)
		location = path.Str().s
	}
	format := "cannot import name %s from %s (%s)"
	if advice := t.renamingAdvice(module); advice != "" {
		location = advice
	} else if t.isInitializing(module) {
		format = "cannot import name %s from partially initialized module %s (most likely due to a circular import) (%s)"
	}
	message, err := t.Sprintf(format, name.Value(), shownName, location)
	if err != nil {
		return Value{}, err
	}
	return Value{}, ImportError.New(message).SetField("name", moduleName).SetField("path", path).
		SetField("name_from", name.Value())
}

func importStar(t *Thread, o operands) error {
	module := o.b(0)
	namespace, err := loadLocals(t, o)
	if err != nil {
		return err
	}
	source, part := nameAll, "Item"
	names, err := t.LookupAttr(module, source)
	if names.Absent() && err == nil {
		source, part = nameDict, "Key"
		if names, err = t.LookupAttr(module, source); names.Absent() && err == nil {
			err = ImportError.Errorf("from-import-* object has no __dict__ and no __all__")
		}
	}
	if err != nil {
		return err
	}
	items, err := t.Collect(names)
	if err != nil {
		return err
	}
	for _, item := range items {
		name := item.Str()
		if name == nil {
			moduleName, err := t.GetAttr(module, nameName)
			if err != nil {
				return err
			}
			if moduleName.Str() == nil {
				return TypeError.Errorf("module __name__ must be a string, not %s", moduleName.TypeName())
			}
			return TypeError.Errorf("%s in %s.%s must be str, not %s", part, moduleName.Str(), source, item.TypeName())
		}
		if source == nameDict && strings.HasPrefix(name.s, "_") {
			continue
		}
		value, err := t.GetAttr(module, name)
		if err == nil {
			err = t.assignItem(namespace, item, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
