"""Print correctly rounded results for TestCorrectlyRounded. It needs mpmath.

    python record.py 150 | gzip -n > exact.txt.gz
"""

import math
import random
import sys
from collections.abc import Callable
from fractions import Fraction

import mpmath

mpmath.mp.prec = 300


def spread(low: int, high: int) -> float:
    return math.ldexp(random.uniform(1, 2), random.randint(low, high))


def signed(low: int, high: int) -> float:
    return random.choice([-1, 1]) * spread(low, high)


def positive() -> float:
    return random.choice([spread(-1074, 1022), spread(-4, 4), 1 + signed(-52, -2)])


def moderate() -> float:
    return random.choice([signed(-60, 8), signed(-3, 3), random.uniform(-709, 709)])


def anything() -> float:
    return random.choice([signed(-60, 1022), signed(-8, 8), signed(-3, 3)])


def power() -> tuple[float, float]:
    x = positive()
    return x, random.choice([random.uniform(-745, 709), signed(-3, 3)]) / math.log(x)


ARGUMENTS: dict[str, Callable[[], tuple[float, ...]]] = {
    "power": power,
    "atan2": lambda: (anything(), anything()),
    "hypot": lambda: (anything(), anything()),
    "gamma": lambda: (random.choice([random.uniform(-180, 171), signed(-50, 3)]),),
    **dict.fromkeys(["log", "log2"], lambda: (positive(),)),
    "exp": lambda: (moderate(),),
    **dict.fromkeys(["sin", "cos", "tan", "atan"], lambda: (anything(),)),
    **dict.fromkeys(["asin", "acos"], lambda: (random.choice([signed(-60, -1), 1 - spread(-53, -2)]),)),
}


def main(count: int) -> None:
    random.seed(1)
    for name, arguments in ARGUMENTS.items():
        for _ in range(count):
            args = arguments()
            exact = mpmath.log(*args, 2) if name == "log2" else getattr(mpmath, name)(*args)
            print(name, float(Fraction(str(exact))), *args)


if __name__ == "__main__":
    main(int(sys.argv[1]))
