"""Abstract base classes for numbers."""

from abc import ABCMeta, abstractmethod

__all__ = ["Number", "Complex", "Real", "Rational", "Integral"]

def _required(name):
    def method(self, *operands): raise NotImplementedError
    method.__name__ = method.__qualname__ = name
    return abstractmethod(method)

def _operators(names): return {f"__{name}__": _required(f"__{name}__") for name in names.split()}

class Number(metaclass=ABCMeta):
    """Any kind of number."""
    __slots__, __hash__ = (), None

class Complex(Number):
    """A number with the operations of complex."""
    __slots__ = ()
    vars().update(_operators("complex add radd neg pos mul rmul truediv rtruediv pow rpow abs eq"))
    real, imag, conjugate = property(_required("real")), property(_required("imag")), _required("conjugate")
    def __bool__(self): return self != 0
    def __sub__(self, other): return self + -other
    def __rsub__(self, other): return -self + other

class Real(Complex):
    """A number with the operations of float."""
    __slots__ = ()
    vars().update(_operators("float trunc floor ceil round floordiv rfloordiv mod rmod lt le"))
    def conjugate(self): return +self
    real, imag = property(conjugate), property(lambda self: 0)
    def __complex__(self): return complex(float(self))
    def __divmod__(self, other): return self // other, self % other
    def __rdivmod__(self, other): return other // self, other % self

class Rational(Real):
    """A ratio of integers, in lowest terms."""
    __slots__ = ()
    numerator, denominator = property(_required("numerator")), property(_required("denominator"))
    def __float__(self): return int(self.numerator) / int(self.denominator)

class Integral(Rational):
    """A number with the operations of int."""
    __slots__ = ()
    vars().update(_operators("int pow lshift rlshift rshift rrshift and rand xor rxor or ror invert"))
    numerator, denominator = property(lambda self: +self), property(lambda self: 1)
    def __index__(self): return int(self)
    def __float__(self): return float(int(self))

Complex.register(complex)
Real.register(float)
Integral.register(int)
