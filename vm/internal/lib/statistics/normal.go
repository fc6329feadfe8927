package statistics

import (
	"math"

	"github.com/pyc/pyc/internal/num/libm"
	"github.com/pyc/pyc/vm/internal/core"
)

type bell struct{ mean, deviation float64 }

var standard = bell{0, 1}

type normal struct {
	core.Object
	bell
}

var normalType = core.Plan("statistics.NormalDist", core.Struct[normal], &core.ObjectType, core.BaseType)

func bellOf(self core.Value) bell { return core.As[normal](self).bell }

func (b bell) density(x float64) float64 {
	variance := b.deviation * b.deviation
	return libm.Exp((x-b.mean)*(x-b.mean)/(-2*variance)) / math.Sqrt(2*math.Pi*variance)
}

func (b bell) cumulative(x float64) float64 {
	return (1 + math.Erf((x-b.mean)/(b.deviation*math.Sqrt2))) / 2
}

func (b bell) score(x float64) float64 { return (x - b.mean) / b.deviation }

// polynomial takes its coefficients from the highest power down.
func polynomial(x float64, coefficients ...float64) (y float64) {
	for _, c := range coefficients {
		y = float64(y*x) + c
	}
	return y
}

// inverse is Wichura's algorithm AS 241.
func (b bell) inverse(p float64) float64 {
	var top, bottom float64
	q := p - 0.5
	switch r := math.Sqrt(-libm.Log(min(p, 1-p))); {
	case math.Abs(q) <= 0.425:
		r = 0.180625 - float64(q*q)
		top = math.Abs(q) * polynomial(r, 2.5090809287301226727e+3, 3.3430575583588128105e+4, 6.7265770927008700853e+4,
			4.5921953931549871457e+4, 1.3731693765509461125e+4, 1.9715909503065514427e+3, 1.3314166789178437745e+2, 3.3871328727963666080)
		bottom = polynomial(r, 5.2264952788528545610e+3, 2.8729085735721942674e+4, 3.9307895800092710610e+4,
			2.1213794301586595867e+4, 5.3941960214247511077e+3, 6.8718700749205790830e+2, 4.2313330701600911252e+1, 1)
	case r <= 5:
		top = polynomial(r-1.6, 7.7454501427834140764e-4, 2.2723844989269184583e-2, 2.4178072517745061177e-1,
			1.2704582524523683826, 3.6478483247632046050, 5.7694972214606914055, 4.6303378461565452959, 1.4234371107496835773)
		bottom = polynomial(r-1.6, 1.0507500716444168432e-9, 5.4759380849953449460e-4, 1.5198666563616457197e-2,
			1.4810397642748007459e-1, 6.8976733498510000455e-1, 1.6763848301838038494, 2.0531916266377588219, 1)
	default:
		top = polynomial(r-5, 2.0103343992922881327e-7, 2.7115555687434875782e-5, 1.2426609473880784386e-3,
			2.6532189526576123093e-2, 2.9656057182850489123e-1, 1.7848265399172913358, 5.4637849111641143699, 6.6579046435011037772)
		bottom = polynomial(r-5, 2.0442631033899397856e-15, 1.4215117583164458887e-7, 1.8463183175100546818e-5,
			7.8686913114561325910e-4, 1.4875361290850614853e-2, 1.3692988092273580531e-1, 5.9983220655588793769e-1, 1)
	}
	return b.mean + float64(math.Copysign(top/bottom, q)*b.deviation)
}

func (b bell) value(t *core.Thread) core.Value {
	n := core.New[normal](t, normalType)
	n.bell = b
	return n.Value()
}

func initNormal(s *core.Script, args []core.Value) core.Value {
	if args[2].Float() < 0 {
		return fail(s, "sigma must be non-negative")
	}
	core.As[normal](args[0]).bell = bell{args[1].Float(), args[2].Float()}
	return core.None
}

func fromSamples(s *core.Script, args []core.Value) core.Value {
	m := momentsOf(s, args[1])
	if m.count < 2 {
		return fail(s, "stdev requires at least two data points")
	}
	return s.Call(args[0], core.Float(s.Float(m.convert(s, m.mean()))), core.Float(s.Float(m.root(s, m.variance(1, false)))))
}

func samples(s *core.Script, args []core.Value) core.Value {
	b, drawn, random := bellOf(args[0]), s.T.NewList(nil), s.Import("random", "random")
	if !args[2].IsNone() {
		random = s.Attr(s.Call(s.Import("random", "Random"), args[2]), "random")
	}
	for s.Reserve(args[1].Int(), core.ValueSize); len(drawn.Items) < args[1].Int() && s.Err == nil; {
		drawn.Append(s.T, core.Float(b.inverse(s.Float(s.Call(random)))))
	}
	return drawn.Value()
}

// pointwise defines a method that needs some spread.
func pointwise(name string, f func(bell, float64) float64, doc string) core.Def {
	return def(name+"(self, x: float)", doc, func(s *core.Script, args []core.Value) core.Value {
		if bellOf(args[0]).deviation == 0 {
			return fail(s, name+"() not defined when sigma is zero")
		}
		return core.Float(f(bellOf(args[0]), args[1].Float()))
	})
}

func inverse(s *core.Script, args []core.Value) core.Value {
	if p := args[1].Float(); p <= 0 || p >= 1 {
		return fail(s, "p must be in the range 0.0 < p < 1.0")
	}
	return core.Float(bellOf(args[0]).inverse(args[1].Float()))
}

