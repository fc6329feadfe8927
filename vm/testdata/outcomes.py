"""How the test programs print what they try. To run one on CPython, put this folder on PYTHONPATH."""

import sys


def check(lines):
    """Run each line in the caller's module, and show its value or its error."""
    names = sys._getframe(1).f_globals
    for line in lines.strip().splitlines():
        *setup, last = line.split("; ")
        try:
            exec("\n".join(setup), names)
            print(line, "->", repr(eval(last, names)))
        except Exception as error:
            print(line, "!!", type(error).__name__, error)


def show(*actions):
    """Call each function, and show its result or its error."""
    for action in actions:
        try:
            print(repr(action()))
        except BaseException as error:
            print(type(error).__name__, error)


def attempt(function, /, *args, **kwargs):
    """Return the result of a call, or the text of its error."""
    try:
        return function(*args, **kwargs)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
