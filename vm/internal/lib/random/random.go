package random

import (
	"crypto/sha512"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/pyc/pyc/internal/num"
	"github.com/pyc/pyc/internal/text"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/numbers"
)

var setup = core.Once{Func: func() {
	defineGenerator()
	defineRandom()
	defineSystem()
}}

type random struct {
	generator
	gaussNext core.Value // the second of a pair that gauss drew
}

// Random and SystemRandom are Python classes, which programs can patch. They have their methods from these.
var (
	randomType = core.Plan("random._Random", core.Struct[random], &generatorType, core.BaseType|core.HasDict|core.WeakRefs)
	systemType = core.Plan("random._SystemRandom", core.Struct[random], &randomType, core.BaseType)
)

// sources are the methods that all the others draw their numbers from.
var sources = []*core.Name{{Text: "random"}, {Text: "getrandbits"}, {Text: "_randbelow"}}

// isPlain reports whether nothing stands between an instance's methods and its twister.
func isPlain(t *core.Thread, self core.Value) bool {
	cls := self.Type()
	return cls.Base == randomType && len(cls.Bases) == 1 && t.DictOf(self).Len() == 0 &&
		!slices.ContainsFunc(sources, func(name *core.Name) bool { return !cls.Dict().GetStr(name.Str()).Absent() })
}

const stateVersion = 3

// A source draws numbers through a Random's methods, which may be overridden.
type source struct {
	*core.Script
	self   core.Value
	direct *twister // nil if they may be
}

// method makes a method of Random. Its arguments do not include self.
//
//go:noinline
func method(body func(s source, args []core.Value) core.Value) core.Func {
	return func(t *core.Thread, args []core.Value) (core.Value, error) {
		s := source{Script: t.BorrowScript(), self: args[0]}
		if isPlain(t, s.self) {
			s.direct = &core.As[random](s.self).twister
		}
		return s.Return(body(s, args[1:]))
	}
}

// float is random().
func (s source) float() float64 {
	if s.direct != nil {
		return s.direct.float()
	}
	return s.Float(s.Method(s.self, "random"))
}

// below returns an int from 0 up to a positive n.
func (s source) below(n core.Value) core.Value {
	if s.direct != nil {
		return belowByBits(s, []core.Value{n})
	}
	return s.Method(s.self, "_randbelow", n)
}

func (s source) index(n int) int { return s.Int(s.below(core.Int(n))) }

func belowByBits(s source, args []core.Value) core.Value {
	n := s.Index(args[0])
	for count := numbers.BitLen(n); s.Going(); {
		var drawn core.Value
		if s.direct != nil {
			drawn = s.Check(s.direct.bits(s.T, count))
		} else {
			drawn = s.Method(s.self, "getrandbits", core.Int(count))
		}
		if s.Test(drawn, core.Lt, n) {
			return drawn
		}
	}
	return core.Int(0)
}

// belowByFloats serves a subclass that overrides random but not getrandbits.
func belowByFloats(s source, args []core.Value) core.Value {
	n, size := args[0], args[1].Int64()
	if s.Test(n, core.Ge, args[1]) {
		s.Fail(s.T.Warn(core.UserWarning, "Underlying random() generator does not supply \n"+
			"enough bits to choose from a population range this large.\n"+
			"To remove the range limitation, add a getrandbits() method."))
		return s.Check(numbers.Truncate(s.T, math.Floor(s.float()*s.Float(n))))
	}
	excess := int64(s.Int(s.Binary(core.Mod, args[1], n)))
	for s.Going() {
		if r := s.float(); r < float64(size-excess)/float64(size) {
			return s.Binary(core.Mod, core.Int64(int64(r*float64(size))), n)
		}
	}
	return core.None
}

// initSubclass picks the way to draw ints that uses what the subclass overrides.
func initSubclass(s *core.Script, args []core.Value) core.Value {
	for _, base := range args[0].AsType().MRO {
		has := func(name string) bool { return !base.Dict().GetStr(s.T.Intern(name)).Absent() }
		switch {
		case has("_randbelow"):
		case has("getrandbits"):
			s.SetAttr(args[0], "_randbelow", s.Attr(args[0], "_randbelow_with_getrandbits"))
		case has("random"):
			s.SetAttr(args[0], "_randbelow", s.Attr(args[0], "_randbelow_without_getrandbits"))
		default:
			continue
		}
		break
	}
	return core.None
}

