// Package decimals is the decimal module, on the arithmetic of internal/decimal.
package decimals

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pyc/pyc/internal/decimal"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

var setup = core.Once{Func: defineTypes}

// Module defines the decimal module.
func Module() *core.ModuleDef { return define("decimal") }

// Native defines the _decimal module.
func Native() *core.ModuleDef { return define("_decimal") }

func define(name string) *core.ModuleDef {
	return &core.ModuleDef{
		Name: name, Doc: "Decimal floating-point arithmetic.", Types: []*core.Type{numberType, contextType}, Init: fill,
		Setup: setup.Do,
		Funcs: []core.Def{
			{Sig: "getcontext()", Doc: "Return the current context.", Fn: builtin(func(c *call, _ []core.Value) core.Value { return c.context(core.None).Value() })},
			{Sig: "setcontext(c, /)", Doc: "Make a context the current one.", Fn: builtin(setContext)},
			{Sig: "localcontext(ctx=None, " + settingParameters + ")", Fn: builtin(localContext), Doc: "Return a context manager that makes a copy of a context current."},
		},
	}
}

var roundings = []string{
	"ROUND_UP", "ROUND_DOWN", "ROUND_CEILING", "ROUND_FLOOR", "ROUND_HALF_UP", "ROUND_HALF_DOWN", "ROUND_HALF_EVEN", "ROUND_05UP",
}

// A signal is an exception class for conditions.
type signal struct {
	name       string
	conditions decimal.Condition
	bases      []string // none stands for DecimalException
	builtin    **core.Type
}

// signals are in the order in which they take precedence. After them come the kinds of InvalidOperation.
var signals = [...]signal{
	{"InvalidOperation", decimal.Invalid, nil, nil},
	{"FloatOperation", decimal.FloatOperation, nil, &core.TypeError},
	{"DivisionByZero", decimal.DivisionByZero, nil, &core.ZeroDivisionError},
	{"Overflow", decimal.Overflow, []string{"Inexact", "Rounded"}, nil},
	{"Underflow", decimal.Underflow, []string{"Inexact", "Rounded", "Subnormal"}, nil},
	{"Subnormal", decimal.Subnormal, nil, nil},
	{"Inexact", decimal.Inexact, nil, nil},
	{"Rounded", decimal.Rounded, nil, nil},
	{"Clamped", decimal.Clamped, nil, nil},
	{"ConversionSyntax", decimal.ConversionSyntax, []string{"InvalidOperation"}, nil},
	{"DivisionImpossible", decimal.DivisionImpossible, []string{"InvalidOperation"}, nil},
	{"DivisionUndefined", decimal.DivisionUndefined, []string{"InvalidOperation"}, &core.ZeroDivisionError},
	{"InvalidContext", decimal.InvalidContext, []string{"InvalidOperation"}, nil},
}

const trappable = 9 // of the signals

// state is what the module makes once for an interpreter.
type state struct {
	globals    map[string]core.Value
	current    core.Value // a ContextVar
	signalDict *core.Type
	spare      *call           // from the last run, to save the next an allocation
	scratch    decimal.Context // of the operation under way, which runs no Python code
}

func (st *state) class(s *core.Script, name string) *core.Type {
	if made := st.globals[name]; !made.Absent() {
		return made.AsType()
	}
	bases := []*core.Type{core.ArithmeticError}
	if i := slices.IndexFunc(signals[:], func(sig signal) bool { return sig.name == name }); i >= 0 {
		bases = nil
		for _, base := range signals[i].bases {
			bases = append(bases, st.class(s, base))
		}
		if bases == nil {
			bases = append(bases, st.class(s, "DecimalException"))
		}
		if signals[i].builtin != nil {
			bases = append(bases, *signals[i].builtin)
		}
	}
	cls, err := s.T.NewClass(name, "decimal", bases, nil)
	if s.Fail(err); err != nil {
		return core.ArithmeticError
	}
	st.globals[name] = cls.Value()
	return cls
}

