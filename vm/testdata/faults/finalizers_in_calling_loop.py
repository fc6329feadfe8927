# A loop collects, even if it allocates most just before a call.
import weakref


class Resource:
    pass


def work():
    pass


closed = []
for i in range(30_000):
    weakref.finalize(Resource(), closed.append, i)
    work()
print(len(closed) > 20_000)
