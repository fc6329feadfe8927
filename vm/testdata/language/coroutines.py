# await, async with, async for and asynchronous generators.
from outcomes import show


class Pause:
    def __init__(self, value): self.value = value
    def __await__(self): return (yield self.value)

def run(awaitable):
    paused = []
    try:
        while True:
            paused.append(awaitable.send(None))
    except StopIteration as stop:
        return stop.value, paused

class Manager:
    async def __aenter__(self): await Pause("enter"); return 1
    async def __aexit__(self, kind, error, traceback): await Pause(kind); return True

async def numbers():
    try:
        for i in range(3):
            await Pause(i)
            try:
                got = yield i
            except ValueError:
                yield "caught"
    finally:
        await Pause("finally")

async def main():
    async with Manager() as one:
        raise KeyError
    total = [n + one async for n in numbers()]
    async for n in numbers():
        total.append(n)
    else:
        total.append("else")
    return total

async def wrong(value): await value
async def loop(value):
    async for _ in value: pass

done, g = main(), numbers()
show(lambda: run(done), lambda: run(done), lambda: run(wrong(1)), lambda: run(loop(1)), lambda: run(g.asend(None)),
     lambda: run(g.athrow(ValueError())), lambda: run(g.aclose()), lambda: run(g.__anext__()), lambda: run(wrong(main()).__await__()))
