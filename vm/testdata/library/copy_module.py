import copy
import copyreg
from collections import OrderedDict, namedtuple
from datetime import UTC, datetime


class Node:
    def __init__(self, *children): self.children = list(children)
    def method(self): return self


class Slotted:
    __slots__ = "a", "__b", "__dict__"


class Custom:
    def __copy__(self): return "shallow"
    def __deepcopy__(self, memo): return "deep", type(memo).__name__


class Stateful(list):
    def __getstate__(self): return [1]
    def __setstate__(self, state): self.restored = state


class Named:
    def __reduce__(self): return "name"


class Opaque:
    __reduce_ex__ = __reduce__ = None


inner = [1]
nested = {"a": inner, "b": (inner, 2), "c": (1, "x"), "d": {1}, "e": OrderedDict(k=inner)}
shallow, deep = copy.copy(nested), copy.deepcopy(nested)
print(shallow == deep == nested, shallow["a"] is inner, deep["a"] is inner, deep["a"] is deep["b"][0] is deep["e"]["k"])
print(deep["c"] is nested["c"], deep["d"] is nested["d"], copy.copy(nested["b"]) is nested["b"], copy.deepcopy(len) is len)

loop = Node()
loop.children += [loop, loop.method, (loop.children,)]
twin = copy.deepcopy(loop)
print(twin is loop, twin.children[0] is twin, twin.children[1]() is twin, twin.children[2][0] is twin.children)
print(copy.copy(loop).children is loop.children)

slotted = Slotted()
slotted.a, slotted.extra = inner, 2
twin = copy.deepcopy(slotted)
print(twin.a, twin.a is inner, twin.extra, copyreg._slotnames(Slotted))
print(copy.copy(Custom()), copy.deepcopy([Custom()]), copy.deepcopy(named := Named()) is named)
twin = copy.deepcopy(Stateful([inner]))
print(twin, twin.restored, twin[0] is inner, copy.deepcopy(inner, {id(inner): "known"}))
print(copy.deepcopy(datetime(2000, 1, 1, tzinfo=UTC, fold=1)).fold, copy.replace(namedtuple("P", "x y")(1, 2), y=3))

copyreg.pickle(Node, lambda node: (str, ("reduced",)))
print(copy.copy(Node()), Stateful([1]).__reduce_ex__(1)[1:], copyreg._reconstructor(Stateful, list, [2]))
copyreg.add_extension("m", "n", 300)
copyreg.add_extension("m", "n", 300)
for attempt in [
    lambda: copy.copy(Opaque()),
    lambda: copy.deepcopy(x for x in ()),
    lambda: copy.replace(1),
    lambda: slotted.__reduce_ex__(1),
    lambda: copyreg.pickle(Node, 1),
    lambda: copyreg.add_extension("m", "n", 301),
    lambda: copyreg.add_extension("m", "o", 300),
    lambda: copyreg.add_extension("m", "o", 0),
    lambda: [copyreg.remove_extension("m", "n", 300) for _ in "ab"],
]:
    try:
        attempt()
    except Exception as e:
        print(type(e).__name__, e)