func reseed(s source, args []core.Value) core.Value {
	key, version := args[0], args[1]
	isText, isBytes := key.Str() != nil, key.Bytes() != nil
	switch {
	case version == core.Int(1) && (isText || isBytes):
		if isBytes {
			key = s.Method(key, "decode", s.T.Text("latin-1"))
		}
		key = s.T.NewUint(oldStringHash(s.Text(key)))
	case version == core.Int(2) && (isText || isBytes || key.Is(core.ByteArrayType)):
		if isText {
			key = s.Method(key, "encode")
		}
		data, _ := s.T.Buffer(key)
		digest := sha512.Sum512(data)
		key = s.T.NewInt(new(big.Int).SetBytes([]byte(string(data) + string(digest[:]))))
	case !key.IsNone() && !key.Is(core.IntType) && !key.Is(core.FloatType) && !isText && !isBytes && !key.Is(core.ByteArrayType):
		return s.Raise(core.TypeError, "The only supported seed types are:\nNone, int, float, str, bytes, and bytearray.")
	}
	core.As[random](s.self).gaussNext = core.None
	return s.Check(seed(s.T, []core.Value{s.self, key}))
}

// oldStringHash is Python 2's hash of a string.
func oldStringHash(s string) (hash uint64) {
	for i, r := range text.Runes(s) {
		if i == 0 {
			hash = uint64(r) << 7
		}
		hash = hash*num.HashImag ^ uint64(r)
	}
	return hash ^ uint64(text.Len(s))
}

func fullState(s source, _ []core.Value) core.Value {
	return s.T.NewTuple(core.Int(stateVersion), s.Check(getState(s.T, []core.Value{s.self})), s.Attr(s.self, "gauss_next"))
}

func restore(s source, args []core.Value) core.Value {
	version := s.Item(args[0], core.Int(0))
	if version != core.Int(stateVersion) && version != core.Int(2) {
		return s.Raise(core.ValueError, "state with version %s passed to Random.setstate() of version %d", s.Text(version), stateVersion)
	}
	state := s.Unpack(args[0], 3)
	if version == core.Int(2) { // whose words were signed
		words := s.Collect(state[1])
		for i := range words {
			words[i] = s.Binary(core.Mod, words[i], core.Int64(1<<32))
		}
		if s.Catch(core.ValueError) {
			return s.Raise(core.TypeError, "state vector must hold integers")
		}
		state[1] = s.T.TakeTuple(words)
	}
	s.SetAttr(s.self, "gauss_next", state[2])
	return s.Check(setState(s.T, []core.Value{s.self, state[1]}))
}

func randBytes(s source, args []core.Value) core.Value {
	if n := args[0]; s.direct != nil && n.IsSmallInt() && n.Int() >= 0 {
		return s.Check(s.direct.bytes(s.T, n.Int()))
	}
	bits := s.Method(s.self, "getrandbits", s.Binary(core.Mul, args[0], core.Int(8)))
	return s.Method(bits, "to_bytes", args[0], s.T.Text("little"))
}

// publicMethods are also the functions of the module, which share one hidden Random.
func publicMethods() []core.Def {
	return []core.Def{
		{Sig: "seed(self, a=None, version=2)", Fn: method(reseed), Doc: "Start again from a number, text or bytes, or for None at random."},
		{Sig: "getstate(self)", Fn: method(fullState), Doc: "Return the state, for setstate."},
		{Sig: "setstate(self, state)", Fn: method(restore), Doc: "Restore a state."},
		{Sig: "randbytes(self, n)", Fn: method(randBytes), Doc: "Return n random bytes."},
		{Sig: "randrange(self, start, stop=None, step=1)", Fn: method(randRange), Doc: "Return an item of a range."},
		{Sig: "randint(self, a, b)", Fn: method(randInt), Doc: "Return an integer from a to b, both included."},
		{Sig: "choice(self, seq)", Fn: method(choice), Doc: "Return an item of a sequence."},
		{Sig: "shuffle(self, x)", Fn: method(shuffle), Doc: "Shuffle a list in place."},
		{Sig: "sample(self, population, k, *, counts=None)", Fn: method(sample), Doc: "Return k items, without replacement."},
		{
			Sig: "choices(self, population, weights=None, *, cum_weights=None, k: int = 1)",
			Fn:  method(choices), Doc: "Return k items, with replacement.",
		},
		{Sig: "uniform(self, a, b)", Fn: method(uniform), Doc: "Return a float between a and b."},
		{Sig: "triangular(self, low=0.0, high=1.0, mode=None)", Fn: method(triangular), Doc: "Draw from a triangular distribution."},
		{Sig: "binomialvariate(self, n=1, p: float = 0.5)", Fn: method(binomialVariate), Doc: "Count the successes in n trials."},
		{Sig: "expovariate(self, lambd: float = 1.0)", Fn: method(expoVariate), Doc: "Draw from an exponential distribution."},
		{Sig: "paretovariate(self, alpha: float)", Fn: method(paretoVariate), Doc: "Draw from a Pareto distribution."},
		{Sig: "gauss(self, mu: float = 0.0, sigma: float = 1.0)", Fn: variate(gauss), Doc: "Draw from a normal distribution, in pairs."},
		{Sig: "normalvariate(self, mu: float = 0.0, sigma: float = 1.0)", Fn: variate(normal), Doc: "Draw from a normal distribution."},
		{Sig: "lognormvariate(self, mu: float, sigma: float)", Fn: variate(logNormal), Doc: "Draw from a log-normal distribution."},
		{Sig: "vonmisesvariate(self, mu: float, kappa: float)", Fn: variate(vonMises), Doc: "Draw an angle from a von Mises distribution."},
		{Sig: "gammavariate(self, alpha: float, beta: float)", Fn: variate(gamma), Doc: "Draw from a gamma distribution."},
		{Sig: "betavariate(self, alpha: float, beta: float)", Fn: variate(beta), Doc: "Draw from a beta distribution."},
		{Sig: "weibullvariate(self, alpha: float, beta: float)", Fn: variate(weibull), Doc: "Draw from a Weibull distribution."},
	}
}

