import copy, gc, weakref

from outcomes import attempt


class Item:
    def __init__(self, name):
        self.name = name

    def __repr__(self):
        return self.name

    def method(self):
        return self.name


def names(items):
    return sorted(map(repr, items))


items = {name: Item(name) for name in "abcd"}
values = weakref.WeakValueDictionary(items, e=items["a"])
keys = weakref.WeakKeyDictionary((item, name) for name, item in items.items())
members = weakref.WeakSet(items.values())
print(list(values.items()), list(keys.items()), names(members))
del items["a"]
gc.collect()
print(list(values), list(keys.values()), names(members), len(values), len(keys), len(members))
print("a" in values, 1 in keys, 1 in members, values.get("a", 0), attempt(values.__getitem__, "a"), attempt(keys.get, 1))
print(values.pop("b"), values.pop("b", None), attempt(values.pop, "b"), values.setdefault("c"), values.popitem(), keys.popitem())
print(list(values | {"x": items["b"]}), list({"x": items["b"]} | values), list(copy.deepcopy(keys).items()), copy.copy(values) == values)
print([reference() for reference in values.valuerefs() + keys.keyrefs()], values.valuerefs()[0].key)

some = weakref.WeakSet([items["b"]])
print(names(members - some), names(members & some), names(members ^ some), some < members, some == members, some.isdisjoint(members))
members -= some
print(names(members), some.pop(), attempt(some.pop))

# Entries go while a loop is at work on the container.
crowd = [Item(str(i)) for i in range(5)]
seen, table = 0, weakref.WeakValueDictionary(enumerate(crowd))
for key in table:
    seen += 1
    del crowd[1:]
    gc.collect()
print(seen, len(table))

method = weakref.WeakMethod(items["d"].method, lambda reference: print("gone", reference()))
print(method()(), method == weakref.WeakMethod(items["d"].method), method != weakref.WeakMethod(items["c"].method))
print(attempt(weakref.WeakMethod, 1))
finalizer = weakref.finalize(items["d"], print, "finalized", end="!\n")
detached = weakref.finalize(items["c"], print, "never")
print(finalizer.alive, finalizer.atexit, detached.detach(), detached.alive, detached(), detached.peek())
print(finalizer(), finalizer(), finalizer.alive)
del items["d"]
gc.collect()
weakref.finalize(items["c"], print, "collected")
items.clear()
gc.collect()
print(isinstance(weakref.proxy(crowd[0]), weakref.ProxyTypes))

# Each assignment makes a reference to the key, and drops it.
counts = weakref.WeakKeyDictionary()
for count in range(100_000):
    counts[crowd[0]] = count
print(weakref.getweakrefcount(crowd[0]) < 50_000)
