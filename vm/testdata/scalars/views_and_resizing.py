"""A view forbids resizing only for as long as something refers to it."""

import io
import struct
from array import array


def consume(view):
    return len(view)


def dropped_argument(data):
    del data[: consume(memoryview(data)[:2])]


def dropped_in_the_same_expression(data):
    data += bytes(memoryview(data)[:1])
    data.extend(memoryview(data)[:1].tobytes())
    data.append(memoryview(data)[0])


def rebound(data):
    view = memoryview(data)
    view = view[1:]
    view = None
    data.clear()


def deleted(data):
    view = memoryview(data)
    del view
    data.pop()


def left_in_a_finished_call(data):
    def peek():
        view = memoryview(data)
        return view[0]

    data.append(peek())


def iterated(data):
    for byte in memoryview(data):
        pass
    data.append(sum(x for x in memoryview(data)) % 256)


def used_by_modules(data):
    io.BytesIO(b"xy").readinto(memoryview(data)[1:])
    data.append(struct.unpack_from("B", memoryview(data))[0])


def kept(data):
    view = memoryview(data)
    data.append(1)


def kept_as_a_slice(data):
    with memoryview(data) as view:
        part = view[1:]
    data.append(1)


def kept_in_a_list(data):
    views = [memoryview(data)]
    data[:] = b"same"
    data.pop()


for case in [f for f in list(globals().values()) if type(f) is type(consume) and f is not consume]:
    for data in bytearray(b"abcd"), array("B", b"abcd"):
        try:
            case(data)
            print(case.__name__, bytes(data))
        except (BufferError, TypeError) as error:
            print(case.__name__, type(error).__name__)

queue = bytearray(20_000)
while queue:
    del queue[: consume(memoryview(queue)[:1])]
print(len(queue))
