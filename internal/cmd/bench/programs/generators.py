"""Generators: a pipeline, delegation down a tree, and coroutines on a scheduler."""


def naturals():
    n = 0
    while True:
        n += 1
        yield n


def take(count, items):
    for _, item in zip(range(count), items):
        yield item


def running_mean(items):
    total = count = 0
    for item in items:
        total += item
        count += 1
        yield total / count


def in_order(low, high):
    if low < high:
        middle = (low + high) // 2
        yield from in_order(low, middle)
        yield middle
        yield from in_order(middle + 1, high)


class Pause:
    def __await__(self):
        yield


async def step(n):
    await Pause()
    return n % 7


async def worker(rounds, results):
    total = 0
    for i in range(rounds):
        total += await step(i)
    results.append(total)


def run(tasks):
    while tasks:
        waiting = []
        for task in tasks:
            try:
                task.send(None)
                waiting.append(task)
            except StopIteration:
                pass
        tasks = waiting


print(max(running_mean(n * n % 101 for n in take(1_000_000, naturals()) if n % 3)))
print(sum(in_order(0, 150_000)))
results = []
run([worker(3000, results) for _ in range(100)])
print(sum(results))
