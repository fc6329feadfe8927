import copy
import math
from decimal import *
from fractions import Fraction

D = Decimal


def show(source):
    getcontext().clear_flags()
    try:
        result = repr(eval(source))
    except Exception as e:
        result = f"{type(e).__name__} {e}"
    print(source, "->", result, sorted(flag.__name__ for flag, is_set in getcontext().flags.items() if is_set))


tiny = Context(prec=3, Emin=-5, Emax=5, traps=[], rounding=ROUND_DOWN)
for line in """
D(" -1_000.50 "), D("1e-7"), D("٣.5"), D("-inf"), D("sNaN012"), D((1, (0, 4, 2), -3)), D(10**30), D(), D(True)
D(0.1), D.from_float(-0.0), D(1e22)
D("1.2.3")
D([1])
D(None)
D("0.1") + D("0.20"), 1 - D("1.00"), D("1.5") * -4, D("1e30") + 1, D("1e-30") - 1
D(1) / 3, D("2.40") / 2, D(1000) / 100, D("1e3") / 8, D(-7) // 2, D(-7) % 2, divmod(D("7.5"), 2), D(7).remainder_near(2)
D(1) / 0
D(0) / 0
D("1e50") // 1
D(1) + 1.0
D("9e999999") * 10
D(2).sqrt(), D("0.0144").sqrt(), D(1).exp(), D(-1000).exp(), D(10).ln(), D("0.99999").ln(), D(2).log10(), D("1e9").log10()
D(2) ** 100, D("1.10") ** 3, D(2) ** -3, D(4) ** D("0.5"), D("1.0001") ** 12345, D(-3) ** 3, pow(D(7), 222, 1000)
D(-2) ** D("0.5")
[D("-2.5").quantize(D(1), mode) for mode in (ROUND_UP, ROUND_DOWN, ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, ROUND_HALF_EVEN, ROUND_05UP)]
D("1e27").quantize(D("0.01"))
round(D("2.675"), 2), round(D("3.5")), math.floor(D("-0.1")), int(D("-9.9")), float(D("0.1")), D("1.250").as_integer_ratio()
int(D("nan"))
D("1.200").normalize(), D("1200").to_eng_string(), D("1.2e4").to_eng_string(), D("-1.50").as_tuple(), D("123e5").adjusted()
D(1).next_plus(), D(0).next_minus(), D(2).fma(3, 4), D(5).scaleb(-3), D(1100).logical_xor(D(1010)), D(1234).rotate(-2), D(12).shift(2)
D("1.0").compare_total(D(1)), D(-3).max_mag(2), D("nan").min(1), D("1.0").same_quantum(D("7.7")), D("-0").number_class()
D("0.5") == 0.5, D("0.1") < 0.1, D("0.25") == Fraction(1, 4), D(1) == "1", D("nan") != D("nan"), D("1.00") == 1
D("nan") < 1
hash(D("0.5")) == hash(0.5), hash(D("1e30")) == hash(10**30), hash(D("-0.1")) == hash(Fraction(-1, 10))
[format(D("-1234567.895"), spec) for spec in ("", ".2f", ",.0f", "020,.1f", ".3e", "E", ".4g", ".1%", "*^16")]
format(D("-0.001"), "z.1f"), format(D("1e5"), "f"), format(D("1e5"), ""), format(D("inf"), "010"), format(D(0), ".2e")
format(D(1), "d")
tiny.divide(2, 3), tiny.multiply(D("1e5"), 100), tiny.divide(D("1e-5"), 30), tiny.create_decimal("12345"), tiny
getcontext(), BasicContext, (twin := copy.deepcopy(tiny)).traps == tiny.traps, issubclass(Underflow, Inexact)
Context(prec=0)
Context(rounding="up")
Context(prec=MAX_PREC).divide(1, 8)
""".strip().splitlines():
    show(line)

with localcontext(prec=50) as inner:
    inner.traps[Inexact] = True
    print(D(1) / 64, getcontext() is inner)
    show("D(1) / 7")
print(getcontext().prec)
