"""What the eval loop does itself gives the same results as the general protocols."""
import sys

from outcomes import attempt


class Grid:
    def __getitem__(self, key, default="default"):
        if key == "fail":
            raise KeyError(key)
        return key, default

    @property
    def size(self):
        return self.width * 2

    @property
    def measure(self):
        return len

    @property
    def cells(self):
        yield from "ab"


def use(grid):
    return [1, grid[0], grid[1, 2], grid[grid[3]], grid[1:2], grid.measure("abc"), list(grid.cells), "last"]


def use_in_generator(grid):
    yield [1, grid[0], grid[grid[3]], grid.measure("abc"), (yield grid[4]), list(grid.cells)]


grid = Grid()
for _ in range(2):
    print(use(grid), list(use_in_generator(grid)), attempt(lambda: grid["fail"]))
size = lambda: grid.size
print(attempt(size), attempt(size))
Grid.__getattr__ = lambda self, name: name
print(attempt(size))
del Grid.__getattr__
grid.width = 4
print(size(), size())
Grid.size.__init__(str.upper)
print(attempt(size)[:9])
Grid.__getitem__ = lambda self, key: "changed"
print(use(grid)[1])
del Grid.__getitem__
print(attempt(use, grid))


class Endless:
    __getitem__ = lambda self, key: self[key]
    deeper = property(lambda self: self.deeper)


print(attempt(lambda: Endless()[0])[:14], attempt(lambda: Endless().deeper)[:14])
print([attempt(lambda: text[i]) for text in ("abc", "aéc", b"abc") for i in (-4, -3, -1, 0, 2, 3, -(2**63))])


class Meta(type):
    label = property(lambda cls: cls.__name__.lower())


class Base(metaclass=Meta):
    limit = 1

    def __new__(cls, *args):
        return super().__new__(cls)

    @classmethod
    def make(cls):
        return cls.__name__

    @property
    def kind(self):
        return "base"


class Derived(Base):
    @classmethod
    def make(cls):
        return super().make(), super().limit, type(super().kind).__name__

    def describe(self):
        return super().kind, super().make(), super().limit, super().__class__.__name__, attempt(lambda: super(Derived, self).lost)


class Liar:
    __class__ = property(lambda self: Base)


for limit in (2, 3):
    print(Derived.make(), Derived(1).describe(), Derived.label, [x.__class__.__name__ for x in (1, Derived(), Liar(), Base)])
    Base.limit, Derived.__name__ = limit, "Renamed"
print([isinstance(x, classes) for x in (True, Derived(), Liar()) for classes in (int, Base, (str, int), (str, (Base,)), ())])
print(attempt(isinstance, 1, (int, 1)), attempt(isinstance, 1, (str, 1)))


def pair(a, b):
    return a, b


def guarded_pair():
    try:
        return 1, 2
    finally:
        print("finally")


def unpack():
    a, b = pair(1, 2)
    a, b = pair(b, a)
    both = c, d = pair(a, b)
    (e, f), g = pair(pair(3, 4), 5)
    h, h = pair(6, 7)
    i, j = pair(8, 9) if a else both
    k, l = guarded_pair()
    m, n = Grid2()[0]
    return a, b, both, c, d, e, f, g, h, i, j, k, l, m, n


class Grid2:
    def __getitem__(self, key):
        return key, key + 1


print(unpack())


def comprehensions(items):
    shrinking = list(items)
    growing = list(items)
    return (
        [x for x in items], [x for x in items if x % 2], [x + y for x in items for y in items], [x for x in range(5, 0, -2)],
        [shrinking.pop() for _ in shrinking], [growing.append(x + 1) or x if x < 9 else x for x in growing][:12],
        len([x for x in range(10_000)]), attempt(lambda: [1 // (3 - x) for x in range(2**31 - 1)])[:17],
    )


print(comprehensions((1, 2, 3)), comprehensions([]))


def interleaved():
    a, b = [], []
    for i in range(40):
        a.append(i)
        if i % 7 == 0:
            b.append([i] + a[-2:])
    return a == list(range(40)), b


print(interleaved())
table = {1: "one"}
print([(table.get(k), table.get(k, 0), next(iter([k])), len(table), type(k)) for k in (1, 2)], attempt(lambda: table.get()))
print([(r, len(r), list(r), r.start, r.stop, r.step) for r in (range(3), range(-2), range(5, 1), range(5, 1, -3))], attempt(range, 1, 2, 0))
print([(a == b, a != b) for a, b in ((True, True), (True, False), (b"a", b"a"), (b"a", b"b"))], True < False, (1 + 2j) * 2 + 1j)


def orders(a, b):
    return "".join(("y" if a < b else "n", "y" if a <= b else "n", "y" if a == b else "n", "y" if a != b else "n", "y" if a > b else "n"))


words = ["", "a", "b", "ab", "ac", "".join(["a", "b"]), "é", "è", "abc"]
print([orders(a, b) for a in words for b in words], [orders(a, b) for a in (0.0, 1.5, float("nan")) for b in (-0.0, 1.5, float("nan"))])
for a in (0, -3, 2**62 + 1, 1.5, -0.0, 1e200):
    print([attempt(f) for b in (0, 2, 0.5, -0.0) for f in (lambda: a + b, lambda: a - b, lambda: a * b, lambda: a / b)], a + 1, a * 2, attempt(lambda: a**2))
print([attempt(lambda: sequence * n) for sequence in ([1], "a", b"b", (2,)) for n in (-1, 2, 1.5)])


class Items(list):
    pass


class Number(int):
    pass


print(Items("ab"), type(Items()).__name__, attempt(lambda: Items(x=1)), Number("12", base=8), type(Number()).__name__)
Items.__init__ = lambda self, *args: self.append(args)
print(Items("ab"))
data = b"abcdef"
print([data[i:j] for i in (None, -9, -2, 1, 9) for j in (None, -1, 2)], data[:] is data, [orders(a, b) for a in (b"", b"a", b"ab") for b in (b"a", b"b")])


class Bag:
    pass


def contents(bag):
    return bag.item


bags = [Bag(), Bag()]
for bag, name in zip(bags, ("item", "".join(["it", "em"]))):
    bag.__dict__[name] = name.upper()
print([contents(bag) for bag in bags * 2])
del bags[1].item
print(attempt(contents, bags[1]))
