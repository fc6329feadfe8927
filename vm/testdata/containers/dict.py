from outcomes import check


class Missing(dict):
    def __missing__(self, key): return key * 2

class Keys:
    def keys(self): return "ab"
    def __getitem__(self, key): return key.upper()

class Clears:
    def __hash__(self): return 1
    def __eq__(self, other): d.clear(); return False

def churn():
    d = {}
    for i in range(3000):
        d[i * 64] = i
        if i % 3:
            del d[next(iter(d))]
    return len(d), next(iter(d)), next(reversed(d)), all(d[key] * 64 == key for key in d)


check(r'''
dict(a=1), dict([(1, 2), "ab"], c=3), dict(Keys()), dict.fromkeys("ab"), Missing.fromkeys([1], 0)
dict([1])
dict(["abc"])
dict({}, {})
d = {1: "a", 1.0: "b", True: "c"}; d
d[2]
d[()]
d[[]]
del d[2]; d
Missing()[4], Missing().get(4), 4 in Missing()
d = dict(a=1, b=2, c=3); d.pop("a"), d.pop("z", 0), d.popitem(), d.setdefault("b"), d.setdefault("e"), d
d.pop("z")
{}.popitem()
{1: 2} | {1: 3, 4: 5}, type(Missing() | {})
d |= [(1, 2)]; d
d | [(1, 2)]
{1: 2} == {1.0: 2.0}, {1: 2} != {1: 3}, {} == []
{} < {}
d = {}; d[1] = d; d[2] = d.values(); d
d = dict(a=1, b=2); d.keys(), d.values(), d.items(), d.keys().mapping
list(reversed(d)), list(reversed(d.items())), list(reversed(d.values()))
("a", 1) in d.items(), ("a", 2) in d.items(), 1 in d.items(), 2 in d.values()
k = {1: 0, 2: 0}.keys(); k & [2, 3], k | [3], k - [1], k ^ [2, 3], [1, 5] - k, k.isdisjoint([3])
k == {1, 2}, k < {1, 2, 3}, k >= {1}, {1, 2} == k, k == [1, 2], k != k
{1: [], 2: 3}.items() ^ {1: [], 2: 4}.items() == {(2, 3), (2, 4)}
hash(k)
[d.pop(key) for key in d]
d = {1: 1}; [(d.pop(key), d.setdefault(key + 1)) for key in d]
d = {Clears(): 1}; d[Clears()] = 2; len(d)
it = iter(dict(a=1, b=2).items()); next(it); it.__length_hint__(), it.__reduce__(), list(it)
churn()
proxy = type(int.__dict__)({1: 2}); proxy, str(proxy), proxy[1], len(proxy), proxy.get(3), proxy | {3: 4}, proxy == {1: 2}
proxy[1] = 3; proxy
proxy |= {}; proxy
type(proxy)([])
''')


class Forgiving(dict):
    def __delitem__(self, key):
        print("asked to delete", key)


class Noisy(Forgiving):
    pass


table = Noisy()
table[b"a", b"b"] = 1
del table[b"a", b"b"]
Forgiving.__setitem__ = lambda self, key, value: print("asked to set", key)
table[2] = 2
del Forgiving.__setitem__
table[3] = 3
print(table, (b"a", b"b") in table, (b"a", b"c") < (b"a", b"\xff"), (b"ab",) == (b"a" + bytes([98]),), (b"a",) == ("a",))
