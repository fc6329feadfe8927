"""Coroutines: awaiting recursively, asynchronous generators and context managers, driven by hand."""


async def ways(steps):
    if steps <= 1:
        return 1
    return await ways(steps - 1) + await ways(steps - 2)


class Turn:
    def __await__(self):
        yield


class Lock:
    taken = 0

    async def __aenter__(self):
        self.taken += 1

    async def __aexit__(self, *error):
        return False


async def readings(count):
    for n in range(count):
        if n % 16 == 0:
            await Turn()
        yield n * n % 97


async def record(count, lock):
    total = 0
    async for reading in readings(count):
        async with lock:
            total += reading
    return total


def finish(coroutine):
    try:
        while True:
            coroutine.send(None)
    except StopIteration as stop:
        return stop.value


lock = Lock()
print(finish(ways(29)), finish(record(150_000, lock)), lock.taken)
