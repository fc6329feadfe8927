# Metaclasses, the MRO, descriptors, slots and super, with classes that change under inline caches.
from outcomes import show


class Meta(type):
    @classmethod
    def __prepare__(meta, name, bases, **options): return {"prepared": options}
    def __new__(meta, name, bases, namespace, **options): return super().__new__(meta, name, bases, namespace, **options)
    def __getitem__(cls, key): return key

class Named:
    def __set_name__(self, owner, name): self.name = name
    def __get__(self, instance, owner): return self.name, instance is None

class Base(metaclass=Meta):
    def __init_subclass__(cls, tag=None): cls.tag = tag
    def who(self): return ["Base"]
class Left(Base, tag=1):
    field = Named()
    def who(self): return ["Left", *super().who()]
class Right(Base):
    def who(self): return ["Right", *super(Right, self).who()]
class Both(Left, Right): pass

show(lambda: Both().who(), lambda: Both.__mro__, lambda: (Left.prepared, Left.tag, Left[3], Left.field, Left().field),
     lambda: type("X", (Base, Left), {}), lambda: type("X", (int, str), {}), lambda: type("X", (bool,), {}),
     lambda: type("X", (Base, type("M", (type,), {})("Y", (), {})), {}), lambda: super(Left, 1), lambda: setattr(int, "x", 1))

class Point:
    shared = "class"
    def __init__(self): self.x = 1
def read(p): return p.x, p.shared
def write(p): p.x = 2
p = Point()
for change in (lambda: None, lambda: setattr(Point, "shared", "changed"), lambda: setattr(p, "shared", "own"),
               lambda: setattr(Point, "x", property(lambda self: "property")), lambda: delattr(Point, "x"),
               lambda: p.__dict__.update(x="dict"), lambda: delattr(p, "x"),
               lambda: setattr(Point, "__getattribute__", lambda self, name: name)):
    change()
    show(lambda: read(p), lambda: write(p), lambda: read(Point()))

class Slotted:
    __slots__ = ("a", "__b")
class Lazy:
    @property
    def broken(self): raise AttributeError("inner")
    def __getattr__(self, name): return "fallback " + name
class Other: pass
s, lazy = Slotted(), Lazy()
show(lambda: s.a, lambda: setattr(s, "c", 1), lambda: (setattr(s, "a", 1), s.a), lambda: Slotted._Slotted__b, lambda: lazy.broken,
     lambda: setattr(lazy, "__class__", Other), lambda: lazy.broken, lambda: setattr(lazy, "__class__", Slotted))

class Number:
    def __add__(self, other): return "add"
    def __radd__(self, other): return "radd"
    def __lt__(self, other): return "lt"
    def __eq__(self, other): return NotImplemented
    def __getitem__(self, i): return [1, 2][i]
    def __index__(self): return 2
class Eager(Number):
    def __radd__(self, other): return "eager"
class Items(list):
    def __init__(self, *items): super().__init__(items); self.note = "kept"
    def __add__(self, other): return "own"
class Returns:
    def __init__(self): return 1
n, items = Number(), Items(1)
items += [2]
show(lambda: (n + 1, 1 + n, n + Eager(), 1 > n, n == n, n != n, list(n), 2 in n, "ab" * n), lambda: hash(n), lambda: len(type("X", (), {"__len__": lambda self: -1})()), lambda: n - n,
     lambda: (items, items.note, items + [], 2 * items), Returns, lambda: object().x, lambda: isinstance(items, (int, (list,))))
Number.__neg__ = lambda self: "late"
show(lambda: -Eager())

class Shy:
    def __add__(self, other): return NotImplemented
    def __mul__(self, other): return NotImplemented
    def __index__(self): return 2
def augmented(a, b):
    a += b
show(lambda: Shy() + 1, lambda: Shy() + Shy(), lambda: Shy() * [0], lambda: Shy() + Number(), lambda: augmented(Shy(), 1.0))