func (st *state) build(t *core.Thread) error {
	const usualTraps = decimal.Invalid | decimal.DivisionByZero | decimal.Overflow
	s := t.Script()
	template := func(precision int64, rounding decimal.Rounding, traps decimal.Condition) core.Value {
		c := core.New[context](t, contextType)
		c.settings = settings{decimal.Context{Precision: precision, Emin: -999_999, Emax: 999_999, Rounding: rounding}, traps, true}
		c.isTemplate = true
		return c.Value()
	}
	st.globals = map[string]core.Value{
		"DefaultContext":  template(28, decimal.HalfEven, usualTraps),
		"BasicContext":    template(9, decimal.HalfUp, usualTraps|decimal.Underflow|decimal.Clamped),
		"ExtendedContext": template(9, decimal.HalfEven, 0),
		"DecimalTuple":    s.Call(s.Import("collections", "namedtuple"), t.Text("DecimalTuple"), t.Text("sign digits exponent")),
		"MAX_PREC":        core.Int64(decimal.Limit), "MAX_EMAX": core.Int64(decimal.Limit),
		"MIN_EMIN": core.Int64(-decimal.Limit), "MIN_ETINY": core.Int64(1 - 2*decimal.Limit),
		"HAVE_THREADS": core.True, "HAVE_CONTEXTVAR": core.True,
		"__version__": t.Text("1.70"), "__libmpdec_version__": t.Text("2.5.1"), // of the specification, and of the library whose behaviour this is
	}
	s.SetAttr(st.globals["DecimalTuple"], "__module__", t.Text("decimal"))
	for _, name := range roundings {
		st.globals[name] = t.Intern(name).Value()
	}
	for _, sig := range signals {
		st.class(s, sig.name)
	}
	s.Method(s.Import("numbers", "Number"), "register", numberType.Value())
	bases := t.NewTuple(signalsType.Value(), s.Import("_collections_abc", "MutableMapping"))
	st.signalDict = s.Call(s.Import("abc", "ABCMeta"), t.Text("SignalDict"), bases, t.NewDict().Value()).AsType()
	if current := s.Call(t.Library.Module("_contextvars").Shared("ContextVar"), t.Text("current_context")); s.Err == nil {
		st.current = current
	}
	return s.Err
}

func fill(t *core.Thread, m *core.Module) error {
	st := core.State[state](t)
	if st.current.Absent() {
		if err := st.build(t); err != nil {
			return err
		}
	}
	m.SetAll(t, st.globals)
	var public []core.Value
	for name := range m.Dict(t).All() {
		if !strings.HasPrefix(name.Str().String(), "_") {
			public = append(public, name)
		}
	}
	m.Set(t, "__all__", t.NewList(public).Value())
	return nil
}

// A call is one run of a function of the module.
type call struct {
	core.Script
	*state
}

// A refusal is the panic of work that would outlast the time limit.
type refusal struct{ error }

// Expect implements [decimal.Meter].
func (c *call) Expect(count, digits int64) {
	const digitsPerWord = 19
	if words := int(digits / digitsPerWord); digits > decimal.QuickDigits && digits <= decimal.MaxDigits {
		if err := cmp.Or(numbers.ExpectProducts(c.T, int(count), words, words), c.T.Step()); err != nil {
			panic(refusal{err})
		}
	}
}

// expectUse is for an operand. Even to count its digits takes a power of ten.
func (c *call) expectUse(x decimal.Number) {
	if size := x.Size(); size > 0 {
		c.Expect(4, min(int64(size)*12/5, decimal.MaxDigits))
	}
}

// enter starts a call, whose leave must be deferred.
func enter(t *core.Thread) (*call, error) {
	st := core.State[state](t)
	c := st.spare
	if c == nil {
		if st.current.Absent() { // a type can be reached without an import
			if err := st.build(t); err != nil {
				return nil, err
			}
		}
		c = &call{state: st}
	}
	c.T, st.spare = t, nil
	return c, nil
}

// leave puts any error in the place of the result. It makes a MemoryError of a number that grew too large.
func (c *call) leave(result *core.Value, err *error) {
	switch failure := recover().(type) {
	case nil:
	case decimal.TooLarge:
		c.Err = core.MemoryError.New()
	case refusal:
		c.Err = failure.error
	default:
		panic(failure)
	}
	if c.Err != nil {
		*result, *err, c.Err = core.Value{}, c.Err, nil
	}
	c.T, c.spare = nil, c
}

func run(t *core.Thread, body func(c *call) core.Value) (result core.Value, err error) {
	c, err := enter(t)
	if err != nil {
		return result, err
	}
	defer c.leave(&result, &err)
	return body(c), nil
}

//go:noinline
func builtin(body func(c *call, args []core.Value) core.Value) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		return run(t, func(c *call) core.Value { return body(c, args) })
	}
}

// signal notes conditions in a context, and raises the first that it traps.
func (c *call) signal(ctx *context, conditions decimal.Condition) {
	if c.Err != nil {
		return
	}
	ctx.Status |= conditions
	trapped := conditions & ctx.traps
	if trapped == 0 {
		return
	}
	var kinds, causes []core.Value
	for i, sig := range signals {
		switch class := c.globals[sig.name]; {
		case i == 0 && trapped&decimal.InvalidOperation == 0 || trapped&sig.conditions == 0:
		case sig.conditions&decimal.Invalid != 0:
			kinds = append(kinds, class)
		default:
			causes = append(causes, class)
		}
	}
	first := slices.IndexFunc(signals[:], func(sig signal) bool { return trapped&sig.conditions != 0 })
	c.Fail(c.T.Raise(c.globals[signals[first].name].AsType(), c.T.NewList(append(kinds, causes...)).Value()))
}
