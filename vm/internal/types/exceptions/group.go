package exceptions

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
)

var (
	nameDerive = core.Intern("derive")
	nameSplit  = core.Intern("split")
)

// Members returns the exceptions in a group, and nil for any other exception.
func Members(exc *core.Exception) []core.Value {
	if members := exc.Field("exceptions").Tuple(); members != nil {
		return members.Items
	}
	return nil
}

func newGroup(t *core.Thread, args []core.Value) (core.Value, error) {
	cls, args := args[0].AsType(), args[2:]
	switch {
	case len(args) != 2:
		return core.Value{}, core.TypeError.Errorf("BaseExceptionGroup.__new__() takes exactly 2 arguments (%d given)", len(args))
	case args[0].Str() == nil:
		return core.Value{}, core.TypeError.Errorf("BaseExceptionGroup.__new__() argument 1 must be str, not %s", args[0].TypeName())
	case !args[1].IsSequence():
		return core.Value{}, core.TypeError.Errorf("second argument (exceptions) must be a sequence")
	}
	members, err := t.Collect(args[1])
	if err != nil {
		return core.Value{}, err
	}
	if cls, err = groupClass(cls, members); err != nil {
		return core.Value{}, err
	}
	group := core.New[core.Exception](t, cls)
	setArgs(t, group, args)
	return group.SetField("message", args[0]).SetField("exceptions", t.NewTuple(members...)).Value(), nil
}

// groupClass returns the class of the group that calling cls makes of members.
func groupClass(cls *core.Type, members []core.Value) (*core.Type, error) {
	if len(members) == 0 {
		return nil, core.ValueError.Errorf("second argument (exceptions) must be a non-empty sequence")
	}
	if i := slices.IndexFunc(members, func(v core.Value) bool { return v.Exception() == nil }); i >= 0 {
		return nil, core.ValueError.Errorf("Item %d of second argument (exceptions) is not an exception", i)
	}
	ordinary := !slices.ContainsFunc(members, func(v core.Value) bool { return !v.Is(core.ExceptionType) })
	switch {
	case ordinary && cls == core.BaseExceptionGroup:
		return core.ExceptionGroup, nil
	case ordinary || !cls.IsSubtype(core.ExceptionType):
		return cls, nil
	case cls == core.ExceptionGroup:
		return nil, core.TypeError.Errorf("Cannot nest BaseExceptions in an ExceptionGroup")
	}
	return nil, core.TypeError.Errorf("Cannot nest BaseExceptions in '%s'", cls.Name)
}

func makeGroup(t *core.Thread, message, members core.Value) (core.Value, error) {
	return t.Call(core.BaseExceptionGroup.Value(), message.Or(core.EmptyStr), members)
}

func groupStr(t *core.Thread, self core.Value) (core.Value, error) {
	count, plural := len(Members(self.Exception())), "s"
	if count == 1 {
		plural = ""
	}
	message, err := t.Str(self.Exception().Field("message").Or(core.EmptyStr))
	if err != nil {
		return core.Value{}, err
	}
	return t.Sprintf("%s (%d sub-exception%s)", message, count, plural)
}

// A matcher picks exceptions out of a group.
type matcher func(exc *core.Exception) (bool, error)

func matcherFor(t *core.Thread, condition core.Value) (matcher, error) {
	if condition.IsCallable() && condition.AsType() == nil {
		return func(exc *core.Exception) (bool, error) {
			verdict, err := t.Call(condition, exc.Value())
			if err != nil {
				return false, err
			}
			return t.Truth(verdict)
		}, nil
	}
	classes := []core.Value{condition}
	if condition.Type() == core.TupleType {
		classes = condition.Tuple().Items
	}
	for _, cls := range classes {
		if cls.AsType() == nil || !cls.AsType().IsSubtype(core.BaseException) {
			return nil, core.TypeError.Errorf("expected an exception type, a tuple of exception types, or a callable (other than a class)")
		}
	}
	return func(exc *core.Exception) (bool, error) { return isAny(exc.Value(), classes), nil }, nil
}

func isAny(exc core.Value, classes []core.Value) bool {
	return slices.ContainsFunc(classes, func(cls core.Value) bool { return exc.Is(cls.AsType()) })
}

// split divides exc into the part that matches and, if it is wanted, the rest.
// A part that is empty is None.
func split(t *core.Thread, exc *core.Exception, matches matcher, wantRest bool) (match, rest core.Value, err error) {
	matched, err := matches(exc)
	if err != nil || matched {
		return exc.Value(), core.None, err
	}
	if Members(exc) == nil {
		return core.None, exc.Value(), nil
	}
	if err := t.Enter(" in exceptiongroup_split_recursive"); err != nil {
		return match, rest, err
	}
	defer t.Leave()
	var inside, outside []core.Value
	for _, member := range Members(exc) {
		if match, rest, err = split(t, member.Exception(), matches, wantRest); err != nil {
			return match, rest, err
		}
		if match.Given() {
			inside = append(inside, match)
		}
		if rest.Given() && wantRest {
			outside = append(outside, rest)
		}
	}
	if match, err = subset(t, exc, inside); err == nil {
		rest, err = subset(t, exc, outside)
	}
	return match, rest, err
}

