package core

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pyc/pyc/code"
)

// parameters counts those of a function. They are its first locals.
type parameters struct {
	positionalOnly, positional, named, all int // each includes those before
	varArgs, varKeywords                   bool
}

func parametersOf(c *code.Code) parameters {
	return parameters{
		c.PosOnlyArgCount, c.ArgCount, c.ArgCount + c.KwOnlyArgCount, c.ParameterCount(),
		c.Flags&code.VarArgs != 0, c.Flags&code.VarKeywords != 0,
	}
}

// bindArguments fills the locals of a new frame of fn, whose code is c. self,
// unless it is absent, goes before args.
func (t *Thread) bindArguments(fn *Function, c *Code, locals window, self Value, args []Value, names []*Str) error {
	p, given := &c.parameters, len(args)-len(names)
	filled := 0
	if self.p != nil {
		if p.positional == 0 {
			all := t.prepend(self, args)
			err := t.bindArguments(fn, c, locals, Value{}, all, names)
			t.pop(len(all))
			return err
		}
		*locals.local(0), filled = self, 1
	}
	taken := min(given, p.positional-filled)
	for i := range taken {
		*locals.local(filled + i) = *nth(args, i)
	}
	filled += taken
	for i := filled; i < c.locals; i++ {
		locals.local(i).p = nil
	}
	// Names are mostly interned, so this places most keywords.
	placed := 0
	for slot := max(filled, p.positionalOnly); placed < len(names) && slot < p.named; slot++ {
		if *nth(c.localNames, slot) == names[placed] && locals.local(slot).p == nil {
			*locals.local(slot) = *nth(args, given+placed)
			placed++
		}
	}
	if p.varArgs && taken == given {
		*locals.local(p.named) = EmptyTuple.Value()
	} else if p.varArgs {
		*locals.local(p.named), taken = t.NewTuple(args[taken:given]...), given
	}
	var extra *Dict
	if p.varKeywords {
		extra = t.NewDictSized(len(names) - placed)
		*locals.local(p.all - 1) = extra.Value()
	}
	if placed < len(names) {
		if err := t.bindKeywords(fn, c, locals, extra, args[given:], names, placed); err != nil {
			return err
		}
	}
	switch {
	case taken < given:
		return fn.tooManyArguments(p.positional+given-taken, locals.run(0, p.named)[p.positional:])
	case filled+placed == p.named:
		return nil
	}
	return fn.applyDefaults(c, locals, filled)
}

// bindKeywords binds all but the first placed keywords. extra is the dict for those that name no parameter, or nil.
func (t *Thread) bindKeywords(fn *Function, c *Code, locals window, extra *Dict, values []Value, names []*Str, placed int) error {
	if pairs := len(names) * len(c.localNames); pairs > 1<<16 { // each keyword is searched for
		if err := t.Expect(4 * float64(pairs)); err != nil {
			return err
		}
	}
	for i := placed; i < len(names); i++ {
		switch name, slot := names[i], c.parameter(names[i]); {
		case slot >= 0 && locals.local(slot).p != nil:
			return TypeError.Errorf("%s() got multiple values for argument '%s'", fn.qualname, name)
		case slot >= 0:
			*locals.local(slot) = values[i]
		case extra != nil:
			if !extra.addUnlike(name.Value(), values[i]) {
				extra.SetStr(name, values[i])
			}
		default:
			return t.unknownKeyword(fn, name, names)
		}
	}
	return nil
}

// parameter returns the local of the parameter that a keyword names, or -1.
func (c *Code) parameter(name *Str) int {
	hash := uint32(name.Hash())
	for i := c.parameters.positionalOnly; i < c.parameters.named; i++ {
		if candidate := c.localNames[i]; candidate == name || candidate.hash == hash && candidate.s == name.s {
			return i
		}
	}
	return -1
}

// applyDefaults binds the parameters from first on that have no argument.
func (fn *Function) applyDefaults(c *Code, locals window, first int) error {
	p := &c.parameters
	var defaults []Value
	if fn.defaults != nil {
		defaults = fn.defaults.Items
	}
	complete := true
	for i := first; i < p.positional; i++ {
		switch at := len(defaults) - (p.positional - i); {
		case locals.local(i).p != nil:
		case at >= 0:
			*locals.local(i) = *nth(defaults, at)
		default:
			complete = false
		}
	}
	switch {
	case !complete:
		return fn.missingArguments("positional", locals.run(0, p.positional), c.localNames)
	case p.named > p.positional:
		return fn.applyKeywordDefaults(locals.run(0, p.named)[p.positional:], c.localNames[p.positional:])
	}
	return nil
}

func (fn *Function) applyKeywordDefaults(values []Value, names []*Str) error {
	var ahead []DictEntry // mostly they have the order and the very names of the parameters
	if fn.kwDefaults != nil {
		ahead = fn.kwDefaults.entries
	}
	complete := true
	for i := range values {
		switch {
		case len(ahead) > 0 && ahead[0].Key.p == &names[i].Object:
			values[i], ahead = values[i].Or(ahead[0].Value), ahead[1:]
		case values[i].p == nil && fn.kwDefaults != nil:
			values[i] = fn.kwDefaults.GetStr(names[i])
		}
		complete = complete && values[i].p != nil
	}
	if complete {
		return nil
	}
	return fn.missingArguments("keyword-only", values, names)
}

func (fn *Function) missingArguments(kind string, values []Value, names []*Str) error {
	var missing []string
	for i, value := range values {
		if value.Absent() {
			missing = append(missing, "'"+names[i].s+"'")
		}
	}
	list := strings.Join(missing, " and ")
	if last := len(missing) - 1; last > 1 {
		list = strings.Join(missing[:last], ", ") + ", and " + missing[last]
	}
	return TypeError.Errorf("%s() missing %s: %s", fn.qualname, plural(len(missing), "required "+kind+" argument"), list)
}

func (fn *Function) tooManyArguments(given int, keywordOnly []Value) error {
	most := fn.code.Source.ArgCount
	takes := plural(most, "positional argument")
	if fn.defaults != nil && len(fn.defaults.Items) > 0 {
		takes = fmt.Sprintf("from %d to %d positional arguments", most-len(fn.defaults.Items), most)
	}
	got := fmt.Sprint(given, " were")
	switch keywords := len(slices.DeleteFunc(slices.Clone(keywordOnly), Value.Absent)); {
	case keywords > 0:
		got = fmt.Sprintf("%s (and %s) were", plural(given, "positional argument"), plural(keywords, "keyword-only argument"))
	case given == 1:
		got = "1 was"
	}
	return TypeError.Errorf("%s() takes %s but %s given", fn.qualname, takes, got)
}

func (t *Thread) unknownKeyword(fn *Function, name *Str, names []*Str) error {
	s := fn.code.Source
	var misplaced, candidates []string
	for i, parameter := range s.Locals[:s.ArgCount+s.KwOnlyArgCount] {
		if i >= s.PosOnlyArgCount {
			candidates = append(candidates, parameter.Name)
		} else if slices.ContainsFunc(names, func(n *Str) bool { return n.s == parameter.Name }) {
			misplaced = append(misplaced, parameter.Name)
		}
	}
	if len(misplaced) > 0 {
		return TypeError.Errorf("%s() got some positional-only arguments passed as keyword arguments: '%s'",
			fn.qualname, strings.Join(misplaced, ", "))
	}
	return t.unexpectedKeyword(fn.qualname.s, name, candidates)
}
