package ast

import (
	"slices"
	"strings"

	"github.com/pyc/pyc/code"
	"github.com/pyc/pyc/code/target"
)

// Unparse returns the text that t's compiler stores for the annotation e under
// "from __future__ import annotations". That text is not always what Python's
// ast.unparse gives, nor always valid Python: it is whatever CPython writes.
func Unparse(e Expr, t *target.Target) string {
	if name, ok := e.(*Name); ok {
		return name.ID.Text
	}
	u := unparser{target: t}
	u.Grow(32) // enough for most
	u.expr(e, bindsTest)
	return u.String()
}

// A binding is how tightly an expression holds together. One that binds more
// loosely than its place demands is put in parentheses.
type binding uint8

const (
	bindsTuple binding = iota
	bindsTest
	bindsOr
	bindsAnd
	bindsNot
	bindsComparison
	bindsBitOr
	bindsBitXor
	bindsBitAnd
	bindsShift
	bindsSum
	bindsProduct
	bindsSign
	bindsPower
	bindsAwait
	bindsAtom
)

type spelling struct {
	text  string
	binds binding
}

var (
	boolSpellings  = [...]spelling{And: {" and ", bindsAnd}, Or: {" or ", bindsOr}}
	unarySpellings = [...]spelling{
		Invert: {"~", bindsSign}, Not: {"not ", bindsNot}, UAdd: {"+", bindsSign}, USub: {"-", bindsSign},
	}
	binarySpellings = [...]spelling{
		Add: {" + ", bindsSum}, Sub: {" - ", bindsSum}, Pow: {" ** ", bindsPower},
		Mult: {" * ", bindsProduct}, MatMult: {" @ ", bindsProduct}, Modulo: {" % ", bindsProduct},
		Div: {" / ", bindsProduct}, FloorDiv: {" // ", bindsProduct},
		LShift: {" << ", bindsShift}, RShift: {" >> ", bindsShift},
		BitOr: {" | ", bindsBitOr}, BitXor: {" ^ ", bindsBitXor}, BitAnd: {" & ", bindsBitAnd},
	}
	comparisonSpellings = [...]string{
		Eq: " == ", NotEq: " != ", Lt: " < ", LtE: " <= ", Gt: " > ", GtE: " >= ",
		Is: " is ", IsNot: " is not ", In: " in ", NotIn: " not in ",
	}
)

func bindingOf(e Expr) binding {
	switch e := e.(type) {
	case *Tuple:
		if len(e.Elts) > 0 {
			return bindsTuple
		}
	case *NamedExpr:
		return bindsTuple
	case *Lambda, *IfExp:
		return bindsTest
	case *BoolOp:
		return boolSpellings[e.Op].binds
	case *UnaryOp:
		return unarySpellings[e.Op].binds
	case *BinOp:
		return binarySpellings[e.Op].binds
	case *Compare:
		return bindsComparison
	case *Await:
		return bindsAwait
	}
	return bindsAtom
}

type unparser struct {
	strings.Builder
	target *target.Target
}

func (u *unparser) put(s string) { u.WriteString(s) }

// after writes prefix and e, unless e is absent.
func (u *unparser) after(prefix string, e Expr, place binding) {
	if e != nil {
		u.put(prefix)
		u.expr(e, place)
	}
}

func (u *unparser) join(list []Expr, separator string, place binding) {
	for i, e := range list {
		if i > 0 {
			u.put(separator)
		}
		u.expr(e, place)
	}
}

// commas returns a function to call before each item of a list.
func (u *unparser) commas() func() {
	first := true
	return func() {
		if !first {
			u.put(", ")
		}
		first = false
	}
}

func (u *unparser) expr(e Expr, place binding) {
	binds := bindingOf(e)
	switch {
	case binds == bindsAtom:
		u.primary(e)
	case binds < place:
		u.put("(")
		u.operation(e, binds)
		u.put(")")
	default:
		u.operation(e, binds)
	}
}

