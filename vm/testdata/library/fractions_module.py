import math
import numbers
from fractions import Fraction as F

CASES = r"""
F(6, -4), F("1.5e-2"), F(" 3/4 "), F(0.1), F(F(1, 2), 3), str(F(4, 2))
F(1, 6) + F(1, 10), 1 - F(1, 3), F(2, 3) * 6, 2 / F(-4, 3), divmod(F(7, 2), F(-1, 3)), F(2, 3) ** -2, 4 ** F(1, 2), F(1, 2) + 0.25
F(1, 2) == 0.5, F(1, 3) < 0.3333333333333333, hash(F(1, 2)) == hash(0.5), hash(F(-1, 3)), round(F(5, 2)), round(F(1, 8), 2), math.ceil(F(-1, 2))
F(math.pi).limit_denominator(1000), format(F(1, 3), ".5f"), format(F(-12345, 7), ",.3e"), format(F(1, 3), ">6"), format(F(1, 8), "g")
[isinstance(x, numbers.Rational) for x in (1, 1.0, F(1))], isinstance(1j, numbers.Real), sorted(numbers.Rational.__abstractmethods__)[-3:]
F(1, 0)
F("1/-2")
F(1) + "a"
"""

for case in CASES.strip().splitlines():
    try:
        print(ascii(eval(case)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))

# The limit may be any number.
print([F(math.pi).limit_denominator(limit) for limit in (1e3, 7.5, F(4), F(9, 2), True, math.inf)])
for limit in 0.5, F(1, 2), None:
    try:
        F(1, 3).limit_denominator(limit)
    except (TypeError, ValueError) as error:
        print(repr(error))
