package core

// A built-in module can put off making a global until its name is first used.
// Until then the name is simply missing from the module's dict, so no inline
// cache and no fast path has to know: only a failed lookup comes here. Before a
// program can see the dict or change what is in it, all the rest are made.

import (
	"slices"
	"time"
)

// A Definition makes some of a module's globals.
type Definition struct {
	Names []string
	Make  func(t *Thread, globals *Dict) error
}

// A backlog is the definitions of one module, and how far each has come.
type backlog struct {
	definitions []Definition
	isMade      []bool
	makers      map[int]*Thread // of those under way
	lacking     [16]*Str        // by hash, some names that none of them has, such as those of builtins
}

// backlogs are by the globals of their modules.
type backlogs map[*Dict]*backlog

// Defer has each definition made when one of its names is first looked up. One
// with no names, or with a name that the module has already, is made at once.
// A module can call Defer once for each import, and must not change the slice.
func (m *Module) Defer(t *Thread, definitions []Definition) error {
	globals, all := m.Dict(t), State[backlogs](t)
	if *all == nil {
		*all = backlogs{}
	}
	b := &backlog{definitions: definitions, isMade: make([]bool, len(definitions)), makers: map[int]*Thread{}}
	(*all)[globals] = b
	var due []int
	for i, d := range definitions {
		if len(d.Names) == 0 || slices.ContainsFunc(d.Names, globals.hasName) {
			due = append(due, i)
		}
	}
	for _, i := range due {
		if err := b.make(t, globals, i); err != nil {
			return err
		}
	}
	return nil
}

func (d *Dict) hasName(name string) bool {
	return d.findStr(&Str{Object: StrType.Header(), s: name, length: len(name)}) >= 0
}

// Global returns the value of a name in a module's globals, which it makes if
// that was put off. It is absent if there is none, or while it is being made.
func (t *Thread) Global(globals *Dict, name *Str) (Value, error) {
	if value := globals.GetStr(name); !value.Absent() {
		return value, nil
	}
	b := (*State[backlogs](t))[globals]
	if b == nil {
		return Value{}, nil
	}
	lacking := &b.lacking[name.Hash()%int64(len(b.lacking))]
	for i := 0; i < len(b.definitions) && *lacking != name; i++ {
		if !b.isMade[i] && slices.Contains(b.definitions[i].Names, name.s) {
			err := b.make(t, globals, i)
			return globals.GetStr(name), err
		}
	}
	*lacking = name
	return Value{}, nil
}

// complete makes all that a module has put off, and returns its globals. While
// the thread is in one of the definitions, the later ones cannot run.
func (t *Thread) complete(globals *Dict) (Value, error) {
	all := *State[backlogs](t)
	b := all[globals]
	if b == nil {
		return globals.Value(), nil
	}
	for _, maker := range b.makers {
		if maker == t {
			return globals.Value(), nil
		}
	}
	for i := range b.definitions {
		if err := b.make(t, globals, i); err != nil {
			return Value{}, err
		}
	}
	delete(all, globals)
	return globals.Value(), nil
}

// make runs a definition, unless it has run. If it fails, it can be tried again.
func (b *backlog) make(t *Thread, globals *Dict, i int) (err error) {
	for b.makers[i] != nil && b.makers[i] != t {
		if _, err := t.Wait(time.Millisecond, func(patience time.Duration) bool { time.Sleep(patience); return false }); err != nil {
			return err
		}
	}
	if b.isMade[i] || b.makers[i] == t {
		return nil
	}
	// To the program this is one step: no tracer sees it, and no signal handler or other thread breaks in.
	wasInHook, wasAtomic := t.inHook, t.isAtomic
	b.makers[i], t.inHook, t.isAtomic = t, true, true
	defer func() {
		t.inHook, t.isAtomic = wasInHook, wasAtomic
		delete(b.makers, i)
	}()
	if err = b.definitions[i].Make(t, globals); err != nil {
		for _, name := range b.definitions[i].Names {
			globals.DeleteStr(t.Intern(name))
		}
	}
	b.isMade[i] = err == nil
	return err
}

// moduleSetAttr keeps a patch from reaching a definition that should have been made before it.
func moduleSetAttr(t *Thread, self Value, name *Str, value Value) error {
	globals := t.dictOf(self.p)
	old, err := t.Global(globals, name)
	if err == nil && !old.Absent() && old != value {
		_, err = t.complete(globals)
	}
	if err != nil {
		return err
	}
	return GenericSetAttr(t, self, name, value)
}

// Link puts a value in place of each str constant, in c and in the code inside
// it, for which resolve has one.
func (t *Thread) Link(c *Code, resolve func(text string) Value) error {
	consts, err := t.constantsOf(c)
	for i := 0; i < len(consts) && err == nil; i++ {
		if s := consts[i].Str(); s != nil {
			consts[i] = resolve(s.s).Or(consts[i])
		} else if inner := As[Code](consts[i]); inner != nil {
			err = t.Link(inner, resolve)
		}
	}
	return err
}
