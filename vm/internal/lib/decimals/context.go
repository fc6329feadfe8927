package decimals

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pyc/pyc/internal/decimal"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/lib/contextvars"
)

// settings are the contents of a context. Its Status is the flags.
type settings struct {
	decimal.Context
	traps    decimal.Condition
	capitals bool
}

type context struct {
	core.Object
	settings
	isTemplate bool // such as DefaultContext, of which setcontext takes a copy
}

// A signalSet shows the flags or the traps of a context as a mapping.
type signalSet struct {
	core.Object
	bits *decimal.Condition
}

// A manager is the result of localcontext.
type manager struct {
	core.Object
	local, outer *context
}

var (
	contextType = core.Plan("decimal.Context", core.Struct[context], &core.ObjectType, core.BaseType)
	signalsType = core.Plan("decimal.SignalDictMixin", core.Struct[signalSet], &core.ObjectType, core.BaseType)
	managerType = core.Plan("decimal.ContextManager", core.Struct[manager], &core.ObjectType, 0)
)

func (c *call) copyOf(cls *core.Type, original *context) *context {
	twin := core.New[context](c.T, cls)
	twin.settings = original.settings
	return twin
}

// fresh returns a copy of a template, without its flags.
func (c *call) fresh(cls *core.Type, template core.Value) *context {
	twin := c.copyOf(cls, core.As[context](template))
	twin.Status = 0
	return twin
}

// context returns v, or the current context if v is None. After an error it returns a spare one.
func (c *call) context(v core.Value) *context {
	isCurrent := v.IsNone()
	if isCurrent {
		v = contextvars.Bound(c.T, c.current)
	}
	ctx := core.As[context](v)
	if ctx == nil {
		if ctx = c.fresh(contextType, c.globals["DefaultContext"]); isCurrent {
			c.Method(c.current, "set", ctx.Value())
		} else {
			c.Raise(core.TypeError, "optional argument must be a context")
		}
	}
	return ctx
}

func setContext(c *call, args []core.Value) core.Value {
	ctx := args[0]
	if !ctx.Is(contextType) {
		return c.Raise(core.TypeError, "argument must be a context")
	}
	if core.As[context](ctx).isTemplate {
		ctx = c.fresh(contextType, ctx).Value()
	}
	c.Method(c.current, "set", ctx)
	return core.None
}

func localContext(c *call, args []core.Value) core.Value {
	m := core.New[manager](c.T, managerType)
	m.outer, m.local = c.context(core.None), c.copyOf(contextType, c.context(args[0]))
	c.configure(m.local, args[1:])
	return m.Value()
}

func roundingNamed(v core.Value) (mode decimal.Rounding, ok bool) {
	if v.Str() == nil {
		return mode, false
	}
	i := slices.Index(roundings, v.Str().String())
	return decimal.Rounding(i), i >= 0
}

func (c *call) rounding(v core.Value) decimal.Rounding {
	if mode, ok := roundingNamed(v); ok {
		return mode
	}
	c.Raise(core.TypeError, "valid values for rounding are:\n  [ROUND_CEILING, ROUND_FLOOR, ROUND_UP, ROUND_DOWN,\n"+
		"   ROUND_HALF_UP, ROUND_HALF_DOWN, ROUND_HALF_EVEN,\n   ROUND_05UP]")
	return decimal.HalfEven
}

func (c *call) conditionsOf(class core.Value) decimal.Condition {
	for _, sig := range signals[:trappable] {
		if c.globals[sig.name] == class {
			return sig.conditions
		}
	}
	c.Raise(core.KeyError, "valid values for signals are:\n  [InvalidOperation, FloatOperation, DivisionByZero,\n"+
		"   Overflow, Underflow, Subnormal, Inexact, Rounded,\n   Clamped]")
	return 0
}

// classesOf returns the signals that have any of the conditions.
func (c *call) classesOf(conditions decimal.Condition) (classes []core.Value) {
	for _, sig := range signals[:trappable] {
		if sig.conditions&conditions != 0 {
			classes = append(classes, c.globals[sig.name])
		}
	}
	return classes
}

const allConditions = ^decimal.Condition(0)

// readSignals reads a mapping that has every signal.
func (c *call) readSignals(v core.Value) (conditions decimal.Condition) {
	switch {
	case v.Dict() == nil && !v.Is(signalsType):
		c.Raise(core.TypeError, "argument must be a signal dict")
	case c.Len(v) != trappable:
		c.Raise(core.KeyError, "invalid signal dict")
	}
	for _, class := range c.classesOf(allConditions) {
		if c.Truth(c.Item(v, class)) {
			conditions |= c.conditionsOf(class)
		}
	}
	return conditions
}

// A setting is an attribute of a context.
type setting struct {
	name string
	get  func(c *call, ctx *context) core.Value
	set  func(c *call, ctx *settings, v core.Value)
}

func (c *call) within(v core.Value, least, most int64, complaint string) int64 {
	if !v.Is(core.IntType) {
		c.Raise(core.TypeError, "an integer is required")
	}
	n := int64(c.Int(v))
	if n < least || n > most {
		c.Raise(core.ValueError, "%s", complaint)
	}
	return n
}

