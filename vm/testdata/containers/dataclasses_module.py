from dataclasses import *

from outcomes import check


@dataclass(order=True)
class Point:
    x: int
    y: int = 0
    tags: list[str] = field(default_factory=list, compare=False, repr=False)

@dataclass(frozen=True, slots=True)
class Scaled:
    origin: Point = field(hash=False)
    _: KW_ONLY
    factor: InitVar[int] = 1
    size: "int" = field(init=False, default=0)
    def __post_init__(self, factor): object.__setattr__(self, "size", self.origin.x * factor)

@dataclass(slots=True)
class Labelled(Point):
    def __str__(self): return "at " + super().__repr__()

def define(**body):
    return dataclass(type("C", (), {"__annotations__": dict.fromkeys("ab", int), **body}))


check(r'''
Point(1), Point(1) == Point(1, 0, ["a"]), Point(1) < Point(1, 2), Point(1) == (1, 0), Point.__match_args__, Point.__doc__
Point()
str(Labelled(1))
hash(Point(1))
p = Point(1); p.x = p; p
s = Scaled(Point(2), factor=3); s, hash(s) == hash((6,)), Scaled.__slots__, Scaled.__doc__, [f.name for f in fields(s)]
s.size = 1; s
del s.origin; s
asdict(s), astuple(s), asdict(Point({"k": (Point(1),)})), replace(s, factor=5), is_dataclass(s), is_dataclass(1)
replace(s, size=1)
asdict(Point)
define(a=1)
define(b=[])
define(c=field())
define(b=field(kw_only=True))(1, b=2)
field(default=1, default_factory=list)
dataclass(type("Thawed", (Scaled,), {}))
C = make_dataclass("C", ["a", ("b", int, 5)], namespace={"total": lambda self: self.a + self.b}); C(1), C(1).total(), C.__module__
make_dataclass("C", ["class"])
''')
