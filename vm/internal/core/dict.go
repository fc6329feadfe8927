package core

import (
	"iter"
)

// DictType is dict.
var DictType = Declare[Dict]("dict", ObjectType, BaseType|MatchSelf|MatchMapping|isDict)

// A Dict is a dict: entries in insertion order, and for all but the smallest a
// hash table of their positions.
type Dict struct {
	Object
	entries []DictEntry
	table   []uint32 // see probe
	used    int32
	filled  int32 // slots of table that are not free
	first   int32 // the position of the first entry that is not deleted
	// epoch is set once an inline cache points into entries. It is advanced
	// whenever a key comes or goes.
	epoch *uint64
}

// A DictEntry is an item of a dict. If it was deleted, its key is absent and
// its hash is -1, which no key has.
type DictEntry struct {
	Hash       int64
	Key, Value Value
}

const (
	maxScannedEntries = 8 // up to here, a scan beats a table
	dictEntrySize     = 8 + 2*valueSize
)

func newDict() *Dict { return &Dict{Object: Object{&DictType.root}} }

// NewDict returns an empty dict.
func (t *Thread) NewDict() *Dict { return t.NewDictSized(0) }

// NewDictSized returns an empty dict with room for n items.
func (t *Thread) NewDictSized(n int) *Dict {
	t.Charge(DictType.size + n*dictEntrySize)
	var d *Dict
	switch n {
	case 0:
		d = t.batches.dicts.take(&t.batches)
	case 1, 2:
		m := t.batches.smallDicts.take(&t.batches)
		d, m.object.entries = &m.object, m.values[:0]
	case 3, 4, 5, 6, 7, maxScannedEntries:
		d = t.batches.dicts.take(&t.batches)
		d.entries = carve(&t.batches, &t.batches.entries, n)[:0]
	default:
		d = t.batches.dicts.take(&t.batches)
		d.resizeFrom(&t.batches, n)
	}
	d.shape = &DictType.root
	return d
}

// NewDictOfNames returns a dict of items that are strs and their values in turn.
func (t *Thread) NewDictOfNames(items []Value) *Dict {
	d := t.NewDictSized(len(items) / 2)
	var seen [4]uint64 // a bit for the hash of each key, which spares most of them a search
	for ; len(items) >= 2; items = items[2:] {
		key := cast[Str](items[0].p)
		hash := key.Hash()
		word, bit := &seen[hash>>14&3], uint64(1)<<(hash>>8&63)
		if *word&bit != 0 {
			d.SetStr(key, items[1])
			continue
		}
		*word |= bit
		d.entries = d.entries[:len(d.entries)+1]
		e := &d.entries[len(d.entries)-1]
		e.Hash, e.Key, e.Value = hash, items[0], items[1]
		if d.used++; d.table != nil {
			d.link(hash, len(d.entries)-1)
		}
	}
	return d
}

// Dict returns v if it is a dict or an instance of a subclass, and otherwise nil.
func (v Value) Dict() *Dict {
	if v.has(isDict) {
		return cast[Dict](v.p)
	}
	return nil
}

// Len returns the number of items.
func (d *Dict) Len() int { return int(d.used) }

// Entries returns the entries in order, deleted ones too. The caller may change
// their values. The slice is stale once a key is added or removed.
func (d *Dict) Entries() []DictEntry { return d.entries }

// First returns the position in Entries of the first item, if there is one.
func (d *Dict) First() int { return int(d.first) }

// Last returns the position in Entries of the last item of a dict that is not
// empty. It drops the deleted entries after that.
func (d *Dict) Last() int {
	last := len(d.entries) - 1
	for d.entries[last].Key.p == nil {
		last--
	}
	d.entries = d.entries[:last+1]
	return last
}

// All iterates over keys and values. It is safe, though not exact, if the dict
// changes meanwhile.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(key, value Value) bool) {
		for i := d.First(); i < len(d.entries); i++ {
			if e := &d.entries[i]; e.Key.p != nil && !yield(e.Key, e.Value) {
				return
			}
		}
	}
}

// findStr returns the position of a str key, or -1. It runs no Python code,
// and so takes any str with the same text as equal.
func (d *Dict) findStr(key *Str) int {
	if i := d.firstWithHash(key.Hash()); i < 0 || d.entries[i].holdsStr(key) {
		return i
	}
	for i := range d.candidates(key.Hash()) {
		if d.entries[i].holdsStr(key) {
			return i
		}
	}
	return -1
}

