package core

// A lazyImport is what "lazy import" binds. The first read of the variable runs
// the import and replaces it. No inline cache ever points at one, so the fast
// paths need not look for it.
type lazyImport struct {
	Object
	importer  Value
	arguments []Value
	parent    *lazyImport // if it stands for an attribute of that
	attribute *Str
}

var lazyImportType = Declare[lazyImport]("lazy_import", ObjectType, 0)

func (v Value) lazyImport() *lazyImport {
	if v.p != nil && v.p.shape == &lazyImportType.root {
		return cast[lazyImport](v.p)
	}
	return nil
}

func (l *lazyImport) resolve(t *Thread) (Value, error) {
	if l.parent == nil {
		return t.Call(l.importer, l.arguments...)
	}
	if err := t.Enter(""); err != nil {
		return Value{}, err
	}
	defer t.Leave()
	module, err := l.parent.resolve(t)
	if err != nil {
		return Value{}, err
	}
	return t.importFrom(module, l.attribute)
}

// bindLazily stores a lazy import in a module's globals.
func (t *Thread) bindLazily(globals *Dict, name *Str, l *lazyImport) {
	globals.SetStr(name, l.Value())
	// A cache for a module's attribute knows its entry by the address of the key.
	key := &extendedStr{Str: Str{Object: StrType.Header(), s: name.s, length: name.length, extended: true}}
	globals.entries[globals.findStr(name)].Key = key.Value()
	t.epoch++
}

// reify runs a lazy import that globals holds under name, and binds the result.
func (t *Thread) reify(globals *Dict, name *Str, l *lazyImport) (Value, error) {
	value, err := l.resolve(t)
	if i := globals.findStr(name); err == nil && i >= 0 && globals.entries[i].Value == l.Value() {
		globals.entries[i].Key, globals.entries[i].Value = name.Value(), value
	}
	return value, err
}

func init() {
	lazyImportType.Define(&Spec{Methods: []Def{{Sig: "resolve(self)", Fn: func(t *Thread, args []Value) (Value, error) {
		return args[0].lazyImport().resolve(t)
	}}}})
}
