package generics

import (
	"slices"

	"github.com/pyc/pyc/vm/internal/core"
)

// innerParameters returns the type variables of an argument that is itself generic.
func innerParameters(s *core.Script, arg core.Value) []core.Value {
	if inner := s.LookupAttr(arg, "__parameters__").Tuple(); inner != nil {
		return inner.Items
	}
	return nil
}

// typeVariables returns __parameters__: the type variables in the arguments, each once.
func (g *subscripted) typeVariables(s *core.Script) core.Value {
	if !g.parameters.Absent() {
		return g.parameters
	}
	if s.Fail(s.T.Enter("")); s.Err != nil {
		return s.T.NewTuple()
	}
	defer s.T.Leave()
	var found []core.Value
	for _, arg := range g.args.Tuple().Items {
		if arg.AsType() != nil {
			continue // a bare generic class has parameters, but leaves none open
		}
		variables := []core.Value{arg}
		if !s.HasAttr(arg, "__typing_subst__") {
			variables = innerParameters(s, arg)
		}
		for _, variable := range variables {
			if !slices.Contains(found, variable) {
				found = append(found, variable)
			}
		}
	}
	parameters := s.T.TakeTuple(found)
	if s.Err == nil {
		g.parameters = parameters
	}
	return parameters
}

// asItems returns the items of a tuple, or else the one value.
func asItems(v core.Value) []core.Value {
	if tuple := v.Tuple(); tuple != nil {
		return tuple.Items
	}
	return []core.Value{v}
}

// Spread replaces each *tuple[a, b] among the arguments with a and b.
func Spread(s *core.Script, key core.Value) core.Value {
	var args []core.Value
	for _, arg := range asItems(key) {
		var inner *core.Tuple
		if arg.AsType() == nil {
			inner = s.LookupAttr(arg, "__typing_unpacked_tuple_args__").Tuple()
		}
		if inner == nil || len(inner.Items) > 0 && inner.Items[len(inner.Items)-1] == core.Ellipsis {
			args = append(args, arg)
		} else {
			args = append(args, inner.Items...)
		}
	}
	return s.T.TakeTuple(args)
}

// substitute returns the arguments of self[key].
func (g *subscripted) substitute(s *core.Script, self, key core.Value) []core.Value {
	parameters := g.typeVariables(s).Tuple().Items
	if len(parameters) == 0 {
		s.Raise(core.TypeError, "%s is not a generic class", self)
	}
	key = Spread(s, key)
	for _, parameter := range parameters {
		if prepare := s.LookupAttr(parameter, "__typing_prepare_subst__"); prepare.Given() {
			key = s.Call(prepare, self, s.T.NewTuple(asItems(key)...))
		}
	}
	values := asItems(key)
	if len(values) != len(parameters) {
		amount := "few"
		if len(values) > len(parameters) {
			amount = "many"
		}
		s.Raise(core.TypeError, "Too %s arguments for %s; actual %d, expected %d", amount, self, len(values), len(parameters))
		return nil
	}
	var result []core.Value
	for _, arg := range g.args.Tuple().Items {
		if arg.AsType() != nil {
			result = append(result, arg)
			continue
		}
		isVariadic := s.Truth(s.LookupAttr(arg, "__typing_is_unpacked_typevartuple__").Or(core.False))
		if arg = replace(s, arg, parameters, values); isVariadic {
			result = append(result, asItems(arg)...)
		} else {
			result = append(result, arg)
		}
	}
	return result
}

// replace returns one argument with values in the place of parameters.
func replace(s *core.Script, arg core.Value, parameters, values []core.Value) core.Value {
	if subst, i := s.LookupAttr(arg, "__typing_subst__"), slices.Index(parameters, arg); !subst.Absent() && i >= 0 {
		return s.Call(subst, values[i])
	}
	variables := innerParameters(s, arg)
	if len(variables) == 0 {
		return arg
	}
	var inner []core.Value
	for _, variable := range variables {
		switch i := slices.Index(parameters, variable); {
		case i < 0:
			inner = append(inner, variable)
		case variable.Type().Iter != nil: // a TypeVarTuple
			inner = append(inner, asItems(values[i])...)
		default:
			inner = append(inner, values[i])
		}
	}
	if s.Fail(s.T.Enter("")); s.Err != nil {
		return arg
	}
	defer s.T.Leave()
	return s.Item(arg, s.T.TakeTuple(inner))
}
