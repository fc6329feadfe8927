from outcomes import check

BIG = 10**20

check(r'''
range(3), range(1, 9, 2), list(range(9, 0, -4)), list(range(0)), range(True)
range()
range(1, 2, 3, 4)
range(1.0)
range(1, 2, 0)
r = range(2, 20, 3); len(r), r[-1], r[1:4], r[::-1], r[9:], r.start, r.stop, r.step, list(reversed(r))
r[6]
r["a"]
r.start = 1; r
5 in r, 6 in r, 20 in r, -1 in r, 5.0 in r, "a" in r, r.index(8), r.count(8), r.count(8.0), r.index(8.0)
r.index(9)
r.index("a")
range(0) == range(5, 2), range(1, 2, 5) == range(1, 3, 7), r == range(2, 18, 3), r != r, hash(r) == hash(range(2, 18, 3))
r < r
r = range(-BIG, BIG, 7); r[-1], r[BIG // 7], r[::BIG], bool(r), r[5] in r, r.index(r[-2]), next(reversed(r))
len(r)
list(range(2**63 - 2, 2**63 + 1)), list(reversed(range(-2**63, -2**63 + 2))), list(range(0, -2**63 - 1, -2**63))
it = iter(range(5)); next(it); it.__reduce__(), it.__length_hint__(), it.__setstate__(2), list(it)
it = iter(range(BIG, BIG + 3)); next(it); type(it).__name__, it.__reduce__(), list(it)
slice(1), slice(1, 2), slice("a", None, []).step, slice(1, 2, 3).__reduce__()
slice(None).indices(5), slice(None, None, -1).indices(5), slice(-9, 9, 2).indices(5), slice(-1, None).indices(BIG)
slice(1).indices(-1)
slice(1, 2, 0).indices(1)
slice("a").indices(1)
slice(1, 2) == slice(1, 2), slice(1, 2) < slice(1, 3), hash(slice(1, 2, 3))
''')
