"""Flags, traps and roundings of the commonest operations on short numbers."""
import contextvars
import zlib
from decimal import ROUND_UP, Context, Decimal, Inexact, getcontext, localcontext


def show(action, context):
    try:
        result = repr(action())
    except (ArithmeticError, TypeError) as error:
        result = type(error).__name__
    print(result, sorted(signal.__name__ for signal, raised in context.flags.items() if raised), context.rounding)


class Money(Decimal):
    pass


cent, third = Decimal("0.01"), Decimal(1) / 3
for traps in [], [Inexact]:
    for action in (
        lambda: Decimal("1.005").quantize(cent),
        lambda: Decimal("1.001").quantize(cent, ROUND_UP),
        lambda: Decimal("1.001").quantize(cent, None),
        lambda: Decimal("1.001").quantize(cent, "sideways"),
        lambda: Decimal("1e9").quantize(cent),
        lambda: (third * 3, cent + 1),
        lambda: (-third, abs(third), +third),
        lambda: (1 / Money(8), Money(7) // 2, -7 % Money(2), True + cent, 2**70 * cent),
        lambda: cent / 0,
        lambda: Decimal("9e999999") * 10,
        lambda: Decimal("1e999999") + Decimal("1e-999999"),
        lambda: Decimal("1e999999") % 3,
        lambda: Decimal("sNaN") - 1,
        lambda: cent + 0.5,
        lambda: getcontext().divide(1, 7),
        lambda: getcontext().add("1", 7),
        lambda: [Decimal(s) for s in (" 1_0 ", "١٢", "-0", "nan7", "1e999999999999999999", -(2**63))],
        lambda: Decimal("1e9999999999999999999"),
        lambda: Decimal("1x"),
    ):
        with localcontext(Context(prec=6, traps=traps)) as context:
            show(action, context)

with localcontext(Context(capitals=0)):
    print(Decimal("1e5"), repr(Decimal("-1e-9")))

variables = [contextvars.ContextVar(str(n)) for n in range(9)]


def among_many_variables():
    for variable in variables:
        variable.set(Context(prec=1))
    getcontext().prec = 3
    return Decimal(2) / 3


print(contextvars.Context().run(among_many_variables), Decimal(2) / 3)

# Coefficients on both sides of one word and of two, at precisions that round them.
edges = [Decimal(n + offset).scaleb(shift, Context(prec=50)) for n in (7, 2**64, 10**28, 2**128, 10**38) for offset in (-1, 0) for shift in (0, -20)]
for precision in 19, 20, 28, 38, 39:
    with localcontext(Context(prec=precision, rounding=ROUND_UP, traps=[])):
        results = [(a + b, a - b, a * b, a / b, a % b, a.quantize(b)) for a in edges for b in edges]
        print(zlib.crc32(repr(results).encode()))

for spec in "07", "+07.1f", "0<7", "<07", "0<07", "007":
    try:
        print(format(Decimal("1.25"), spec))
    except ValueError as error:
        print(error)