func (e *DictEntry) holdsStr(key *Str) bool {
	return e.Key.p == &key.Object || e.Key.has(isStr) && cast[Str](e.Key.p).s == key.s
}

// Find returns the position in Entries of a key whose hash is known, or -1.
func (d *Dict) Find(t *Thread, key Value, hash int64) (int, error) {
	if i := d.firstWithHash(hash); i < 0 || d.entries[i].Key == key || IsPlainlyEqual(d.entries[i].Key, key) {
		return i, nil
	}
	return d.findEqual(t, key, hash)
}

// IsPlainlyEqual reports whether two keys are equal strs or bytes, or tuples whose items are the
// same or plainly equal. If it reports false, they may still be equal.
func IsPlainlyEqual(a, b Value) bool {
	const deepest = 3
	switch {
	case a.p.shape != b.p.shape:
		return false
	case a.IsStr():
		return cast[Str](a.p).s == cast[Str](b.p).s
	case a.p.shape == &BytesType.root:
		return cast[Bytes](a.p).S == cast[Bytes](b.p).S
	}
	return areEqualTuples(a, b, deepest)
}

// areEqualTuples is IsPlainlyEqual for two values of one shape. It takes no steps, so
// within a tuple it passes over what is long.
func areEqualTuples(a, b Value, depth int) bool {
	const longestInner = 16
	if a.p.shape != &TupleType.root && (!a.has(isTuple) || a.Type().class == nil || !a.Type().class.keepsEq) {
		return false
	}
	xs, ys := a.p.items(), b.p.items()
	if len(xs) != len(ys) {
		return false
	}
	for i, x := range xs {
		var isEqual bool
		switch y := ys[i]; {
		case x == y:
			continue
		case x.p.shape != y.p.shape:
		case x.IsStr():
			isEqual = len(cast[Str](x.p).s) < bytesPerStep && cast[Str](x.p).s == cast[Str](y.p).s
		case x.p.shape == &BytesType.root:
			isEqual = len(cast[Bytes](x.p).S) < bytesPerStep && cast[Bytes](x.p).S == cast[Bytes](y.p).S
		case x.has(isTuple):
			isEqual = depth > 1 && len(x.p.items()) <= longestInner && areEqualTuples(x, y, depth-1)
		}
		if !isEqual {
			return false
		}
	}
	return true
}

// Locate is Find for a key whose hash it also returns.
func (d *Dict) Locate(t *Thread, key Value) (i int, hash int64, err error) {
	hash, ok := key.KnownHash()
	if !ok {
		if hash, err = t.Hash(key); err != nil {
			return -1, 0, err
		}
	}
	// This is firstWithHash, without the call: no built-in is hotter.
	entries, table := d.entries, d.table
	if table == nil {
		for i = 0; i < len(entries) && entries[i].Hash != hash; {
			i++
		}
		if i == len(entries) {
			return -1, hash, nil
		}
	} else {
		for p := d.probe(hash); ; p = p.next() {
			if table[p.slot] == freeSlot {
				return -1, hash, nil
			}
			if at := p.position(table[p.slot]); at < uint(len(entries)) && entries[at].Hash == hash {
				i = int(at)
				break
			}
		}
	}
	if found := entries[i].Key; found != key && !IsPlainlyEqual(found, key) {
		i, err = d.findEqual(t, key, hash)
	}
	return i, hash, err
}

func (d *Dict) findEqual(t *Thread, key Value, hash int64) (int, error) {
restart:
	entries := d.entries
	for i := range d.candidates(hash) {
		found := entries[i].Key
		equal, err := t.Equal(found, key)
		if err == nil {
			err = t.Step()
		}
		switch {
		case err != nil:
			return -1, err
		case len(entries) != len(d.entries) || &d.entries[i] != &entries[i] || entries[i].Key != found:
			goto restart // __eq__ changed the dict
		case equal:
			return i, nil
		}
	}
	return -1, nil
}

// Get returns the value of key, which is absent if there is none.
func (d *Dict) Get(t *Thread, key Value) (Value, error) {
	i, _, err := d.Locate(t, key)
	if i < 0 {
		return Value{}, err
	}
	return d.entries[i].Value, nil
}

