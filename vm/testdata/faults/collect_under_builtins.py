# gc.collect must not finalize what a built-in further out is holding.
# needs: 3.12
import gc
import itertools
import math


class Item:
    def __init__(self, size):
        gc.collect()
        self.size, self.alive = size, True

    def __del__(self):
        self.alive = False

    def __lt__(self, other):
        assert self.alive and other.alive
        return self.size < other.size

    def __add__(self, other):
        assert self.alive and getattr(other, "alive", True)
        return Item(self.size + getattr(other, "size", other))

    def __eq__(self, other):
        return self.size == other.size

    def __hash__(self):
        return self.size

    def __repr__(self):
        return f"{self.size}{'' if self.alive else ' (finalized)'}"

    __radd__ = __mul__ = __rmul__ = __add__


def items():
    for size in 1, 0, 3, 2:
        yield Item(size)
    gc.collect()


print(min(items()), max(items()), min([1, 2, 3], key=Item), sum(items()), math.prod(items()), math.sumprod(items(), items()))
print(list(zip(items(), items())), list(zip(items(), items(), strict=True)), list(itertools.zip_longest(items(), items())))
print(list(map(lambda *row: row, items(), items())), list(itertools.compress(items(), items())))
print(sorted(set(items()).intersection(items())))
a, b, c, d = items()
print(a, b, c, d)
a, *b, c = items()
print(a, b, c)
