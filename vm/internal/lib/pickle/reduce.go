package pickle

import (
	"math"
	"strings"

	"github.com/pyc/pyc/vm/internal/core"
)

// saveObject saves what has no instruction of its own: by its name, or as the call that remakes it.
func (d *dumping) saveObject(v core.Value) {
	recipe := core.NotImplemented
	if !d.override.Absent() {
		recipe = d.Call(d.override, v)
	}
	if recipe == core.NotImplemented {
		recipe = d.reduce(v)
	}
	switch {
	case d.Err != nil:
	case recipe.Absent():
		d.saveGlobal(v, d.LookupAttr(v, "__qualname__"))
	case recipe.Str() != nil:
		d.saveGlobal(v, recipe)
	case recipe.Tuple() != nil:
		d.saveRecipe(v, recipe.Tuple().Items)
	default:
		d.Raise(picklingError, "__reduce__ must return a string or tuple")
	}
}

// reduce returns what __reduce__ would, or an absent value for a class or a function.
func (d *dumping) reduce(v core.Value) core.Value {
	typ := v.Type()
	for _, single := range []core.Value{core.None, core.NotImplemented, core.Ellipsis} {
		if v == single.Type().Value() {
			return d.T.NewTuple(core.TypeType.Value(), d.T.NewTuple(single))
		}
	}
	if typ == core.TypeType || typ == core.FunctionType {
		return core.Value{}
	}
	if d.table.Absent() {
		d.table = d.Import("copyreg", "dispatch_table")
	}
	if reducer := d.Find(d.table, typ.Value()); !reducer.Absent() {
		return d.Call(reducer, v)
	}
	if v.AsType() != nil {
		return core.Value{}
	}
	if method := d.LookupAttr(v, "__reduce_ex__"); !method.Absent() {
		return d.Call(method, core.Int(d.protocol))
	}
	if method := d.LookupAttr(v, "__reduce__"); !method.Absent() {
		return d.Call(method)
	}
	return d.Raise(picklingError, "Can't pickle '%s' object: %s", v.TypeName(), v)
}

// saveCall saves v as the result of a call.
func (d *dumping) saveCall(v, function core.Value, args ...core.Value) {
	d.saveRecipe(v, []core.Value{function, d.T.NewTuple(args...)})
}

func (d *dumping) saveRecipe(v core.Value, given []core.Value) {
	recipe := [...]core.Value{core.None, core.None, core.None, core.None, core.None, core.None}
	copy(recipe[:], given)
	function, args, state, items, pairs, setState := recipe[0], recipe[1], recipe[2], recipe[3], recipe[4], recipe[5]
	switch {
	case len(given) < 2 || len(given) > len(recipe):
		d.Raise(picklingError, "tuple returned by __reduce__ must contain 2 through 6 elements")
	case !function.IsCallable():
		d.Raise(picklingError, "first item of the tuple returned by __reduce__ must be callable")
	case args.Tuple() == nil:
		d.Raise(picklingError, "second item of the tuple returned by __reduce__ must be a tuple")
	case items.Given() && items.Type().Next == nil:
		d.Raise(picklingError, "fourth element of the tuple returned by __reduce__ must be an iterator, not %s", items.TypeName())
	case pairs.Given() && pairs.Type().Next == nil:
		d.Raise(picklingError, "fifth element of the tuple returned by __reduce__ must be an iterator, not %s", pairs.TypeName())
	case setState.Given() && !setState.IsCallable():
		d.Raise(picklingError, "sixth element of the tuple returned by __reduce__ must be a function, not %s", setState.TypeName())
	default:
		d.saveConstruction(v, function, args)
	}
	if !d.recall(v, opPop) {
		d.memoize(v)
	}
	d.saveIterated(items, opAppend, opAppends, d.save)
	d.saveIterated(pairs, opSetItem, opSetItems, func(pair core.Value) {
		if pair.Tuple() == nil || len(pair.Tuple().Items) != 2 {
			d.Raise(core.TypeError, "dict items iterator must return 2-tuples")
		} else {
			d.saveAll(pair.Tuple().Items)
		}
	})
	switch {
	case state.IsNone():
	case setState.IsNone():
		d.save(state)
		d.emit(opBuild)
	default:
		d.saveAll([]core.Value{setState, v, state})
		d.emit(opTuple2, opReduce, opPop)
	}
}

// saveConstruction has instructions of its own for the two functions of copyreg that call __new__.
func (d *dumping) saveConstruction(v, function, args core.Value) {
	name, items := "", args.Tuple().Items
	if d.protocol >= 2 {
		if s := d.LookupAttr(function, "__name__").Or(core.None).Str(); s != nil {
			name = s.String()
		}
	}
	switch {
	case name == "__newobj_ex__":
		d.saveNewWithKeywords(items)
	case name != "__newobj__":
		d.save(function)
		d.save(args)
		d.emit(opReduce)
	case len(items) == 0:
		d.Raise(picklingError, "__newobj__ arglist is empty")
	case items[0].AsType() == nil:
		d.Raise(picklingError, "args[0] from __newobj__ args is not a type")
	case d.Attr(v, "__class__") != items[0]:
		d.Raise(picklingError, "args[0] from __newobj__ args has the wrong class")
	default:
		d.save(items[0])
		d.save(d.T.NewTuple(items[1:]...))
		d.emit(opNewObj)
	}
}

