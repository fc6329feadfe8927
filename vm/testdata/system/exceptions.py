import errno, sys

def show(make):
    try:
        e = make()
        print(repr(e), "|", e, "|", e.args, "|", e.__reduce__()[1:])
    except Exception as failure:
        print(type(failure).__name__, failure)

for make in [
    Exception, lambda: Exception(1), lambda: Exception(1, "b"), lambda: Exception(x=1),
    lambda: KeyError("k"), lambda: KeyError(1, 2), lambda: StopIteration(3), lambda: SystemExit(1, 2),
    lambda: OSError(errno.ENOENT, "gone"), lambda: OSError(errno.EEXIST, "there", "a"),
    lambda: OSError(errno.EACCES, "no", "a", None, "b"), lambda: OSError("text"), lambda: OSError(1, 2, 3, 4, 5, 6),
    lambda: ImportError("m", name="n", path="p"), lambda: ImportError("m", other=1), lambda: NameError("m", name="n"),
    lambda: SyntaxError("m", ("dir/f.py", 3, 4, "text")), lambda: SyntaxError("m", (None, 3, 4, "text", 5, 6)),
    lambda: SyntaxError("m", ("f", 1)), lambda: ExceptionGroup("g", []), lambda: ExceptionGroup("g", [1]),
    lambda: ExceptionGroup("g", [KeyboardInterrupt()]), lambda: BaseExceptionGroup("g", [ValueError(1)]),
]:
    show(make)

print(StopIteration(3).value, StopIteration().value, SystemExit(1, 2).code, SystemExit().code)
print(BlockingIOError(1, "m", 7).characters_written, hasattr(BlockingIOError(), "characters_written"))

class Own(OSError):
    def __init__(self, path):
        super().__init__(errno.ENOENT, "own", path)
print(type(Own("p")).__name__, Own("p"), Own("p").filename)

e = ValueError()
e.args = [1, 2]
e.__cause__ = KeyError()
e.add_note("first")
print(e.args, e.__suppress_context__, e.__notes__, e.with_traceback(None) is e)
for name, value in ("__cause__", 1), ("__context__", 1), ("__traceback__", 1):
    show(lambda: setattr(e, name, value))
    show(lambda: delattr(e, name))

try:
    raise e
except ValueError:
    print(sys.exception() is e, sys.exc_info()[2] is e.__traceback__)
print(sys.exc_info())
