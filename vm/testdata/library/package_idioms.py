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
