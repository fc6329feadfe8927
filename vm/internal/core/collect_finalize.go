package core

import "slices"

// finalize runs Python's finalizers of the doomed from the oldest on, and then the built-in
// ones from the newest back: so a file is still open for a __del__ that writes
// to it, and a buffer is flushed before the file under it is closed.
// After a limit only the built-in ones run, since they free what Go will not.
func (t *Thread) finalize() (stop error) {
	var python, builtin []watched
	for _, item := range t.doomed {
		if typ := item.object.Type(); typ.builtinBase().Finalize == nil || typ.layout == GeneratorType.layout {
			python = append(python, item)
		} else {
			builtin = append(builtin, item)
		}
	}
	if slices.ContainsFunc(builtin, func(item watched) bool { return item.object.Type().class != nil }) {
		builtin = withOwnersLast(builtin)
	}
	t.doomed = slices.Concat(python, builtin) // what is left stays in order, for Close to go on if this thread is stopped
	var done IdentityMap[struct{}]
	for i := 0; len(t.doomed) > 0; i++ {
		var o *Object
		if last := len(t.doomed) - 1; i < len(python) {
			o, t.doomed = t.doomed[0].object, t.doomed[1:]
		} else {
			o, t.doomed = t.doomed[last].object, t.doomed[:last]
		}
		typ, culprit := o.Type(), o.Value()
		if _, isNew := done.Place(culprit); !isNew || typ.Finalize == nil || stop != nil && (i < len(python) || typ.class != nil) {
			continue
		}
		if typ.class != nil {
			culprit = typ.Lookup(nameDel)
		}
		t.noteHeadway()
		if err := typ.Finalize(t, o.Value()); stop == nil {
			stop = t.Unraisable(err, "Exception ignored in", culprit)
		}
	}
	t.doomed = nil
	return stop
}

// withOwnersLast moves each object behind those that it holds. Age does not tell that
// for a stream that is written in Python, which may open the one beneath it, as GzipFile does.
func withOwnersLast(items []watched) (ordered []watched) {
	const (
		deepest  = 3  // such as an attribute, in a dict, in an object
		broadest = 64 // more than that is data
	)
	unplaced := make(map[*Object]watched, len(items))
	for _, item := range items {
		unplaced[item.object] = item
	}
	var place func(o *Object, depth int)
	place = func(o *Object, depth int) {
		item, isItem := unplaced[o]
		if isItem {
			delete(unplaced, o)
			depth = 0
		}
		if v := o.Value(); depth < deepest && v.AsType() == nil && v.function() == nil && o.Type() != ModuleType {
			if held := walkOne(o).pending; isItem || len(held) <= broadest {
				for _, inner := range held {
					place(inner, depth+1)
				}
			}
		}
		if isItem {
			ordered = append(ordered, item)
		}
	}
	for _, item := range items {
		place(item.object, deepest)
	}
	return ordered
}

// Close runs every finalizer that has not run yet. Call it when the program ends.
func (t *Thread) Close() error {
	const rounds = 4 // a finalizer can make another object that has one
	t.collecting = t
	for range rounds {
		t.doomed, t.tracked = append(t.doomed, t.tracked...), nil
		if err := t.Guard(t.finalize); err != nil {
			return err
		}
	}
	return nil
}
