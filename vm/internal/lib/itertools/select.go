package itertools

import (
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/builtins"
)

type (
	// A filtered is a dropwhile, a takewhile, a filterfalse or a starmap.
	filtered struct {
		core.Object
		function, source core.Value
		switched         bool // the function has been false
	}
	compress struct {
		core.Object
		data, selectors core.Value
	}
	islice struct {
		core.Object
		source                 core.Value // absent once the end was reached
		wanted, stop, step, at int        // positions in source; stop is -1 for none
	}
)

var (
	dropWhileType   = core.Plan("itertools.dropwhile", core.Struct[filtered], &core.ObjectType, core.BaseType)
	takeWhileType   = core.Plan("itertools.takewhile", core.Struct[filtered], &core.ObjectType, core.BaseType)
	filterFalseType = core.Plan("itertools.filterfalse", core.Struct[filtered], &core.ObjectType, core.BaseType)
	starMapType     = core.Plan("itertools.starmap", core.Struct[filtered], &core.ObjectType, core.BaseType)
	compressType    = core.Plan("itertools.compress", core.Struct[compress], &core.ObjectType, core.BaseType)
	isliceType      = core.Plan("itertools.islice", core.Struct[islice], &core.ObjectType, core.BaseType)
)

// test returns the next item, and switches if the function is false for it.
func (f *filtered) test(t *core.Thread) (core.Value, error) {
	item, err := t.Next(f.source)
	if item.Absent() {
		return item, err
	}
	verdict, err := t.Call(f.function, item)
	if err != nil {
		return core.Value{}, err
	}
	holds, err := t.Truth(verdict)
	if err != nil {
		return core.Value{}, err
	}
	f.switched = f.switched || !holds
	return item, nil
}

func nextOfDropWhile(t *core.Thread, self core.Value) (core.Value, error) {
	f := core.As[filtered](self)
	for !f.switched {
		if item, err := f.test(t); item.Absent() || f.switched {
			return item, err
		}
	}
	return t.Next(f.source)
}

func nextOfTakeWhile(t *core.Thread, self core.Value) (core.Value, error) {
	f := core.As[filtered](self)
	if !f.switched {
		if item, err := f.test(t); err != nil || !f.switched {
			return item, err
		}
	}
	return core.Value{}, nil
}

func nextOfFilterFalse(t *core.Thread, self core.Value) (core.Value, error) {
	f := core.As[filtered](self)
	return builtins.NextMatch(t, f.function, f.source, false)
}

func nextOfStarMap(t *core.Thread, self core.Value) (core.Value, error) {
	f := core.As[filtered](self)
	item, err := t.Next(f.source)
	if item.Absent() {
		return item, err
	}
	args, ok := item.Items()
	if !ok {
		if args, err = t.Collect(item); err != nil {
			return core.Value{}, err
		}
	}
	return t.Call(f.function, args...)
}

func defineFiltered(typ *core.Type, doc string, next core.UnaryFunc, switches bool) {
	k := tool[filtered]{
		doc: doc, parameters: "function, iterable, /", next: next,
		start: func(s *core.Script, f *filtered, args []core.Value) {
			f.function, f.source = args[0], iterOf(s, args[1])
		},
		reduce: func(_ *core.Script, f *filtered) ([]core.Value, core.Value) {
			if switches {
				return values(f.function, f.source), core.Bool(f.switched)
			}
			return values(f.function, f.source), noState
		},
	}
	if switches {
		k.restore = func(s *core.Script, f *filtered, state core.Value) { f.switched = s.Truth(state) }
	}
	k.define(typ)
}

func nextOfCompress(t *core.Thread, self core.Value) (core.Value, error) {
	c := core.As[compress](self)
	for {
		item, err := t.Next(c.data)
		if item.Absent() {
			return item, err
		}
		selector, err := t.NextKeeping(c.selectors, item)
		if selector.Absent() {
			return selector, err
		}
		switch selected, err := t.Truth(selector); {
		case err != nil:
			return core.Value{}, err
		case selected:
			return item, nil
		}
	}
}

