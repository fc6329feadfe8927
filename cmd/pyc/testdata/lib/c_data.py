"""C's data types, through Lib's ctypes."""

import sys
from ctypes import *


class Point(Structure):
    _fields_ = [("tag", c_char), ("x", c_int), ("y", c_double), ("name", c_char * 5)]


class Flags(BigEndianStructure):
    _pack_ = 1
    _fields_ = [("version", c_uint8, 4), ("length", c_uint8, 4), ("total", c_uint16), ("pair", c_int16 * 2)]


class Either(Union):
    _fields_ = [("number", c_uint32), ("parts", c_ubyte * 4)]


class Node(Structure):
    pass


Node._fields_ = [("next", POINTER(Node)), ("text", c_char_p), ("low", c_int, 3), ("high", c_int, 5)]

print([sizeof(t) for t in (c_long, c_wchar, c_void_p, Point, Flags, Either, Node)], alignment(Point), Point.y.offset)
print(c_ubyte(257), c_short(-1).value, c_uint(-1).value, c_float(0.5), c_bool([0]), c_char(b"a"), c_wchar_p("é").value, c_void_p().value)
point = Point(b"p", 1, name=b"abc")
print(point.tag, point.x, point.y, point.name, bytes(point).hex())
flags = Flags.from_buffer_copy(bytes.fromhex("450102fffe0003"))
flags.length = 7
print(flags.version, flags.total, list(flags.pair), bytes(flags).hex(), Either(0x01020304).parts[:])
last = Node(None, b"end", -1, 9)
first = Node(pointer(last))
print(first.next.contents.text, first.next[0].low, last.high, bool(last.next))

shared = bytearray(8)
numbers = (c_int * 2).from_buffer(shared)
cast(numbers, POINTER(c_short))[2] = 7
print(shared, numbers[-1], len(numbers))
text = create_string_buffer(b"hello", 8)
memmove(byref(text, 1), b"EL", 2)
print(text.value, text.raw, string_at(addressof(text), 2), create_unicode_buffer("ab")[:], py_object([1]).value)
print(CFUNCTYPE(c_int, c_int)(abs)(-4))
print(hasattr(sys.modules["ctypes"], "pythonapi") == (sys.implementation.name == "cpython"))
for attempt in lambda: numbers[2], lambda: last.next[0], lambda: c_int("1"), lambda: CDLL("no-such.so"), lambda: CDLL(None).no_such:
    try:
        attempt()
    except Exception as error:
        print(type(error).__name__)

from ctypes import wintypes

print([(flag.value, bytes(flag)) for flag in map(wintypes.VARIANT_BOOL, (0, 7))])
