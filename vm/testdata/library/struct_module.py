import struct
from array import array

CASES = r"""
struct.pack("<bH2xq?", -1, 258, -2, "a"), struct.pack(">efd", 1.5, 0.1, -2), struct.pack("3s3pc", b"a", b"abcd", b"z")
struct.calcsize("bq"), struct.calcsize("=bq"), struct.calcsize("b0i"), struct.Struct("<2h"), struct.unpack("<Qe", b"\xff" * 8 + b"\1\0")
struct.unpack_from(">h", b"abcd", -2), list(struct.iter_unpack("2b", b"abcd"))
(lambda b: (struct.pack_into("<h", b, 1, 258), b))(bytearray(4))
struct.pack("b", 128)
struct.pack("<e", 65520.0)
struct.pack("2h", 1)
struct.unpack("i", b"a")
struct.calcsize("z")
array("h", [1, 2, 3])[::-1], array("d", [1]) * 2, array("w", "aé"), array("H", b"\1\2").tolist(), array("i", [1]) < array("d", [1.5])
(lambda a: (a.insert(1, 9), a.pop(0), a.remove(3), a.byteswap(), a))(array("h", [1, 2, 3]))
memoryview(array("i", [1, -2])).tolist(), array("b", [1, 1]).count(1), array("l", [1]).__reduce_ex__(3)[1][1:]
array("B", [256])
array("i") + array("d")
"""

for case in CASES.strip().splitlines():
    try:
        print(ascii(eval(case)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))
