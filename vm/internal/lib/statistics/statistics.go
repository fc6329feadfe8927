// Package statistics is the statistics module.
package statistics

import (
	"math"
	"math/big"
	"slices"
	"sort"
	"strings"

	"github.com/pyc/pyc/vm/internal/lib/fractions"

	"github.com/pyc/pyc/internal/num/libm"
	"github.com/pyc/pyc/vm/internal/core"
	"github.com/pyc/pyc/vm/internal/types/record"
)

var setup = core.Once{Func: func() {
	defineKernels()
	defineNormal()
	regressionType.Class().Unqualified()
	fractions.Setup.Do()
}}

var (
	statisticsError = core.PlanException("statistics.StatisticsError", &core.ValueError)
	regressionType  = record.Plan("statistics.LinearRegression", 2, "slope intercept")
)

type body = func(s *core.Script, args []core.Value) core.Value

func def(sig, doc string, run body) core.Def {
	return core.Def{Sig: sig, Doc: doc, Fn: core.Scripted(run)}
}

func fail(s *core.Script, message string) core.Value { return s.Raise(statisticsError, "%s", message) }

func sorted(s *core.Script, data core.Value) []core.Value {
	return s.Collect(s.Call(s.Import("builtins", "sorted"), data))
}

func mapped(items []core.Value, f func(core.Value) core.Value) []core.Value {
	results := make([]core.Value, len(items))
	for i, item := range items {
		results[i] = f(item)
	}
	return results
}

func exactSum(s *core.Script, items []core.Value) float64 {
	return s.Float(s.Call(s.Import("math", "fsum"), s.T.TakeTuple(items)))
}

func dot(s *core.Script, xs, ys []core.Value) float64 {
	return s.Float(s.Call(s.Import("math", "sumprod"), s.T.TakeTuple(xs), s.T.TakeTuple(ys)))
}

func mean(s *core.Script, args []core.Value) core.Value {
	m := momentsOf(s, args[0])
	if m.count == 0 {
		return fail(s, "mean requires at least one data point")
	}
	return m.convert(s, m.mean())
}

func floatMean(s *core.Script, args []core.Value) core.Value {
	data := s.Collect(args[0])
	if args[1].IsNone() {
		if len(data) == 0 {
			return fail(s, "fmean requires at least one data point")
		}
		return core.Float(exactSum(s, data) / float64(len(data)))
	}
	weights := s.Collect(args[1])
	switch total := exactSum(s, weights); {
	case len(weights) != len(data):
		return fail(s, "data and weights must be the same length")
	case total == 0:
		return fail(s, "sum of weights must be non-zero")
	default:
		return core.Float(dot(s, data, weights) / total)
	}
}

func geometricMean(s *core.Script, args []core.Value) core.Value {
	hasZero, log := false, s.Import("math", "log")
	logs := mapped(s.Collect(args[0]), func(x core.Value) core.Value {
		if s.Test(x, core.Eq, core.Int(0)) {
			hasZero = true
			return core.Float(0)
		} else if s.Test(x, core.Lt, core.Int(0)) {
			s.Fail(statisticsError.New(s.T.Text("No negative inputs allowed"), x))
		}
		return s.Call(log, x)
	})
	switch total := exactSum(s, logs); {
	case len(logs) == 0:
		return fail(s, "Must have a non-empty dataset")
	case hasZero:
		return core.Float(math.Abs(total * 0)) // a NaN, if there was one or an infinity
	default:
		return core.Float(libm.Exp(total / float64(len(logs))))
	}
}

func harmonicMean(s *core.Script, args []core.Value) core.Value {
	checked := func(x core.Value) core.Value {
		if s.Test(x, core.Lt, core.Int(0)) {
			fail(s, "harmonic mean does not support negative values")
		}
		return x
	}
	data := s.Collect(args[0])
	weights := mapped(data, func(core.Value) core.Value { return core.Int(1) })
	switch {
	case len(data) == 0:
		return fail(s, "harmonic_mean requires at least one data point")
	case len(data) == 1 && args[1].IsNone():
		return checked(data[0])
	case !args[1].IsNone():
		if weights = mapped(s.Collect(args[1]), checked); len(weights) != len(data) {
			return fail(s, "Number of weights does not match data size")
		}
	}
	shares := make([]core.Value, len(data))
	for i, x := range data {
		if shares[i] = core.Int(0); s.Truth(weights[i]) {
			shares[i] = s.Binary(core.TrueDiv, weights[i], checked(x))
		}
	}
	if s.Catch(core.ZeroDivisionError) {
		return core.Int(0)
	}
	total, weight := momentsOf(s, s.T.TakeTuple(shares)), momentsOf(s, s.T.TakeTuple(weights))
	if total.sum.Sign() <= 0 && total.special.Absent() {
		return fail(s, "Weighted sum must be positive")
	} else if !total.special.Absent() || s.Err != nil {
		return s.Binary(core.TrueDiv, core.Int(1), total.special)
	}
	return total.convert(s, new(big.Rat).Quo(weight.mean(), total.mean()))
}

