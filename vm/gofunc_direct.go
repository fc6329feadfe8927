package vm

import "github.com/pyc/pyc/vm/internal/core"

// A directCall calls a Go function without reflection, which takes several times
// as long. It returns an absent value for arguments that need converting or are wrong.
type directCall func(in *Interpreter, args []core.Value) (core.Value, error)

// directCallOf returns nil unless fn has one of the commonest signatures.
func directCallOf(fn any) directCall {
	switch fn := fn.(type) {
	case func(int) int:
		return unary(fn, exactInt, intResult)
	case func(int) bool:
		return unary(fn, exactInt, boolResult)
	case func(float64) float64:
		return unary(fn, exactFloat, floatResult)
	case func(string) string:
		return unary(fn, exactString, (*Interpreter).encodeString)
	case func(string) int:
		return unary(fn, exactString, intResult)
	case func(string) bool:
		return unary(fn, exactString, boolResult)
	case func(int, int) int:
		return binary(fn, exactInt, intResult)
	case func(float64, float64) float64:
		return binary(fn, exactFloat, floatResult)
	case func(string, string) string:
		return binary(fn, exactString, (*Interpreter).encodeString)
	case func(string, string) bool:
		return binary(fn, exactString, boolResult)
	}
	return nil
}

func unary[A, R any](fn func(A) R, argument func(core.Value) (A, bool), result func(*Interpreter, R) (core.Value, error)) directCall {
	return func(in *Interpreter, args []core.Value) (_ core.Value, err error) {
		defer catchPanic(&err)
		if len(args) == 1 {
			if a, ok := argument(args[0]); ok {
				return result(in, fn(a))
			}
		}
		return core.Value{}, nil
	}
}

func binary[A, R any](fn func(A, A) R, argument func(core.Value) (A, bool), result func(*Interpreter, R) (core.Value, error)) directCall {
	return func(in *Interpreter, args []core.Value) (_ core.Value, err error) {
		defer catchPanic(&err)
		if len(args) == 2 {
			a, aOK := argument(args[0])
			if b, bOK := argument(args[1]); aOK && bOK {
				return result(in, fn(a, b))
			}
		}
		return core.Value{}, nil
	}
}

func exactInt(v core.Value) (int, bool) {
	return v.Int(), v.IsSmallInt() && int64(v.Int()) == v.Int64()
}

func exactFloat(v core.Value) (float64, bool) { return v.AsFloat() }

func exactString(v core.Value) (string, bool) {
	if s := v.Str(); s != nil && s.IsASCII() {
		return s.String(), true
	}
	return "", false
}

func intResult(_ *Interpreter, n int) (core.Value, error)       { return core.Int(n), nil }
func floatResult(_ *Interpreter, f float64) (core.Value, error) { return core.Float(f), nil }
func boolResult(_ *Interpreter, b bool) (core.Value, error)     { return core.Bool(b), nil }
