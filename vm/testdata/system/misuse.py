# Objects that skipped __init__, and arguments of every wrong kind, raise ordinary exceptions.
import _thread, io, itertools, time

samples = [None, -1, 3, "r", b"a", (b"", 1, None), [], io.BytesIO()]
calls = [(), *itertools.product(samples), *itertools.product(samples[:5], repeat=2)]
classes = [io.BufferedReader, io.BufferedWriter, io.BufferedRandom, io.BufferedRWPair, io.TextIOWrapper, io.StringIO, io.BytesIO,
           io.RawIOBase, io.BufferedIOBase, OSError, SyntaxError, ImportError]

def detached():
    stream = io.TextIOWrapper(io.BufferedRandom(io.BytesIO(b"a\n")))
    stream.buffer.detach()
    return stream

makers = [lambda cls=cls: cls.__new__(cls) for cls in classes]
makers += [detached, _thread.RLock, lambda: time.gmtime(0), lambda: io.IncrementalNewlineDecoder(None, True)]
faults = set()
for make in makers:
    for name in dir(make()):
        if name.startswith("_") and name not in ("__init__", "__repr__", "__next__", "__reduce__", "__setstate__", "__getstate__"):
            continue
        for args in calls:
            try:
                getattr(make(), name)(*args)
            except SystemError:
                faults.add((type(make()).__name__, name))
            except Exception:
                pass
print(sorted(faults))
