"""One instruction sees a class, or the way to call something, change under it."""
import sys


class Base:
    count = 0

    def who(self):
        return "base"

    @classmethod
    def make(cls):
        return cls.__name__

    @staticmethod
    def plain():
        return "plain"


class Middle(Base):
    def who(self):
        return "middle " + super().who()


class Leaf(Middle):
    def who(self):
        return "leaf " + super().who()


def look():
    print([(c.count, c().count, c.make(), c().make(), c.plain(), c().who()) for c in (Base, Middle, Leaf, Base)])


look()
Base.count += 1
look()
Middle.count = 10
Base.count += 1
Middle.count += 1
look()
Base.count = property(lambda self: "property")
Base.make = staticmethod(lambda: "static")
Base.who = lambda self: "new"
del Middle.count
print([(type(c.count).__name__, c().count, c.make(), c().who()) for c in (Base, Leaf)])
Base.count = 5
Base.__dict__["plain"].__init__(lambda: "again")
look()
Leaf.__bases__ = (Base,)
look()


class Meta(type):
    pass


class Loud(type):
    def __getattribute__(cls, name):
        return "loud"


class Owned(metaclass=Meta):
    size = 1


for change in (int, int, lambda: setattr(Meta, "size", property(lambda cls: 2)), lambda: setattr(Owned, "__class__", Loud)):
    change()
    print(Owned.size)


class Bare:
    pass


for step in range(3):
    try:
        print(Bare() == Bare(), Bare() != None, vars(Bare()))
    except TypeError as error:
        print(error)
    Bare.__eq__ = lambda self, other: True
    if step:
        Bare.__init__ = lambda self, needed: None


def defaults(a, b=2, c=3, *, d=4):
    return a, b, c, d


def short(a, b=2, c=3):
    return a, b, c


for _ in range(2):
    print(short(1), short(1, 5), short(1, c=6), short(c=7, a=0), defaults(1, d=0, b=9), list(short(n) for n in "x"))
    short.__defaults__ = (7, 8, 9)


def depth(n=1):
    try:
        return depth(n + 1)
    except RecursionError:
        return n


first = depth()
sys.setrecursionlimit(sys.getrecursionlimit() - 900)
second = depth()
sys.setrecursionlimit(sys.getrecursionlimit() + 1000)
print(first - second, depth() - first)


def operators(a, b):
    return a // b, a % b, a & b, a | b, a ^ b, a << abs(b) % 70, a >> abs(b) % 70, a == 1, a < 2


for a in (0, 1, -7, True, 2**62, 2**63 - 1, -(2**63)):
    print([operators(a, b) for b in (1, -3, True, 63, -(2**63))])


def slices(items, i):
    a, b, *rest = items
    x, y, z = a, b, b = items[:3]
    return items[i::-1], items[::-1], items[i::2], items[:i], (x, y, z, a, b, rest)


for i in (0, 2, 9, -1, -9, None):
    print(slices([1, 2, 3, 4], i), slices((1, 2, 3), i), slices("abc", i))
print({1: "a", 1.0: "b", True: "c", "k": 1, "k": 2, 2**61: 3})

print([abs(x) for x in (-3, 3, -(2**63), -0.0, -1.5, True)], [ord(c) for c in "a\x7f\xe9"], ascii([chr(n) for n in (0, 127, 128, True)]))


# A class attribute becomes a descriptor, and stops being one.
class Inert:
    pass


class Active:
    def __get__(self, instance, owner):
        return 1.5


class Holder:
    held = Inert()


for kind in Inert, Active, Inert:
    vars(Holder)["held"].__class__ = kind
    print([(type(Holder().held).__name__, type(Holder.held).__name__) for _ in range(2)])
