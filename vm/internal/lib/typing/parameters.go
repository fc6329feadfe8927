package typing

// Type parameters: finding them, and putting types in their place.

import (
	"slices"
	"strconv"

	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/outline"
	"github.com/pyc/pyc/vm/internal/types/generics"
)

func parameterBodies() outline.Bodies {
	return outline.Bodies{
		"_is_unpacked_typevartuple": predicate(isVariadic),
		"_collect_type_parameters": func(c *outline.Call, args []core.Value) core.Value {
			return c.T.TakeTuple(collectParameters(c, c.Collect(args[0]), c.Truth(args[1])))
		},
		"_unpack_args": func(c *outline.Call, args []core.Value) core.Value {
			return c.List(c.Collect(generics.Spread(&c.Script, args[0])))
		},
		"_check_generic_specialization": checkSpecialization,
		"_typevar_subst":                substituteTypeVar,
		"_paramspec_subst":              substituteParamSpec,
		"_paramspec_prepare_subst":      prepareParamSpec,
		"_typevartuple_prepare_subst":   prepareTypeVarTuple,
		"_generic_class_getitem":        subscriptClass,
		"_generic_init_subclass":        initGenericClass,
		"_GenericAlias.__getitem__":     subscriptAlias,
	}
}

// isVariadic reports whether v is *Ts.
func isVariadic(c *outline.Call, v core.Value) bool {
	return v.AsType() == nil && c.Flag(v, "__typing_is_unpacked_typevartuple__")
}

func parametersOf(c *outline.Call, v core.Value) []core.Value {
	return c.Collect(c.LookupAttr(v, "__parameters__").Or(core.EmptyTuple.Value()))
}

func hasDefault(c *outline.Call, parameter core.Value) bool {
	return c.Truth(c.Method(parameter, "has_default"))
}

// collectParameters returns the type parameters in some types, each once. Where
// they are being declared, those with defaults must come last.
func collectParameters(c *outline.Call, types []core.Value, isDeclaration bool) (found []core.Value) {
	var afterDefault, afterVariadic bool
	for _, v := range types {
		inner := []core.Value{v}
		switch {
		case v.AsType() != nil:
			continue
		case v.Tuple() != nil:
			inner = c.Collect(nested(c, func() core.Value { return c.List(collectParameters(c, v.Tuple().Items, false)) }))
		case !c.HasAttr(v, "__typing_subst__"):
			inner, afterVariadic = parametersOf(c, v), afterVariadic || isVariadic(c, v)
		case !isDeclaration || slices.Contains(found, v):
		case hasDefault(c, v):
			if afterDefault = true; afterVariadic {
				c.Raise(core.TypeError, "Type parameter with a default follows TypeVarTuple")
			}
		case afterDefault:
			c.Raise(core.TypeError, "Type parameter %s without a default follows type parameter with a default", v)
		}
		for _, parameter := range inner {
			if !slices.Contains(found, parameter) {
				found = append(found, parameter)
			}
		}
	}
	return found
}

func wrongCount(c *outline.Call, owner core.Value, given, wanted int, expected string) {
	amount := "few"
	if given > wanted {
		amount = "many"
	}
	c.Raise(core.TypeError, "Too %s arguments for %s; actual %d, expected %s", amount, owner, given, expected)
}

func checkSpecialization(c *outline.Call, args []core.Value) core.Value {
	cls, parameters, given := args[0], parametersOf(c, args[0]), c.Len(args[1])
	switch wanted := len(parameters); {
	case wanted == 0:
		c.Raise(core.TypeError, "%s is not a generic class", cls)
	case given > wanted:
		wrongCount(c, cls, given, wanted, strconv.Itoa(wanted))
	case given < wanted && !hasDefault(c, parameters[given]):
		required := slices.DeleteFunc(parameters, func(p core.Value) bool { return hasDefault(c, p) })
		wrongCount(c, cls, given, wanted, "at least "+strconv.Itoa(len(required)))
	}
	return core.None
}

func substituteTypeVar(c *outline.Call, args []core.Value) core.Value {
	v := checkType(c, args[1], "Parameters to generic types must be types.")
	if isA(c, v, "_UnpackGenericAlias") || v.Is(generics.AliasType) && c.Flag(v, "__unpacked__") {
		c.Raise(core.TypeError, "%s is not valid as type argument", v)
	}
	return v
}

