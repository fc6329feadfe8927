from collections import ChainMap, Counter, UserDict, UserList, UserString, namedtuple


def show(source):
    try:
        print(source, "->", repr(eval(source)))
    except Exception as e:
        print(source, "->", type(e).__name__, e)


class Doubling(UserDict):
    def __missing__(self, key):
        return key * 2


Point = namedtuple("Point", "x, y z", defaults=[0])
point, letters, few = Point(1, y=2), Counter("mississippi"), Counter(i=5, s=-1, q=2)
chain, names, word = ChainMap({"a": 1}, {"a": 2, "b": 3}), UserList([3, 1, 2]), UserString("Hello, World")
for line in """
point, point.y, point._asdict(), point._replace(z=9), Point._make("abc"), point == (1, 2, 0), point.__getnewargs__()
Point._fields, Point._field_defaults, Point.__doc__, Point.x.__doc__, Point.__module__, Point.__new__.__defaults__
namedtuple("T", "a def a _b c", rename=True)._fields, namedtuple("One", "a")(1), namedtuple("Empty", "")(), Point.__match_args__
Point(1)
Point._make([1])
point._replace(w=1)
setattr(point, "x", 1)
namedtuple("T", "a a")
namedtuple("T", "_a")
namedtuple("class", "a")
namedtuple("T", ["a b"])
namedtuple("T", "a", defaults=(1, 2))
letters, letters["z"], letters.total(), letters.most_common(2), "".join(letters.elements()), Counter(), Counter(a=[], b=1)
[Counter({n: n * 7 % 5 - 2 for n in range(12)}).most_common(k) for k in (-1, 0, 1, 4, 99)], Counter(a=2**40, b=1.5).most_common(1)
letters + few, letters - few, letters | few, letters & few, +few, -few
letters == Counter(letters, z=0), letters < letters + few, letters >= few, letters != {}
letters.copy().__iadd__(few), letters.copy().__isub__(few), letters.copy().__ior__(few), letters.copy().__iand__(few)
few.update("iq", z=1), few.subtract({"i": 10}), few.subtract("q"), few.__delitem__("nothing"), few, few.__reduce__()
letters + {}
Counter.fromkeys("a")
chain, chain["a"], chain.get("c", 0), len(chain), list(chain), "b" in chain, bool(ChainMap()), chain.parents, dict(chain)
chain.new_child(c=4), chain.copy(), chain | {"d": 5}, {"d": 5, "a": 0} | chain, ChainMap.fromkeys("ab", 1)
chain["c"]
chain.pop("b")
chain.__delitem__("b")
chain.pop("b", None), chain.popitem(), chain["a"]
chain.popitem()
Doubling(a=1)["b"], Doubling(a=1).get("b"), UserDict({1: 2}) | {3: 4}, {3: 4} | UserDict({1: 2}), UserDict.fromkeys("a").copy()
UserDict()[1]
UserDict() | 1
names + (4,), (0,) + names, 2 * names, names[1:], type(names[1:]), names == [3, 1, 2], names < UserList([4]), names.index(2, 1)
names.sort(reverse=True), names.append(0), names.extend(names[:1]), names.pop(), names.__iadd__("a"), names.copy()
word.upper(), type(word.strip()), word.split(", "), word.find(UserString("W")), word.center(14, "*"), word[0], word.encode(None)
word + 1, 1 + word, word * 2, UserString("%s!") % word, int(UserString("12")), hash(word) == hash(str(word)), "W" in word
word.replace(UserString("l"), "L", 2), word.startswith("H"), word.partition(","), UserString("{}").format(1), word == "Hello, World"
""".strip().splitlines():
    show(line)
