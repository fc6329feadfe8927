# A NaN in a result has one sign, whichever NaN or infinity caused it.
import cmath
import struct

edges = 0.0, -0.0, 2.0, -2.0, cmath.inf, -cmath.inf, cmath.nan, -cmath.nan


def signs(function, x, y):
    try:
        z = function(complex(x, y))
    except ValueError:
        return "!!"
    marks = {"7ff8000000000000": "+", "fff8000000000000": "-"}
    return "".join(marks[struct.pack(">d", part).hex()] if part != part else "." for part in (z.real, z.imag))


def rect(z):
    return cmath.rect(z.real, z.imag)


for name in "acos acosh asin asinh atan atanh cos cosh exp log log10 sin sinh sqrt tan tanh rect".split():
    function = rect if name == "rect" else getattr(cmath, name)
    print(name, *("".join(signs(function, x, y) for y in edges) for x in edges))