func normalQuantiles(s *core.Script, args []core.Value) core.Value {
	cuts, n := s.T.NewList(nil), args[1].Int()
	s.Reserve(n, core.ValueSize)
	for i := 1; i < n && s.Err == nil; i++ {
		cuts.Append(s.T, s.Method(args[0], "inv_cdf", core.Float(float64(i)/float64(n))))
	}
	return cuts.Value()
}

// overlap is the area under both densities, found from where they cross (Inman and Bradley).
func overlap(s *core.Script, args []core.Value) core.Value {
	if !args[1].Is(normalType) {
		return s.Raise(core.TypeError, "Expected another NormalDist instance")
	}
	x, y := bellOf(args[0]), bellOf(args[1])
	if y.deviation < x.deviation || y.deviation == x.deviation && y.mean < x.mean {
		x, y = y, x
	}
	xx, yy, gap := float64(x.deviation*x.deviation), float64(y.deviation*y.deviation), math.Abs(y.mean-x.mean)
	switch xx {
	case 0:
		return fail(s, "overlap() not defined when sigma is zero")
	case yy:
		return core.Float(1 - math.Erf(gap/(2*x.deviation*math.Sqrt2)))
	}
	centre, reach := x.mean*yy-y.mean*xx, x.deviation*y.deviation*math.Sqrt(gap*gap+(yy-xx)*libm.Log(yy/xx))
	apart := func(at float64) float64 { return math.Abs(y.cumulative(at) - x.cumulative(at)) }
	return core.Float(1 - (apart((centre+reach)/(yy-xx)) + apart((centre-reach)/(yy-xx))))
}

// operand reads a distribution, or a constant as one without spread.
func operand(s *core.Script, v core.Value) bell {
	if v.Is(normalType) {
		return bellOf(v)
	}
	return bell{mean: s.Float(v)}
}

func shifter(sign float64) core.BinaryFunc {
	return func(t *core.Thread, a, b core.Value) (core.Value, error) {
		s := t.Script()
		x, y := operand(s, a), operand(s, b)
		return s.Result(bell{x.mean + sign*y.mean, libm.Hypot(x.deviation, y.deviation)}.value(t))
	}
}

func scaler(op core.BinaryOp) core.BinaryFunc {
	return func(t *core.Thread, a, b core.Value) (core.Value, error) {
		if op == core.Mul && !a.Is(normalType) {
			a, b = b, a
		}
		if b.Is(normalType) {
			return core.NotImplemented, nil
		}
		s := t.Script()
		scale := func(x float64) float64 { return s.Float(s.Binary(op, core.Float(x), b)) }
		return s.Result(bell{scale(bellOf(a).mean), math.Abs(scale(bellOf(a).deviation))}.value(t))
	}
}

func state(t *core.Thread, self core.Value) core.Value {
	return t.NewTuple(core.Float(bellOf(self).mean), core.Float(bellOf(self).deviation))
}

func defineNormal() {
	normalType.Unqualified()
	getter := func(name string, get func(bell) float64) core.Getter {
		return core.Field(name, func(_ *core.Thread, n *normal) core.Value { return core.Float(get(n.bell)) })
	}
	centre := func(b bell) float64 { return b.mean }
	normalType.Define(&core.Spec{
		Doc: "A normal distribution.",
		Slots: core.Slots{
			Binary: core.BinarySlots{core.Add: shifter(1), core.Sub: shifter(-1), core.Mul: scaler(core.Mul), core.TrueDiv: scaler(core.TrueDiv)},
			Pos:    func(t *core.Thread, self core.Value) (core.Value, error) { return bellOf(self).value(t), nil },
			Neg: func(t *core.Thread, self core.Value) (core.Value, error) {
				return scaler(core.Mul)(t, self, core.Int(-1))
			},
			Hash: func(t *core.Thread, self core.Value) (int64, error) { return t.Hash(state(t, self)) },
			Compare: func(_ *core.Thread, self, other core.Value, op core.CompareOp) (core.Value, error) {
				if !op.IsEquality() || !other.Is(normalType) {
					return core.NotImplemented, nil
				}
				return core.Bool((bellOf(self) == bellOf(other)) == (op == core.Eq)), nil
			},
			Repr: func(t *core.Thread, self core.Value) (core.Value, error) {
				return t.Sprintf("%s(mu=%s, sigma=%s)", self.Type().ShortName(), core.Float(bellOf(self).mean), core.Float(bellOf(self).deviation))
			},
		},
		Methods: []core.Def{
			{Sig: "__new__(cls, *args, **kwargs)", Fn: core.NewAny},
			def("__init__(self, mu: float = 0.0, sigma: float = 1.0)", "", initNormal),
			def("__reduce__(self)", "", func(s *core.Script, args []core.Value) core.Value {
				return s.T.NewTuple(args[0].Type().Value(), state(s.T, args[0]))
			}),
			def("from_samples(cls, data)", "Fit a distribution to some data.", fromSamples),
			def("samples(self, n: int, *, seed=None)", "List n random numbers.", samples),
			pointwise("pdf", bell.density, "Return the probability density at x."),
			pointwise("cdf", bell.cumulative, "Return the probability of at most x."),
			pointwise("zscore", bell.score, "Return how many standard deviations x is above the mean."),
			def("inv_cdf(self, p: float)", "Return the x whose cdf is p.", inverse),
			def("quantiles(self, n: int = 4)", "List the cuts between n equally likely parts.", normalQuantiles),
			def("overlap(self, other)", "Return the area under both densities.", overlap),
		},
		Getters: []core.Getter{
			getter("mean", centre), getter("median", centre), getter("mode", centre),
			getter("stdev", func(b bell) float64 { return b.deviation }),
			getter("variance", func(b bell) float64 { return b.deviation * b.deviation }),
		},
	})
}