func (d *dumping) saveNewWithKeywords(items []core.Value) {
	switch {
	case len(items) != 3:
		d.Raise(picklingError, "length of the NEWOBJ_EX argument tuple must be exactly 3, not %d", len(items))
	case items[0].AsType() == nil:
		d.Raise(picklingError, "first item from NEWOBJ_EX argument tuple must be a class, not %s", items[0].TypeName())
	case items[1].Tuple() == nil:
		d.Raise(picklingError, "second item from NEWOBJ_EX argument tuple must be a tuple, not %s", items[1].TypeName())
	case items[2].Dict() == nil:
		d.Raise(picklingError, "third item from NEWOBJ_EX argument tuple must be a dict, not %s", items[2].TypeName())
	case d.protocol >= 4:
		d.saveAll(items)
		d.emit(opNewObjEx)
	default:
		d.save(d.Apply(d.Import("functools", "partial"), items[1], items[2], d.Attr(items[0], "__new__"), items[0]))
		d.save(core.EmptyTuple.Value())
		d.emit(opReduce)
	}
}

func (d *dumping) saveIterated(iterator core.Value, one, many byte, save func(item core.Value)) {
	var batch []core.Value
	flush := func() {
		d.saveBatches(len(batch), one, many, func(i int) bool {
			save(batch[i])
			return true
		})
		batch = batch[:0]
	}
	if iterator.Given() {
		d.ForEach(iterator, func(item core.Value) {
			if batch = append(batch, item); len(batch) == batchSize {
				flush()
			}
		})
		flush()
	}
}

// follow returns the attribute with a dotted name, or an absent value.
func follow(s *core.Script, v core.Value, name string) core.Value {
	for part := range strings.SplitSeq(name, ".") {
		if v = s.LookupAttr(v, part); v.Absent() {
			break
		}
	}
	return v
}

// moduleOf returns the name of the module in which v goes by name.
func (d *dumping) moduleOf(v core.Value, name string) core.Value {
	if module := d.LookupAttr(v, "__module__"); module.Or(core.None).IsStr() {
		return d.T.Intern(module.Str().String()).Value() // so that the memo finds it again
	} else if module.Given() {
		return module
	}
	for key, module := range d.T.Modules.Copy(d.T).All() {
		if follow(d.Script, module, name) == v && d.Text(key) != "__main__" && d.Text(key) != "__mp_main__" {
			return key
		}
	}
	return d.T.Intern("__main__").Value()
}

func (d *dumping) saveGlobal(v, name core.Value) {
	if name.Absent() {
		name = d.Attr(v, "__name__")
	}
	path := d.Text(name)
	if strings.Contains(path, "<locals>") {
		d.Raise(core.AttributeError, "Can't get local object %s", name)
	}
	moduleName := d.moduleOf(v, path)
	if d.Err != nil {
		return
	}
	module := d.Check(d.T.Import(d.Text(moduleName)))
	if d.Catch(core.ExceptionType) {
		d.Raise(picklingError, "Can't pickle %s: import of module %s failed", v, moduleName)
	}
	switch found := follow(d.Script, module, path); {
	case found.Absent():
		d.Raise(picklingError, "Can't pickle %s: attribute lookup %s on %s failed", v, path, d.Text(moduleName))
	case found != v:
		d.Raise(picklingError, "Can't pickle %s: it's not the same object as %s.%s", v, d.Text(moduleName), path)
	case d.protocol >= 2 && d.saveExtension(moduleName, name):
	case d.protocol >= 4:
		d.saveAll([]core.Value{moduleName, name})
		d.emit(opStackGlobal)
		d.memoize(v)
	case strings.Contains(path, "."):
		d.saveNested(moduleName, strings.Split(path, "."))
		d.memoize(v)
	default:
		d.emitGlobal(moduleName, name)
		d.memoize(v)
	}
}

// saveNested spells a dotted name as calls of getattr, for the protocols that have no such names.
func (d *dumping) saveNested(module core.Value, parts []string) {
	if len(parts) == 1 {
		d.emitGlobal(module, d.T.Text(parts[0]))
		return
	}
	d.save(d.Import("builtins", "getattr"))
	d.emit(opMark)
	d.saveNested(module, parts[:len(parts)-1])
	d.save(d.T.Text(parts[len(parts)-1]))
	d.emit(opTuple, opReduce)
}

func (d *dumping) emitGlobal(module, name core.Value) {
	if d.fixNames {
		module, name = rename(d.Script, "REVERSE_", module, name)
	}
	encoding := "ascii"
	if d.protocol >= 3 {
		encoding = "utf-8"
	}
	for i, part := range []core.Value{module, name} {
		if d.Method(part, "encode", d.T.Text(encoding)); d.Catch(core.UnicodeEncodeError) {
			d.Raise(picklingError, "can't pickle %s identifier '%s' using pickle protocol %d", [...]string{"module", "global"}[i], d.Text(part), d.protocol)
		}
	}
	d.emitLine(opGlobal, d.Text(module)+"\n"+d.Text(name))
}

// saveExtension reports whether copyreg has a number for a global, and if so writes that.
func (d *dumping) saveExtension(module, name core.Value) bool {
	found := d.Method(d.Import("copyreg", "_extension_registry"), "get", d.T.NewTuple(module, name))
	if found.IsNone() {
		return false
	}
	switch code := d.Int(found); {
	case code <= 0 || code > math.MaxInt32:
		d.Raise(core.RuntimeError, "extension code %d is out of range", code)
	case code <= math.MaxUint8:
		d.emitSized(opExt1, code, 1)
	case code <= math.MaxUint16:
		d.emitSized(opExt2, code, 2)
	default:
		d.emitSized(opExt4, code, 4)
	}
	return true
}