func limitSetting(name, valid string, least, most int64, field func(*settings) *int64) setting {
	return setting{name, func(_ *call, ctx *context) core.Value { return core.Int64(*field(&ctx.settings)) },
		func(c *call, s *settings, v core.Value) {
			*field(s) = c.within(v, least, most, "valid range for "+name+" is "+valid)
		}}
}

func switchSetting(name string, field func(*settings) *bool) setting {
	return setting{name, func(_ *call, ctx *context) core.Value { return core.Int(core.Bool(*field(&ctx.settings)).Int()) },
		func(c *call, s *settings, v core.Value) {
			*field(s) = c.within(v, 0, 1, "valid values for "+name+" are 0 or 1") == 1
		}}
}

func signalsSetting(name string, field func(*settings) *decimal.Condition) setting {
	return setting{name, func(c *call, ctx *context) core.Value {
		view := core.New[signalSet](c.T, c.signalDict)
		view.bits = field(&ctx.settings)
		return view.Value()
	}, func(c *call, s *settings, v core.Value) { *field(s) = c.readSignals(v) }}
}

const settingParameters = "prec=None, rounding=None, Emin=None, Emax=None, capitals=None, clamp=None, flags=None, traps=None"

var allSettings = core.Lazy[[]setting]{Make: listSettings}

func listSettings() []setting {
	return []setting{
		limitSetting("prec", "[1, MAX_PREC]", 1, decimal.Limit, func(s *settings) *int64 { return &s.Precision }),
		{"rounding", func(c *call, ctx *context) core.Value { return c.globals[roundings[ctx.Rounding]] },
			func(c *call, s *settings, v core.Value) { s.Rounding = c.rounding(v) }},
		limitSetting("Emin", "[MIN_EMIN, 0]", -decimal.Limit, 0, func(s *settings) *int64 { return &s.Emin }),
		limitSetting("Emax", "[0, MAX_EMAX]", 0, decimal.Limit, func(s *settings) *int64 { return &s.Emax }),
		switchSetting("capitals", func(s *settings) *bool { return &s.capitals }),
		switchSetting("clamp", func(s *settings) *bool { return &s.Clamp }),
		signalsSetting("flags", func(s *settings) *decimal.Condition { return &s.Status }),
		signalsSetting("traps", func(s *settings) *decimal.Condition { return &s.traps }),
	}
}

const firstSignalsSetting = 6

func (s *setting) assign(c *call, ctx *context, v core.Value) {
	changed := ctx.settings
	if s.set(c, &changed, v); c.Err == nil {
		ctx.settings = changed
	}
}

// configure takes the arguments for settingParameters. Signals may come as a list.
func (c *call) configure(ctx *context, args []core.Value) {
	for i, v := range args {
		if v.List() != nil && i >= firstSignalsSetting {
			var conditions decimal.Condition
			for _, class := range v.List().Items {
				conditions |= c.conditionsOf(class)
			}
			v = c.signalsAsDict(conditions)
		}
		if !v.IsNone() {
			allSettings.Get()[i].assign(c, ctx, v)
		}
	}
}

func (c *call) signalsAsDict(conditions decimal.Condition) core.Value {
	dict := c.T.NewDict()
	for _, sig := range signals[:trappable] {
		c.Fail(dict.Set(c.T, c.globals[sig.name], core.Bool(conditions&sig.conditions != 0)))
	}
	return dict.Value()
}

func signalNames(conditions decimal.Condition) string {
	set := slices.DeleteFunc(slices.Clone(signals[:trappable]), func(sig signal) bool { return sig.conditions&conditions == 0 })
	slices.SortFunc(set, func(a, b signal) int { return int(a.conditions) - int(b.conditions) })
	names := make([]string, len(set))
	for i, sig := range set {
		names[i] = sig.name
	}
	return strings.Join(names, ", ")
}

func contextRepr(t *core.Thread, self core.Value) (core.Value, error) {
	ctx := core.As[context](self)
	return t.Text(fmt.Sprintf("Context(prec=%d, rounding=%s, Emin=%d, Emax=%d, capitals=%d, clamp=%d, flags=[%s], traps=[%s])",
		ctx.Precision, roundings[ctx.Rounding], ctx.Emin, ctx.Emax, core.Bool(ctx.capitals).Int(), core.Bool(ctx.Clamp).Int(),
		signalNames(ctx.Status), signalNames(ctx.traps))), nil
}

//go:noinline
func contextMethod(sig string, body func(c *call, ctx *context, args []core.Value) core.Value) core.Def {
	return core.Def{Sig: sig, Fn: builtin(func(c *call, args []core.Value) core.Value { return body(c, core.As[context](args[0]), args[1:]) })}
}

