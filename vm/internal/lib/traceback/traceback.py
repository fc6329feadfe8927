"""Exceptions and stacks as text. The classes of the whole module load from a CPython installation."""

import sys

_unset = object()

def _report(exc, tb, limit, chain): ...
def _stack(frame, limit): ...
def _write(parts, file): (sys.stderr if file is None else file).write("".join(parts))

def format_tb(tb, limit=None): ...
def format_stack(f=None, limit=None): return _stack(f or sys._getframe(1), limit)
def format_exception_only(exc, /, value=_unset): return _report(exc if value is _unset else value, None, None, False)
def format_exception(exc, /, value=_unset, tb=_unset, limit=None, chain=True):
    return _report(exc, exc and exc.__traceback__, limit, chain) if value is _unset else _report(value, tb, limit, chain)
def format_exc(limit=None, chain=True): return "".join(format_exception(*sys.exc_info(), limit, chain))

def print_tb(tb, limit=None, file=None): _write(format_tb(tb, limit), file)
def print_stack(f=None, limit=None, file=None): _write(_stack(f or sys._getframe(1), limit), file)
def print_exception(exc, /, value=_unset, tb=_unset, limit=None, file=None, chain=True):
    _write(format_exception(exc, value, tb, limit, chain), file)
def print_exc(limit=None, file=None, chain=True): _write(format_exc(limit, chain), file)
def print_last(limit=None, file=None, chain=True): print_exception(sys.last_exc, limit=limit, file=file, chain=chain)

def walk_tb(tb):
    while tb is not None:
        yield tb.tb_frame, tb.tb_lineno
        tb = tb.tb_next

def walk_stack(f):
    f = f or sys._getframe(1)
    while f is not None:
        yield f, f.f_lineno
        f = f.f_back
