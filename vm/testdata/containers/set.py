from outcomes import check


class Sub(set): pass

class Clears:
    def __hash__(self): return 1
    def __eq__(self, other): s.clear(); return False

def history(seed):
    """Mix all operations; the order of the result depends on each of them."""
    def pick(n):
        nonlocal seed
        seed = (seed * 1103515245 + 12345) % 2**31
        return (seed >> 8) % n
    s, trail = set(), []
    for _ in range(300):
        items = [pick(500) * 37 - 99 for _ in range(pick(60))]
        other = [set, list, dict.fromkeys, frozenset][pick(4)](items)
        name = ["union", "intersection", "difference", "symmetric_difference", "update", "difference_update",
                "symmetric_difference_update", "update", "intersection_update", "union"][pick(10)]
        result = getattr(s, name)(other)
        s = s if result is None else result
        if s and pick(2):
            s.pop()
        trail.append(tuple(s))
    return hash(tuple(trail))


check(r'''
set(), frozenset(), set([3, 1, 2]), frozenset([1]), Sub([1]), Sub()
set([100, 8, 16, -1, 2.5, 2**65, (1, 2)]), set(range(0, 200, 16))
[history(seed) for seed in range(8)]
set([[]])
nan = float("nan"); s = set([nan, 0.5, -1, 2**62, True]); s.update(range(2, 40)); nan in s, 1.0 in s, -1.0 in s, 2.0**62 in s, -2 in s
s = set([1, 2, 3]); s | {4}, s & {2, 9}, s - {1}, s ^ {3, 4}, type(frozenset(s) | s), type(Sub() | s)
s | [4]
s.union(), s.union([4], (5,)), s.intersection([1, 2], [2]), s.difference([1], [2])
s <= s, s < s, s > {1}, s == frozenset(s), s != [1], s.issubset(range(9)), s.issuperset([1]), s.isdisjoint([7])
s < [1]
s.remove(9)
s.discard(9); s.add(1.0); s
s -= s; s.pop()
s = {frozenset([1])}; {1} in s, s.remove({1}), s
hash(frozenset()), hash(frozenset([1, 2, 3])), hash(frozenset([frozenset([0])]))
hash(s)
f = frozenset([1]); frozenset(f) is f, f.copy() is f
s = {1}; [s.add(n + 1) for n in s]
s = {Clears()}; s.add(Clears()); len(s)
Sub([1]).__reduce__(), iter({1}).__reduce__(), iter({1}).__length_hint__()
set(iterable=[])
''')

# Hashes whose low bits agree, and equal items of different types.
family = [frozenset(items) for items in ((), (1,), (65,), (1.0, 65), (True, 2), (-1,), (-2,), (2**70, "a"), ("a",), range(64), range(70))]
for a in family:
    print("".join(str((a <= b) + 2 * (a > b) + 4 * a.issubset(set(b))) for b in family), len(a | family[3] | family[7]))
print([(len(a - b), len(a & b), a.isdisjoint(b)) for a in family[2::3] for b in family])
