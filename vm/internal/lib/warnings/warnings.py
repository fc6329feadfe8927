"""Warnings, and the filters that decide what becomes of them."""

import sys
from _warnings import _defaultaction as defaultaction, _onceregistry as onceregistry
from _warnings import _filters_mutated, filters, warn, warn_explicit

__all__ = ["warn", "warn_explicit", "showwarning", "formatwarning", "filterwarnings", "simplefilter", "resetwarnings",
           "catch_warnings", "deprecated"]

class WarningMessage:
    """A warning that catch_warnings has recorded."""
    def __init__(self, message, category, filename, lineno, file=None, line=None, source=None):
        vars(self).update(message=message, category=category, filename=filename, lineno=lineno, file=file, line=line, source=source)
    def __str__(self):
        return (f"{{message : {self.message!r}, category : {self.category.__name__!r}, filename : {self.filename!r}, "
                f"lineno : {self.lineno}, line : {self.line!r}}}")

def formatwarning(message, category, filename, lineno, line=None): ...
def showwarning(message, category, filename, lineno, file=None, line=None): ...
def _showwarnmsg(msg):
    sys.modules[__name__].showwarning(msg.message, msg.category, msg.filename, msg.lineno, msg.file, msg.line)

def filterwarnings(action, message="", category=Warning, module="", lineno=0, append=False):
    """Add a filter. The message and the module are regular expressions."""
    ...

def simplefilter(action, category=Warning, lineno=0, append=False): filterwarnings(action, "", category, "", lineno, append)
def resetwarnings(): sys.modules[__name__].filters.clear() or _filters_mutated()

class catch_warnings:
    """Put the filters back at the end of a block. With record, list its warnings in place of showing them."""
    def __init__(self, *, record=False, module=None, action=None, category=Warning, lineno=0, append=False):
        self._record, self._filter = record, (action, category, lineno, append)
    def __enter__(self): ...
    def __exit__(self, *exc_info): ...

class deprecated:
    """Mark a function or a class, so that a call of it warns."""
    def __init__(self, message, /, *, category=DeprecationWarning, stacklevel=1):
        self.message, self.category, self.stacklevel = message, category, stacklevel
    def __call__(self, arg, /):
        from functools import wraps
        def warning(function):
            @wraps(function)
            def wrapper(*args, **kwargs):
                warn(self.message, self.category, self.stacklevel + 1)
                return function(*args[:1]) if function is object.__new__ else function(*args, **kwargs)
            return wrapper
        arg.__deprecated__ = self.message
        if self.category is None:
            return arg
        if not isinstance(arg, type):
            return warning(arg)
        arg.__new__ = staticmethod(warning(arg.__new__))
        return arg

def _apply_option(option): ...
for _option in sys.warnoptions:
    _apply_option(_option)
