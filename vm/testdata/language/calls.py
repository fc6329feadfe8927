# Every kind of parameter and argument, and the errors for wrong ones.
from outcomes import show


def f(a, b=2, /, c=3, *, d, e=5): return a, b, c, d, e
def g(*args, **kwargs): return args, kwargs
def h(x, y, z): pass
def none(): pass

show(lambda: f(1, d=4), lambda: f(1, 2, 3, 4, d=1), lambda: f(), lambda: f(1), lambda: f(a=1, b=2, d=1),
     lambda: f(1, 2, 3, c=1), lambda: f(1, d=1, q=2), lambda: h(), lambda: h(1), lambda: none(1), lambda: h(1, 2, 3, 4),
     lambda: g(*[1, 2], 3, *"ab", k=1, **{"j": 2}), lambda: g(**{"k": 1}, **{"k": 2}), lambda: g(**{1: 2}),
     lambda: g(*1), lambda: g(1, *1), lambda: g(**[]), lambda: (1).real(), lambda: g(1 if f else 2, k=3 if not f else 4),
     lambda: "a b".split(maxsplit=1 if f else 0), lambda: len(), lambda: [].append(1, 2), lambda: list.append(1, 2))

class Callable:
    def __call__(self, *args, **kwargs): return args, kwargs
    def method(self, x=1, *, y=2): return x, y
    @classmethod
    def made(cls, x): return cls.__name__, x
    @staticmethod
    def plain(x): return x

c = Callable()
bound = c.method
show(lambda: c(1, k=2), lambda: bound(y=3), lambda: c.made(1), lambda: Callable.made(x=2), lambda: c.plain(3),
     lambda: Callable.method(c, *[5]), lambda: bound == c.method, lambda: bound.__func__.__qualname__, lambda: Callable(1))

def depth(n): return depth(n - 1) + 1 if n else 0
def forever(): forever()
show(lambda: depth(900), forever, lambda: depth(10))
f.__defaults__, f.__kwdefaults__ = (7, 8, 9), {"d": 0, "e": 0}
show(f)


# The keywords are read before an iterator of arguments runs.
def changing(keywords):
    keywords["late"] = 2
    yield 1


keywords = {"early": 1}
print((lambda *args, **kwargs: (args, kwargs))(*changing(keywords), **keywords))


# A module is called in place of its function.
for module in __import__("copy"), __import__("math"):
    try:
        module()
    except TypeError as error:
        print(error)
