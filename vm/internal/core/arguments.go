package core

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pyc/pyc/code"
)

// bindArguments fills the locals of a new frame of fn. self, unless it is
// absent, goes before args.
func (t *Thread) bindArguments(fn *Function, locals []Value, self Value, args []Value, names []*Str) error {
	s := fn.code.Source
	for i := range locals {
		locals[i].p = nil
	}
	positional, keywords := args[:len(args)-len(names)], args[len(args)-len(names):]
	given, named := len(positional), s.ArgCount+s.KwOnlyArgCount
	first := 0
	if self.p != nil {
		if s.ArgCount == 0 {
			args = t.prepend(self, args)
			err := t.bindArguments(fn, locals, Value{}, args, names)
			t.pop(len(args))
			return err
		}
		locals[0], first, given = self, 1, given+1
	}
	taken := min(len(positional), s.ArgCount-first)
	copyValues(locals[first:], positional[:taken])
	next := named
	if s.Flags&code.VarArgs != 0 {
		locals[next] = t.NewTuple(positional[taken:]...)
		next++
	}
	var extra *Dict
	if s.Flags&code.VarKeywords != 0 {
		extra = t.NewDictSized(len(names))
		locals[next] = extra.Value()
	}
	for i, name := range names {
		switch slot := fn.code.parameter(name); {
		case slot >= 0 && locals[slot].p != nil:
			return TypeError.Errorf("%s() got multiple values for argument '%s'", fn.qualname, name)
		case slot >= 0:
			locals[slot] = keywords[i]
		case extra != nil:
			extra.SetStr(name, keywords[i])
		default:
			return t.unknownKeyword(fn, name, names)
		}
	}
	if given > s.ArgCount && s.Flags&code.VarArgs == 0 {
		return fn.tooManyArguments(given, locals[s.ArgCount:named])
	}
	if given+len(names) == named && extra == nil && given <= s.ArgCount {
		return nil
	}
	return fn.applyDefaults(locals[:named], given)
}

// parameter returns the local of the parameter that a keyword names, or -1.
func (c *Code) parameter(name *Str) int {
	s := c.Source
	names := c.localNames[s.PosOnlyArgCount : s.ArgCount+s.KwOnlyArgCount]
	i := slices.Index(names, name)
	if i < 0 {
		i = slices.IndexFunc(names, func(candidate *Str) bool { return candidate.s == name.s })
	}
	if i < 0 {
		return -1
	}
	return s.PosOnlyArgCount + i
}

func (fn *Function) defaultValues() []Value {
	if fn.defaults == nil {
		return nil
	}
	return fn.defaults.Items
}

func (fn *Function) applyDefaults(parameters []Value, given int) error {
	positional := fn.code.Source.ArgCount
	defaults := fn.defaultValues()
	complete := true
	for i := min(given, positional); i < len(parameters); i++ {
		switch fromEnd := positional - i; {
		case parameters[i].p != nil:
			continue
		case fromEnd > 0 && fromEnd <= len(defaults):
			parameters[i] = defaults[len(defaults)-fromEnd]
		case fromEnd <= 0 && fn.kwDefaults != nil:
			parameters[i] = fn.kwDefaults.GetStr(fn.code.localNames[i])
		}
		complete = complete && parameters[i].p != nil
	}
	if complete {
		return nil
	}
	if slices.ContainsFunc(parameters[:positional], Value.Absent) {
		return fn.missingArguments("positional", parameters[:positional], fn.code.localNames)
	}
	return fn.missingArguments("keyword-only", parameters[positional:], fn.code.localNames[positional:])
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
