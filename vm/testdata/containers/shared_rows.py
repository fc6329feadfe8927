"""Sets, views and iterators whose short ways must not show."""
# needs: 3.12
import csv
from collections import OrderedDict, defaultdict, deque
from itertools import batched, combinations, groupby, permutations, product, tee, zip_longest
from operator import attrgetter

# The order of each result, around the sizes at which a table grows.
total = 0
for n in range(0, 45, 2):
    for m in 0, 1, 4, 5, 18, 19, 40:
        for gaps in 0, 3:
            a, b = {i * 24 for i in range(n)}, {i * 40 - 80 for i in range(m)}
            for i in range(gaps):
                a.discard(i * 48)
            c = a.copy()
            c &= b
            c.update(range(m))
            for result in a | b, a & b, a - b, a ^ b, c, [a <= b, a >= b, a.isdisjoint(b), a == b]:
                total = hash((total, *result))
print(total)
print({"ab", ("x", 1), 1.0} & {"".join("ab"), tuple(["x", 1]), 1} == {"ab", ("x", 1), 1}, -1 in {-2}, 2**61 - 1 in {0})

left, right = dict.fromkeys(range(12)), dict.fromkeys(range(8, 30))
del left[9]
print(left.keys() & right.keys(), left.keys() == right.keys(), left.keys().isdisjoint(right.keys()), {8: 0}.keys() < right.keys())
print(list(reversed(left)), list(iter(left.values()))[:2], left.get(9), left.get(9, 1))


class Meddler:
    def __hash__(self):
        return 1

    def __eq__(self, other):
        victim.clear()
        return False


victim = {}
ours, theirs = {Meddler(): 0, 2: 0}, {Meddler(): 0, 2: 0, 3: 0}
victim = ours
try:
    print(ours.keys() & theirs.keys())
except RuntimeError as error:
    print(error)

# A tuple that something has kept is never used again.
kept = []
deque((kept.append(row) or row for row in combinations(range(4), 3)), maxlen=0)
deque(zip(map(kept.append, zip("ab", "cd", "ef"))), maxlen=0)
for a, b, c in zip_longest(zip("xy"), zip("12", "34", "56"), [0], fillvalue="-"):
    kept += a, b, c
for (a,) in zip(zip("pq")):
    kept.append(a)
print(kept, list(zip_longest()), list(zip_longest("a", "bc")), list(zip_longest("ab")))


def stop_at_two(n):
    if n == 2:
        raise StopIteration
    return n


for key, group in groupby(range(5), stop_at_two):
    print(key, end=" ")
print([len(batch) for batch in batched(range(5000), 3000)], list(batched("abcde", 2)), [list(b) for b in tee("ab", 3)], tee("", 0))
print(list(csv.reader(["a,,b,", ",", '"x",y z,"', 'w",é,'])), list(csv.reader([",1,"], quoting=csv.QUOTE_NONNUMERIC)))

# Rotations from every place in the ring, however full it is.
agree = True
for size in range(1, 19):
    ring, plain = deque(), list(range(size))
    ring.extend(plain)
    for turn in [*range(-size - 1, size + 2), 3, 3, -(10**9)]:
        ring.rotate(turn)
        plain = plain[-turn % size :] + plain[: -turn % size]
        agree = agree and list(ring) == plain
print(agree)

for factory in int, list, dict, set, frozenset, type("Count", (int,), {}):
    made = defaultdict(factory)
    print(made[1], type(made[1]).__name__, made[1] is made[2] and factory in (list, dict, set), end=" ")
ordered = OrderedDict([("a", 1), ["b", 2], "c3"])
ordered.move_to_end("c", last=False)
twin = ordered.copy()
print(twin.setdefault("a", 5), twin.setdefault("d"), list(twin.items()), list(ordered))
print(all(list(permutations(range(n), r)) == [p for p in product(range(n), repeat=r) if len(set(p)) == r] for n in range(6) for r in range(6)))


class Plain:
    pass


# What built-ins have looked up before must not outlast a change.
plain, read = Plain(), attrgetter("x")
plain.x = 1
seen = [read(plain), read(plain)]
Plain.x = property(lambda self: 2)
seen += read(plain), read(plain)
del Plain.x
seen += read(plain), read(plain)
Plain.__getattribute__ = lambda self, name: 3
print(seen, read(plain))
for function in str.upper, "a".upper, len, dict.fromkeys:
    try:
        print(list(map(function, ["ab", 5])))
    except TypeError as error:
        print(error)
nan = float("nan")
for items in [3, -(2**63), 9], [1, True], [True, 1], [0.0, -0.0], [nan, 1.0], [1.0, nan, 2.0], [1, 2.5], [2**70, 1], {5, 1}, range(300), b"az", {2: 0}.values():
    print(min(items), max(items), end=" ")
print(sorted([(True, 2), (False, 3), (True, 1), (0, 0)] * 3)[::3], sorted([True, False, 1, 0]), (True, 1) < (False, 2))
for size in 16, 17, 128, 129:
    rows = [(i * 7 % 5, i) for i in range(size)]
    by_key = sorted(rows, key=lambda row: row[0], reverse=True)
    print(by_key == sorted(rows, key=lambda row: (-row[0], row[1])), sorted(map(list, rows)) == [list(row) for row in sorted(rows)], [None] * size == [None for _ in rows])
print([1, nan] == [1, nan], [1, 2] < [1, 2, 0], [1, "a"] == [1, 2], list(reversed("ab")), list(reversed("é!")), list(reversed((1, 2))))
