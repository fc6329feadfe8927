# Each kind of pattern.
from outcomes import show


class Point:
    __match_args__ = ("x", "y")
    def __init__(self, x, y): self.x, self.y = x, y

def describe(value):
    match value:
        case None | True: return "singleton"
        case 0 | "zero": return "literal"
        case int(n) if n < 0: return "negative", n
        case [first, *rest, (a, b)]: return first, rest, a, b
        case []: return "empty"
        case {"kind": kind, **rest}: return kind, rest
        case Point(0, y=y) | Point(y, 0): return "axis", y
        case Point(_, _, _): return "never"
        case str() as text: return text
    return "other"

for value in (None, 0, -3, 3, [1, 2, 3, [4, 5]], (), {"kind": 1, "x": 2}, {}, Point(0, 5), Point(6, 0), Point(1, 1), "ab"):
    show(lambda: describe(value))
