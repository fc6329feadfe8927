# Sending, throwing, closing and delegating.

import sys

from outcomes import show


def echo():
    try:
        got = yield "first"
        while got != "stop":
            try:
                got = yield got
            except ValueError:
                got = yield sys.exc_info()[0]
        return "done"
    finally:
        print("closing")

def outer(inner):
    result = yield from inner
    yield result

for make in (echo, lambda: outer(echo()), lambda: outer(outer(echo()))):
    g = make()
    show(lambda: g.send(1), g.__next__, lambda: g.send(2), lambda: g.throw(ValueError), sys.exc_info, lambda: g.send("stop"), g.close, g.__next__)
    g = make()
    show(g.__next__, lambda: g.throw(KeyError("k")), lambda: g.gi_frame)
    g = make()
    show(g.__next__, lambda: g.gi_yieldfrom is None, lambda: g.gi_suspended, g.close)

def stubborn():
    try: yield
    except GeneratorExit: yield
def catcher():
    try: yield
    except ValueError: return "caught"
def selfish(): yield next(me)
def leaky(): yield next(iter(()))

g, me, delegating = stubborn(), selfish(), outer(catcher())
show(g.__next__, g.close, me.__next__, lambda: list(leaky()), lambda: list(outer([1, 2])), delegating.__next__,
     lambda: delegating.throw(ValueError()), lambda: echo().throw(1), lambda: [x for x in outer(x for x in "ab")])
