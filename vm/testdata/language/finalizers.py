# __del__, weak references and abandoned generators.

import gc
from _weakref import proxy, ref

from outcomes import show


class Noisy:
    def __init__(self, name): self.name, self.me = name, self
    def __del__(self): print("del", self.name)

def guarded():
    try: yield
    finally: print("finally")

def function(): pass

kept, dropped, g = Noisy("kept"), Noisy("dropped"), guarded()
next(g)
weak, alias, other = ref(dropped, lambda r: print("callback", r())), proxy(dropped), ref(function)
show(lambda: (alias.name, weak() is dropped, ref(kept) is ref(kept)), lambda: ref(1))
del dropped
gc.collect()
del g, function
gc.collect()
show(weak, lambda: alias.name, other)

class Phoenix:
    def __del__(self): risen.append(self)
risen = []
Phoenix()
gc.collect()
risen.pop()
gc.collect()
print(risen)