// Module defines the random module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "random",
		Setup: setup.Do,
		Doc:   "Pseudo-random numbers, choices and distributions.",
		Init: func(t *core.Thread, m *core.Module) error {
			s := t.Script()
			class := func(name string, bases ...core.Value) core.Value {
				attrs := t.NewDict()
				attrs.SetStr(core.Intern("__module__"), t.Text("random"))
				attrs.SetStr(core.Intern("__doc__"), s.Attr(bases[0], "__doc__"))
				made := s.Call(core.TypeType.Value(), t.Text(name), t.NewTuple(bases...), attrs.Value())
				m.Set(t, name, made)
				return made
			}
			public := class("Random", randomType.Value())
			class("SystemRandom", systemType.Value(), public)
			shared := s.Call(public)
			names := []string{"random", "getrandbits"}
			for _, def := range publicMethods() {
				names = append(names, def.Sig[:strings.IndexByte(def.Sig, '(')])
			}
			all := t.NewList([]core.Value{t.Text("Random"), t.Text("SystemRandom")})
			for _, name := range names {
				m.Set(t, name, s.Attr(shared, name))
				all.Append(t, t.Text(name))
			}
			m.SetAll(t, map[string]core.Value{
				"__all__": all.Value(), "_inst": shared, "BPF": core.Int(53), "RECIP_BPF": core.Float(0x1p-53),
				"NV_MAGICCONST": core.Float(normalRatio), "SG_MAGICCONST": core.Float(gammaSqueeze),
				"TWOPI": core.Float(2 * math.Pi), "LOG4": core.Float(2 * math.Ln2),
			})
			return s.Err
		},
	}
}

func defineRandom() {
	randomType.Define(&core.Spec{Methods: publicMethods()}, &core.Spec{
		Doc: "A generator of pseudo-random numbers. A subclass may override random and getrandbits.",
		Methods: []core.Def{
			{Sig: "__init__(self, x=None)", Fn: method(func(s source, args []core.Value) core.Value {
				s.Method(s.self, "seed", args[0])
				return core.None
			})},
			{Sig: "__init_subclass__(cls, /, **kwargs)", Fn: core.Scripted(initSubclass)},
			{Sig: "__getstate__(self)", Fn: method(func(s source, _ []core.Value) core.Value { return s.Method(s.self, "getstate") })},
			{Sig: "__setstate__(self, state)", Fn: method(func(s source, args []core.Value) core.Value {
				return s.Method(s.self, "setstate", args[0])
			})},
			{Sig: "__reduce__(self)", Fn: method(func(s source, _ []core.Value) core.Value {
				return s.T.NewTuple(s.self.Type().Value(), s.T.NewTuple(), s.Method(s.self, "getstate"))
			})},
			{Sig: "_randbelow(self, n)", Fn: method(belowByBits)},
			{Sig: "_randbelow_with_getrandbits(self, n)", Fn: method(belowByBits)},
			{Sig: "_randbelow_without_getrandbits(self, n, maxsize: int = 0x20000000000000)", Fn: method(belowByFloats)},
		},
		Getters: []core.Getter{core.Stored("gauss_next", func(r *random) *core.Value { return &r.gaussNext })},
		Attrs:   func(dict *core.Dict) { dict.SetStr(core.Intern("VERSION"), core.Int(stateVersion)) },
	})
}
