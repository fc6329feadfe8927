import _locale
import _lsprof
import _queue
import _symtable
import gc
import sys


def show(table, depth=0):
    print(" " * depth, table.name, table.type, table.lineno, table.nested, {k: v for k, v in sorted(table.symbols.items())})
    for child in table.children:
        show(child, depth + 1)


show(_symtable.symtable("import a\ndef f(x):\n    global g\n    y: int = g\n    class C:\n        z = lambda: x\n", "t.py", "exec"))


def countdown(n):
    return n and countdown(abs(n) - 1)


ticks = iter(range(1000))
profiler = _lsprof.Profiler(lambda: next(ticks), 1.0)
profiler.enable(True, True)
countdown(2)
[].append(1)
profiler.disable()
for name, *numbers in sorted((getattr(e.code, "co_name", e.code), e.callcount, e.reccallcount, e.totaltime) for e in profiler.getstats()):
    if "disable" not in name:
        print(name, numbers)

queue = _queue.SimpleQueue()
queue.put(1)
queue.put_nowait(2)
print(queue.qsize(), queue.get(), queue.get(timeout=1), queue.empty())
try:
    queue.get(timeout=0.001)
except _queue.Empty:
    print("empty")

print(_locale.setlocale(_locale.LC_ALL, "C"), _locale.localeconv()["decimal_point"], _locale.nl_langinfo(_locale.ABMON_3))

gc.callbacks.append(lambda phase, info: print(phase, info["generation"]))
gc.collect(1)
gc.callbacks.clear()
print(object.__text_signature__, list(sys._current_exceptions().values()))
