package itertools

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
)

// An odometer gives tuples whose items it picks from pools. The four types
// differ in how the picks advance.
type odometer struct {
	core.Object
	pools            [][]core.Value // one for each item of a tuple
	picks            []int          // a position in each pool; for permutations, then the unused positions in order
	started, stopped bool

	// Room for those of a short tuple:
	fewPools [3][]core.Value
	fewPicks [4]int
}

var (
	productType                     = core.Plan("itertools.product", core.Struct[odometer], &core.ObjectType, core.BaseType)
	permutationsType                = core.Plan("itertools.permutations", core.Struct[odometer], &core.ObjectType, core.BaseType)
	combinationsType                = core.Plan("itertools.combinations", core.Struct[odometer], &core.ObjectType, core.BaseType)
	combinationsWithReplacementType = core.Plan("itertools.combinations_with_replacement", core.Struct[odometer], &core.ObjectType, core.BaseType)
)

// fill repeats pools, and starts with the first item of each.
func (o *odometer) fill(s *core.Script, pools [][]core.Value, times int) {
	if s.Fail(s.T.Reserve(times, len(pools)*2*core.ValueSize)); s.Err == nil && len(pools) > 0 {
		o.pools = slices.Grow(o.fewPools[:0], times*len(pools))
		for range times {
			o.pools = append(o.pools, pools...)
		}
		o.picks = slices.Grow(o.fewPicks[:0], len(o.pools))[:len(o.pools)]
		o.stopped = slices.ContainsFunc(o.pools, func(pool []core.Value) bool { return len(pool) == 0 })
	}
}

func startProduct(s *core.Script, o *odometer, args []core.Value) {
	times, iterables := args[0].Int(), args[1:]
	if times < 0 {
		s.Raise(core.ValueError, "repeat argument cannot be negative")
	}
	pools := make([][]core.Value, 0, 4)
	for i := 0; i < len(iterables) && times > 0; i++ {
		pools = append(pools, s.Collect(iterables[i]))
		s.T.Keep(s.T.TakeTuple(pools[i]))
	}
	for range pools {
		s.T.Release()
	}
	o.fill(s, pools, times)
}

func advanceProduct(o *odometer) bool {
	for i, pool := range slices.Backward(o.pools) {
		if o.picks[i]++; o.picks[i] < len(pool) {
			return true
		}
		o.picks[i] = 0
	}
	return false
}

// startChoosing picks r items from one pool. If they must be distinct, it
// starts with the first r, and remembers the others if it is to permute them.
func startChoosing(distinct, permute bool) func(*core.Script, *odometer, []core.Value) {
	return func(s *core.Script, o *odometer, args []core.Value) {
		pool := s.Collect(args[0])
		r := len(pool)
		if !args[1].IsNone() {
			if _, ok := args[1].AsInt(); !ok {
				s.Raise(core.TypeError, "Expected int as r")
			}
			r = s.Int(args[1])
		}
		if r < 0 {
			s.Raise(core.ValueError, "r must be non-negative")
		}
		if o.stopped = distinct && r > len(pool); o.stopped {
			return
		}
		if o.fill(s, [][]core.Value{pool}, r); permute {
			o.picks = slices.Grow(o.picks[:0], len(pool))[:len(pool)]
		}
		for i := 0; distinct && i < len(o.picks); i++ {
			o.picks[i] = i
		}
	}
}

// advanceCombination returns the step for picks that each exceed the one before by at least gap.
//
//go:noinline
func advanceCombination(gap int) func(*odometer) bool {
	return func(o *odometer) bool {
		picks := o.picks
		if last := len(picks) - 1; last >= 0 && picks[last]+1 < len(o.pools[0]) {
			picks[last]++
			return true
		}
		for i := len(picks) - 2; i >= 0; i-- {
			if picks[i]+gap*(len(picks)-1-i) >= len(o.pools[i])-1 {
				continue
			}
			for picks[i]++; i+1 < len(picks); i++ {
				picks[i+1] = picks[i] + gap
			}
			return true
		}
		return false
	}
}

