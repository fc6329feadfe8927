package statistics

import (
	"math"

	"github.com/pyc/pyc/internal/num/libm"
	"github.com/pyc/pyc/vm/internal/core"
)

// A kernel is a distribution around zero. A bounded one lies between -1 and 1.
type kernel struct {
	density, cumulative func(x float64) float64
	bounded             bool
}

func findKernel(name string) *kernel {
	switch name {
	case "normal", "gauss":
		return &kernel{standard.density, standard.cumulative, false}
	case "logistic":
		return &kernel{
			func(x float64) float64 { return 0.5 / (1 + libm.Cosh(x)) },
			func(x float64) float64 { return 1 - 1/(libm.Exp(x)+1) }, false,
		}
	case "sigmoid":
		return &kernel{
			func(x float64) float64 { return 1 / math.Pi / libm.Cosh(x) },
			func(x float64) float64 { return 2 / math.Pi * libm.Atan(libm.Exp(x)) }, false,
		}
	case "triangular":
		return &kernel{
			func(x float64) float64 { return 1 - math.Abs(x) },
			func(x float64) float64 { return 0.5 + x - x*math.Abs(x)/2 }, true,
		}
	case "cosine":
		return &kernel{
			func(x float64) float64 { return math.Pi / 4 * libm.Cos(math.Pi/2*x) },
			func(x float64) float64 { return (libm.Sin(math.Pi/2*x) + 1) / 2 }, true,
		}
	case "rectangular", "uniform":
		return polynomialKernel(1.0 / 2)
	case "parabolic", "epanechnikov":
		return polynomialKernel(-3.0/4, 3.0/4)
	case "quartic", "biweight":
		return polynomialKernel(15.0/16, -15.0/8, 15.0/16)
	case "triweight":
		return polynomialKernel(-35.0/32, 105.0/32, -105.0/32, 35.0/32)
	}
	return nil
}

// polynomialKernel returns the kernel whose density is a polynomial in x².
func polynomialKernel(coefficients ...float64) *kernel {
	integrated := make([]float64, len(coefficients))
	for i, c := range coefficients {
		integrated[i] = c / float64(2*(len(coefficients)-i)-1)
	}
	return &kernel{
		func(x float64) float64 { return polynomial(x*x, coefficients...) },
		func(x float64) float64 { return 0.5 + x*polynomial(x*x, integrated...) }, true,
	}
}

// inverse finds by halving the x below which a share p lies.
func (k *kernel) inverse(p float64) float64 {
	low, high := -64.0, 64.0
	if k.bounded {
		low, high = -1, 1
	}
	for range 64 {
		if middle := (low + high) / 2; k.cumulative(middle) < p {
			low = middle
		} else {
			high = middle
		}
	}
	return high
}

// An estimator is the function that kde or kde_random returns. It sees later changes to the data.
type estimator struct {
	core.Object
	data, random core.Value
	kernel       *kernel
	width        float64
	cumulative   bool
}

var estimatorType = core.Plan("statistics._Estimator", core.Struct[estimator], &core.ObjectType, 0)

func newEstimator(s *core.Script, args []core.Value) *estimator {
	e := core.New[estimator](s.T, estimatorType)
	e.data, e.width, e.kernel = args[0], args[1].Float(), findKernel(s.Text(args[2]))
	if s.Len(e.data) == 0 {
		fail(s, "Empty data sequence")
	}
	switch first := s.Item(e.data, core.Int(0)); {
	case !first.Is(core.IntType) && !first.Is(core.FloatType):
		s.Raise(core.TypeError, "Data sequence must contain ints or floats")
	case e.width <= 0:
		s.Raise(statisticsError, "Bandwidth h must be positive, not h=%s", args[1])
	case e.kernel == nil:
		s.Raise(statisticsError, "Unknown kernel name: %s", args[2])
	}
	return e
}

func estimate(s *core.Script, args []core.Value) core.Value {
	e := newEstimator(s, args)
	e.cumulative = args[3].Bool()
	return s.Attr(e.Value(), "evaluate")
}

func estimateRandom(s *core.Script, args []core.Value) core.Value {
	e := newEstimator(s, args)
	e.random = s.Call(s.Import("random", "Random"), args[3])
	return s.Attr(e.Value(), "draw")
}

func evaluate(s *core.Script, args []core.Value) core.Value {
	e := core.As[estimator](args[0])
	var total, count float64
	s.ForEach(e.data, func(item core.Value) {
		switch x := (args[1].Float() - s.Float(item)) / e.width; {
		case e.kernel.bounded && x > 1 && e.cumulative:
			total++
		case e.kernel.bounded && math.Abs(x) > 1:
		case e.cumulative:
			total += e.kernel.cumulative(x)
		default:
			total += e.kernel.density(x)
		}
		count++
	})
	if !e.cumulative {
		count *= e.width
	}
	return s.Binary(core.TrueDiv, core.Float(total), core.Float(count))
}

func draw(s *core.Script, args []core.Value) core.Value {
	e := core.As[estimator](args[0])
	centre := s.Float(s.Method(e.random.Or(core.None), "choice", e.data))
	return core.Float(centre + e.width*e.kernel.inverse(s.Float(s.Method(e.random, "random"))))
}

func defineKernels() {
	estimatorType.Define(&core.Spec{Methods: []core.Def{
		def("evaluate(self, x: float)", "Return the estimate at x.", evaluate),
		def("draw(self)", "Return a random number from the estimate.", draw),
	}})
}
