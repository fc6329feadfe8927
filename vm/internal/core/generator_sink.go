package core

// To leave the eval loop for each item that a built-in wants of a generator takes
// longer than most generators need for the item. So the built-in says beforehand
// what would become of the items, and the yields do that themselves.

// collect appends what is left of a generator to a list. Its yields do that
// themselves, which saves leaving the eval loop for each.
func (g *Generator) collect(t *Thread, list *List) error {
	for {
		isIdle := g.state <= suspended
		if isIdle {
			g.sink, g.frame.flags = list, g.frame.flags|collects
		}
		item, err := t.Next(g.Value())
		if isIdle {
			g.sink, g.frame.flags = nil, g.frame.flags&^collects
		}
		if item.Absent() {
			return err
		}
		list.Append(t, item)
	}
}

// yieldSlowly starts a yield that is traced or collected. Unless it returns the
// value to yield, the work is done.
func (t *Thread) yieldSlowly(value Value) (Value, error) {
	f := t.frame
	if f.flags&(inGenerator|isPlain) != inGenerator {
		return t.beforeYield(value)
	}
	g := f.generator
	if g.root != nil {
		g = g.root
	}
	if len(g.sink.Items) < cap(g.sink.Items) {
		g.sink.Items = append(g.sink.Items, value)
	} else {
		t.appendInLoop(f, g.sink, value)
	}
	*f.regs.at(f.pc.A) = None
	return Value{}, nil
}

// skim is Next for a generator that is created or suspended. Its yields go on past the numbers
// that fit in sink, which they append to that. If sink is nil, they go on past the bool dull.
func (g *Generator) skim(t *Thread, sink *List, dull bool) (Value, error) {
	g.sink, g.dull, g.frame.flags = sink, dull, g.frame.flags|skims
	item, err := t.Next(g.Value())
	g.sink, g.frame.flags = nil, g.frame.flags&^skims
	return item, err
}

func (v Value) idleGenerator() *Generator {
	if v.p.shape == &GeneratorType.root && cast[Generator](v.p).state <= suspended {
		return cast[Generator](v.p)
	}
	return nil
}

// NextOfInterest is [Thread.Next] for a caller that would pass over the bool dull. It may do that itself.
func (t *Thread) NextOfInterest(it Value, dull bool) (Value, error) {
	if g := it.idleGenerator(); g != nil {
		return g.skim(t, nil, dull)
	}
	return t.Next(it)
}

// ForEachAhead is [Thread.ForEach] for a visit that, as long as it has been given only small
// ints, floats and bools, raises nothing and does nothing that Python code can see. A
// generator may then run some way ahead of it.
func (t *Thread) ForEachAhead(iterable Value, visit func(item Value) error) error {
	const ahead = 32
	g := iterable.idleGenerator()
	if g == nil {
		return t.ForEach(iterable, visit)
	}
	sink := t.spareSink
	if t.spareSink = nil; sink == nil {
		sink = t.NewList(make([]Value, 0, ahead))
	}
	for {
		item, err := g.skim(t, sink, false)
		for _, number := range sink.Items {
			if err := visit(number); err != nil { // a limit, or an interrupt
				return err
			}
		}
		if sink.Items = sink.Items[:0]; item.p != nil {
			err = visit(item)
		}
		if err != nil || !isImmediate(item.p) {
			if t.spareSink = sink; item.p == nil || err != nil {
				return err
			}
			return t.ForEach(iterable, visit)
		}
	}
}
