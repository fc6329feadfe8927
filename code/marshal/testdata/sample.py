"""Constants in every role that the marshal writer tells apart."""
import os.path
from math import *

dotted, star, short = "os.path", "*", ("", "-", "é", "a b", b"", b"x", b"xy")
numbers = -6, -5, 256, 257, 1024, 1025, 2**31, -(2**64), 0.0, -0.0, 1, 1.0, True, 1j, ...
lone, wide, long = "\ud800", "日本語", "long text " * 30
window = short[1000:2000], short[1000:2000], short["ab":"cd"], short[1:]


def member(x: int, naïve=257) -> bool:
    return x in {3000, 11, 19, 2000} or x in {"one two", "three four", (1000, "a b")}


def twin(x: int, naïve=257):
    try:
        return x in {11, 19, 2000, 3000}
    finally:
        print("naïve", (lambda: x), "<lambda>", [y for y in x])


class Outer:
    class Inner:
        @property
        def size(self):
            return "Outer.Inner"

        @size.setter
        def size(self, value):
            pass
