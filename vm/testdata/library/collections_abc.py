import abc
from collections.abc import *


def show(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as e:
        print(source, "->", type(e).__name__, e)


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): ...

    @property
    @abc.abstractmethod
    def name(self): ...


class Square(Shape):
    name = "square"


class Table(MutableMapping):
    def __init__(self, *args, **kwargs):
        self.cells = {}
        self.update(*args, **kwargs)

    def __getitem__(self, key): return self.cells[key]
    def __setitem__(self, key, value): self.cells[key] = value
    def __delitem__(self, key): del self.cells[key]
    def __iter__(self): return iter(self.cells)
    def __len__(self): return len(self.cells)
    def __repr__(self): return f"Table({self.cells})"


class Row(MutableSequence):
    def __init__(self, items): self.items = list(items)
    def __getitem__(self, i): return self.items[i]
    def __setitem__(self, i, value): self.items[i] = value
    def __delitem__(self, i): del self.items[i]
    def __len__(self): return len(self.items)
    def insert(self, i, value): self.items.insert(i, value)
    def __repr__(self): return f"Row({self.items})"


class Bag(MutableSet):
    def __init__(self, items=()): self.items = dict.fromkeys(items)
    def __contains__(self, item): return item in self.items
    def __iter__(self): return iter(self.items)
    def __len__(self): return len(self.items)
    def add(self, item): self.items[item] = None
    def discard(self, item): self.items.pop(item, None)
    def __repr__(self): return f"Bag({list(self)})"


class Stubborn(Generator):
    def send(self, value): return value
    def throw(self, *args): return None


class Polite(Stubborn):
    def throw(self, *args): return Generator.throw(self, *args)


kinds = Hashable, Iterable, Iterator, Reversible, Generator, Sized, Callable, Set, Mapping, Sequence, MutableSequence, Buffer
for value in 1, "", b"", bytearray(), [], (), {}, {}.keys(), set(), range(1), iter([]), (x for x in ()), len, Row(""):
    print(type(value).__name__, [kind.__name__ for kind in kinds if isinstance(value, kind)])

table, row, bag = Table({"a": 1}, b=2), Row("abca"), Bag([1, 2, 3])
for line in """
Shape()
Square()
setattr(Square, "area", len), abc.update_abstractmethods(Square).__abstractmethods__, Square().name
Shape.register(int), isinstance(True, Shape), issubclass(str, Shape)
Mapping()
table.get("a"), table.get("z", 0), "b" in table, table.keys(), list(table.items()), list(table.values())
table == {"a": 1, "b": 2}, table == 1, ("a", 1) in table.items(), 2 in table.values(), table.keys() & "az"
table.setdefault("c", 3), table.setdefault("c", 4), table.pop("a"), table.pop("a", None), table.popitem(), table
table.pop("a")
table.update([(1, 2, 3)])
table.update([(1, 2)]), table.clear(), table
table.popitem()
reversed(table)
table.get()
list(row), list(reversed(row)), "c" in row, row.count("a"), row.index("a", 1), row.index("b", -3, -1)
row.index("z")
row.append(1), row.extend(row), row.pop(), row.pop(0), row.remove("c"), row.reverse(), row.__iadd__("x")
row.clear(), row
bag <= {1, 2, 3}, bag < {1, 2, 3}, bag > {1}, bag == {3, 2, 1}, bag == [1, 2, 3], bag.isdisjoint([4])
bag & [3, 1], bag | [4], bag - [1], [1, 5] - bag, bag ^ [3, 4], bag._hash() == hash(frozenset(bag))
bag | 1
bag.__ior__([7]).__iand__({1, 2, 7}).__ixor__([2, 8]).__isub__([1]), bag.pop(), bag.__ixor__(bag)
bag.remove(5)
Stubborn().close()
Polite().close(), next(Polite())
Polite().throw(KeyError, KeyError("k"))
Callable[[int, str], float], Callable[..., None], Callable[[], int].__args__, Mapping[str, int], Sequence.__module__
Callable[int]
Callable[int, int]
""".strip().splitlines():
    show(line)

match Table(x=1), Row("ab"):
    case {"x": x}, [first, *rest]:
        print(x, first, rest)
