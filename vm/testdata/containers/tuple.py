from outcomes import attempt, check


class Sub(tuple):
    def __init__(self, items, label=None): self.label = label


class Box(list):
    def __hash__(self): return len(self)


check(r'''
tuple(), tuple("a"), (1, (2,), [])
t = (1, 2, 3); tuple(t) is t, t[:] is t, t * 1 is t, t + () is t
t[::-1], t[1:], t[-1], t * 2, t + t, t * 0
t[3]
t["a"]
t + [1]
t[0] = 1; t
tuple(iterable=())
t.index(3), t.count(2.0), 2 in t, t.__getnewargs__()
t.index(9)
hash(()), hash((1, 2)), hash((1.5, (-1, 2**70)))
hash(([],))
t = ((1, 2), 0.5, tuple(range(20))); hash(t) == hash(t) == hash(((1, 2), 0.5, tuple(range(20)))), hash(t)
t = ((1, 2), []); attempt(hash, t), attempt(hash, t)
t = (1,); [t := (t, t) for _ in range(20)]; hash(t)
box = Box(); t = ((box, 0), 1); hash(t); box.append(1); ((box, 0), 1) in {t}
rows = [(1, 2), [1, 3], (1, 3.0), (1, 3), (1,)]; rows.index((1, 3)), rows.count((1, 3)), [1, 2] in rows, rows.index((True,))
(1, 2) < (1, 3), (1,) < (1, 0), ("a", 1.5) > ("a", 1), () >= ()
(1, "a") < (1, 2)
a = []; t = (a,); a.append(t); t
s = Sub("ab", label=1); s, s.label, type(s[:]), type(s * 1), s == ("a", "b")
it = iter((1, 2)); next(it); it.__reduce__(), it.__length_hint__()
list(reversed((1, 2, 3))), type(reversed(())).__name__
''')
