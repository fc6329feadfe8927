"""Searches, copies and comparisons whose common cases take a short way."""

import heapq
import itertools
import math
import random
from collections import OrderedDict, namedtuple
from fractions import Fraction


class Equal:
    def __eq__(self, other): return True


class Text(str):
    def __eq__(self, other): return other == 1


values = [0, 1, 1.0, True, -0.0, 2**53 + 1, 2.0**53, 2**64, 2.0**64, 1 + 0j, "", "a", "ba", b"a", None, (), (1,), [1], [1.0], {1}]
for sought in values:
    print(repr(sought), values.count(sought), values.index(sought), sought in tuple(values[::2]), [Equal(), Text("a")].count(sought))
print(values.count(Equal()), [1, "a", 1.0, (1,)].count(Text("a")), [math.nan, 1].count(math.inf), ([7] * 9 + [8, 7]).count(7))
print([1, 2, 1].index(1, 1, 99), (1, 2, 1).index(1, -1))


class Shrinking:
    def __eq__(self, other): return victim.clear()


victim = [1, Shrinking(), 2, 2]
print(victim.count(2), victim)


class Items(list): pass


class Backwards(list):
    def __iter__(self): return reversed(self)


class Pairs(tuple):
    def __iter__(self): return iter("ab")


for source in Items([1, 2, 3]), Backwards([1, 2, 3]), Pairs((1, 2)), namedtuple("P", "x y")(1, 2):
    grown = [0]
    grown += source
    print(list(source), tuple(source), grown, sorted(source), dict.fromkeys(source))
own = Items([1, 2])
own.extend(own)
print(own, dict.fromkeys("abca"), dict.fromkeys({3: 1, 2: 1}, 0), dict({1: 2}.items()), dict.fromkeys(b""))

first, second = OrderedDict.fromkeys("abcdefghijkl"), OrderedDict.fromkeys("xabycdefghijklz")
del second["x"], second["y"], second["z"]
print(first == second, second == first, OrderedDict({1: 0, 2: 0}) == OrderedDict({1.0: 0, 2.0: 0}))
second.move_to_end("c")
print(first == second, first != second, first == dict(second))

second.move_to_end("l", last=False)
del second["c"]
backward = reversed(second)
print(next(backward), list(backward), list(second), list(reversed(OrderedDict())))

for start, added in (
    (list(range(16)), [3, -1]), (list(range(16)), [3, 3.0]), ([k / 2 for k in range(16)], [-0.0, 2.0]), ([0.0] * 8, [math.nan]),
    ([k / 2 for k in range(16)], [1.0, math.nan]),
    (list("abcdefghijklmnop"), ["é", "c"]), ([(k // 2, k % 2 == 1) for k in range(16)], [(3, 1), (2,)]), ([(1, 0.0)] * 8, [(1, -0.0)]),
    ([None] * 8, []), (list(range(16)), [2, "a"]), ([(1, None)] * 8, [(0, None)]), ([(1, None)] * 8, [(1, 2)]),
):
    try:
        print(sorted(start + added))
    except TypeError as error:
        print(error)


class Two:
    def __index__(self): return len("abcd"[::2])


def inner():
    yield len([1, 2, 3, 4][::-3])


row, data = list(range(8)), bytearray(b"abcdefgh")
start = 1
row[start:3], data[start:3] = inner(), inner()
print(row, data, row[5 : Two() : -1], data[start :: Two()], data[start:3] + data[::-1])
same = words = ["a"]
words *= 1
print(same is words, words)

for totals in [1, 3, 6], (0.5, 0.5, 2), range(1, 4), Items([1, 2, 9]), {0: 1, 1: 2, 2: 3, -1: 3}, iter([1, 2, 3]), [1, 2]:
    try:
        print(random.Random(1).choices("abc", cum_weights=totals, k=8))
    except (TypeError, ValueError) as error:
        print(error)

for choose in heapq.nsmallest, heapq.nlargest:
    print([choose(n, [(1, "a"), (0, "b"), (1, "c"), (0, "d")], key=lambda pair: pair[0]) for n in (1, 2, 9)], choose(1, []))

print([[len(batch) for batch in itertools.batched([0] * n, size)] for n, size in ((0, 2), (4, 2), (5, 2), (2500, 1200))])
print([round(Fraction(top, bottom)) for top in (5, -5, 7, -7, 2**61 - 1, 2**63 - 1) for bottom in (2, 3, 2**61 - 2, 2**62)])
print(math.lcm(0, 0), math.lcm(4, 0, 6), math.lcm(-4, 6, 35), math.lcm(2**62, 3, 10**30), math.lcm(-(2**63), 1))
print(math.prod([2**32, 2**31, 2, -1]), math.prod([True, 3, 0.5]), math.sumprod([2**62, 2**62, True], [2, -3, True]))


def options(*, a=1, b, c=3, d=4): return a, b, c, d


print(options(b=2), options(b=2, c=5), options(d=0, a=0, b=0))
options.__kwdefaults__ = {"d": 8, "b": 6, "a": 5, "c": 7}
print(options(), options(b=0))
del options.__kwdefaults__["d"]
try:
    options()
except TypeError as error:
    print(error)
