"""Chains of await and yield from, seen and disturbed from outside while they are suspended."""
import gc
import sys


def chain(depth):
    if depth:
        result = yield from chain(depth - 1)
        yield depth, result
        return result + 1
    got = yield "first"
    got = yield "got", got
    return 0


def guarded(depth):
    try:
        if depth:
            yield from guarded(depth - 1)
        yield depth
    except KeyError:
        yield "caught", depth
    finally:
        print("finally", depth)


def links(g):
    found = []
    while g is not None:
        found.append((g.gi_running, g.gi_suspended, g.gi_frame.f_back, g.gi_frame.f_locals["depth"]))
        g = g.gi_yieldfrom
    return found


def deeper(n, action):
    return deeper(n - 1, action) if n else action()


def stack():
    frame, names = sys._getframe(1), []
    while frame.f_back:
        names.append(frame.f_code.co_name)
        frame = frame.f_back
    return names


print(list(chain(3)), [item for item in chain(3)])
g = chain(3)
print(next(g), g.send(5), links(g), list(g))

# The middle of a chain is run to its end from outside.
g = chain(4)
next(g)
middle = g.gi_yieldfrom.gi_yieldfrom
print(list(middle), list(chain(2)), middle.gi_frame)
try:
    print(list(g))
except TypeError as error:
    print(error)

g = guarded(3)
print(next(g), g.throw(KeyError), next(g), next(g))
g.close()
g = chain(3)
next(g)
try:
    g.throw(ValueError("x"))
except ValueError as error:
    tb, count = error.__traceback__, 0
    while tb:
        tb, count = tb.tb_next, count + 1
    print(count)


def abandon():
    next(guarded(2))


abandon()
gc.collect()


# Each resumption comes from another depth.
def reports(depth):
    if depth:
        yield from reports(depth - 1)
    for _ in range(2):
        yield deeper(2, lambda: depth)
    yield stack()


g = reports(2)
for n in (0, 0, 3, 1, 1, 0, 4, 0, 2):
    print(deeper(n, lambda: next(g)))


def bottomless():
    yield 1
    yield from bottomless()


try:
    for count, _ in enumerate(bottomless()):
        pass
except RecursionError:
    print(900 < count < 1000)


class Tree:
    def __init__(self, low, high):
        self.low, self.high = low, high

    def __iter__(self):
        if self.low < self.high:
            middle = (self.low + self.high) // 2
            yield from Tree(self.low, middle)
            yield middle
            yield from Tree(middle + 1, self.high)


print(list(Tree(0, 300)) == [n for n in Tree(0, 300)] == list(range(300)), sum(Tree(0, 50)))
print([(a, b) for a, b in zip(Tree(0, 6), Tree(10, 16))])


def reenters():
    yield from inner()


def inner():
    yield 1
    yield next(g)


g = reenters()
try:
    print(list(g))
except ValueError as error:
    print(error)


class Pause:
    def __await__(self):
        return (yield "paused")


async def add(depth):
    return await Pause() if depth == 0 else await add(depth - 1) + await add(depth - 1)


task = add(2)
try:
    print(task.send(None), task.send(1), task.cr_await.cr_await.cr_await.gi_code.co_name)
    while True:
        task.send(10)
except StopIteration as stop:
    print(stop.value)

# Tracing starts, and stops, while a chain is suspended.
g, events = chain(2), []
next(g)
sys.settrace(lambda frame, event, arg: events.append(frame.f_locals["depth"]))
next(g)
sys.settrace(None)
print(events, list(g))


# A generator with a finally clause may take the place of one that has returned.
def careful(name, steps):
    try:
        yield from range(steps)
        return name
    finally:
        closed.append(name)


def several(prefix):
    for steps in 0, 1, 0, 2:
        yield (yield from careful(f"{prefix}{steps}", steps))


import gc

closed = []
together = [several(prefix) for prefix in "abcdefghijklmnopqrstuvwxyz"]
print([[next(each) for each in together][-1] for _ in range(5)], len(closed))
closed.clear()
del together[1:]
gc.collect()
print(len(closed), len(set(closed)), list(together[0]), closed[-1])