// subset returns a group like the original that has other members.
func subset(t *core.Thread, original *core.Exception, members []core.Value) (core.Value, error) {
	if members == nil {
		return core.None, nil
	}
	v, err := t.CallMethod(original.Value(), nameDerive, t.NewList(members).Value())
	if err != nil {
		return core.Value{}, err
	}
	if !v.Is(core.BaseExceptionGroup) {
		return core.Value{}, core.TypeError.Errorf("derive must return an instance of BaseExceptionGroup")
	}
	group := v.Exception()
	group.Traceback, group.Context, group.Cause, group.SuppressContext = original.Traceback, original.Context, original.Cause, true
	notes, err := t.LookupAttr(original.Value(), nameNotes)
	if err != nil || notes.Absent() || !notes.IsSequence() {
		return v, err
	}
	items, err := t.Collect(notes)
	if err != nil {
		return core.Value{}, err
	}
	return v, t.SetAttr(v, nameNotes, t.NewList(slices.Clone(items)).Value())
}

func splitter(wantRest bool) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		matches, err := matcherFor(t, args[1])
		if err != nil {
			return core.Value{}, err
		}
		match, rest, err := split(t, args[0].Exception(), matches, wantRest)
		if err != nil || !wantRest {
			return match, err
		}
		return t.NewTuple(match, rest), nil
	}
}

// MatchGroup splits exc for "except* types", which the caller has checked.
func MatchGroup(t *core.Thread, exc, types core.Value) (match, rest core.Value, err error) {
	classes := []core.Value{types}
	if tuple := types.Tuple(); tuple != nil {
		classes = tuple.Items
	}
	whole, isGroup := isAny(exc, classes), exc.Is(core.BaseExceptionGroup)
	switch {
	case whole && isGroup:
		return exc, core.None, nil
	case whole:
		match, err = makeGroup(t, core.EmptyStr, t.NewTuple(exc))
		return match, core.None, err
	case !isGroup:
		return core.None, exc, nil
	}
	pair, err := t.CallMethod(exc, nameSplit, types)
	switch {
	case err != nil:
		return match, rest, err
	case pair.Type() != core.TupleType:
		return match, rest, core.TypeError.Errorf("%s.split must return a tuple, not %s", exc.TypeName(), pair.TypeName())
	case len(pair.Tuple().Items) < 2:
		return match, rest, core.TypeError.Errorf("%s.split must return a 2-tuple, got tuple of size %d",
			exc.TypeName(), len(pair.Tuple().Items))
	}
	return pair.Tuple().Items[0], pair.Tuple().Items[1], nil
}

// PrepareReraise returns what a try statement with "except*" clauses raises, or
// None. It gets the exception that was caught, and a list of what each clause
// raised followed by what none of them matched.
func PrepareReraise(t *core.Thread, args []core.Value) (core.Value, error) {
	caught, outcomes := args[0].Exception(), args[1].List()
	if caught == nil || outcomes == nil {
		return core.Value{}, core.TypeError.Errorf("except* needs an exception and a list")
	}
	if Members(caught) == nil {
		// At most one clause has run.
		return first(outcomes.Items).Or(core.None), nil
	}
	var raised []core.Value
	kept := map[*core.Exception]bool{}
	for _, outcome := range outcomes.Items {
		switch exc := outcome.Exception(); {
		case exc == nil:
		case exc.Traceback == caught.Traceback && exc.Cause == caught.Cause && exc.Context == caught.Context:
			addLeaves(kept, exc)
		default:
			raised = append(raised, outcome)
		}
	}
	reraised, _, err := split(t, caught, func(exc *core.Exception) (bool, error) { return kept[exc] && Members(exc) == nil, nil }, false)
	if err != nil {
		return core.Value{}, err
	}
	if reraised.Given() {
		raised = append(raised, reraised)
	}
	if len(raised) <= 1 {
		return first(raised).Or(core.None), nil
	}
	return makeGroup(t, core.EmptyStr, t.NewList(raised).Value())
}

// addLeaves adds all that is in a group to a set.
func addLeaves(set map[*core.Exception]bool, group *core.Exception) {
	for pending := []core.Value{group.Value()}; len(pending) > 0; pending = pending[1:] {
		if exc := pending[0].Exception(); !set[exc] {
			set[exc] = true
			pending = append(pending, Members(exc)...)
		}
	}
}

func readOnly(field string) core.Getter {
	return core.Field(field, func(_ *core.Thread, exc *core.Exception) core.Value { return exc.Field(field).Or(core.None) })
}

func init() { core.BeforeFirstInterp(defineGroup) }

func defineGroup() {
	core.BaseExceptionGroup.Define(&core.Spec{
		Doc:   "Several unrelated exceptions, raised as one.",
		Slots: core.Slots{Str: groupStr},
		Methods: []core.Def{
			{Sig: newSig, Fn: newGroup},
			initializer(nil),
			{Sig: "derive(self, excs, /)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return makeGroup(t, args[0].Exception().Field("message"), args[1])
			}},
			{Sig: "split(self, condition, /)", Fn: splitter(true)},
			{Sig: "subgroup(self, condition, /)", Fn: splitter(false)},
			{Sig: "__class_getitem__(cls, item, /)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) {
				return t.Library.NewGenericAlias(t, args[0], args[1])
			}},
		},
		Getters: []core.Getter{readOnly("message"), readOnly("exceptions")},
	})
}
