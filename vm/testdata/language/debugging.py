import sys
import warnings


def jumping(function, source, destination, event="line"):
    """Runs function, and jumps once between two lines, counted from its first."""
    code, done, seen = function.__code__, [], []

    def trace(frame, what, arg):
        if frame.f_code is code and what == event and not done and frame.f_lineno == code.co_firstlineno + source:
            done.append(True)
            try:
                frame.f_lineno = code.co_firstlineno + destination
                seen.append(f"at {frame.f_lineno - code.co_firstlineno}")
            except ValueError as error:
                seen.append(str(error).replace(str(code.co_firstlineno + destination), "N"))
        return trace

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        sys.settrace(trace)
        result = function(seen)
        if hasattr(result, "send"):
            seen.extend(result)
        sys.settrace(None)
    print(function.__name__, source, destination, seen, [str(w.message) for w in caught])


def straight(out):
    out.append(1)
    x = 2
    out.append(x)


def loop(out):
    out.append(1)
    for i in "ab":
        out.append(i)
        out.append(4)
    out.append(5)


def handler(out):
    try:
        1 / 0
    except ZeroDivisionError:
        out.append(4)
        out.append(5)
    out.append(sys.exception())


def generator(out):
    out.append(1)
    yield 2
    out.append(3)
    yield 4


for case in [
    (straight, 1, 3), (straight, 3, 1), (straight, 1, 9), (straight, 1, -1), (straight, 0, 2, "call"), (straight, 3, 1, "return"),
    (loop, 1, 3), (loop, 3, 5), (loop, 4, 3), (loop, 4, 1), (handler, 2, 4), (handler, 4, 5), (handler, 4, 6),
    (generator, 1, 3), (generator, 2, 4, "return"),
]:
    jumping(*case)

try:
    sys._getframe().f_lineno = 1
except ValueError as error:
    print(str(error)[:24])


def builtins():
    items = [3, 1]
    items.sort(key=lambda item: -item)
    len(items), int("1"), max(*items), list.append(items, 2)
    try:
        divmod(1, 0)
    except ZeroDivisionError:
        pass


events = []
sys.setprofile(lambda frame, event, arg: events.append((event, arg.__qualname__ if event[:2] == "c_" else frame.f_code.co_name)))
builtins()
sys.setprofile(None)
print(*events, sep="\n")


def inner():
    yield 1
    return 2


def outer():
    yield from inner()


def stops(frame, event, arg):
    if event == "exception":
        print(frame.f_code.co_name, arg[0].__name__, arg[1].value)
    return stops


sys.settrace(stops)
list(outer())
sys.settrace(None)


async def coroutine():
    pass


def start():
    return coroutine()


for depth in 0, 1, 5:
    sys.set_coroutine_origin_tracking_depth(depth)
    made = start()
    print(made.cr_origin and [(line, name) for _, line, name in made.cr_origin])
    made.close()
