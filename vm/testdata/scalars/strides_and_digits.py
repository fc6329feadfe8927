"""Slices with steps, separators, encodings by table, seeks in wide text, and the digits of large ints."""

import io
import zlib


def digest(values): return zlib.crc32(ascii(list(values)).encode())


for text in "aé日😀" * 70, "é" * 9, "\ud800x\udfff" * 30:
    bounds = None, 0, 1, 5, -1, -7, 200
    steps = [sign * step for step in (1, 2, 3, 4, 5, 7, 63, 64, 65, 100, 2**62) for sign in (1, -1)]
    print(all(text[a:b:step] == "".join(list(text)[a:b:step]) for a in bounds for b in bounds for step in steps))

print([name.isidentifier() for name in ("é1_", "1é", "aé·", "·a", "a\u00a0", "日本語x€", "a@", "a[", "a`", "a{", "a/", "a:", "Z9", "a\ud800")])
print([format("héllo", spec) for spec in ("3", "5", "6", ".5", ".4", ">5.9")], type(format(type("S", (str,), {})("ab"), "1")))
print([bytes(range(250, 255)).hex(":", group) for group in (1, 2, -2, 4, -4, 5, 0)])
print(bytearray(b"it's"), bytearray(b"'\""), type("Größe", (bytearray,), {})(b"\xff'"), digest(map(repr, (bytes(range(256)) * 20, bytearray(b"'" * 300)))))
print(b",".join([b"a", bytearray(b"b"), memoryview(b"c"), type("B", (bytearray,), {})(b"d")]))
print(["é".encode(name) for name in ("UTF-8", "UTF8", "iso-8859-1", "ISO-8859-1")], "a".encode("ASCII"), "a".encode("us-ascii"))
for page in "cp1251", "cp1252", "cp437", "koi8-r", "mac-roman", "iso8859-7":
    print(digest("".join(map(chr, range(0x10000))).encode(page, "ignore")), "\ufffe\ufffd\0😀".encode(page, "replace"))
for count in 0, 1, 2, 3, 100:
    data = bytearray(b"abc")
    data *= count
    print(data == b"abc" * count, end=" ")
print()

numbers = [base**power + offset for base in (2, 10) for power in range(17, 160) for offset in (-1, 0, 1, 10**18)]
print(digest(map(str, numbers)), digest(str(-n) for n in numbers), str(10**36), str(2**64))
edges = [sign * 2**power + offset for sign in (1, -1) for power in (0, 63, 64, 128, 5000) for offset in (-1, 0, 1)]
print(digest((-n, ~n, abs(n), n << 0, n << 1, n << 63, n << 64, n << 130) for n in edges), 0 << 10**6, hex(-1 << 60000) == "-0x1" + "0" * 15000)
ties = [(2**53 + odd) * 2**shift + offset for odd in (1, 3) for shift in (10, 11, 12, 74, 75, 76, 200, 970) for offset in (-1, 0, 1)]
print(digest(float(sign * n).hex() for n in numbers + ties for sign in (1, -1)), float(2**1024 - 2**970 - 1))
try:
    float(2**1024 - 2**970)
except OverflowError as error:
    print(error)

sample = "a\0日本語のテキスト, ｱ 中文 한국어 😀~"
for name in "shift_jis", "euc_jp", "gbk", "gb18030", "big5", "cp949":
    kept = "".join(c for c in sample if c in "a\0日本中文," or name == "gb18030")
    data = [kept.encode(name) for _ in range(2)]
    print(data[0], data[0] == data[1], [data[0].decode(name) == kept for _ in range(2)], data[0][:3].decode(name, "replace"))

stream, model = io.StringIO(), []
for turn in range(600):
    at, part = turn * 7919 % (len(model) + 1), ("é日", "a", "😀x" * 40, "日é")[turn % 4]
    stream.seek(at)
    stream.write(part)
    model[at : at + len(part)] = part
    if turn % 97 == 96:
        del model[stream.truncate(len(model) * 2 // 3) :]
    at = stream.seek(turn * 4801 % (len(model) + 1))
    assert stream.read(3) == "".join(model[at : at + 3]), turn
print(stream.getvalue() == "".join(model), len(model))

newlines = io.IncrementalNewlineDecoder(None, True)
print([newlines.decode(part) for part in ("a\n", "b\r", "\nc", "\r")], newlines.decode("", True).encode())
