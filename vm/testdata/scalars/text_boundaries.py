"""Text at the sizes and contents where its methods change how they work."""
import json
import re
import zlib


def digest(values):
    return zlib.crc32(ascii(list(values)).encode())


# Case mappings that keep the size of a character, shrink it, grow it or expand it.
pieces = ["a", "Z", " ", "'", "é", "É", "ß", "ſ", "İ", "ı", "Ⱥ", "ⱥ", "Σ", "ǅ", "ﬁ", "日", "𐐀", "\ud800", "\0"]
texts = [a + b + c for a in pieces for b in pieces for c in pieces]
for method in "lower", "upper", "casefold", "swapcase", "title", "capitalize":
    results = [getattr(s, method)() for s in texts]
    print(method, digest(results), digest(map(len, results)), digest(getattr("".join(texts), method)()))
    print(digest(getattr("aBc dEF-gh iJKl Mn"[:n], method)() for n in range(19)))

# Positions in wide text, with and without an index.
for char in "é", "日", "𐐀":
    rows = []
    for n in 15, 16, 17, 63, 64, 65, 66, 127, 128, 129, 700:
        s = "".join(char if i % 5 else "a" for i in range(n - 1)) + "!"
        full = char * n
        rows.append(([s[i] for i in range(n)] == list(s), s.find("!"), s.rfind("a"), s[n // 2 :], (s + s).index("!", n), full.rfind(char)))
        rows.append([(full[:i] + "!" + full[i + 1 :]).find("!") for i in range(n)] == list(range(n)))
    print(digest(rows))
print(all(ord(chr(c)) == c and hash(chr(c)) == hash((chr(c) + "x")[:1]) for c in range(0, 0x11000, 61)))

# Lines and words, at each place in a machine word.
ends = ["\n", "\r", "\r\n", "\v", "\x1c", "\x1f", "\t", "\x85", "\xa0", "\u2028", "\u2029", "\u2030", "â", "Â", " ", "\u3000"]
lines = [fill * n + end + "tail of the text" for fill in "aé" for n in range(18) for end in ends]
print(digest(s.splitlines(True) for s in lines), digest(s.encode().splitlines() for s in lines))
print(digest(s[::-1].rsplit(None, n) for s in lines for n in (-1, 1, 4)), digest(s.encode()[::-1].rsplit() for s in lines))
print(ascii(["éaé".strip("é"), "©a©".strip("é"), "[a]é".strip("[]é"), b"\xc3a".strip(b"\xc3"), b"a".partition(b","), bytearray().partition(b",")]))

# Formats that outgrow their first buffer.
print(digest([("%s," * n) % tuple(range(n)) for n in range(80)] + [("x" * n + "%%%s") % "é" for n in range(9)]))
print(digest(("{}," * n).format(*map(str, range(n))) for n in range(80)), b"%d|%s" % (-5, b"y" * 3))
for attempt in (lambda: "abcd%" % (), lambda: b"%s" % 5, lambda: "{0}{}".format(1, 2), lambda: "{}{0}".format(1), lambda: "{}{}".format(1)):
    try:
        attempt()
    except (ValueError, TypeError, IndexError) as error:
        print(type(error).__name__, error)
print(ascii("abcabcé\x7f\x7fcab".translate({97: None, 98: "long", 99: 0x7F, 0x7F: 0, 0xE9: 97})))
print(b"-".join([b"a", bytearray(b"bb"), b"", memoryview(b"cde")[1:], b"f"]))

first = "x" * 300 + "y"
second, third = first + "z", first + "w"
print([s[-3:] for s in (first, second, third, second + "1", second + "2", first + "")])

print(digest(f(sign * (0x9E3779B97F4A7C15F39CC0605CEDC8341 * 3**40 >> n)) for f in (bin, oct, hex) for sign in (1, -1) for n in range(200)))
print([round(x) for x in (0.5, 1.5, -2.5, -0.4, 2.0**62, -(2.0**63), 1e22, 7, True)], sum([2**62, 2**62, True, 0.5]), sum([True], -1))

numbers = list(range(500))
print(json.loads(json.dumps([numbers, numbers, {"a": numbers}])) == [numbers, numbers, {"a": numbers}], json.loads(json.dumps(numbers)) == numbers)
print(digest(json.dumps(s) for s in texts), digest(json.loads(json.dumps("".join(texts)))))
for bad in '"\\u12g4"', '"\\u00e9\\', '"\\u00e9', "{", '{"a":1,':
    try:
        json.loads(bad)
    except ValueError as error:
        print(error)
print(digest((b"a\x80\xbf\xc0\xffz" * n).decode("ascii", errors) for errors in ("ignore", "replace", "surrogateescape", "backslashreplace") for n in (1, 50)))

# Ints on both sides of one word and of two.
edges = [sign * (2**power + offset) for power in (0, 32, 63, 64, 127, 128) for offset in (-1, 0, 1) for sign in (1, -1)]
print(digest((a + b, a - b, a * b, a & b, a | b, a ^ b, b and (a // b, a % b), hash(a + b)) for a in edges for b in edges))
print(digest((a << n, a >> n) for a in edges for n in (0, 1, 63, 64, 65, 127, 128, 129, 200)), 2**64 - (2**64 - 1) == 1, 2**64 >> 2**64)

# Words and spaces of every width, across the edges of the blocks in which they are found.
gaps = [" ", "\t\r", "\x1c", "\x08", "\x0e", "\x1b", "!", "\x85", "\xa0", "\u1680", "\u2003", "\u200b", "\u3000", "\u3001", "\0"]
spaced = [lead + "w" * n + gap + tail for n in (0, 1, 7, 8, *range(58, 67), 126, 127, 128) for gap in gaps for lead in ("", " ") for tail in ("", "x y ")]
print(digest(s.split(None, n) for s in spaced for n in (-1, 0, 1, 9)), digest(s.encode().split() for s in spaced), digest(s.rsplit() for s in spaced))
print("aaa".rsplit("aa"), "a,b,".rsplit(","), ("a b " * 40).split(None, 20)[-1][:9])


def grow_and_fork(pieces):
    """Each str that was appended to must stay as it was, and take another ending too."""
    text, kept = "", []
    for i in range(90):
        text += pieces[i % len(pieces)]
        if i % 7 == 3:
            kept += text + "1", text + "2", text
    return kept


for pieces in ["a"], ["ab", "", "c" * 9], ["\0", "x", "y\0"], ["é", "e"]:
    expected = ["".join([*(pieces[j % len(pieces)] for j in range(i + 1)), end]) for i in range(3, 90, 7) for end in ("1", "2", "")]
    print(all(grow_and_fork(pieces) == expected for _ in range(200)), end=" ")
print(digest(format(v, f) for v in (-5, 2.5, "é") for f in ("é^7", "<<7", "07", "0>7", "٧", "^", "=^17") if not (v == "é" and f == "07")))

view = memoryview(bytearray(b"abcdef"))
tail, back = view[2:], view[::-2]
view[:2] = tail[1:3]
print(view.shape, tail.shape, list(back), back.tolist(), back == b"fde", view != b"decdef", view.cast("B", (2, 3))[1:].tolist(), view.cast("b") == b"decdef")
samples = ["a\x80\xbf\xc0\xff" * n + tail for n in (1, 9, 10, 60) for tail in ("", "Ā日𐐀\ud800z")]
print(digest(s.encode(codec, errors) for s in samples for codec in ("ascii", "latin-1") for errors in ("ignore", "replace", "xmlcharrefreplace")))
print(digest(s.encode(codec).decode(codec) == s for s in samples[::2] for codec in ("latin-1", "utf-16", "utf-32-be", "utf-8-sig", "unicode_escape")))
try:
    samples[1].encode("latin-1")
except UnicodeEncodeError as error:
    print(error)

# Bytes that were appended to stay as they were, whatever becomes of the tail.
tail, data, kept = bytearray(b"t" * 300), b"", []
for i in range(40):
    data += tail
    tail[0] = i
    kept += data, data + b"1", data + memoryview(b"2"), data + b""
    data += b"."
print(digest(kept), hash(data) == hash(bytes(bytearray(data))) == hash(memoryview(data)), {data: 1}[bytes(bytearray(data))], hash(b""))
names = [b"k" * n + end for n in (0, 6, 7, 8, 14, 15, 300) for end in (b"", b"\0", b"\xff", b"a")] * 3
print(digest(sorted(names)), digest(sorted(zip(names, range(99)), reverse=True)), sorted([b"b", bytearray(b"a"), b"c"]))
try:
    sorted([b"a", "a"])
except TypeError as error:
    print(error)
print(ascii(["é日aé".strip("é" * 200 + "日"), "aéa".strip("a" + "日" * 200), "abc".strip("éc"), b"\x80a\xff".strip(b"\xff\x80"), "é".isalpha(), b"\xe9".isalpha()]))
print([hash(x) for x in (0.0, -0.0, 5e-324, 2.2250738585072014e-308, -1.0, 0.1, 1e308, -float("inf"))], 0.0 in {-0.0}, -(2**63) in {0}, {0.5, 2**60, 1.0, 1})
print([bytes(source) for source in ([], [0], (255, 1), [True], [7] * 33)], {bytes([c]) for c in range(256)} == {bytes(range(256))[c : c + 1] for c in range(256)})
for source in [256], [-1], ["a"]:
    try:
        bytes(source)
    except (ValueError, TypeError) as error:
        print(error)
print(re.sub("[ab]", lambda m: re.sub(".", r"<\g<0>>", m[0] * 2), "xaybz"), re.sub(b"a", b"", b"a"), re.sub("a", "b", "a" * 20000) == "b" * 20000)