// middle makes a median of a way to combine the two middle items, which may be the same one.
func middle(combine func(s *core.Script, low, high core.Value) core.Value) body {
	return func(s *core.Script, args []core.Value) core.Value {
		switch data := sorted(s, args[0]); {
		case len(data) == 0:
			return fail(s, "no median for empty data")
		case len(data)%2 == 1:
			return data[len(data)/2]
		default:
			return combine(s, data[len(data)/2-1], data[len(data)/2])
		}
	}
}

func groupedMedian(s *core.Script, args []core.Value) core.Value {
	data := sorted(s, args[0])
	if len(data) == 0 {
		return fail(s, "no median for empty data")
	}
	x := data[len(data)/2]
	first := sort.Search(len(data), func(i int) bool { return !s.Test(data[i], core.Lt, x) })
	end := sort.Search(len(data), func(i int) bool { return s.Test(x, core.Lt, data[i]) })
	width, centre := s.Float(s.Call(core.FloatType.Value(), args[1])), s.Float(s.Call(core.FloatType.Value(), x))
	if s.Catch(core.ValueError) {
		return s.Raise(core.TypeError, "Value cannot be converted to a float")
	}
	return core.Float(centre - width/2 + width*(float64(len(data))/2-float64(first))/float64(end-first))
}

// modes returns the most common items, in the order in which they first appear.
func modes(s *core.Script, args []core.Value) core.Value {
	counts, most, found := s.T.NewDict(), 0, s.T.NewList(nil)
	s.T.Keep(counts.Value())
	defer s.T.Release()
	s.ForEach(args[0], func(item core.Value) {
		count := s.Check(counts.Get(s.T, item)).Or(core.Int(0)).Int() + 1
		s.Fail(counts.Set(s.T, item, core.Int(count)))
		most = max(most, count)
	})
	for item, count := range counts.All() {
		if count.Int() == most {
			found.Append(s.T, item)
		}
	}
	return found.Value()
}

func mode(s *core.Script, args []core.Value) core.Value {
	if all := modes(s, args).List().Items; len(all) > 0 {
		return all[0]
	}
	return fail(s, "no mode for empty data")
}

func quantiles(s *core.Script, args []core.Value) core.Value {
	data, n, method := sorted(s, args[0]), args[1].Int(), s.Text(args[2])
	switch s.Reserve(n, core.ValueSize); {
	case n < 1:
		return fail(s, "n must be at least 1")
	case len(data) == 0:
		return fail(s, "must have at least one data point")
	case len(data) > 1 && method != "inclusive" && method != "exclusive":
		return s.Raise(core.ValueError, "Unknown method: %s", args[2])
	}
	cuts := s.T.NewList(nil)
	for i := 1; i < n && s.Err == nil; i++ {
		// The cut lies position/n of the way along the data.
		position := i * (len(data) - 1)
		if method == "exclusive" {
			position = i*(len(data)+1) - n
		}
		cut := data[0]
		if j := min(max(position/n, 0), len(data)-2); j >= 0 {
			past := position - j*n
			weighted := s.Binary(core.Add, s.Binary(core.Mul, data[j], core.Int(n-past)), s.Binary(core.Mul, data[j+1], core.Int(past)))
			cut = s.Binary(core.TrueDiv, weighted, core.Int(n))
		}
		cuts.Append(s.T, cut)
	}
	return cuts.Value()
}

// spread defines a variance or its root. A sample has lost one degree of freedom.
func spread(sig string, lost int, root bool, doc string) core.Def {
	return def(sig, doc, func(s *core.Script, args []core.Value) core.Value {
		data, centre := args[0], args[1]
		if !centre.IsNone() {
			data = s.T.TakeTuple(mapped(s.Collect(data), func(x core.Value) core.Value { return s.Binary(core.Sub, x, centre) }))
		}
		switch m := momentsOf(s, data); {
		case m.count <= lost:
			return fail(s, sig[:strings.IndexByte(sig, '(')]+" requires at least "+[...]string{"one data point", "two data points"}[lost])
		case root:
			return m.root(s, m.variance(lost, !centre.IsNone()))
		default:
			return m.convert(s, m.variance(lost, !centre.IsNone()))
		}
	})
}

func paired(s *core.Script, name string, args []core.Value) (xs, ys []core.Value) {
	if s.Len(args[0]) != s.Len(args[1]) {
		fail(s, name+" requires that both inputs have same number of data points")
	} else if s.Len(args[0]) < 2 {
		fail(s, name+" requires at least two data points")
	}
	return s.Collect(args[0]), s.Collect(args[1])
}

// centred returns the data less their mean, and that mean.
func centred(s *core.Script, data []core.Value) ([]core.Value, float64) {
	mean := exactSum(s, data) / float64(len(data))
	return mapped(data, func(x core.Value) core.Value { return s.Binary(core.Sub, x, core.Float(mean)) }), mean
}

func covariance(s *core.Script, args []core.Value) core.Value {
	xs, ys := paired(s, "covariance", args)
	xs, _ = centred(s, xs)
	ys, _ = centred(s, ys)
	return core.Float(dot(s, xs, ys) / float64(len(xs)-1))
}

