package random

import (
	"slices"
	"sort"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

var nameRandRange = core.Name{Text: "randrange"}

func randRange(s source, args []core.Value) core.Value {
	start := s.Index(args[0])
	if args[1].IsNone() {
		switch {
		case args[2] != core.Int(1):
			return s.Raise(core.TypeError, "Missing a non-None stop argument")
		case numbers.Sign(start) <= 0:
			return s.Raise(core.ValueError, "empty range for randrange()")
		}
		return s.below(start)
	}
	stop, step := s.Index(args[1]), s.Index(args[2])
	width := s.Binary(core.Sub, stop, start)
	switch {
	case step == core.Int(0):
		return s.Raise(core.ValueError, "zero step for randrange()")
	case step == core.Int(1) && numbers.Sign(width) > 0:
		return s.Binary(core.Add, start, s.below(width))
	case step == core.Int(1):
		return s.Raise(core.ValueError, "empty range in randrange(%s, %s)", args[0], args[1])
	}
	last := s.Binary(core.FloorDiv, s.Binary(core.Sub, width, core.Int(numbers.Sign(step))), step)
	if s.Test(last, core.Lt, core.Int(0)) {
		return s.Raise(core.ValueError, "empty range in randrange(%s, %s, %s)", args[0], args[1], args[2])
	}
	return s.Binary(core.Add, start, s.Binary(core.Mul, step, s.below(s.Binary(core.Add, last, core.Int(1)))))
}

func randInt(s source, args []core.Value) core.Value {
	stop := s.Binary(core.Add, args[1], core.Int(1))
	if s.direct == nil || !s.self.Type().Dict().GetStr(nameRandRange.Str()).Absent() {
		return s.Method(s.self, "randrange", args[0], stop)
	}
	return randRange(s, []core.Value{args[0], stop, core.Int(1)})
}

func choice(s source, args []core.Value) core.Value {
	n := s.Len(args[0])
	if n == 0 {
		return s.Raise(core.IndexError, "Cannot choose from an empty sequence")
	}
	return s.Item(args[0], s.below(core.Int(n)))
}

func shuffle(s source, args []core.Value) core.Value {
	x := args[0]
	for i := s.Len(x) - 1; i > 0 && s.Err == nil; i-- {
		j := s.index(i + 1)
		if items, _ := x.Items(); x.Type() == core.ListType && s.direct != nil {
			items[i], items[j] = items[j], items[i]
			continue
		}
		a, b := s.Item(x, core.Int(j)), s.Item(x, core.Int(i))
		s.SetItem(x, core.Int(i), a)
		s.SetItem(x, core.Int(j), b)
	}
	return core.None
}

// runningTotals is itertools.accumulate.
func (s source) runningTotals(weights core.Value) []core.Value {
	totals := s.Collect(weights)
	s.T.Keep(s.T.NewList(totals).Value())
	defer s.T.Release()
	for i := 1; i < len(totals) && s.Err == nil; i++ {
		totals[i] = s.Binary(core.Add, totals[i-1], totals[i])
	}
	return totals
}

// bisect returns the index of the first total that exceeds x, or else of the last.
func (s source) bisect(totals core.Value, n int, x core.Value) core.Value {
	return core.Int(sort.Search(n-1, func(i int) bool {
		var total core.Value
		if items, _ := totals.Items(); i < len(items) {
			total = items[i]
		} else {
			total = s.Item(totals, core.Int(i))
		}
		if x.IsFloat() && total.IsSmallInt() && total.Int64() == int64(int32(total.Int64())) {
			return x.Float() < float64(total.Int64())
		}
		return s.Test(x, core.Lt, total)
	}))
}

func sample(s source, args []core.Value) core.Value {
	population := args[0]
	if _, plain := population.Items(); !plain && !s.IsInstance(population, s.Import("collections.abc", "Sequence")) {
		return s.Raise(core.TypeError, "Population must be a sequence.  For dicts or sets, use sorted(d).")
	}
	n := s.Len(population)
	var totals []core.Value
	if !args[2].IsNone() {
		if totals = s.runningTotals(args[2]); len(totals) != n {
			return s.Raise(core.ValueError, "The number of counts does not match the population")
		}
		switch total := append([]core.Value{core.Int(0)}, totals...)[n]; {
		case !total.Is(core.IntType):
			return s.Raise(core.TypeError, "Counts must be integers")
		case s.Test(total, core.Lt, core.Int(0)):
			return s.Raise(core.ValueError, "Counts must be non-negative")
		default:
			n = s.Int(total)
		}
	}
	picks := s.distinct(n, s.Int(args[1]))
	bounds := s.T.TakeTuple(totals)
	for i, pick := range picks {
		if totals != nil {
			pick = s.bisect(bounds, len(totals), pick)
		}
		picks[i] = s.Item(population, pick)
	}
	return s.T.NewList(picks).Value()
}

// distinct draws k different numbers below n. It draws again after a repeat,
// unless a list of all n is no larger than CPython's set of k would be.
func (s source) distinct(n, k int) (picks []core.Value) {
	if k < 0 || k > n {
		s.Raise(core.ValueError, "Sample larger than population or is negative")
	}
	if !s.Reserve(k, 64) {
		return nil
	}
	const emptySet, smallSet = 21, 5
	table := 0
	if k > smallSet {
		for table = 1; table < 3*k; {
			table *= 4
		}
	}
	if n > emptySet+table {
		for seen := make(map[int]bool, k); len(picks) < k && s.Going(); {
			if j := s.index(n); !seen[j] {
				seen[j], picks = true, append(picks, core.Int(j))
			}
		}
		return picks
	}
	pool := make([]int, n)
	for i := range pool {
		pool[i] = i
	}
	for ; len(picks) < k && s.Going(); pool = pool[:len(pool)-1] {
		j := min(max(s.index(len(pool)), 0), len(pool)-1)
		picks = append(picks, core.Int(pool[j]))
		pool[j] = pool[len(pool)-1]
	}
	return picks
}

func choices(s source, args []core.Value) core.Value {
	population, weights, cumulative, k := args[0], args[1], args[2], args[3].Int()
	n := s.Len(population)
	draw := func() core.Value { return core.Int(int(s.float() * float64(n))) }
	if weights.Given() || cumulative.Given() {
		totals := s.totalsOf(weights, cumulative)
		if s.Len(totals) != n {
			return s.Raise(core.ValueError, "The number of weights does not match the population")
		}
		total := s.Float(s.Binary(core.Add, s.Item(totals, core.Int(-1)), core.Float(0)))
		switch {
		case total <= 0:
			return s.Raise(core.ValueError, "Total of weights must be greater than zero")
		case !num.IsFinite(total):
			return s.Raise(core.ValueError, "Total of weights must be finite")
		}
		draw = func() core.Value { return s.bisect(totals, n, core.Float(s.float()*total)) }
	}
	if !s.Reserve(k, core.ValueSize) {
		return core.None
	}
	picks := s.T.NewList(slices.Grow([]core.Value(nil), max(k, 0)))
	s.T.Keep(picks.Value())
	defer s.T.Release()
	for len(picks.Items) < k && s.Err == nil {
		picks.Items = append(picks.Items, s.Item(population, draw()))
	}
	return picks.Value()
}

func (s source) totalsOf(weights, cumulative core.Value) core.Value {
	switch {
	case weights.IsNone():
		return cumulative
	case !cumulative.IsNone():
		s.Raise(core.TypeError, "Cannot specify both weights and cumulative weights")
	case weights.Is(core.IntType):
		s.Raise(core.TypeError, "The number of choices must be a keyword argument: k=%s", weights)
	}
	return s.List(s.runningTotals(weights))
}
