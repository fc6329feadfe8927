def changed(change):
    data = bytearray(b"abcdef")
    exec(change, {"b": data})
    return data


CASES = r"""
bytes(2), bytes([1, 255]), bytes("é", "utf-8"), bytes(range(3)), bytes.fromhex("0a FF"), b"abcde".hex(":", 2)
bytes([256])
bytes("a")
bytes.fromhex("0 a")
b"abc"[1], b"abc"[::-1], 97 in b"a", b"abc".find(99), list(b"ab"), b"a" == bytearray(b"a"), b"a" < b"ab"
b"a\x1c b".split(), b"a\x0bb\nc".splitlines(), b"\xe9abcdefghZ".upper(), b"ab cd".title(), b"\xe9".isalpha()
b",".join([b"a", bytearray(b"b"), memoryview(b"c")]), b"abc".translate(bytes.maketrans(b"a", b"z"), b"c")
b"a".find("a")
b"a" + "a"
bytearray(b"a'b").partition(b"'"), bytearray(b"a") + b"b", b"'\"\xff"
changed("b[1:3] = b'XYZ'"), changed("del b[::-2]"), changed("b[::2] = [1, 2, 3]"), changed("del b[:2]; b += b'g'")
changed("b.insert(-1, 65); b.pop(0); b.remove(99); b.reverse(); b *= 2"), changed("b[2:2] = b"), changed("b.extend(b)")
changed("b[::2] = b'x'")
changed("b[0] = 256")
hash(bytearray())
changed("m = memoryview(b)[1::2]; m[0] = 65; m[1:] = b'XY'")
changed("m = memoryview(b); b.append(1)")
changed("m = memoryview(b); m.release(); b.append(1)"), changed("bytes(memoryview(b)[:2]); del b[:2]")
changed("with memoryview(b) as m: pass\nm[0]")
memoryview(bytes(range(8))).cast("H", (2, 2)).tolist(), memoryview(b"abcd").cast("B", (2, 2)).tobytes("F")
memoryview(b"abc")[::-1] == b"cba", hash(memoryview(b"a")) == hash(b"a"), memoryview(b"abcd")[::2].strides
memoryview(b"a").__setitem__(0, 1)
"""

for case in CASES.strip().splitlines():
    try:
        print(ascii(eval(case)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))