func substituteParamSpec(c *outline.Call, args []core.Value) core.Value {
	v := args[1]
	if v.List() != nil || v.Tuple() != nil {
		return c.T.TakeTuple(checkTypes(c, c.Collect(v), "Expected a type."))
	}
	if !isParameterList(c, v) {
		c.Raise(core.TypeError, "Expected a list of types, an ellipsis, ParamSpec, or Concatenate. Got %s", c.Text(v))
	}
	return v
}

// The functions that prepare a substitution get (parameter, alias, arguments).
// They return the arguments with exactly one in the place of the parameter.

func prepareParamSpec(c *outline.Call, args []core.Value) core.Value {
	parameters, given := parametersOf(c, args[1]), c.Collect(args[2])
	i := slices.Index(parameters, args[0])
	if i == len(given) && hasDefault(c, args[0]) {
		given = append(given, c.Attr(args[0], "__default__"))
	}
	switch {
	case i < 0 || i >= len(given):
		c.Raise(core.TypeError, "Too few arguments for %s", args[1])
	case len(parameters) == 1 && !isParameterList(c, given[0]): // Z[int, str] is short for Z[[int, str]]
		return c.T.NewTuple(c.T.TakeTuple(given))
	case given[i].List() != nil:
		given[i] = c.T.TakeTuple(c.Collect(given[i]))
	}
	return c.T.TakeTuple(given)
}

// unbounded returns T if v is *tuple[T, ...], and otherwise an absent value.
func unbounded(c *outline.Call, v core.Value) core.Value {
	if v.AsType() == nil {
		inner := c.LookupAttr(v, "__typing_unpacked_tuple_args__").Tuple()
		if inner != nil && len(inner.Items) == 2 && inner.Items[1] == core.Ellipsis {
			return inner.Items[0]
		}
	}
	return core.Value{}
}

func prepareTypeVarTuple(c *outline.Call, args []core.Value) core.Value {
	alias, parameters, given := args[1], parametersOf(c, args[1]), c.Collect(args[2])
	before := max(slices.Index(parameters, args[0]), 0)
	following := parameters[min(before+1, len(parameters)):]
	if slices.ContainsFunc(following, func(p core.Value) bool { return isA(c, p, "TypeVarTuple") }) {
		c.Raise(core.TypeError, "More than one TypeVarTuple parameter in %s", alias)
	}
	// An argument of any length also supplies the parameters on both sides that lack one.
	left, right := before, len(following)
	var filler core.Value
	for i, v := range given {
		if item := unbounded(c, v); !item.Absent() {
			if !filler.Absent() {
				c.Raise(core.TypeError, "More than one unpacked arbitrary-length tuple argument")
			}
			filler, left, right = item, min(left, i), min(right, len(given)-i-1)
		}
	}
	if left+right > len(given) {
		wrongCount(c, alias, len(given), left+right, "at least "+strconv.Itoa(left+right))
		return core.None
	}
	own := c.T.NewTuple(given[left : len(given)-right]...)
	if left+right == len(given) && hasDefault(c, args[0]) {
		own = generics.Spread(&c.Script, c.T.NewTuple(c.Attr(args[0], "__default__")))
	}
	fill := func(n int) []core.Value { return slices.Repeat([]core.Value{filler}, n) }
	return c.T.TakeTuple(slices.Concat(given[:left], fill(before-left), []core.Value{own}, fill(len(following)-right), given[len(given)-right:]))
}

// align returns one argument for each type parameter of owner, if there are enough.
func align(c *outline.Call, owner core.Value, parameters, given []core.Value) []core.Value {
	key := c.T.TakeTuple(given)
	for _, parameter := range parameters {
		if prepare := c.LookupAttr(parameter, "__typing_prepare_subst__"); prepare.Given() {
			key = c.Call(prepare, owner, key)
		}
	}
	return c.Collect(key)
}

// subscriptClass is __class_getitem__ of Generic.
func subscriptClass(c *outline.Call, args []core.Value) core.Value {
	cls, given := args[0], convertTypes(c, itemsOf(args[1]))
	if declaresParameters(c, cls) {
		switch name := c.Text(c.Attr(cls, "__name__")); {
		case len(given) == 0:
			c.Raise(core.TypeError, "Parameter list to %s[...] cannot be empty", name)
		case slices.ContainsFunc(given, func(v core.Value) bool { return !c.Truth(c.Run("_is_typevar_like", v)) }):
			c.Raise(core.TypeError, "Parameters to %s[...] must all be type variables or parameter specification variables.", name)
		case len(distinct(c, given)) != len(given):
			c.Raise(core.TypeError, "Parameters to %s[...] must all be unique", name)
		}
		return c.Run("_GenericAlias", cls, c.T.TakeTuple(given))
	}
	parameters := c.Collect(c.Attr(cls, "__parameters__"))
	given = align(c, cls, parameters, given)
	c.Run("_check_generic_specialization", cls, c.T.TakeTuple(given)) // libraries replace it
	var flat []core.Value
	for i, v := range given {
		if i < len(parameters) && isA(c, parameters[i], "TypeVarTuple") {
			flat = append(flat, c.Collect(v)...)
		} else {
			flat = append(flat, v)
		}
	}
	return c.Run("_GenericAlias", cls, c.T.TakeTuple(flat))
}