func defineContext() {
	clone := func(c *call, ctx *context, _ []core.Value) core.Value { return c.copyOf(contextType, ctx).Value() }
	spec := &core.Spec{
		Doc:   "The precision, rounding, exponent limits, flags and traps of decimal arithmetic.",
		Slots: core.Slots{Repr: contextRepr},
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: builtin(func(c *call, args []core.Value) core.Value {
				return c.fresh(args[0].AsType(), c.globals["DefaultContext"]).Value()
			})},
			contextMethod("__init__(self, "+settingParameters+")", func(c *call, ctx *context, args []core.Value) core.Value {
				c.configure(ctx, args)
				return core.None
			}),
			contextMethod("__reduce__(self)", func(c *call, ctx *context, _ []core.Value) core.Value {
				var values []core.Value
				for _, s := range allSettings.Get()[:firstSignalsSetting] {
					values = append(values, s.get(c, ctx))
				}
				values = append(values, c.T.NewList(c.classesOf(ctx.Status)).Value(), c.T.NewList(c.classesOf(ctx.traps)).Value())
				return c.T.NewTuple(ctx.Type().Value(), c.T.TakeTuple(values))
			}),
			contextMethod("copy(self)", clone),
			contextMethod("__copy__(self)", clone),
			contextMethod("Etiny(self)", func(_ *call, ctx *context, _ []core.Value) core.Value { return core.Int64(ctx.Etiny()) }),
			contextMethod("Etop(self)", func(_ *call, ctx *context, _ []core.Value) core.Value { return core.Int64(ctx.Etop()) }),
			contextMethod("clear_flags(self)", func(_ *call, ctx *context, _ []core.Value) core.Value {
				ctx.Status = 0
				return core.None
			}),
			contextMethod("clear_traps(self)", func(_ *call, ctx *context, _ []core.Value) core.Value {
				ctx.traps = 0
				return core.None
			}),
		},
	}
	for _, s := range allSettings.Get() {
		spec.Getters = append(spec.Getters, core.Getter{
			Name: s.name,
			Get:  unary(func(c *call, self core.Value) core.Value { return s.get(c, core.As[context](self)) }),
			Set: func(t *core.Thread, self, value core.Value) error {
				if value.Absent() {
					return core.AttributeError.Errorf("context attributes cannot be deleted")
				}
				_, err := run(t, func(c *call) core.Value {
					s.assign(c, core.As[context](self), value)
					return core.None
				})
				return err
			},
		})
	}
	contextType.Define(spec)
	managerType.Define(&core.Spec{Methods: []core.Def{
		{Sig: "__enter__(self)", Fn: builtin(func(c *call, args []core.Value) core.Value {
			local := core.As[manager](args[0]).local.Value()
			setContext(c, []core.Value{local})
			return local
		})},
		{Sig: "__exit__(self, *details)", Fn: builtin(func(c *call, args []core.Value) core.Value {
			return setContext(c, []core.Value{core.As[manager](args[0]).outer.Value()})
		})},
	}})
}

//go:noinline
func unary(body func(c *call, self core.Value) core.Value) core.UnaryFunc {
	return func(t *core.Thread, self core.Value) (core.Value, error) {
		return run(t, func(c *call) core.Value { return body(c, self) })
	}
}

// defineSignals gives the mapping what MutableMapping needs to supply the rest.
func defineSignals() {
	with := func(t *core.Thread, self core.Value, body func(c *call, bits *decimal.Condition) core.Value) (core.Value, error) {
		bits := core.As[signalSet](self).bits
		if bits == nil {
			return core.Value{}, core.ValueError.Errorf("invalid signal dict")
		}
		return run(t, func(c *call) core.Value { return body(c, bits) })
	}
	asDict := func(use func(c *call, dict core.Value) core.Value) core.UnaryFunc {
		return func(t *core.Thread, self core.Value) (core.Value, error) {
			return with(t, self, func(c *call, bits *decimal.Condition) core.Value { return use(c, c.signalsAsDict(*bits)) })
		}
	}
	snapshot := asDict(func(_ *call, dict core.Value) core.Value { return dict })
	signalsType.Define(&core.Spec{
		Slots: core.Slots{
			Len: func(t *core.Thread, self core.Value) (int, error) {
				_, err := snapshot(t, self)
				return trappable, err
			},
			Iter: asDict(func(c *call, dict core.Value) core.Value { return c.Method(dict, "__iter__") }),
			Repr: asDict(func(c *call, dict core.Value) core.Value {
				return c.T.Text(strings.ReplaceAll(c.Text(dict), ": ", ":"))
			}),
			GetItem: func(t *core.Thread, self, class core.Value) (core.Value, error) {
				return with(t, self, func(c *call, bits *decimal.Condition) core.Value { return core.Bool(*bits&c.conditionsOf(class) != 0) })
			},
			SetItem: func(t *core.Thread, self, class, value core.Value) error {
				_, err := with(t, self, func(c *call, bits *decimal.Condition) core.Value {
					switch {
					case value.Absent():
						c.Raise(core.ValueError, "signal keys cannot be deleted")
					case c.Truth(value):
						*bits |= c.conditionsOf(class)
					case c.Err == nil:
						*bits &^= c.conditionsOf(class)
					}
					return core.None
				})
				return err
			},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls)", Fn: core.NewAny},
			{Sig: "copy(self)", Fn: func(t *core.Thread, args []core.Value) (core.Value, error) { return snapshot(t, args[0]) }},
		},
	})
}
