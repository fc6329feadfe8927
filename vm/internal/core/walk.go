package core

// Go frees memory, but it has no heap for each interpreter and runs no
// finalizer on a cycle. So a walk from an interpreter's roots finds what is
// live: that measures its memory, and tells which objects are due to be finalized.

import (
	"math"
	"reflect"
)

// A Walker finds the live objects of an interpreter.
type Walker struct {
	bytes   int64
	objects int
	found   func(Value) // if set, it is told of each object
	isRough bool        // no limit rests on bytes, so what cannot be finalized may be left out
	pending []*Object
	structs []goStruct // that are not objects, and are still to be walked

	// The marks are a bitmap for each page of the heap, which does not move.
	pages  map[uintptr]*markPage
	recent []*markPage // by the low bits of their numbers
	// isShallow is set if only one object is walked. Those that it refers to then need no marks.
	isShallow bool
}

const (
	markPageSize = 1 << 16
	markGrain    = 8
)

type markPage struct {
	number uintptr
	bits   [markPageSize / markGrain / 64]uint64
}

func newWalker() *Walker { return new(Walker) }

// markOf returns the word and the bit that mark an address.
func (w *Walker) markOf(at uintptr) (*uint64, uint64) {
	const recentPages = 128
	if len(w.recent) != recentPages {
		w.pages, w.recent = map[uintptr]*markPage{}, make([]*markPage, recentPages)
	}
	number := at / markPageSize
	page := &w.recent[number%recentPages]
	if *page == nil || (*page).number != number {
		if *page = w.pages[number]; *page == nil {
			*page = &markPage{number: number}
			w.pages[number] = *page
		}
	}
	i := at % markPageSize / markGrain
	return &(*page).bits[i/64], 1 << (i % 64)
}

// mark reports whether the address was not marked yet.
func (w *Walker) mark(at uintptr) bool {
	word, bit := w.markOf(at)
	isNew := *word&bit == 0
	*word |= bit
	return isNew
}

func (w *Walker) isLive(o *Object) bool {
	word, bit := w.markOf(address(o))
	return *word&bit != 0
}

// Visit reports objects that the one being walked refers to. Any may be absent.
func (w *Walker) Visit(values ...Value) {
	var last *Object
	for _, v := range values {
		if v.n == 0 && v.p != last {
			last = v.p
			w.visit(last)
		}
	}
}

func (w *Walker) visit(o *Object) {
	if o != nil && o.shape != nil && (w.isShallow || w.mark(address(o))) {
		w.pending = append(w.pending, o)
	}
}

// Count reports memory that the object being walked holds beside its struct.
func (w *Walker) Count(bytes int) { w.bytes += int64(bytes) }

func (w *Walker) visitSlice(values []Value) {
	w.Count(cap(values) * valueSize)
	w.Visit(values...)
}

// drain walks all that can be reached from what has been visited.
func (w *Walker) drain() {
	for len(w.pending) > 0 || len(w.structs) > 0 {
		if last := len(w.pending) - 1; last >= 0 {
			o := w.pending[last]
			w.pending = w.pending[:last]
			w.walk(o)
		} else {
			s := w.structs[len(w.structs)-1]
			w.structs = w.structs[:len(w.structs)-1]
			w.follow(s.value, s.plan)
		}
	}
}

func (w *Walker) walk(o *Object) {
	typ, v := o.Type(), o.Value()
	if v.isPlainNumber() || v.IsBool() {
		return
	}
	if w.objects++; w.found != nil {
		w.found(v)
	}
	w.Count(typ.size)
	if typ.class != nil {
		w.visit(&typ.Object)
	}
	if typ.Flags&hasAttrs != 0 {
		w.Count(attrsSize)
		w.visitSlice(o.attrs().values)
	}
	switch typ.layout.(type) {
	case *Object, *Complex, *RangeIterator:
	case *extendedStr:
		w.Count(len(cast[Str](o).s) + strSize - typ.size)
	case *boxedNumber:
		if typ == IntType {
			w.Count(8 * cap(v.BigInt().Bits()))
		} else {
			w.Visit(cast[boxedNumber](o).number)
		}
	case *Tuple, *List:
		w.visitSlice(cast[List](o).Items)
	case *Dict:
		w.walkDict(cast[Dict](o))
	default:
		w.walkOther(o)
	}
}

func (w *Walker) walkDict(d *Dict) {
	w.Count(cap(d.entries)*dictEntrySize + 4*len(d.table))
	for i := range d.entries {
		w.Visit(d.entries[i].Key, d.entries[i].Value)
	}
}

