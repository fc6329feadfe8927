// Package lsprof is the _lsprof module, on which cProfile is built.
package lsprof

import (
	"time"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/osconv"
	"github.com/pyc/pyc/vm/internal/types/record"
)

type call = osconv.Call

// Module defines the _lsprof module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{Name: "_lsprof", Setup: defineTypes, Types: []*core.Type{profilerType, entryType.Class(), calleeType.Class()}}
}

var (
	profilerType = core.Plan("_lsprof.Profiler", core.Struct[profiler], &core.ObjectType, core.BaseType)
	entryType    = record.Plan("_lsprof.profiler_entry", 6, "code callcount reccallcount totaltime inlinetime calls")
	calleeType   = record.Plan("_lsprof.profiler_subentry", 5, "code callcount reccallcount totaltime inlinetime")
)

// A tally counts the calls of one function: all of them, or those from one caller.
type tally struct {
	code             core.Value // or what a built-in is called
	calls, recursive int
	total, own       float64
	depth            int
	callees          table
}

// A table holds tallies in the order of their first calls.
type table struct {
	all    []*tally
	byCode map[core.Value]*tally
}

func (tb *table) of(code core.Value) *tally {
	found := tb.byCode[code]
	if found == nil {
		if tb.byCode == nil {
			tb.byCode = map[core.Value]*tally{}
		}
		found = &tally{code: code}
		tb.all, tb.byCode[code] = append(tb.all, found), found
	}
	return found
}

// An activation is a call that has not ended.
type activation struct {
	function, fromCaller *tally // the second may be nil
	start, inCallees     float64
}

type profiler struct {
	core.Object
	timer              core.Value
	unit               float64
	subcalls, builtins bool
	hook               core.Value // absent while it is off
	epoch              time.Time
	functions          table
	stack              []activation
}

func (p *profiler) now(t *core.Thread) float64 {
	if !p.timer.Given() {
		return t.Host.Now().Sub(p.epoch).Seconds()
	}
	s := t.Script()
	reading := s.Float(s.Call(p.timer))
	_ = t.Unraisable(s.Err, "Exception ignored in", p.timer) // a limit that was hit is hit again at the next step
	if p.unit > 0 {
		return reading * p.unit
	}
	return reading
}

func (p *profiler) enter(t *core.Thread, code core.Value) {
	a := activation{function: p.functions.of(code), start: p.now(t)}
	if a.function.depth++; p.subcalls && len(p.stack) > 0 {
		a.fromCaller = p.stack[len(p.stack)-1].function.callees.of(code)
		a.fromCaller.depth++
	}
	p.stack = append(p.stack, a)
}

func (p *profiler) leave(t *core.Thread) {
	now := p.now(t)
	if len(p.stack) == 0 {
		return
	}
	a := p.stack[len(p.stack)-1]
	p.stack = p.stack[:len(p.stack)-1]
	spent := now - a.start
	if len(p.stack) > 0 {
		p.stack[len(p.stack)-1].inCallees += spent
	}
	for _, counted := range []*tally{a.function, a.fromCaller} {
		if counted == nil {
			continue
		}
		counted.calls, counted.own = counted.calls+1, counted.own+spent-a.inCallees
		if counted.depth--; counted.depth == 0 {
			counted.total += spent
		} else {
			counted.recursive++
		}
	}
}

func (p *profiler) dispatch(c *call) core.Value {
	switch event, frame := c.Text(c.Args[2]), core.As[core.Frame](c.Args[1]); {
	case event == "call" && frame != nil:
		p.enter(c.T, frame.Code().Value())
	case event == "c_call" && p.builtins:
		p.enter(c.T, c.T.Intern(describe(c, c.Args[3])).Value())
	case event == "return", p.builtins:
		p.leave(c.T)
	}
	return core.None
}

// describe names a built-in as a report shows it.
func describe(c *call, builtin core.Value) string {
	name := c.Text(c.Attr(builtin, "__name__"))
	if method := c.Attr(builtin, "__self__").Type().Lookup(c.T.Intern(name)); !method.Absent() {
		return c.Text(method)
	}
	if module := c.Attr(builtin, "__module__"); module.Given() {
		name = c.Text(module) + "." + name
	}
	return "<built-in method " + name + ">"
}

func (p *profiler) enable(c *call) core.Value {
	if current := c.T.Profile(); current.Given() && c.LookupAttr(current, "__self__").Or(core.None).Is(profilerType) {
		return c.Raise(core.ValueError, "Another profiling tool is already active")
	}
	p.subcalls, p.builtins = c.Args[1].Or(core.Bool(p.subcalls)).Bool(), c.Args[2].Or(core.Bool(p.builtins)).Bool()
	p.hook = core.NewBuiltin(osconv.Method("dispatch(profiler, frame, event, arg, /)", (*profiler).dispatch)).Bind(c.T, p.Value())
	c.T.SetProfile(p.hook)
	return core.None
}

func (p *profiler) disable(c *call) core.Value {
	if c.T.Profile() == p.hook {
		c.T.SetProfile(core.None)
	}
	for p.hook = (core.Value{}); len(p.stack) > 0; {
		p.leave(c.T)
	}
	return core.None
}

func (counted *tally) fields() []core.Value {
	return []core.Value{counted.code, core.Int(counted.calls), core.Int(counted.recursive), core.Float(counted.total), core.Float(counted.own)}
}

func (p *profiler) statistics(c *call) core.Value {
	entries := c.T.NewList(nil)
	for _, function := range p.functions.all {
		callees := core.None
		if len(function.callees.all) > 0 {
			callees = c.T.NewList(nil).Value()
		}
		for _, callee := range function.callees.all {
			callees.List().Append(c.T, calleeType.Make(c.T, callee.fields()...))
		}
		if function.calls > 0 {
			entries.Append(c.T, entryType.Make(c.T, append(function.fields(), callees)...))
		}
	}
	return entries.Value()
}

func defineTypes() {
	profilerType.Define(&core.Spec{
		Doc: "Counts calls and the time that they take.",
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			osconv.Method("__init__(self, timer=None, timeunit: float = 0.0, subcalls: bool = True, builtins: bool = True)",
				func(p *profiler, c *call) core.Value {
					p.timer, p.unit, p.subcalls, p.builtins = c.Args[1], c.Args[2].Float(), c.Args[3].Bool(), c.Args[4].Bool()
					p.epoch = c.T.Host.Now()
					return core.None
				}),
			osconv.Method("clear(self)", func(p *profiler, _ *call) core.Value {
				p.functions, p.stack = table{}, nil
				return core.None
			}),
			osconv.Method("disable(self)", (*profiler).disable),
			osconv.Method("enable(self, subcalls: bool = ?, builtins: bool = ?)", (*profiler).enable),
			osconv.Method("getstats(self)", (*profiler).statistics),
		},
	})
}
