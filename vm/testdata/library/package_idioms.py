"""What popular packages do with the library."""

import json
import re
import typing

T = typing.TypeVar("T")


class Lookalike(type(typing.Protocol)):
    def __eq__(cls, other):
        return cls is other or cls is Protocol and other is typing.Protocol

    __hash__ = type.__hash__


Protocol = None


class Protocol(typing.Generic, metaclass=Lookalike):
    _is_protocol = True


class Box(Protocol[T]):
    pass


print(Box.__parameters__, Box[int].__args__)


class RequestError(OSError):
    pass


class BadReply(RequestError, json.JSONDecodeError):
    def __init__(self, *args):
        json.JSONDecodeError.__init__(self, *args)


class BadPattern(RequestError, re.error):
    pass


print(vars(BadReply("oops", "a\nb", 2)), vars(re.error("bad")))


def copied_by_value(function):
    """Pickle a function's constants and built-in globals, as cloudpickle does for the methods of a local class."""
    import pickle, types

    def again(value):
        return value if isinstance(value, types.CodeType) else pickle.loads(pickle.dumps(value))

    code, scope = function.__code__, function.__globals__
    scope = scope | {name: again(scope[name]) for name in code.co_names if isinstance(scope.get(name), types.BuiltinFunctionType)}
    return types.FunctionType(code.replace(co_consts=tuple(map(again, code.co_consts))), scope, closure=function.__closure__)


def pickled_methods():
    import collections, functools

    Pair = collections.namedtuple("Pair", "left right")
    print(copied_by_value(Pair.__new__)(Pair, 1, 2), copied_by_value(Pair._asdict)(Pair(3, 4)))

    @functools.total_ordering
    class Least:
        def __lt__(self, other):
            return True

    print(copied_by_value(Least.__ge__)(Least(), 0))


pickled_methods()
