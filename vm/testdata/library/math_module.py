import cmath
import math

CASES = r"""
math.sin(1), math.cos(1e22), math.tan(0.5), math.exp(1), math.log(10), math.log(8, 2), math.log10(1000), math.log(10**400)
math.asin(0.3), math.acos(-0.3), math.atan2(-1, -2), math.sinh(2), math.tanh(0.5), math.acosh(2), math.log1p(2), math.gamma(5)
math.floor(-0.5), math.ceil(1e22), math.trunc(-1.5), math.fmod(-7, 2), math.remainder(7, 2), math.modf(-1.5), math.frexp(8)
math.fsum([0.1] * 10), math.fsum([1e100, 1, -1e100]), math.sumprod([0.1] * 10, [1] * 10), math.prod([2, 3], start=4)
math.hypot(1e200, 1e200), math.dist((1, 1), (4, 5)), math.nextafter(0, -1, steps=2), math.ulp(1), math.isclose(1, 1 + 1e-10)
math.factorial(25), math.comb(100, 40), math.comb(5, 7), math.perm(10**20, 2), math.gcd(12, -18), math.lcm(4, 6, 10)
math.isqrt(2**63 - 1), math.isqrt(10**80 - 1), math.isqrt(10**80)
math.sqrt(-1)
math.log(0)
math.exp(1000)
math.pow(0, -1)
math.factorial(-1)
math.sin("1")
cmath.sqrt(-4), cmath.sqrt(complex(-4, -0.0)), cmath.exp(1j), cmath.log(-1), cmath.polar(1j), cmath.rect(2, 0.5)
cmath.acos(2), cmath.atan(2j), cmath.tanh(1000), cmath.cosh(complex("inf")), cmath.isnan(cmath.nanj)
cmath.atanh(1)
"""

for case in CASES.strip().splitlines():
    try:
        print(ascii(eval(case)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))
