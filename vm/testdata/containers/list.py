from outcomes import check


class Clears:
    def __init__(self, victim): self.victim = victim
    def __eq__(self, other): self.victim.clear(); return False
    def __index__(self): self.victim.clear(); return 1
    def __repr__(self): self.victim.clear(); return "cleared"

class Sub(list):
    def __init__(self, items, label=None): super().__init__(items); self.label = label

def nest(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


check(r'''
list(), list("ab"), list(range(3)), list({1: 2})
list(1)
list([], [])
list(iterable=[])
a = list(range(10)); a[::3], a[-2::-4], a[5:2], a[-99:99], a[10**30:], a[True]
a[10]
a[-11]
a[10**30]
a["x"]
a[::0]
a[1.0:]
a[2:5] = "x"; a
a[5:2] = [7, 7]; a
a[::2] = range(5); a
a[::2] = [1]; a
a[1:2] = 3; a
a[::2] = 3; a
a[:0] = a; a
a[::-1] = a; a
del a[::3]; a
del a[-2::-5]; a
del a[:2]; del a[-1]; del a[0]; a
del a[99]; a
a = [1, 2, 3]; a.insert(-9, 0); a.insert(99, 4); a.insert(-1, 9); a
a.pop(), a.pop(0), a.pop(-2), a
a.pop(5)
[].pop()
a.remove(2); a
a.remove(2)
[1, 2, 1.0, True].count(1), [1, 2, 1].index(1, 1), [1, 2, 1].index(1, -1, 10**30)
[1, 2].index(2, 0, 1)
[1].index(1, None)
a = [1]; a += "ab"; a *= 2; a.extend(a); a.reverse(); a
[1] + (2,)
[1] * 2.0
[0] * -1, 2 * [1, 2], [] * 10**18
[0] * 10**18
[1, 2] < [1, 2, 0], [2] > [1, 9], [1] == [1.0], [] != [], [1, "a"] <= [1, "b"]
[1] < ["a"]
[1] < (1,)
nan = float("nan"); [nan] == [nan], nan in [nan]
hash([])
a = [1]; a.append(a); a
b = [1]; b.append(b); a == b
repr(nest(200_000))
a = [1, 2]; a.insert(0, Clears(a)); 2 in a, a
a = [1, 2]; a.insert(0, Clears(a)); repr(a)
a = [1, 2]; a[Clears(a)]
a = [1, 2]; a[Clears(a):]
a = [1, 2]; a.insert(0, Clears(a)); a == [0, 1, 2]
a = [1, 2, 3]; it = iter(a); next(it); a.append(4); it.__length_hint__(), it.__reduce__(), list(it), it.__reduce__()
it = reversed(a); next(it); it.__setstate__(1); it.__length_hint__(), list(it)
it = reversed(a); a.clear(); list(it)
s = Sub("ab", label=1); s, s.label, type(s + s), type(s[:]), type(s.copy())
queue = list(range(5000)); sum(queue.pop(0) for _ in range(4998)), queue
''')


class Twice(list):
    def __iter__(self):
        return iter(self[:] * 2)


for convert in list, tuple, set:
    original = [1, 2]
    copies = [convert(original), *map(convert, (original, (3,), Twice([4]), "a")), convert(Twice([5])), convert(n for n in original)]
    original.clear()
    print(copies, convert(copies[0]) is copies[0])
    try:
        convert(7)
    except TypeError as error:
        print(error)