func (u *unparser) operation(e Expr, binds binding) {
	switch e := e.(type) {
	case *Tuple:
		u.join(e.Elts, ", ", bindsTest)
		if len(e.Elts) == 1 {
			u.put(",")
		}
	case *NamedExpr:
		u.expr(e.Target, bindsAtom)
		u.after(" := ", e.Value, bindsAtom)
	case *Lambda:
		u.put("lambda")
		u.parameters(e.Args)
		u.after(": ", e.Body, bindsTest)
	case *IfExp:
		u.expr(e.Body, binds+1)
		u.after(" if ", e.Test, binds+1)
		u.after(" else ", e.OrElse, binds)
	case *BoolOp:
		u.join(e.Values, boolSpellings[e.Op].text, binds+1)
	case *UnaryOp:
		u.after(unarySpellings[e.Op].text, e.Operand, binds)
	case *BinOp:
		left, right := binds, binds+1
		if e.Op == Pow {
			left, right = right, left
		}
		u.expr(e.Left, left)
		u.after(binarySpellings[e.Op].text, e.Right, right)
	case *Compare:
		u.expr(e.Left, binds+1)
		for i, operand := range e.Comparators {
			u.after(comparisonSpellings[e.Ops[i]], operand, binds+1)
		}
	case *Await:
		u.after("await ", e.Value, bindsAtom)
	}
}

// primary writes an expression that never needs parentheses added.
func (u *unparser) primary(e Expr) {
	switch e := e.(type) {
	case *Name:
		u.put(e.ID.Text)
	case *Constant:
		u.constant(e)
	case *Attribute:
		u.expr(e.Value, bindsAtom)
		if isInteger(e.Value) {
			u.put(" ") // or the dot would make it a float
		}
		u.put("." + e.Attr.Text)
	case *Subscript:
		u.subscript(e)
	case *Slice:
		u.after("", e.Lower, bindsTest)
		u.put(":")
		u.after("", e.Upper, bindsTest)
		u.after(":", e.Step, bindsTest)
	case *Call:
		u.call(e)
	case *Starred:
		u.after("*", e.Value, bindsBitOr)
	case *Yield:
		u.put("(yield")
		u.after(" ", e.Value, bindsTest)
		u.put(")")
	case *YieldFrom:
		u.after("(yield from ", e.Value, bindsTest)
		u.put(")")
	case *JoinedStr:
		u.quoted("f", e.Values)
	case *TemplateStr:
		u.quoted("t", e.Values)
	case *FormattedValue, *Interpolation:
		u.stringPart(e)
	default:
		u.display(e)
	}
}

func (u *unparser) display(e Expr) {
	switch e := e.(type) {
	case *Tuple:
		u.put("()")
	case *List:
		u.bracketed("[", e.Elts, nil, "]")
	case *Set:
		u.bracketed("{", e.Elts, nil, "}")
	case *ListComp:
		u.bracketed("[", []Expr{e.Elt}, e.Generators, "]")
	case *SetComp:
		u.bracketed("{", []Expr{e.Elt}, e.Generators, "}")
	case *GeneratorExp:
		u.bracketed("(", []Expr{e.Elt}, e.Generators, ")")
	case *DictComp:
		u.put("{")
		if e.Value == nil {
			u.put("**")
		}
		u.expr(e.Key, bindsTest)
		u.after(": ", e.Value, bindsTest)
		u.clauses(e.Generators)
		u.put("}")
	case *Dict:
		u.put("{")
		comma := u.commas()
		for i, key := range e.Keys {
			comma()
			if key == nil {
				u.after("**", e.Values[i], bindsBitOr)
				continue
			}
			u.expr(key, bindsTest)
			u.after(": ", e.Values[i], bindsTest)
		}
		u.put("}")
	}
}

func (u *unparser) bracketed(opening string, items []Expr, clauses []*Comprehension, closing string) {
	u.put(opening)
	u.join(items, ", ", bindsTest)
	u.clauses(clauses)
	u.put(closing)
}

func (u *unparser) clauses(clauses []*Comprehension) {
	for _, clause := range clauses {
		if clause.IsAsync {
			u.put(" async")
		}
		u.after(" for ", clause.Target, bindsTuple)
		u.after(" in ", clause.Iter, bindsOr)
		for _, condition := range clause.Ifs {
			u.after(" if ", condition, bindsOr)
		}
	}
}

