# Where the eval loop's short ways with built-ins, slices and keywords must give way.
import gc
import math


def attempt(function, *args):
    try:
        return function(*args)
    except Exception as error:
        return type(error).__name__


def extremes(a, b):
    return min(a, b), max(a, b)


nan = float("nan")
for pair in (1, 2), (-5, -7), (1, 1.0), (0.0, -0.0), (-0.0, 0.0), (nan, 1.0), (1.0, nan), (True, 1), (2**70, 3), ("b", "a"), (1, "a"):
    print(attempt(extremes, *pair))
print(attempt(lambda: min()), attempt(lambda: max(1)), min(3, 2, 1))
print([attempt(lambda: math.sqrt(x)) for x in (4.0, -0.0, -1.0, nan, math.inf, 9, "a")])


def counted(source, start=0):
    pairs = []
    for i, item in enumerate(source, start):
        pairs.append((i, item))
        if item == "grow":
            source.append("more")
    return pairs


print(counted(["a", "grow"]), counted("ab"), counted((1, 2, 3), 2**63 - 2), counted([1, 2], -(2**63) - 1), counted([1], True))


class Doubling(enumerate):
    def __next__(self):
        i, item = super().__next__()
        return 2 * i, item


def shared():
    pairs = enumerate([10, 20, 30, 40])
    for i, item in pairs:
        print(i, item, next(pairs))
    for i, i in enumerate([5, 6]):
        print(i)
    for i, item in Doubling([1, 2]):
        print(i, item)


shared()


class Echo:
    def __getitem__(self, key):
        return key


def slices(a, i, j):
    print(a[i:j], a[:j], a[i::j], a[i : (i := j)], a[i if j else 0 :])
    a = a[j:i:-1]
    return a


print(slices(Echo(), 1, 3), slices([0, 1, 2, 3, 4], 1, 3), slices("abcde", -4, 2), attempt(slices, 1, 2, 3))


def take(*args, **keywords):
    keywords["taken"] = True
    return args, keywords


class Options:
    values = {"b": 2}

    def keys(self):
        return ["c"]

    def __getitem__(self, key):
        return 3


def spread(mapping):
    options = Options()
    return take(**mapping), take(1, **options.values), take(**mapping, **options.values), take(**{}), take(a=1, **options)


given = {"a": 1}
print(spread(given), given, Options.values, spread(Options())[0], attempt(spread, 1), attempt(spread, {1: 2}), attempt(spread, {"b": 1}))


class Scope(dict):
    def __init__(self, outer):
        self.outer = outer


class Stack(list):
    __slots__ = ("name",)

    def __init__(self, name, *items):
        super().__init__(items)
        self.name = name


class Returning:
    def __init__(self, result):
        return result


scopes = [Scope(1), *map(Scope, (2, 3))]
scopes[0]["x"] = 1
print(scopes, [scope.outer for scope in scopes], Stack("s", 1, 2), Stack(name="t").name, attempt(list, map(Returning, [None, 1])))

large = [-(2**200), -(2**64), -1, 0, 2**63 - 1, 2**63, 2**200, 7**17000]
print([sum(a < b for b in large) for a in large], large == sorted(large[::-1]), max(large[:-1]), large.index(2**63))
print([hash((a + b, a - b, a * b)) % 997 for a in large for b in large])

whole = frozenset(range(40))
for part in {1, 9, 17}, {3, 35, 131, -1}, set(range(0, 64, 3)), set(range(5, 200)), {0.5, 2.0, True}, set():
    print(list(whole - part)[:9], list(whole & part)[:9], list(part - whole)[:9], part <= whole)
    part.add(2)
    part.discard(9)
    print(list(part & whole)[:9], min(part), whole.isdisjoint(part))


def ordered(a, b):
    return [1 if a < b else 0, 1 if a <= b else 0, 1 if a == b else 0, 0 if a != b else 1, 1 if not a > b else 0, 1 if a >= b else 0]


print(ordered(1.0, 2.0), ordered(2.0, 1.0), ordered(0.0, -0.0), ordered(nan, 1.0), ordered(nan, nan))


class Missing(dict):
    def __missing__(self, key):
        return "missing"


class Short(bytes):
    def __len__(self):
        return 1

    def __getitem__(self, i):
        return "own"


for mapping in {1: 2}, Missing({1: 3}):
    get = mapping.get
    print(mapping.get(1), mapping.get(2), get(1), get(2, 0), attempt(get, []), attempt(get), attempt(lambda: dict.get([], 1)))
for data in b"abc", Short(b"abc"), b"":
    print(len(data), [attempt(lambda: data[i]) for i in (0, 2, 3, -1, True)])


def ranges():
    kept = (i for i in range(2))
    outer = iter(range(2))
    rows = [[(i, j) for j in range(i)] for i in range(3)] + [list(kept), [i for i in outer]]
    for i in range(5):
        for j in range(3):
            if j == i:
                break
        rows.append((j, next(outer, None), next(kept, None)))
    return rows


print(ranges(), {n % 3: n for n in range(200)}, len({n: n for n in range(200)}), {n: 0 for n in "abcdef"}, {n: 0 for n in [1] * 7})
print(list(zip([1, 2], (3,), [4, 5])), list(zip(*[iter([1, 2, 3, 4, 5])] * 2)), attempt(list, zip([1], [2, 3], strict=True)))


class Top:
    level = 0


class Left(Top):
    pass


class Right(Top):
    pass


class Bottom(Left, Right):
    pass


instances = [Top(), Left(), Right(), Bottom()]
for instance in instances:
    vars(instance)
for owner, level in (Top, 1), (Right, 2), (Top, 3), (instances[1], 4), (Left, property(lambda self: 5)), (Bottom, 6):
    owner.level = level
    print([instance.level for instance in instances])


# An iterator that the gc module has shown is not used again.
def two_ranges():
    for _ in range(1):
        yield
    for _ in range(5):
        yield


def two_lists(items=[0, 1, 2, 3, 4]):
    for _ in items[:1]:
        yield
    for _ in items:
        yield


for loops in two_ranges(), two_lists():
    next(loops)
    shown = [o for o in gc.get_referents(loops) if type(o).__name__.endswith("_iterator")]
    next(loops)
    print([list(it) for it in shown], len(list(loops)))