// initGenericClass is __init_subclass__ of Generic. It works out __parameters__.
func initGenericClass(c *outline.Call, args []core.Value) core.Value {
	cls, generic := args[0], c.Global("Generic")
	c.Apply(c.Attr(c.Super("Generic", cls), "__init_subclass__"), args[1], args[2])
	written := c.Own(cls, "__orig_bases__")
	isExempt := written.Absent() && (c.Text(c.Attr(cls, "__name__")) == "Protocol" || cls.Type().Name == "_TypedDictMeta")
	if !isExempt && c.Contains(written.Or(c.Attr(cls, "__bases__")), generic) {
		c.Raise(core.TypeError, "Cannot inherit from plain Generic")
	}
	bases := c.Collect(written.Or(core.EmptyTuple.Value()))
	used := collectParameters(c, bases, true)
	var declared []core.Value
	for _, base := range bases {
		if isA(c, base, "_GenericAlias") && c.Attr(base, "__origin__") == generic {
			if declared != nil {
				c.Raise(core.TypeError, "Cannot inherit from Generic[...] multiple times.")
			}
			declared = parametersOf(c, base)
		}
	}
	if declared == nil {
		declared = used
	}
	if stray := slices.DeleteFunc(slices.Clone(used), func(p core.Value) bool { return slices.Contains(declared, p) }); len(stray) > 0 {
		names := listText(c, stray)
		c.Raise(core.TypeError, "Some type variables (%s) are not listed in Generic%s", names[1:len(names)-1], listText(c, declared))
	}
	c.SetAttr(cls, "__parameters__", c.T.TakeTuple(declared))
	return core.None
}

// A substitution puts values in the place of the type parameters of an alias.
type substitution struct {
	*outline.Call
	parameters, values []core.Value
	isCallable         bool
}

func subscriptAlias(c *outline.Call, args []core.Value) core.Value {
	self, parameters := args[0], parametersOf(c, args[0])
	if declaresParameters(c, c.Attr(self, "__origin__")) {
		c.Raise(core.TypeError, "Cannot subscript already-subscripted %s", self)
	} else if len(parameters) == 0 {
		c.Raise(core.TypeError, "%s is not a generic class", self)
	}
	given := generics.Spread(&c.Script, c.T.TakeTuple(convertTypes(c, itemsOf(args[1]))))
	s := substitution{c, parameters, align(c, self, parameters, itemsOf(given)), isCallableAlias(c, self)}
	if len(s.values) != len(parameters) {
		wrongCount(c, self, len(s.values), len(parameters), strconv.Itoa(len(parameters)))
		return core.None
	}
	return c.Method(self, "copy_with", s.inAll(argsOf(c, self)))
}

func (s substitution) valueOf(parameter core.Value) core.Value {
	if i := slices.Index(s.parameters, parameter); i >= 0 {
		return s.values[i]
	}
	return parameter
}

func (s substitution) inAll(types []core.Value) core.Value {
	var results []core.Value
	for _, old := range types {
		switch v := s.in(old); {
		case s.isCallable && v.Tuple() != nil, isVariadic(s.Call, old):
			results = append(results, s.Collect(v)...)
		case old.Tuple() != nil:
			results = append(results, nested(s.Call, func() core.Value { return s.inAll(old.Tuple().Items) }))
		default:
			results = append(results, v)
		}
	}
	return s.T.TakeTuple(results)
}

func (s substitution) in(v core.Value) core.Value {
	if v.AsType() != nil {
		return v
	}
	if replace := s.LookupAttr(v, "__typing_subst__"); replace.Given() {
		return s.Call.Call(replace, s.valueOf(v))
	}
	parameters := parametersOf(s.Call, v)
	if len(parameters) == 0 {
		return v
	}
	var key []core.Value
	for _, parameter := range parameters {
		if s.Is(parameter, "TypeVarTuple") {
			key = append(key, s.Collect(s.valueOf(parameter))...)
		} else {
			key = append(key, s.valueOf(parameter))
		}
	}
	return s.Item(v, s.T.TakeTuple(key))
}
