"""Warnings, and the filters that decide what becomes of them."""

import sys

__all__ = ["warn", "warn_explicit", "showwarning", "formatwarning", "filterwarnings", "simplefilter", "resetwarnings",
           "catch_warnings", "deprecated"]

defaultaction, onceregistry = _defaultaction, _onceregistry

# Showing. A program can replace showwarning or formatwarning.

class WarningMessage:
    """One warning, as catch_warnings records it."""
    _WARNING_DETAILS = "message", "category", "filename", "lineno", "file", "line", "source"
    def __init__(self, message, category, filename, lineno, file=None, line=None, source=None): ...
    def __str__(self):
        return (f"{{message : {self.message!r}, category : {self._category_name!r}, filename : {self.filename!r}, "
                f"lineno : {self.lineno}, line : {self.line!r}}}")

def showwarning(message, category, filename, lineno, file=None, line=None):
    """Write a warning to a file, or else to sys.stderr."""
    _showwarnmsg_impl(WarningMessage(message, category, filename, lineno, file, line))

def formatwarning(message, category, filename, lineno, line=None):
    """Return the text of a warning, with its line of source."""
    return _formatwarnmsg_impl(WarningMessage(message, category, filename, lineno, None, line))

_showwarning_orig, _formatwarning_orig = showwarning, formatwarning

def _showwarnmsg(msg): ...
def _showwarnmsg_impl(msg): ...
def _formatwarnmsg(msg): ...
def _formatwarnmsg_impl(msg): ...

# Filters

def filterwarnings(action, message="", category=Warning, module="", lineno=0, append=False):
    """Add a filter. The message and the module are regular expressions, and line 0 is any line."""
    ...

def simplefilter(action, category=Warning, lineno=0, append=False):
    """Add a filter for any message and any module."""
    ...

def resetwarnings():
    """Remove every filter."""
    filters.clear()
    _filters_mutated()

def _add_filter(*item, append): ...

class _OptionError(Exception):
    """A mistake in an option of -W."""

def _getaction(action): ...
def _getcategory(category): ...
def _setoption(arg): ...
def _processoptions(args): ...

class catch_warnings:
    """Put the filters and showwarning back at the end of a block. With record, list its warnings in place of showing them."""
    def __init__(self, *, record=False, module=None, action=None, category=Warning, lineno=0, append=False):
        self._record, self._module, self._entered = record, sys.modules["warnings"] if module is None else module, False
        self._filter = None if action is None else (action, category, lineno, append)
    def __repr__(self): ...
    def __enter__(self): ...
    def __exit__(self, *exc_info): ...

# Deprecation

class deprecated:
    """Mark a function or a class, so that to call it, or to subclass it, warns."""
    def __init__(self, message, /, *, category=DeprecationWarning, stacklevel=1): ...
    def __call__(self, arg, /): ...

def _warning_call(notice, function):
    def wrapper(*args, **kwargs): ...
    return wrapper

def _warning_new(notice, owner, original):
    def __new__(cls, /, *args, **kwargs): ...
    return __new__

_DEPRECATED_MSG = "{name!r} is deprecated and slated for removal in Python {remove}"

def _deprecated(name, message=_DEPRECATED_MSG, *, remove, _version=sys.version_info): ...
def _is_internal_frame(frame): return "importlib" in frame.f_code.co_filename and "_bootstrap" in frame.f_code.co_filename
def _warn_unawaited_coroutine(coro): ...

if sys.warnoptions: _processoptions(sys.warnoptions)