// Set binds key to value.
func (d *Dict) Set(t *Thread, key, value Value) error {
	i, hash, err := d.Locate(t, key)
	switch {
	case i >= 0:
		d.entries[i].Value = value
	case err == nil:
		t.Charge(2 * dictEntrySize)
		d.insertFrom(&t.batches, key, hash, value)
	}
	return err
}

// SetAll sets items that are keys and their values in turn.
func (d *Dict) SetAll(t *Thread, items []Value) error {
	for d.Expect(t, len(items)/2); len(items) >= 2; items = items[2:] {
		if d.addUnlike(items[0], items[1]) {
			continue
		}
		if err := d.Set(t, items[0], items[1]); err != nil {
			return err
		}
	}
	return nil
}

// SetHashed is Set for a key whose hash is known.
func (d *Dict) SetHashed(t *Thread, key Value, hash int64, value Value) error {
	i, err := d.Find(t, key, hash)
	switch {
	case i >= 0:
		d.entries[i].Value = value
	case err == nil:
		d.Insert(t, key, hash, value)
	}
	return err
}

// Insert adds a key that Find has just failed to find.
func (d *Dict) Insert(t *Thread, key Value, hash int64, value Value) {
	t.Charge(2 * dictEntrySize)
	d.insertFrom(&t.batches, key, hash, value)
}

func (d *Dict) insert(key Value, hash int64, value Value) { d.insertFrom(&singly, key, hash, value) }

func (d *Dict) insertFrom(memory *batches, key Value, hash int64, value Value) {
	if len(d.entries) == cap(d.entries) || d.isCrowded() {
		d.grow(memory)
	}
	d.entries = d.entries[:len(d.entries)+1]
	e := &d.entries[len(d.entries)-1]
	e.Hash, e.Key, e.Value = hash, key, value
	d.used++
	if d.table != nil {
		d.link(hash, len(d.entries)-1)
	}
	d.keysChanged()
}

func (d *Dict) keysChanged() {
	if d.epoch != nil {
		*d.epoch++
	}
}

// ExpectItemsOf makes room in an empty dict for the items of a built-in container. Many
// of a long one may be repeats, so that gets room for only its start.
func (d *Dict) ExpectItemsOf(t *Thread, sequence Value) {
	const most = 256
	if typ := sequence.Type(); typ.class == nil && typ.AppendItems != nil {
		if n, err := typ.Len(t, sequence); err == nil {
			d.Expect(t, min(n, most))
		}
	}
}

// Expect makes room for n items, if the dict is empty.
func (d *Dict) Expect(t *Thread, n int) {
	if len(d.entries) == 0 && n > cap(d.entries) {
		t.Charge(n * dictEntrySize)
		d.resizeFrom(&t.batches, n)
		d.keysChanged()
	}
}

// Size returns the bytes that the dict holds beside its struct.
func (d *Dict) Size() int { return cap(d.entries)*dictEntrySize + 4*len(d.table) }

// Delete removes key and returns its value, which is absent if there was none.
func (d *Dict) Delete(t *Thread, key Value) (Value, error) {
	i, _, err := d.Locate(t, key)
	if i < 0 {
		return Value{}, err
	}
	return d.DeleteAt(i), nil
}

// DeleteAt removes the entry at a position and returns its value.
func (d *Dict) DeleteAt(i int) Value {
	value := d.entries[i].Value
	if d.table != nil {
		p := d.probe(d.entries[i].Hash)
		for d.table[p.slot] != p.content(i) {
			p = p.next()
		}
		d.table[p.slot] = deletedSlot
	}
	d.entries[i] = DictEntry{Hash: -1}
	d.used--
	for d.First() < len(d.entries) && d.entries[d.first].Key.p == nil {
		d.first++
	}
	d.keysChanged()
	return value
}

// MoveToEnd makes the entry at a position the last one, or else the first.
func (d *Dict) MoveToEnd(i int, last bool) {
	e := d.entries[i]
	d.DeleteAt(i)
	if last || d.used == 0 {
		d.insert(e.Key, e.Hash, e.Value)
		return
	}
	if d.first == 0 || d.isCrowded() {
		d.rebuild(&singly, d.Len()/2+1, d.Len()+d.Len()/2)
	}
	d.first--
	d.entries[d.first] = e
	d.used++
	if d.table != nil {
		d.link(e.Hash, d.First())
	}
}

func (d *Dict) isCrowded() bool { return d.table != nil && int(d.filled) >= len(d.table)*2/3 }