// ranks replaces each item by its position in order. Ties share the mean of theirs.
func ranks(s *core.Script, data []core.Value) []core.Value {
	order := sorted(s, s.T.TakeTuple(data))
	return mapped(data, func(x core.Value) core.Value {
		first := sort.Search(len(order), func(i int) bool { return !s.Test(order[i], core.Lt, x) })
		return core.Float(float64(first+sort.Search(len(order), func(i int) bool { return s.Test(x, core.Lt, order[i]) })) / 2)
	})
}

func correlation(s *core.Script, args []core.Value) core.Value {
	xs, ys := paired(s, "correlation", args)
	if method := s.Text(args[2]); method == "ranked" {
		xs, ys = ranks(s, xs), ranks(s, ys)
	} else if method != "linear" {
		s.Raise(core.ValueError, "Unknown method: %s", args[2])
	}
	xs, _ = centred(s, xs)
	ys, _ = centred(s, ys)
	xx, yy := dot(s, xs, xs), dot(s, ys, ys)
	switch {
	case xx == 0 || yy == 0:
		return fail(s, "at least one of the inputs is constant")
	case math.IsNaN(xx + yy):
		return core.Float(xx + yy)
	}
	product := new(big.Float).SetPrec(128).Mul(big.NewFloat(xx), big.NewFloat(yy))
	scale, _ := product.Sqrt(product).Float64()
	return core.Float(dot(s, xs, ys) / scale)
}

func linearRegression(s *core.Script, args []core.Value) core.Value {
	xs, ys := paired(s, "linear regression", args)
	var xMean, yMean float64
	if !args[2].Bool() {
		xs, xMean = centred(s, xs)
		ys, yMean = centred(s, ys)
	}
	xx := dot(s, xs, xs)
	if xx == 0 {
		return fail(s, "x is constant")
	}
	slope := dot(s, xs, ys) / xx
	return regressionType.Make(s.T, core.Float(slope), core.Float(yMean-float64(slope*xMean)))
}

func funcs() []core.Def {
	return []core.Def{
		def("mean(data)", "Return the arithmetic mean, worked out exactly.", mean),
		def("fmean(data, weights=None)", "Return the arithmetic mean, as a float.", floatMean),
		def("geometric_mean(data)", "Return the geometric mean, as a float.", geometricMean),
		def("harmonic_mean(data, weights=None)", "Return the harmonic mean.", harmonicMean),
		def("median(data)", "Return the middle item, or the mean of the middle two.", middle(func(s *core.Script, low, high core.Value) core.Value {
			return s.Binary(core.TrueDiv, s.Binary(core.Add, low, high), core.Int(2))
		})),
		def("median_low(data)", "Return the lower middle item.", middle(func(_ *core.Script, low, _ core.Value) core.Value { return low })),
		def("median_high(data)", "Return the higher middle item.", middle(func(_ *core.Script, _, high core.Value) core.Value { return high })),
		def("median_grouped(data, interval=1.0)", "Estimate the median of data that were rounded to an interval.", groupedMedian),
		def("mode(data)", "Return the first most common item.", mode),
		def("multimode(data)", "List the most common items.", modes),
		def("quantiles(data, *, n: int = 4, method='exclusive')", "List the cuts that divide data into n equally likely parts.", quantiles),
		spread("variance(data, xbar=None)", 1, false, "Return the variance of a sample."),
		spread("pvariance(data, mu=None)", 0, false, "Return the variance of a population."),
		spread("stdev(data, xbar=None)", 1, true, "Return the standard deviation of a sample."),
		spread("pstdev(data, mu=None)", 0, true, "Return the standard deviation of a population."),
		def("covariance(x, y, /)", "Return the covariance of a sample.", covariance),
		def("correlation(x, y, /, *, method='linear')", "Return Pearson's coefficient, or for 'ranked' Spearman's.", correlation),
		def("linear_regression(x, y, /, *, proportional: bool = False)", "Return the slope and intercept of least squares.", linearRegression),
		def("kde(data, h: float, kernel='normal', *, cumulative: bool = False)", "Return a smooth estimate of a distribution.", estimate),
		def("kde_random(data, h: float, kernel='normal', *, seed=None)", "Return a function that draws from that estimate.", estimateRandom),
	}
}

// Module defines the statistics module.
func Module() *core.ModuleDef {
	return &core.ModuleDef{
		Name:  "statistics",
		Setup: setup.Do,
		Doc:   "Averages, spreads and relations of numeric data.",
		Types: []*core.Type{statisticsError, normalType, regressionType.Class()},
		Funcs: slices.Concat(funcs(), privateFuncs()),
		Init: func(t *core.Thread, m *core.Module) error {
			all := t.NewList([]core.Value{t.Text("NormalDist"), t.Text("StatisticsError")})
			for _, fn := range funcs() {
				all.Append(t, t.Text(fn.Sig[:strings.IndexByte(fn.Sig, '(')]))
			}
			m.Set(t, "__all__", all.Value())
			return nil
		},
	}
}