func startIslice(s *core.Script, it *islice, args []core.Value) {
	start, stop, step := args[1], args[2], args[3]
	if stop.Absent() {
		start, stop = core.None, start
	}
	// position gives -1 for whatever is not one.
	position := func(v core.Value, missing int) int {
		if v.IsNone() {
			return missing
		}
		n, err := s.T.ToInt(v)
		if s.Fail(err); s.Catch(core.ExceptionType) {
			return -1
		}
		return n
	}
	const rule = " None or an integer: 0 <= x <= sys.maxsize."
	switch it.wanted, it.stop, it.step = position(start, 0), position(stop, -1), position(step, 1); {
	case it.stop == -1 && !stop.IsNone():
		s.Raise(core.ValueError, "Stop argument for islice() must be"+rule)
	case it.wanted < 0 || it.stop < -1:
		s.Raise(core.ValueError, "Indices for islice() must be"+rule)
	case it.step < 1:
		s.Raise(core.ValueError, "Step for islice() must be a positive integer or None.")
	}
	it.source = iterOf(s, args[0])
}

func nextOfIslice(t *core.Thread, self core.Value) (item core.Value, err error) {
	it := core.As[islice](self)
	for source := it.source; !source.Absent() && (it.at < it.wanted || it.stop < 0 || it.at < it.stop); {
		if item, err = t.Next(source); item.Absent() {
			break
		}
		if it.at++; it.at > it.wanted {
			if it.wanted += it.step; it.wanted < 0 || it.stop >= 0 && it.wanted > it.stop {
				it.wanted = it.stop
			}
			return item, nil
		}
	}
	it.source = core.Value{}
	return core.Value{}, err
}

func reduceIslice(s *core.Script, it *islice) ([]core.Value, core.Value) {
	if it.source.Absent() {
		return values(iterOf(s, s.T.NewList(nil).Value()), core.Int(0)), core.Int(0)
	}
	stop := core.None
	if it.stop >= 0 {
		stop = core.Int(it.stop)
	}
	return values(it.source, core.Int(it.wanted), stop, core.Int(it.step)), core.Int(it.at)
}

func defineSelect() {
	defineFiltered(dropWhileType, "An iterator of the items from the first for which function is false.", nextOfDropWhile, true)
	defineFiltered(takeWhileType, "An iterator of the items before the first for which function is false.", nextOfTakeWhile, true)
	defineFiltered(filterFalseType, "An iterator of the items for which function is false.", nextOfFilterFalse, false)
	defineFiltered(starMapType, "An iterator of function(*item) for each item.", nextOfStarMap, false)
	tool[compress]{
		doc:        "An iterator of the items of data whose selectors are true.",
		parameters: "data, selectors", next: nextOfCompress,
		start: func(s *core.Script, c *compress, args []core.Value) {
			c.data, c.selectors = iterOf(s, args[0]), iterOf(s, args[1])
		},
		reduce: func(_ *core.Script, c *compress) ([]core.Value, core.Value) {
			return values(c.data, c.selectors), noState
		},
	}.define(compressType)
	tool[islice]{
		doc:        "islice(iterable, stop) or islice(iterable, start, stop[, step]): an iterator of a slice of the items.",
		parameters: "iterable, start, stop=?, step=None, /", start: startIslice, next: nextOfIslice, foresee: foreseeIslice, reduce: reduceIslice,
		restore: func(s *core.Script, it *islice, state core.Value) { it.at = s.Int(state) },
	}.define(isliceType)
}

func foreseeIslice(self core.Value) int {
	it := core.As[islice](self)
	if it.source.Absent() {
		return 0
	}
	left := it.source.Foresee()
	if it.stop >= 0 {
		left = min(left, it.stop-it.at)
	}
	return max(left, 0) / it.step
}
