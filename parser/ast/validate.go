package ast

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
	"github.com/pyc/pyc/source"
)

// Validate checks a tree that did not come from the parser for what the later
// stages take for granted, and for nodes that t has no syntax for. The error is
// a *[source.Error] with the class and the message that CPython uses.
func Validate(root Mod, t *target.Target) error {
	v := validator{target: t}
	v.VisitNode(root)
	if v.err != nil {
		return v.err
	}
	return nil
}

type validator struct {
	target *target.Target
	err    *source.Error
	// contexts holds the slots of the expressions that are not loaded.
	contexts map[*Expr]ExprContext
	// starrable holds the patterns that are items of a sequence.
	starrable map[Pattern]bool
}

func (v *validator) require(ok bool, format string, args ...any) {
	v.requireAs(source.ValueError, ok, format, args...)
}

func (v *validator) requireAs(class source.Class, ok bool, format string, args ...any) {
	if !ok && v.err == nil {
		v.err = &source.Error{Class: class, Message: fmt.Sprintf(format, args...)}
	}
}

func (v *validator) supported(ok bool, what string) {
	v.require(ok, "%s is not supported by Python %s", what, v.target)
}

// expect notes the context of a slot that is yet to be visited.
func (v *validator) expect(slot *Expr, ctx ExprContext) {
	if ctx != Load {
		if v.contexts == nil {
			v.contexts = map[*Expr]ExprContext{}
		}
		v.contexts[slot] = ctx
	}
}

func (v *validator) expectAll(list []Expr, ctx ExprContext) {
	for i := range list {
		v.expect(&list[i], ctx)
	}
}

func (v *validator) VisitExpr(slot *Expr) {
	want, has := v.contexts[slot], Load
	switch e := (*slot).(type) {
	case *Name:
		has = e.Ctx
	case *Attribute:
		has = e.Ctx
	case *Subscript:
		has = e.Ctx
	case *Starred:
		has = e.Ctx
		v.expect(&e.Value, want)
	case *List:
		has = e.Ctx
		v.expectAll(e.Elts, want)
	case *Tuple:
		has = e.Ctx
		v.expectAll(e.Elts, want)
	default:
		v.require(want == Load, "expression which can't be assigned to in %s context", want)
	}
	v.require(has == want, "expression must have %s context but has %s instead", want, has)
	v.VisitNode(*slot)
}

func (v *validator) VisitNode(n Node) {
	if v.position(n); v.fields(n) {
		v.statement(n)
		v.expression(n)
		v.pattern(n)
	}
	if v.err == nil {
		VisitChildren(n, v)
	}
}

func (v *validator) position(n Node) {
	at := n.Pos()
	v.require(at.Line <= at.EndLine, "AST node line range (%d, %d) is not valid", at.Line, at.EndLine)
	v.require((at.Line >= 0 || at.EndLine == at.Line) && (at.Col >= 0 || at.EndCol == at.Col),
		"AST node column range (%d, %d) for line range (%d, %d) is not valid", at.Col, at.EndCol, at.Line, at.EndLine)
	v.require(at.Line != at.EndLine || at.Col <= at.EndCol, "line %d, column %d-%d is not a valid range", at.Line, at.Col, at.EndCol)
}

// nonEmpty holds the lists that need an item, besides the bodies of statements.
var nonEmpty = map[string]bool{
	"Delete.targets": true, "Assign.targets": true, "With.items": true, "AsyncWith.items": true, "Match.cases": true,
	"Import.names": true, "ImportFrom.names": true, "Global.names": true, "Nonlocal.names": true,
}

var typeNames = map[string]string{"stmt": "statement", "expr": "expression"}

// fields makes the checks that follow from the schema, and reports whether all is well.
func (v *validator) fields(n Node) bool {
	class := n.Class()
	for i := range class.Fields {
		field := &class.Fields[i]
		value := Get(n, i)
		items, _ := value.([]any)
		if !field.ExistsIn(v.target) {
			v.supported(Slot(n, i).IsZero() || field.List && len(items) == 0, class.Name+"."+field.Name)
		}
		v.require(value != nil || field.Optional, "field '%s' is required for %s", field.Name, class.Name)
		if field.List && (field.Name == "body" && class.Base != "mod" || nonEmpty[class.Name+"."+field.Name]) {
			v.require(len(items) > 0, "empty %s on %s", field.Name, class.Name)
		}
		if !field.Optional && slices.ContainsFunc(items, func(item any) bool { return item == nil }) {
			v.require(false, "None disallowed in %s list", cmp.Or(typeNames[field.Type], field.Type))
		}
	}
	return v.err == nil
}

// statement checks a statement, or one of its parts.
func (v *validator) statement(n Node) {
	switch n := n.(type) {
	case *Delete:
		v.expectAll(n.Targets, Del)
	case *Assign:
		v.expectAll(n.Targets, Store)
	case *AugAssign:
		v.expect(&n.Target, Store)
	case *AnnAssign:
		v.requireAs(typeError, !n.Simple || is[*Name](n.Target), "AnnAssign with simple non-Name target")
		v.expect(&n.Target, Store)
	case *TypeAlias:
		v.supported(v.target.TypeParameters, "TypeAlias")
		v.requireAs(typeError, is[*Name](n.Name), "TypeAlias with non-Name name")
		v.expect(&n.Name, Store)
	case *For:
		v.expect(&n.Target, Store)
	case *AsyncFor:
		v.expect(&n.Target, Store)
	case *WithItem:
		v.expect(&n.OptionalVars, Store)
	case *Raise:
		v.require(n.Exc != nil || n.Cause == nil, "Raise with cause but no exception")
	case *Try:
		v.try(n, "Try")
	case *TryStar:
		v.supported(v.target.ExceptStar, "TryStar")
		v.try((*Try)(n), "TryStar")
	case *ImportFrom:
		v.require(n.Level >= 0, "Negative ImportFrom level")
	case *Arguments:
		v.require(len(n.Defaults) <= len(n.PosOnlyArgs)+len(n.Args), "more positional defaults than args on arguments")
		v.require(len(n.KwDefaults) == len(n.KwOnlyArgs), "length of kwonlyargs is not the same as kw_defaults on arguments")
	}
}

