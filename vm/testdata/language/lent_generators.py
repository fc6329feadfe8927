"""A generator that is only the argument of a built-in is used again, unless something has seen it."""
import gc
import sys


def scaled(items, factor):
    return (
        sum(x * factor for x in items), any(x > factor for x in items), all(x > factor for x in items),
        tuple(x + factor for x in items), sorted(-x for x in items), "-".join(str(x) for x in items),
        min(x % factor for x in items), set(x // factor for x in items), dict((x, factor) for x in items),
        next(x for x in items if x > 1), list(sum(y for y in range(x)) for x in items),
    )


for factor in (1, 2, 3):
    print(scaled([1, 2, 3], factor))


def kept_by_others():
    kept = [iter(x for x in "ab"), enumerate(x for x in "cd"), zip(x for x in "ef")]
    sum = lambda generator: kept.append(generator)
    sum(x for x in "gh")
    for _ in range(3):
        any(x for x in "other")
    print([list(generator) for generator in kept])


kept_by_others()


def seen_by_a_frame():
    frames = []
    for word in ("first", "second"):
        list(frames.append(sys._getframe()) for letter in [word])
    print(frames[0] is frames[1], [frame.f_code.co_name for frame in frames])


seen_by_a_frame()


def hunted():
    found.extend(o for o in gc.get_objects() if getattr(o, "gi_code", None) is hunted.__code__ and o.gi_running)
    yield 1
    yield 2


found = []
any(hunted())
any(x for x in "other")
print([list(generator) for generator in found])


def failing(n):
    try:
        return sum(1 // x for x in range(n, -1, -1))
    except ZeroDivisionError as error:
        return error.__traceback__.tb_next.tb_frame.f_code.co_name


print(failing(2), failing(3), sum(x for x in range(4)))


def inner():
    yield 1
    yield 2


def outer():
    yield from inner()
    yield 3


print([(any(outer()), list(outer()), next(outer()), max(outer())) for _ in range(2)])


def depth(n):
    return 1 + sum(depth(k) for k in range(n))


print(depth(8))


def with_closure():
    count = 0

    def ticks(step=1):
        nonlocal count
        while count < 5:
            count += step
            yield count

    first = ticks(2)
    print(next(first), list(ticks()), list(first), count)


with_closure()

for call in (lambda: sum(x for x in "ab"), lambda: str.join(x for x in "ab"), lambda: set([x] for x in "ab")):
    try:
        call()
    except TypeError as error:
        print(type(error).__name__, tuple(x for x in "ok"))


def walk(n):
    yield n
    for k in range(n):
        for item in walk(k):
            yield item


def loops():
    for item in walk(3):
        if item == 1:
            break
        print(item, [x for x in outer()])
    for _ in hunted():
        pass
    print([x for x in walk(3)], [list(generator) for generator in found])


loops()
