package itertools

import (
	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/vm/internal/core"
)

type (
	count struct {
		core.Object
		value, step core.Value
	}
	cycle struct {
		core.Object
		source  core.Value // absent after the first pass
		saved   *core.List
		index   int
		isSaved bool // saved already holds what source will give
	}
	repeat struct {
		core.Object
		value core.Value
		left  int // negative for no end
	}
)

var (
	countType  = core.Plan("itertools.count", core.Struct[count], &core.ObjectType, core.BaseType)
	cycleType  = core.Plan("itertools.cycle", core.Struct[cycle], &core.ObjectType, core.BaseType)
	repeatType = core.Plan("itertools.repeat", core.Struct[repeat], &core.ObjectType, core.BaseType)
)

func isNumber(v core.Value) bool {
	typ := v.Type()
	return typ.Index != nil || typ.Int != nil || typ.Float != nil || v.Is(core.ComplexType)
}

func startCount(s *core.Script, c *count, args []core.Value) {
	if c.value, c.step = args[0], args[1]; !isNumber(c.value) || !isNumber(c.step) {
		s.Raise(core.TypeError, "a number is required")
	}
	if n, ok := c.value.AsInt(); ok && n.IsSmallInt() && len(c.arguments()) == 1 {
		c.value = n
	}
}

// arguments leaves out a step of 1.
func (c *count) arguments() []core.Value {
	if step, _ := c.step.AsInt(); step == core.Int(1) {
		return values(c.value)
	}
	return values(c.value, c.step)
}

func nextOfCount(t *core.Thread, self core.Value) (core.Value, error) {
	c := core.As[count](self)
	value := c.value
	if n, ok := num.Add(value.Int64(), c.step.Int64()); ok && value.IsSmallInt() && c.step.IsSmallInt() {
		c.value = core.Int64(n)
		return value, nil
	}
	following, err := t.Add(value, c.step)
	if err != nil {
		return core.Value{}, err
	}
	c.value = following
	return value, nil
}

func nextOfCycle(t *core.Thread, self core.Value) (core.Value, error) {
	c := core.As[cycle](self)
	if !c.source.Absent() {
		item, err := t.Next(c.source)
		if !item.Absent() && !c.isSaved {
			c.saved.Append(t, item)
		}
		if !item.Absent() || err != nil {
			return item, err
		}
		c.source = core.Value{}
	}
	if len(c.saved.Items) == 0 {
		return core.Value{}, nil
	}
	if c.index >= len(c.saved.Items) {
		c.index = 0
	}
	c.index++
	return c.saved.Items[c.index-1], nil
}

func reduceCycle(s *core.Script, c *cycle) ([]core.Value, core.Value) {
	if !c.source.Absent() {
		return values(c.source), s.T.NewTuple(c.saved.Value(), core.Bool(c.isSaved))
	}
	rest := iterOf(s, c.saved.Value())
	s.Method(rest, "__setstate__", core.Int(c.index))
	return values(rest), s.T.NewTuple(c.saved.Value(), core.True)
}

func restoreCycle(s *core.Script, c *cycle, state core.Value) {
	parts := stateItems(s, state, 2, 2)
	if parts[0].List() == nil {
		s.Raise(core.TypeError, "the saved items must be a list")
	}
	if isSaved := s.Int(parts[1]) != 0; s.Err == nil {
		c.saved, c.isSaved, c.index = parts[0].List(), isSaved, 0
	}
}

func startRepeat(s *core.Script, r *repeat, args []core.Value) {
	if r.value, r.left = args[0], -1; !args[1].Absent() {
		r.left = max(s.Int(args[1]), 0)
	}
}

func (r *repeat) arguments() []core.Value {
	if r.left < 0 {
		return values(r.value)
	}
	return values(r.value, core.Int(r.left))
}

func nextOfRepeat(_ *core.Thread, self core.Value) (core.Value, error) {
	r := core.As[repeat](self)
	if r.left == 0 {
		return core.Value{}, nil
	}
	if r.left > 0 {
		r.left--
	}
	return r.value, nil
}

func repeatLengthHint(_ *core.Thread, args []core.Value) (core.Value, error) {
	left := core.As[repeat](args[0]).left
	if left < 0 {
		return core.Value{}, core.TypeError.Errorf("len() of unsized object")
	}
	return core.Int(left), nil
}

// callRepr returns a Repr slot that shows the call that would make the iterator.
func callRepr[T any](arguments func(*T) []core.Value) core.Slots {
	return core.Slots{Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
		return t.Print(self, "...", func(p *core.Printer) {
			p.Text(self.Type().ShortName()).Text("(").Items(arguments(core.As[T](self))).Text(")")
		})
	}}
}

func defineEndless() {
	tool[count]{
		doc:        "An endless iterator of start, start + step and so on.",
		parameters: "start=0, step=1", start: startCount, next: nextOfCount,
		reduce: func(_ *core.Script, c *count) ([]core.Value, core.Value) { return c.arguments(), noState },
	}.define(countType)
	countType.Define(&core.Spec{Slots: callRepr((*count).arguments)})

	tool[cycle]{
		doc:        "An iterator of the items of iterable, over and over.",
		parameters: "iterable, /", next: nextOfCycle, reduce: reduceCycle, restore: restoreCycle,
		start: func(s *core.Script, c *cycle, args []core.Value) {
			c.source, c.saved = iterOf(s, args[0]), s.T.NewList(nil)
		},
	}.define(cycleType)

	tool[repeat]{
		doc:        "An iterator that gives object a number of times, or for ever.",
		parameters: "object, times=?", start: startRepeat, next: nextOfRepeat,
		reduce: func(_ *core.Script, r *repeat) ([]core.Value, core.Value) { return r.arguments(), noState },
	}.define(repeatType)
	repeatType.Define(&core.Spec{
		Slots:   callRepr((*repeat).arguments),
		Methods: []core.Def{{Sig: "__length_hint__(self)", Fn: repeatLengthHint}},
	})
}
