from outcomes import check


def numbers(n, spread, seed=1):
    result = []
    for _ in range(n):
        seed = (seed * 6364136223846793005 + 1442695040888963407) % 2**64
        result.append((seed >> 20) % spread - spread // 2)
    return result

class Boxed:
    def __init__(self, n): self.n = n
    def __lt__(self, other): return self.n < other.n

KEYS = [
    int, float, str, Boxed, lambda n: n / 7 if n % 2 else n // 7, lambda n: n << 70, lambda n: "shared prefix é%d" % n,
    lambda n: (n // 5, str(n)), lambda n: (str(n // 5), n % 3), lambda n: [n], lambda n: n * -0.0,
    lambda n: "a" * (n % 200) + "\0" * (n % 3), lambda n: ("long first item %d!" % (n % 2) * 3, n % 3 / 2, n % 5)[: 2 + n % 2],
]

def is_stable(values, key, reverse):
    keys = list(map(key, values))
    order = sorted(range(len(keys)), key=keys.__getitem__, reverse=reverse)
    pairs = zip(order, order[1:])
    if reverse:
        return len(set(order)) == len(keys) and all(keys[j] < keys[i] or not keys[i] < keys[j] and i < j for i, j in pairs)
    return len(set(order)) == len(keys) and all(keys[i] < keys[j] or not keys[j] < keys[i] and i < j for i, j in pairs)

def sorts_all(values):
    return all(is_stable(values, key, reverse) for key in KEYS for reverse in (False, True))

nan = float("nan")


check(r'''
[sorts_all(numbers(n, 20)) for n in (0, 1, 2, 3, 17, 63, 64, 65, 700)]
sorts_all(numbers(600, 2**40))
sorts_all(list(range(200)) * 2 + numbers(30, 400) + list(range(300, 0, -1)))
sorts_all([n // 3 for n in range(200, 0, -1)])
sorted([2**63 - 1, -2**63, 0, -1]), sorted([float("inf"), -0.0, 0.0, -1e300, 5e-324])
sorted(["b", "", "a\0", "a", "é", "\U0001f600", "\uffff"])
sorted([3, nan, 1, 2, nan, 0]), sorted([{1, 2}, {3}, {1}, set()])
sorted([1, "a"])
sorted([(1, "a"), (1, 2)])
sorted([(), (1,), ()]), sorted([True, 0, 0.5])
sorted([1], key=1)
a = [3, 1, 2]; a.sort(key=lambda n: a.append(n) or n)
a
a = [3, 1, 2]; a.sort(key=lambda n: 1 / (n - 2))
a
''')