const typeError source.Class = "TypeError"

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func (v *validator) try(n *Try, name string) {
	v.require(len(n.Handlers)+len(n.FinalBody) > 0, "%s has neither except handlers nor finalbody", name)
	v.require(len(n.Handlers) > 0 || len(n.OrElse) == 0, "%s has orelse but no except handlers", name)
}

func (v *validator) name(id *Ident) {
	if id != nil {
		v.require(id.Text != "None" && id.Text != "True" && id.Text != "False", "identifier field can't represent '%s' constant", id.Text)
	}
}

func (v *validator) generators(list []*Comprehension) {
	v.require(len(list) > 0, "comprehension with no generators")
}

func (v *validator) expression(n Node) {
	switch n := n.(type) {
	case *Name:
		v.name(n.ID)
	case *BoolOp:
		v.require(len(n.Values) >= 2, "BoolOp with less than 2 values")
	case *NamedExpr:
		v.requireAs(typeError, is[*Name](n.Target), "NamedExpr target must be a Name")
		if target, ok := n.Target.(*Name); ok {
			v.expect(&n.Target, target.Ctx) // CPython takes any
		}
	case *Dict:
		v.require(len(n.Keys) == len(n.Values), "Dict doesn't have the same number of keys as values")
	case *Compare:
		v.require(len(n.Comparators) > 0, "Compare with no comparators")
		v.require(len(n.Comparators) == len(n.Ops), "Compare has a different number of comparators and operands")
	case *ListComp:
		v.generators(n.Generators)
	case *SetComp:
		v.generators(n.Generators)
	case *GeneratorExp:
		v.generators(n.Generators)
	case *DictComp:
		v.require(n.Value != nil || v.target.ComprehensionsCanUnpack, "field 'value' is required for DictComp")
		v.generators(n.Generators)
	case *Comprehension:
		v.expect(&n.Target, Store)
	case *TemplateStr, *Interpolation:
		v.supported(v.target.TemplateStrings, n.Class().Name)
	}
}

func (v *validator) capture(id *Ident) {
	v.require(id == nil || id.Text != "_", "can't capture name '_' in patterns")
	v.name(id)
}

func (v *validator) pattern(n Node) {
	switch n := n.(type) {
	case *MatchValue:
		v.patternValue(n.Value)
	case *MatchSingleton:
		v.require(isSingleton(n.Value), "MatchSingleton can only contain True, False and None")
	case *MatchSequence:
		if v.starrable == nil {
			v.starrable = map[Pattern]bool{}
		}
		for _, item := range n.Patterns {
			v.starrable[item] = true
		}
	case *MatchMapping:
		v.require(len(n.Keys) == len(n.Patterns), "MatchMapping doesn't have the same number of keys as patterns")
		v.capture(n.Rest)
		for _, key := range n.Keys {
			if constant, ok := key.(*Constant); !ok || !isSingleton(constant.Value) {
				v.patternValue(key)
			}
		}
	case *MatchClass:
		v.require(len(n.KwdAttrs) == len(n.KwdPatterns), "MatchClass doesn't have the same number of keyword attributes as patterns")
		class := n.Cls
		for is[*Attribute](class) {
			class = class.(*Attribute).Value
		}
		v.require(is[*Name](class), "MatchClass cls field can only contain Name or Attribute nodes.")
		for _, attr := range n.KwdAttrs {
			v.name(attr)
		}
	case *MatchStar:
		v.require(v.starrable[n], "can't use MatchStar here")
		v.capture(n.Name)
	case *MatchAs:
		v.capture(n.Name)
		v.require(n.Pattern == nil || n.Name != nil, "MatchAs must specify a target name if a pattern is given")
	case *MatchOr:
		v.require(len(n.Patterns) >= 2, "MatchOr requires at least 2 patterns")
	}
}

func isSingleton(c code.Const) bool { return is[code.NoneType](c) || is[code.Bool](c) }

func (v *validator) patternValue(e Expr) {
	ok := is[*Attribute](e) || is[*JoinedStr](e) || is[*TemplateStr](e) // the compiler has its own word for the strings
	switch e := e.(type) {
	case *Constant:
		v.require(isNumber(e, true, true) || is[code.Str](e.Value) || is[code.Bytes](e.Value), "unexpected constant inside of a literal pattern")
		return
	case *UnaryOp:
		ok = v.isSignedNumber(e, true)
	case *BinOp:
		ok = (e.Op == Add || e.Op == Sub) && (isNumber(e.Left, true, false) || v.isSignedNumber(e.Left, false)) && isNumber(e.Right, false, true)
	}
	v.require(ok, "patterns may only match literals and attribute lookups")
}

func (v *validator) isSignedNumber(e Expr, allowImaginary bool) bool {
	signed, ok := e.(*UnaryOp)
	return ok && (signed.Op == USub || signed.Op == UAdd && v.target.PositivePatterns) && isNumber(signed.Operand, true, allowImaginary)
}

func isNumber(e Expr, allowReal, allowImaginary bool) bool {
	constant, ok := e.(*Constant)
	if !ok {
		return false
	}
	switch constant.Value.(type) {
	case code.Int, code.BigInt, code.Float:
		return allowReal
	case code.Complex:
		return allowImaginary
	}
	return false
}
