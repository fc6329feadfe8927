# Each turn of an "async for" has an awaitable of its own, as far as any program can tell.
import gc


class Pause:
    def __await__(self):
        yield "paused"


async def source():
    for i in range(5):
        await Pause()
        yield i


async def consume(items, seen):
    async for item in items:
        seen.append(item)


def attempt(action):
    try:
        return action()
    except (RuntimeError, StopIteration, ValueError) as error:
        return f"{type(error).__name__}: {error}"


for look in (lambda c: c.cr_await, lambda c: next(o for o in gc.get_referents(c) if type(o).__name__ == "async_generator_asend")):
    seen, steps = [], []
    task = consume(source(), seen)
    for _ in range(5):
        task.send(None)
        steps.append(look(task))
    print(seen, len({id(step) for step in steps}), [attempt(lambda: step.send(None)) for step in steps[1:3]])
    print(attempt(lambda: task.send(None)), seen)

# Two loops share one generator, and the second comes while the first is waiting.
shared, first, second = source(), [], []
one, other = consume(shared, first), consume(shared, second)
print([one.send(None) for _ in range(3)], attempt(lambda: other.send(None)).split(": ")[-1])
print([attempt(lambda: one.send(None)) for _ in range(3)], first, second)

# An exception that is thrown in ends the turn, and a later loop finds the generator spent.
shared, seen = source(), []
task = consume(shared, seen)
print([task.send(None) for _ in range(3)], attempt(lambda: task.throw(ValueError("thrown"))), seen)
print(attempt(lambda: consume(shared, seen).send(None)), seen)
