# Built-in modules make their definitions on first use, which no program should be able to tell.
import sys
import collections.abc as abc
import contextlib, dataclasses, enum, re, textwrap, typing

# Each abstract class knows the built-in types, though its subclasses were never used.
from collections import deque
samples = [(), [], "", b"", bytearray(), memoryview(b""), range(0), deque(), set(), frozenset(), {}, {}.keys(), {}.values(),
           {}.items(), vars(int), iter([]), (x for x in ()), 1]
for name in "Sized Iterable Container Collection Reversible Iterator Set Mapping MappingView Sequence MutableSequence".split():
    print(name, [type(v).__name__ for v in samples if isinstance(v, getattr(abc, name))])

# A patch reaches the module's functions, and not the classes that were defined before it.
class Fake: pass
contextlib.AbstractContextManager, real = Fake, contextlib.AbstractContextManager
print(contextlib.closing.__bases__ == (real,))
contextlib.AbstractContextManager = real
textwrap.TextWrapper = lambda *args, **options: type("W", (), {"wrap": lambda self, text: ["patched"]})()
print(textwrap.wrap("text"))

print(object.__getattribute__(dataclasses, "InitVar"))
del dataclasses.replace
print(hasattr(dataclasses, "replace"), "astuple" in vars(dataclasses))
print("IntFlag" in dir(enum), enum.unique.__globals__ is vars(enum), [name for name in vars(enum) if not name.isidentifier()])

events = []
sys.settrace(lambda frame, event, arg: events.append(frame.f_code.co_name))
typing.SupportsInt, re.VERBOSE
sys.settrace(None)
print(events, "NoReturn" in typing.cast.__globals__, re.I | re.X)
