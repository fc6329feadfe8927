# Built-ins have a generator's yields gather or skip some items. No program can tell.
log = []


def noisy(items):
    for item in items:
        log.append(item if isinstance(item, (int, float, str)) else "object")
        sent = yield item
        assert sent is None
    log.append("end")


def show(label, function, items, *args, **keywords):
    log.clear()
    source = noisy(items)
    try:
        result = function(source, *args, **keywords)
    except Exception as error:
        result = type(error).__name__
    print(label, result, log[-6:], len(log), next(source, "spent"))


class Loud:
    def __radd__(self, other):
        log.append(("radd", other))
        return self

    def __add__(self, other):
        log.append(("add", other))
        return self

    def __gt__(self, other):
        log.append(("gt", other))
        return True

    def __lt__(self, other):
        log.append(("lt", other))
        return False

    def __hash__(self):
        log.append("hash")
        return 2

    def __eq__(self, other):
        log.append(("eq", other))
        return False

    def __bool__(self):
        log.append("bool")
        return False

    def __repr__(self):
        return "Loud"


for items in [], [1, 2.5, True], list(range(100)), [2**62] * 70, [1, 2, (5,), 3, 4], [1, Loud(), 2, 3], [1, [], 2]:
    for function in sum, min, max, set, frozenset:
        show(function.__name__, lambda source: repr(function(source))[:60], items)
show("start", sum, [1, 2, 3], Loud())
show("float start", sum, [1, 2, 3], 0.5)
show("key", max, [1, 2, 3], key=lambda item: log.append("key") or -item)
for items in [False] * 40 + [True, False], [True] * 40 + [False, True], [False, 0, Loud(), "", 1, 2], [True, 1, 0, 1], []:
    show("any", any, items)
    show("all", all, items)


def failing():
    yield from (1, 2)
    yield 3
    raise KeyError("late")


def delegating():
    yield 1
    yield from noisy([2, 3])
    yield False
    yield from (n for n in range(4, 50))


for function in sum, max, set, all, any, list:
    try:
        print(function(failing()))
    except KeyError as error:
        print(error)
    print(str(function(delegating()))[:40])

seen = {0}
seen.update(len(seen) for _ in range(5))
print(seen, sum(sum(b for b in range(a)) for a in range(40)), any(all(b < 3 for b in range(a)) for a in (9, 5, 2)))
print(set(n * 8 for n in range(7)), min(x for x in (1.0, 1, True)), max(x for x in (0, -0.0, False)))


def own_items():
    yield 1
    yield sum(itself)


itself = own_items()
try:
    sum(itself)
except ValueError as error:
    print(error)


# An async for runs a class's __anext__ in place.
class Pause:
    def __await__(self):
        yield "paused"


class Countdown:
    left = 3

    def __aiter__(self):
        return self

    async def __anext__(self):
        await Pause()
        if self.left == 0:
            raise StopAsyncIteration
        self.left -= 1
        return self.left


async def gather():
    return [n async for n in Countdown()]


running = gather()
try:
    while True:
        print(running.send(None), type(running.cr_await).__name__)
except StopIteration as stop:
    print(stop.value)
running = gather()
running.send(None)
try:
    running.throw(KeyError("thrown"))
except KeyError as error:
    print(error)

# A set that is initialized again can be watched as it fills.
watched = set()
watched.__init__(len(watched) for _ in range(3))
print(watched)
