from _collections import OrderedDict, _count_elements, _tuplegetter, defaultdict, deque

from outcomes import check


class Point(tuple):
    x = _tuplegetter(0, "the first")

def shuffle():
    d = OrderedDict.fromkeys(range(50))
    for i in range(2000):
        d.move_to_end(i * 7 % 50, last=i % 5 == 0)
    return list(d)[:8], all(key in d for key in range(50))


check(r'''
d = deque("abc", 4); d.append(1); d.append(2); d.appendleft(3); d, d.maxlen, d[0], d[-1]
d.insert(0, 1)
d = deque(range(10)); d.rotate(3); d.rotate(-15); del d[2]; d.insert(-2, "x"); d.remove(9); d[1] = 0; d
d.extendleft("ab"); d.reverse(); d.pop(), d.popleft(), d.index("x"), d.count(0), list(reversed(d))
d[99]
d[1:]
deque().pop()
deque([], -1)
deque("ab") + deque("c"), deque("ab", 3) * 5, deque("a") < deque("b"), deque("a") == ["a"]
[d.pop() for _ in d]
d = deque(); d.append(d); d
d = deque(range(5000)); sum(d.popleft() for _ in range(4998)), d
d = defaultdict(list, a=[1]); d["b"].append(2); d, d.get("c"), d.copy(), {1: 2} | d, d.__reduce__()[:2]
defaultdict()[1]
defaultdict(1)
o = OrderedDict(a=1, b=2, c=3); o.move_to_end("a"); o.move_to_end("c", False); o, o.keys(), list(reversed(o.items()))
o == dict(a=1, b=2, c=3), o == OrderedDict(a=1, b=2, c=3), o | {"d": 4}, o.copy()
o.popitem(), o.popitem(last=False), o.setdefault("z", 0), o.pop("b"), o, OrderedDict()
o.move_to_end("q")
o = OrderedDict(a=1, b=2); [o.move_to_end(key) for key in o]
shuffle()
counts = {"a": 0.5}; _count_elements(counts, "abab"); counts
Point([7]).x, Point.x.__doc__
Point().x
Point([7]).x = 1; 0
''')