// Clear removes every item.
func (d *Dict) Clear() {
	d.entries, d.table, d.used, d.filled, d.first = nil, nil, 0, 0, 0
	d.keysChanged()
}

// Copy returns an exact dict with the same items.
func (d *Dict) Copy(t *Thread) *Dict {
	twin := t.NewDict()
	twin.Assign(t, d)
	return twin
}

// Assign gives an empty dict the items of another.
func (d *Dict) Assign(t *Thread, from *Dict) {
	t.Charge(len(from.entries) * dictEntrySize)
	d.assign(&t.batches, from)
	d.keysChanged()
}

// Take is Assign from a dict that nothing will use again, such as the keyword arguments of a built-in.
func (d *Dict) Take(from *Dict) {
	d.entries, d.table, d.used, d.filled, d.first = from.entries, from.table, from.used, from.filled, from.first
	d.keysChanged()
}

func (d *Dict) clone() *Dict {
	c := newDict()
	c.assign(&singly, d)
	return c
}

// assign gives d the items of another dict, in memory of its own.
func (d *Dict) assign(memory *batches, from *Dict) {
	d.entries, d.table, d.used, d.filled, d.first = from.entries, nil, from.used, from.filled, 0
	if from.Len() < len(from.entries) {
		d.rebuild(memory, 0, from.Len())
		return
	}
	spare := 0
	if from.table != nil { // a copy is often made to be added to, and to grow would copy it again
		spare = 2 + len(from.entries)/16
	}
	d.entries = carve(memory, &memory.entries, len(from.entries)+spare)[:len(from.entries)]
	if copy(d.entries, from.entries); from.table != nil {
		d.table = carve(memory, &memory.slots, len(from.table))
		copy(d.table, from.table)
	}
}

// GetStr is Get for the dicts that hold names. It runs no Python code.
func (d *Dict) GetStr(key *Str) Value {
	if i := d.findStr(key); i >= 0 {
		return d.entries[i].Value
	}
	return Value{}
}

// SetStr is Set for the dicts that hold names.
func (d *Dict) SetStr(key *Str, value Value) {
	if i := d.findStr(key); i >= 0 {
		d.entries[i].Value = value
		return
	}
	d.insert(key.Value(), key.Hash(), value)
}

// DeleteStr is Delete for the dicts that hold names.
func (d *Dict) DeleteStr(key *Str) Value {
	if i := d.findStr(key); i >= 0 {
		return d.DeleteAt(i)
	}
	return Value{}
}

func (d *Dict) setDefault(key *Str, value Value) {
	if d.findStr(key) < 0 {
		d.insert(key.Value(), key.Hash(), value)
	}
}

// Update adds the items of a mapping: a dict, or an object with keys and __getitem__.
func (d *Dict) Update(t *Thread, mapping Value) error {
	from := mapping.plainDict()
	switch {
	case from == nil:
		return t.ForEachItem(mapping, func(key, value Value) error { return d.Set(t, key, value) })
	case d.used == 0 && from.used > 0:
		d.Assign(t, from)
		return nil
	}
	return from.forEachEntry(func(e DictEntry) error { return d.SetHashed(t, e.Key, e.Hash, e.Value) })
}

// plainDict returns v if it is a dict whose class leaves iteration alone.
func (v Value) plainDict() *Dict {
	if d := v.Dict(); d != nil && v.Type().Inherits(DictType, nameIter) {
		return d
	}
	return nil
}

func (d *Dict) forEachEntry(visit func(DictEntry) error) error {
	size := d.used
	for i := d.First(); i < len(d.entries); i++ {
		if d.entries[i].Key.p == nil {
			continue
		}
		if err := visit(d.entries[i]); err != nil {
			return err
		}
		if d.used != size {
			return RuntimeError.Errorf("dict mutated during update")
		}
	}
	return nil
}

// ForEachItem calls visit with each key and value of a mapping. It raises
// AttributeError if mapping has no keys method.
func (t *Thread) ForEachItem(mapping Value, visit func(key, value Value) error) error {
	if d := mapping.plainDict(); d != nil {
		return d.forEachEntry(func(e DictEntry) error { return visit(e.Key, e.Value) })
	}
	view, err := t.CallMethod(mapping, nameKeys)
	if err != nil {
		return err
	}
	keys, err := t.Collect(view)
	if err != nil {
		return err
	}
	for _, key := range keys {
		value, err := t.GetItem(mapping, key)
		if err == nil {
			err = visit(key, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