func (u *unparser) subscript(e *Subscript) {
	place := bindsTuple
	if index, ok := e.Slice.(*Tuple); ok && !u.target.UnparsesStarredIndexBare {
		for _, item := range index.Elts {
			if _, starred := item.(*Starred); starred {
				place = bindsTest
			}
		}
	}
	u.expr(e.Value, bindsAtom)
	u.after("[", e.Slice, place)
	u.put("]")
}

func (u *unparser) call(e *Call) {
	u.expr(e.Func, bindsAtom)
	if len(e.Args) == 1 && len(e.Keywords) == 0 {
		if generator, ok := e.Args[0].(*GeneratorExp); ok {
			u.display(generator)
			return
		}
	}
	u.put("(")
	comma := u.commas()
	for _, arg := range e.Args {
		comma()
		u.expr(arg, bindsTest)
	}
	for _, keyword := range e.Keywords {
		comma()
		if keyword.Arg == nil {
			u.after("**", keyword.Value, bindsTest)
		} else {
			u.after(keyword.Arg.Text+"=", keyword.Value, bindsTest)
		}
	}
	u.put(")")
}

// parameters writes a lambda's parameters. CPython leaves out the space before
// them when none is positional, as in "lambda*a: 1".
func (u *unparser) parameters(params *Arguments) {
	comma := u.commas()
	positional := slices.Concat(params.PosOnlyArgs, params.Args)
	if len(positional) > 0 {
		u.put(" ")
	}
	firstDefault := len(positional) - len(params.Defaults)
	for i, param := range positional {
		comma()
		u.put(param.Arg.Text)
		if i >= firstDefault {
			u.after("=", params.Defaults[i-firstDefault], bindsTest)
		}
		if i+1 == len(params.PosOnlyArgs) {
			u.put(", /")
		}
	}
	if params.VarArg != nil || len(params.KwOnlyArgs) > 0 {
		comma()
		u.put("*")
		if params.VarArg != nil {
			u.put(params.VarArg.Arg.Text)
		}
	}
	for i, param := range params.KwOnlyArgs {
		comma()
		u.put(param.Arg.Text)
		u.after("=", params.KwDefaults[i], bindsTest)
	}
	if params.KwArg != nil {
		comma()
		u.put("**" + params.KwArg.Arg.Text)
	}
}

func (u *unparser) constant(e *Constant) {
	if e.Kind != nil {
		u.put(*e.Kind)
	}
	switch e.Value.(type) {
	case code.EllipsisType:
		u.put("...")
	case code.Float, code.Complex:
		u.put(strings.ReplaceAll(code.Repr(e.Value, u.target), "inf", "1e309"))
	default:
		u.put(code.Repr(e.Value, u.target))
	}
}

func isInteger(e Expr) bool {
	if constant, ok := e.(*Constant); ok {
		switch constant.Value.(type) {
		case code.Int, code.BigInt:
			return true
		}
	}
	return false
}

// quoted writes an f-string or a t-string: the repr of its parts run together.
func (u *unparser) quoted(prefix string, parts []Expr) {
	body := unparser{target: u.target}
	for _, part := range parts {
		body.stringPart(part)
	}
	u.put(prefix + code.Repr(code.Str(body.String()), u.target))
}

func (u *unparser) stringPart(part Expr) {
	switch part := part.(type) {
	case *Constant:
		literal, _ := part.Value.(code.Str)
		u.put(strings.ReplaceAll(strings.ReplaceAll(string(literal), "{", "{{"), "}", "}}"))
	case *JoinedStr:
		for _, inner := range part.Values {
			u.stringPart(inner)
		}
	case *FormattedValue:
		value := unparser{target: u.target}
		value.expr(part.Value, bindsOr)
		u.field(value.String(), part.Conversion, part.FormatSpec)
	case *Interpolation:
		written, _ := part.Str.(code.Str)
		u.field(string(written), part.Conversion, part.FormatSpec)
	}
}

func (u *unparser) field(value string, conversion int, spec Expr) {
	u.put("{")
	if strings.HasPrefix(value, "{") {
		u.put(" ") // or the two braces would be an escape
	}
	u.put(value)
	if conversion > 0 {
		u.put("!" + string(rune(conversion)))
	}
	if spec != nil {
		u.put(":")
		u.stringPart(spec)
	}
	u.put("}")
}
