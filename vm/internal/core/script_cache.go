package core

import "github.com/pyc/pyc/vm/internal/lower"

// scriptSites are the inline caches that a Script has for one name. They use the entries of the eval loop.
type scriptSites struct {
	load, store *attrEntry // nil until the name has been used often
	seen        *shape     // the last that had no entry
	repeats     int        // how often it has come in a row
}

// entryFor points a site at the entry for an object. It returns nil for a shape that has not yet
// shown that it will repay one: built-ins that make classes look at many objects only once.
func (t *Thread) entryFor(known *spelledName, site **attrEntry, op lower.Op, o *Object) *attrEntry {
	const enoughRepeats = 8
	if *site != nil {
		if e := (*site).table.find(o.shape); e != nil {
			*site = e
			return e
		}
	}
	if known.seen != o.shape {
		known.seen, known.repeats = o.shape, 0
	}
	if known.repeats++; known.repeats < enoughRepeats {
		return nil
	}
	if known.repeats = 0; *site == nil {
		*site = t.newAttrSite(known.str, op)
	}
	if op == lower.LoadAttr {
		return loadEntry(site, o)
	}
	table := (*site).table
	if *site = table.find(o.shape); *site == nil {
		*site = table.add(resolveStore(o.shape, table.name))
	}
	return *site
}

// loadEntryFor returns how to get an attribute of an object, or nil.
func (t *Thread) loadEntryFor(known *spelledName, o *Object) *attrEntry {
	if e := known.load; e != nil && e.shape == o.shape {
		return e
	}
	return t.entryFor(known, &known.load, lower.LoadAttr, o)
}

// atHand returns the attribute if that takes no call, and otherwise an absent value. e may be nil.
func (e *attrEntry) atHand(o *Object) Value {
	switch {
	case e == nil:
	case e.kind == attrOwn:
		return o.attrs().values[e.index]
	case e.kind == attrConstant:
		return e.value
	case e.kind == attrInDict:
		return e.inDict(o)
	}
	return Value{}
}

// storeAtHand sets an attribute if that takes no call, which it reports.
func (t *Thread) storeAtHand(known *spelledName, o *Object, value Value) bool {
	e := known.store
	if e == nil || e.shape != o.shape {
		e = t.entryFor(known, &known.store, lower.StoreAttr, o)
	}
	switch {
	case e == nil || e.kind != attrOwn || value.p == nil:
		return false
	case e.next != e.shape:
		o.extend(t, e.next, value)
	default:
		o.attrs().values[e.index] = value
	}
	return true
}
