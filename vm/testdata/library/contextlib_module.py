import sys
from contextlib import *


def chain(exc):
    return [repr(exc), *chain(None if exc.__suppress_context__ else exc.__context__)] if exc else []


def attempt(function):
    try:
        result = function()
        if hasattr(result, "send"):
            result.send(None)
    except StopIteration as stop:
        print(function.__name__, "stopped", stop.value)
    except Exception as e:
        print(function.__name__, chain(e))


@contextmanager
def noting(name, swallow=()):
    print("enter", name)
    try:
        yield name
    except swallow as e:
        print("swallowed", repr(e))
    finally:
        print("exit", name)


@asynccontextmanager
async def async_noting(name, swallow=()):
    with noting(name, swallow):
        yield name


def fail(exc):
    raise exc


@attempt
def generators():
    with noting("a") as a, noting("b", KeyError):
        raise KeyError(a)
    print(noting("c")(len)("four"))
    with noting("d"):
        raise StopIteration("passes through")


@attempt
def silent():
    with contextmanager(lambda: (x for x in ()))():
        pass


@attempt
def talkative():
    with contextmanager(lambda: (x for x in "ab"))():
        pass


@attempt
def groups():
    with suppress(KeyError):
        {}[0]
    with suppress(KeyError):
        raise ExceptionGroup("two", [KeyError(), ValueError()])


@attempt
def stacked():
    with ExitStack() as stack:
        stack.callback(fail, KeyError(1))
        print(stack.enter_context(noting("e")))
        stack.callback(fail, IndexError(2))
        stack.push(lambda *details: print(details[1]) or True)
        stack.callback(fail, ValueError(3))
        1 / 0


@attempt
def moved():
    with ExitStack() as stack:
        stack.callback(print, "later", end="!\n")
        heir = stack.pop_all()
    print("first")
    heir.close()
    heir.enter_context(1)


@attempt
async def awaited():
    async with async_noting("f", KeyError) as f, nullcontext(5) as five:
        raise KeyError(f, five)
    async with AsyncExitStack() as stack:
        await stack.enter_async_context(async_noting("g"))
        stack.callback(fail, KeyError(4))
        stack.push_async_callback(async_noting("h")(AsyncExitStack.aclose), AsyncExitStack())
        raise ValueError(5)


class Sink(list):
    write = list.append
    close = list.reverse


with closing(Sink()) as sink, redirect_stdout(sink):
    print("caught", sys.stdout is sink)
print(sink, isinstance(noting("i"), AbstractContextManager), issubclass(int, AbstractAsyncContextManager))
