# Sorting by ranks, and lists that guess how long they will be.
import pickle
import zlib
from datetime import date, datetime, timedelta, timezone
from itertools import chain, islice


def show(label, items):
    print(label, len(items), zlib.crc32(repr(items).encode()))


class Backwards(date):
    def __lt__(self, other): return date.__gt__(self, other)
    def __repr__(self): return self.isoformat()


zones = [timezone(timedelta(hours=hours)) for hours in (-11, 0, 9)]
makers = {
    "dates": lambda k: date.fromordinal(1 + k * 3001),
    "subclass": lambda k: Backwards.fromordinal(1 + k),
    "naive": lambda k: datetime(1969, 12, 1) + timedelta(hours=7 * k, microseconds=k % 3),
    "one zone": lambda k: datetime(1 + 9 * k, 1, 1, k % 24, tzinfo=zones[0]),
    "zones": lambda k: datetime(2000, 1, 1, k % 24, tzinfo=zones[k % 3]),
    "spans": lambda k: timedelta(k - 500, k % 7),
    "long spans": lambda k: timedelta((k - 500) * 1_900_000),
    "large ints": lambda k: (k - 500) ** 9 << k % 130,
    "close ints": lambda k: (-1) ** k * (2**64 + k // 3),
    "huge ints": lambda k: (k % 5 - 2) * (2 ** (2**20 + k % 2 - 1) + k) if k % 50 == 0 else k - 2**63,
    "mixed": lambda k: [2**70 + k, float(2**70), True, k][k % 4],
}
for label, make in makers.items():
    for size in 5, 300:
        keys = [make(k * 7919 % 1009 // 2 * 2) for k in range(size)]
        show(label, sorted(range(size), key=keys.__getitem__))
        show(label, sorted(range(size), key=keys.__getitem__, reverse=True))
        show(label, sorted(range(size), key=lambda k: (k % 2, keys[k], -k)))
for keys in [date(2000, 1, 2), datetime(2000, 1, 1)], [datetime(2000, 1, 2), datetime(2000, 1, 1, tzinfo=zones[0])]:
    try:
        sorted(keys)
    except TypeError:
        print("unordered")


def stop_at(limit):
    def check(k):
        if k == limit:
            raise StopIteration
        return k
    return check


show("ended early", list(map(stop_at(5000), range(10**15))))
show("shortest", list(map(max, range(10**15), dict.fromkeys(range(700)), [3] * 900)))
show("islice", list(islice(chain([1] * 300, range(10**15)), 5, 2000, 3)))
growing = list(range(100))
show("growing", list(map(lambda k: k % 3 or len(growing) > 500 or growing.append(k + 1), growing)))
shrinking = list(range(1000))
show("shrinking", list(map(lambda k: shrinking.pop(), shrinking)))


class Guarded:
    def __setattr__(self, name, value): raise AttributeError(name)
    hidden = property(lambda self: "from the property", lambda self, value: 1 / 0)


guarded = Guarded()
vars(guarded).update({"first": 1, "hidden": 2, 3: 4, "last": 5})
twin = pickle.loads(pickle.dumps(guarded))
print(vars(twin), twin.hidden)
for cls in KeyError, SystemExit, StopIteration, ImportError:
    made = type("Made", (cls,), {})
    print([(error.args, str(error), getattr(error, "code", 0)) for error in (cls(), cls("a"), made(1, 2))])