func (w *Walker) walkOther(o *Object) {
	switch typ := o.Type(); typ.layout.(type) {
	case *SequenceIterator:
		w.Visit(cast[SequenceIterator](o).Sequence)
	case *WeakRef:
		w.Visit(cast[WeakRef](o).Callback)
	case *Builtin:
		w.Visit(cast[Builtin](o).self)
	case *Type:
		if cls := cast[Type](o); cls.class != nil {
			w.visit(&cls.dict.Object)
			for _, base := range cls.MRO {
				w.visit(&base.Object)
			}
		}
	case *Code:
		w.walkCode(cast[Code](o))
	case *Generator:
		g := cast[Generator](o)
		if w.visit(&g.frame.code.Object); g.use != nil {
			w.Visit(g.use.finalizer)
		}
		if w.Count(g.frame.code.registers * valueSize); g.state != finished {
			w.walkFrame(&g.frame)
		}
		if g.state == suspended {
			g.frame.clearStale()
		}
	default:
		if typ.Walk != nil {
			typ.Walk(w, o.Value())
		} else {
			w.reflect(reflectObject(o))
		}
	}
}

func (w *Walker) walkFrame(f *frame) {
	w.Visit(f.fn.Value(), f.code.Value(), f.namespace, OrNone(f.handled), OrNone(f.object))
	if f.generator != nil {
		w.visit(&f.generator.Object)
	}
	w.Visit(f.regs.run(0, f.code.locals)...)
	origin := f.origin()
	for i, v := range f.regs.from(f.code.locals).run(0, int(origin.Depth)) {
		if origin.Stale>>i&1 == 0 {
			w.Visit(v)
		}
	}
}

// clearStale lets Go free what a suspended generator's stack held earlier.
func (f *frame) clearStale() {
	origin := f.origin()
	stack := f.regs.from(f.code.locals).run(0, f.code.registers-f.code.locals)
	for i := range stack {
		if i >= int(origin.Depth) || origin.Stale>>i&1 != 0 {
			stack[i] = Value{}
		}
	}
}

func (w *Walker) visitRoots(in *Interp) {
	w.Visit(in.Modules.Value(), in.Builtins.Value(), in.Sys.Value())
	for _, state := range in.states {
		w.reflect(reflect.ValueOf(state))
	}
	for _, f := range in.unfinished {
		f.walk(w)
	}
	for _, t := range in.threads {
		w.Visit(t.scratch...)
		w.Visit(t.Context)
		w.Visit(t.trace, t.profile)
		for _, chunk := range t.chunks {
			w.Count(len(chunk) * valueSize)
		}
		for f := t.frame; f.code != nil; f = f.back {
			w.walkFrame(f)
		}
	}
}

func (t *Thread) walkFromRoots() *Walker {
	w := newWalker()
	w.isRough = t.Limits.Memory == 0
	w.visitRoots(t.Interp)
	w.drain()
	return w
}

// measure finds how much memory is live. It returns how much more is garbage
// that is kept: for finalizers and weak references, or by stale registers.
func (t *Thread) measure() (pending int64) {
	t.dropStale(math.MaxInt)
	for _, chunk := range t.chunks[t.inUse:] {
		clear(chunk)
	}
	w := t.walkFromRoots()
	const nameEntrySize, cacheSize = 64, 256
	for name := range t.attrCaches {
		w.Count(cacheSize + len(name))
	}
	t.forgetDeadNames(w)
	w.Count(t.interned.count * nameEntrySize)
	t.live, t.allocated = w.bytes, 0
	for _, chunk := range t.chunks {
		w.Visit(chunk...)
	}
	for _, item := range t.tracked {
		w.visit(item.object)
	}
	for _, r := range t.referents {
		w.visit(r.object)
		for _, ref := range r.refs {
			w.visit(&ref.Object)
		}
	}
	for _, classes := range t.subclasses {
		for _, cls := range classes {
			w.visit(&cls.Object)
		}
	}
	w.drain()
	return w.bytes - t.live
}

// forgetDeadNames drops the interned strs that nothing refers to. One that is only
// out of the walk's sight does no harm, since equal text makes equal names.
func (t *Thread) forgetDeadNames(w *Walker) {
	t.interned.rebuild(len(t.interned.slots), func(name *Str) bool { return w.isLive(&name.Object) })
	clear(t.recentInBuiltins[:])
	clear(t.recentNames[:])
	clear(t.spelledNames[:])
}

// LiveObjects returns every object that the interpreter can reach.
func (t *Thread) LiveObjects() (objects []Value) {
	w := newWalker()
	w.found = func(v Value) { objects = append(objects, v.shown()) }
	w.visitRoots(t.Interp)
	w.drain()
	return objects
}

// sizeOf returns the memory that v holds, without the objects that it refers to.
func (t *Thread) sizeOf(v Value) int {
	return max(int(walkOne(v.p).bytes), valueSize)
}

// walkOne counts an object, and leaves those that it refers to pending.
func walkOne(o *Object) *Walker {
	w := &Walker{isShallow: true}
	w.walk(o)
	return w
}

// Referents returns the objects that v refers to.
func (t *Thread) Referents(v Value) []Value {
	held := walkOne(v.p).pending
	referents := t.MakeValues(len(held))
	for i, o := range held {
		referents[i] = o.Value().shown()
	}
	return referents
}
