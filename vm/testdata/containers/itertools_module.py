from itertools import *

from outcomes import check


def take(n, iterable): return list(islice(iterable, n))


check(r'''
take(3, count()), take(3, count(2**63 - 2)), take(2, count(0.5, 2)), count(1), count(1, 1.0), count(step=-2)
count("a")
take(5, cycle("ab")), list(cycle("")), list(repeat(1, 2)), list(repeat(1, -1)), repeat("a"), repeat("a", 2)
list(accumulate([1, 2, 3])), list(accumulate([2, 3], pow, initial=2)), list(accumulate([]))
list(batched("abcde", 2))
list(batched("abc", 2, strict=True))
batched("a", 0)
list(chain("ab", [], [1])), take(3, chain.from_iterable(repeat("xy"))), chain[int]
list(chain([1], 2))
list(compress("abc", [1, 0, 1, 1])), list(dropwhile(bool, [1, 0, 2])), list(takewhile(bool, [1, 0, 2]))
list(filterfalse(None, [0, 1])), list(starmap(pow, [(2, 3), iter([3, 2])])), list(pairwise("abc")), list(pairwise("a"))
[(key, "".join(group)) for key, group in groupby("aAbcC", str.lower)]
[list(group) for _, group in list(groupby("aab"))]
list(islice(range(10), 2, None, 3)), list(islice(range(10), None)), list(islice(range(10), 5, 2))
it = iter(range(10)); list(islice(it, 1, 6, 4)), next(it)
islice([], -1)
islice([], -1, 2)
islice([], 0, 1, 0)
a, b = tee(range(200)); sum(a), next(b), sum(b.__copy__()), sum(b), tee([], 0)
list(zip_longest("ab", [1], fillvalue=0)), list(zip_longest())
list(product("ab", [1, 2])), list(product([0, 1], repeat=2)), list(product()), list(product("a", ""))
["".join(p) for p in permutations("abcd", 2)], ["".join(p) for p in permutations("abc")]
[len(set(permutations(range(5), r))) for r in range(7)], list(permutations(range(6), 4)) == sorted(permutations(range(6), 4))
["".join(c) for c in combinations("abcd", 2)], list(combinations("a", 0)), list(combinations("a", 2))
["".join(c) for c in combinations_with_replacement("abc", 2)], list(combinations_with_replacement("", 1))
combinations("a", -1)
[a + b + c for a, b, c in combinations("abcd", 3)], [(row, x) for row in zip("ab", "cd", "ef") for x, y, z in zip(row, row, row)]
kept = {}; [a for a, b, c in zip(map(kept.setdefault, "xy", product("ab", "c", "d")), "12", "34")], [a for a, b, c in kept.values()], kept
[a for a, b, c in product("a", repeat=4)]
product(repeat=-1)
''')
