# needs: 3.15
import sys

math = "bound before"
def root(): return math
root()
lazy import math
lazy import no_such_module
lazy from heapq import nsmallest as smallest, no_such_name

me = sys.modules[__name__]
print(type(globals()["smallest"]).__name__, me.smallest(1, [3, 2]), type(globals()["smallest"]).__name__ != "lazy_import")
print(root().sqrt(4), math.floor(2.5))
for read in (lambda: no_such_module, lambda: no_such_name):
    try:
        read()
    except ImportError as error:
        print(type(error).__name__)
