"""Compile files on request, each in a fresh copy of this process.

A request is a line: the level, the source and the .pyc, with tabs between. The answer is a line
for each diagnostic, then an empty one. Little is imported, since the strings that a process has
interned show in its output.
"""

import os
import py_compile
import sys
import warnings


def tell(kind: type, message: object, *position: int | None) -> None:
    text = str(message).encode(errors="surrogatepass").hex()
    print(kind.__name__, *(max(n or 0, 0) for n in position), text + "20")


def compile_file(level: str, source: str, output: str) -> None:
    mode = py_compile.PycInvalidationMode.CHECKED_HASH
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            py_compile.compile(source, output, doraise=True, optimize=int(level), invalidation_mode=mode)
        except py_compile.PyCompileError as failure:
            error = failure.exc_value
            if isinstance(error, SyntaxError):
                tell(type(error), error.msg, error.lineno, error.offset, error.end_lineno, error.end_offset)
            else:
                tell(type(error), error, 0, 0, 0, 0)
            return
    for warning in caught:
        if warning.filename == source:  # Folding ~True warns of its caller, not of the source.
            tell(warning.category, warning.message, warning.lineno, 0, 0, 0)


print("%d.%d.%d" % sys.version_info[:3], os.path.dirname(os.__file__), sep="\t", flush=True)
for request in sys.stdin:
    if os.fork() == 0:
        compile_file(*request.rstrip("\n").split("\t"))
        sys.stdout.flush()
        os._exit(0)
    if os.wait()[1] != 0:
        tell(SystemError, "CPython crashed", 0, 0, 0, 0)
    print(flush=True)
