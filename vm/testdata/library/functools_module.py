import collections.abc as abc
from functools import *


def show(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as e:
        print(source, "->", type(e).__name__, e)


def original(a: int):
    "The doc."


original.mark = 1


@wraps(original)
def wrapper(): ...


print(wrapper.__name__, wrapper.__doc__, wrapper.__annotations__, wrapper.mark, wrapper.__wrapped__ is original)

for root in "__lt__", "__le__", "__gt__", "__ge__":
    @total_ordering
    class Box:
        def __init__(self, n): self.n = n
        def __eq__(self, other): return self.n == other.n
        locals()[root] = lambda self, other: getattr(self.n, root)(getattr(other, "n", other))

    print(root, [(Box(n) < Box(1), Box(n) <= Box(1), Box(n) > Box(1), Box(n) >= Box(1)) for n in range(3)])
    print(Box.__ge__(Box(1), ""), Box.__lt__(Box(1), ""))


@lru_cache(2)
def square(n):
    print("computing", n)
    return n * n


class Cell:
    def describe(self, *args, **kwargs): return type(self).__name__, args, kwargs
    on = partialmethod(describe, True, how="a")
    nested = partialmethod(on, 2, how="b")
    shared = partialmethod(classmethod(lambda cls, n: (cls.__name__, n)), 3)
    plain = partialmethod(isinstance, object)

    @cached_property
    def size(self):
        print("measuring")
        return 7

    @singledispatchmethod
    def take(self, arg): return "object"

    @take.register
    def _(self, arg: int | float): return "number"


class Slotted:
    __slots__ = ()
    size = cached_property(len)


@singledispatch
def kind(arg): return "object"


for cls in abc.Sized, abc.Iterable, abc.Sequence, abc.MutableMapping, bool:
    kind.register(cls)(lambda arg, name=cls.__name__: name)


class Late: ...


class Both:
    def __len__(self): ...
    def __iter__(self): ...


cell = Cell()
for line in """
total_ordering(Late)
[square(n) for n in (1, 2, 1, 3, 2)], square.cache_info(), square.cache_parameters(), square.__name__
lru_cache(abs).cache_parameters(), lru_cache(-1)(abs).cache_info(), cache(abs).cache_info()
lru_cache("a")
cell.on(1, why=2), cell.nested(), Cell.on(cell), Cell.shared(), cell.plain(), cell.on.__self__ is cell
partialmethod(len, 1, a=2)
partialmethod(1)
cell.size, cell.size, vars(cell)
Slotted().size
cell.take(1.5), cell.take(""), cell.take.__name__
cell.take()
kind([]), kind({}), kind(True), kind(1), kind(x for x in ()), kind(Late()), len(kind.registry)
abc.Sequence.register(Late), kind(Late()), kind.dispatch(str)(0)
kind(Both())
kind()
kind.register(1, len)
""".strip().splitlines():
    show(line)
