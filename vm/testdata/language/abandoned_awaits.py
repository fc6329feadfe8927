"""A coroutine that is dropped closes those that it waits for, though it has no handler itself."""

import gc
import types


@types.coroutine
def pause():
    yield


async def guarded(name):
    try:
        await pause()
    finally:
        print("left", name)


async def between(name):
    await guarded(name)


async def outer():
    await pause()
    for turn in range(3):
        await between(turn)


for steps in range(1, 5):
    coroutine = outer()
    for _ in range(steps):
        coroutine.send(None)
        gc.collect()
    if steps == 3:
        print(coroutine.cr_await.cr_await.__name__)
    del coroutine
    gc.collect()
    print("after", steps, "steps")
