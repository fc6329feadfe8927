package core

import (
	"cmp"
	"slices"
	"time"
)

// A finalization is what a walk has left to do. Until it is done, other threads' walks take its objects for live.
type finalization struct {
	callbacks []*WeakRef // that are due
	doomed    []watched  // found dead, and not yet finalized
	present   *Object    // that is being finalized
	stranded  []*WeakRef
	isUnasked bool
}

func (f *finalization) walk(w *Walker) {
	w.visit(f.present)
	for _, ref := range f.callbacks {
		w.visit(&ref.Object)
	}
	for _, item := range f.doomed {
		w.visit(item.object)
	}
}

func (t *Thread) finish(f *finalization) (err error) {
	t.finalizing, t.unfinished = f, append(t.unfinished, f)
	defer func() {
		if !t.isStopped {
			t.finalizing = nil
			t.unfinished = slices.DeleteFunc(t.unfinished, func(other *finalization) bool { return other == f })
		}
	}()
	t.Openly(func() {
		if err = t.callBack(f); err != nil {
			t.tracked = append(t.tracked, f.doomed...)
			return
		}
		err = t.finalize(f)
		for _, ref := range f.stranded {
			ref.Referent = Value{}
		}
	})
	return err
}

func (t *Thread) callBack(f *finalization) error {
	for len(f.callbacks) > 0 {
		ref := f.callbacks[0]
		callback := ref.Callback
		f.callbacks, ref.Callback = f.callbacks[1:], Value{}
		_, err := t.Call(callback, ref.Value())
		if err := t.Unraisable(err, "Exception ignored in", callback); err != nil {
			return err
		}
	}
	return nil
}

// finalize runs Python's finalizers of the doomed from the oldest on, and then the built-in
// ones from the newest back: so a file is still open for a __del__ that writes
// to it, and a buffer is flushed before the file under it is closed.
// After a limit only the built-in ones run, since they free what Go will not.
func (t *Thread) finalize(f *finalization) (stop error) {
	var python, builtin []watched
	for _, item := range f.doomed {
		if typ := item.object.Type(); typ.builtinBase().Finalize == nil || typ.layout == GeneratorType.layout {
			python = append(python, item)
		} else {
			builtin = append(builtin, item)
		}
	}
	if slices.ContainsFunc(builtin, func(item watched) bool { return item.object.Type().class != nil }) {
		builtin = withOwnersLast(builtin)
	}
	f.doomed = slices.Concat(python, builtin) // what is left stays in order, for Close to go on if this thread is stopped
	var done IdentityMap[struct{}]
	for i := 0; len(f.doomed) > 0; i++ {
		var o *Object
		if last := len(f.doomed) - 1; i < len(python) {
			o, f.doomed = f.doomed[0].object, f.doomed[1:]
		} else {
			o, f.doomed = f.doomed[last].object, f.doomed[:last]
		}
		typ, culprit := o.Type(), o.Value()
		if _, isNew := done.Place(culprit); !isNew || typ.Finalize == nil || stop != nil && (i < len(python) || typ.class != nil) {
			continue
		}
		if typ.class != nil {
			culprit = typ.Lookup(nameDel)
		}
		f.present = o
		if err := typ.Finalize(t, o.Value()); stop == nil {
			stop = t.Unraisable(err, "Exception ignored in", culprit)
		}
	}
	f.doomed = nil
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

// A stage is how far the main thread has come. Other threads are always under way.
type stage uint8

const (
	underWay stage = iota
	ending         // the program is over, but daemons still run
	closing
)

// longestAtExit is how long the main thread waits for a daemon, which may never be done.
const longestAtExit = 10 * time.Second

// AwaitFinalizers finalizes what the thread has dropped while daemons can still release their locks, and lets them finish
// their finalizers, which may be for other threads' objects. No more walks come by themselves. Call it before [Thread.StopThreads].
func (t *Thread) AwaitFinalizers() (err error) {
	t.AutoCollectOff, t.stage = true, ending
	if len(t.threads) > 1 && t.watchesAny() {
		_, err = t.collect(0, ownGarbage)
	}
	isAwaited := func(f *finalization) bool { return f.isUnasked }
	for end := time.Now().Add(longestAtExit); slices.ContainsFunc(t.unfinished, isAwaited) && err == nil && time.Now().Before(end); {
		_, err = t.Receive(nil, time.Millisecond)
	}
	return err
}

// Close runs every finalizer that has not run yet. Call it when the program ends.
func (t *Thread) Close() error {
	const rounds = 4 // a finalizer can make another object that has one
	f := new(finalization)
	for _, stopped := range t.unfinished {
		f.callbacks, f.doomed = append(f.callbacks, stopped.callbacks...), append(f.doomed, stopped.doomed...)
	}
	t.stage, t.finalizing, t.unfinished = closing, f, []*finalization{f}
	for range rounds {
		f.doomed, t.tracked = append(f.doomed, t.tracked...), nil
		if err := t.Guard(func() error { return cmp.Or(t.callBack(f), t.finalize(f)) }); err != nil {
			return err
		}
	}
	return nil
}