// advancePermutation steps to the next arrangement in lexicographic order that
// differs within the picks that are shown.
func advancePermutation(o *odometer) bool {
	picks, r := o.picks, len(o.pools)
	if r == 0 {
		return false
	}
	if len(picks) > r && picks[len(picks)-1] > picks[r-1] {
		// Of the numbers below the last pick, those that are not picked come first among the unused.
		i := r + picks[r-1]
		for _, pick := range picks[:r-1] {
			if pick < picks[r-1] {
				i--
			}
		}
		i = min(max(i, r), len(picks)-1) // whatever __setstate__ has left
		picks[r-1], picks[i] = picks[i], picks[r-1]
		return true
	}
	slices.Reverse(picks[r:])
	i := r - 2
	for i >= 0 && picks[i] >= picks[i+1] {
		i--
	}
	if i < 0 {
		return false
	}
	j := len(picks) - 1
	for picks[j] <= picks[i] {
		j--
	}
	picks[i], picks[j] = picks[j], picks[i]
	slices.Reverse(picks[i+1:])
	return true
}

func reduceOdometer(s *core.Script, o *odometer) (args []core.Value, state core.Value) {
	t, isProduct := s.T, o.Type().IsSubtype(productType)
	switch {
	case o.stopped && isProduct:
		return values(t.NewTuple()), noState
	case o.stopped:
		return values(t.NewTuple(), core.Int(1)), noState
	case isProduct:
		for _, pool := range o.pools {
			args = append(args, t.TakeTuple(pool))
		}
	case len(o.pools) == 0:
		args = values(t.NewTuple(), core.Int(0))
	default:
		args = values(t.TakeTuple(o.pools[0]), core.Int(len(o.pools)))
	}
	if !o.started {
		return args, noState
	}
	picks := make([]core.Value, len(o.picks))
	for i, pick := range o.picks {
		picks[i] = core.Int(pick)
	}
	if len(o.pools) == 0 {
		picks = nil
	}
	return args, t.TakeTuple(picks)
}

func restoreOdometer(s *core.Script, o *odometer, state core.Value) {
	picks := state.Tuple()
	if picks == nil || len(picks.Items) != len(o.picks) {
		s.Raise(core.ValueError, "invalid arguments")
		return
	}
	for i := 0; i < len(o.picks) && len(o.pools) > 0; i++ {
		pool := o.pools[min(i, len(o.pools)-1)]
		o.picks[i] = max(min(s.Int(picks.Items[i]), len(pool)-1), 0)
	}
	o.started = true
}

func defineOdometer(typ *core.Type, doc, parameters string,
	start func(*core.Script, *odometer, []core.Value), advance func(*odometer) bool,
) {
	next := func(t *core.Thread, self core.Value) (first, second core.Value, _ error) {
		o := core.As[odometer](self)
		switch {
		case o.stopped:
			return first, second, nil
		case !o.started:
			o.started = true
		case !advance(o):
			o.stopped = true
			return first, second, nil
		}
		if len(o.pools) == 2 {
			return o.pools[0][o.picks[0]], o.pools[1][o.picks[1]], nil
		}
		row := t.MakeRow(len(o.pools))
		items, picks := row.Items[:len(o.pools)], o.picks[:len(o.pools)]
		for i, pool := range o.pools {
			items[i] = pool[picks[i]]
		}
		return row.Value(), second, nil
	}
	tool[odometer]{
		doc: doc, parameters: parameters, start: start, nextPair: next, reduce: reduceOdometer, restore: restoreOdometer,
	}.define(typ)
}

func defineCombine() {
	defineOdometer(productType, "An iterator of every tuple with an item from each iterable, as nested loops give them.",
		"*iterables, repeat: int = 1", startProduct, advanceProduct)
	defineOdometer(permutationsType, "An iterator of every ordering of r of the items.",
		"iterable, r=None", startChoosing(true, true), advancePermutation)
	defineOdometer(combinationsType, "An iterator of every choice of r of the items, each in their order.",
		"iterable, r: int", startChoosing(true, false), advanceCombination(1))
	defineOdometer(combinationsWithReplacementType, "Like combinations, but an item may be chosen more than once.",
		"iterable, r: int", startChoosing(false, false), advanceCombination(0))
}
