# Text is handled several bytes at a time, so each operation is tried at every length and alignment.
import array, base64, binascii, codecs, random, unicodedata, zlib

random.seed(7)
ALPHABETS = ["ab", "abcdefghij \\'\"\t\n\x7f\0", "aaaaaaaaaaaaé", "aé\xff\u0416\u65e5\U0001f600\U0010ffff", "abcdefgh\udc80\ud800\x85"]
TEXTS = ["".join(random.choices(letters, k=n)) for letters in ALPHABETS for n in [*range(40), 63, 64, 65, 130, 300]]


def show(name, operation, inputs=TEXTS):
    results = []
    for value in inputs:
        try:
            results.append(operation(value))
        except (ValueError, BufferError) as error:
            results.append(f"{type(error).__name__}: {error}")
    print(name, zlib.crc32(ascii(results).encode()))


for encoding in "utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be utf-8-sig unicode_escape ascii latin-1".split():
    for errors in "strict", "backslashreplace", "surrogatepass":
        show(f"{encoding} {errors}", lambda s: (data := s.encode(encoding, errors), data.decode(encoding, errors)))
show("latin-1", lambda s: (text := s.encode("utf-8", "replace").decode("latin-1"), len(text), text[-3:]))
show("repr", lambda s: (repr(s), ascii(s), repr(s.encode("utf-8", "replace"))))
show("steps", lambda s: [(part := s[start::step], len(part)) for start in (0, 1, -2) for step in (-5, -2, -1, 2, 3, 4, 5)])
show("case", lambda s: ((s + "ß").upper(), ("ŉ" + s).title(), ("İ" + s).lower()))
for size in 2, 3, 9:
    show(f"search {size}", lambda s: [(s.find(p), s.count(p), s.split(p), s.replace(p, "<>"), p in s[1:], s.partition(p))
                                      for p in (s[-size:] or "x", s[5 : 5 + size] or "x", "ab" * size)])
show("array", lambda s: (list(memoryview(a := array.array("w", s)).cast("B")), a.tounicode()), TEXTS[:-45])

BLOBS = [random.randbytes(n) for n in range(0, 100, 8)] + [random.randbytes(n) for n in range(7)]
for code in "BHIQ":
    show(f"swap {code}", lambda b: (a := array.array(code, b), a.byteswap(), a.tobytes(), a.reverse(), a), BLOBS)
show("hex", lambda b: [b.hex()] + [b.hex(":", group) for group in (-5, -1, 0, 1, 2, 8)], BLOBS)
show("base 16", lambda b: (digits := base64.b16encode(b), base64.b16decode(digits), base64.b16decode(digits.lower())), BLOBS)
show("hexlify", lambda b: (memoryview(b)[::2].hex(), binascii.hexlify(memoryview(b)[::2])), BLOBS[1:4])
show("bad base 16", base64.b16decode, ["A", "a", "AG", "ABC", "ABc", "ab"])

MARKED = "ae\xe9\u0301\u0323\u0316\u0334\u0344\u0f73\u212b\ufb01\u1100\u1161\u11a8\uac00\u0b47\u0b3e\U0001d15e\U0001f600\xb2\u05b0"
MARKED = ["".join(random.choices(MARKED, k=n % 6)) for n in range(3000)]
for form in "NFC", "NFD", "NFKC", "NFKD":
    show(form, lambda s: (unicodedata.normalize(form, s), unicodedata.is_normalized(form, s)), MARKED)
print(all(unicodedata.lookup(unicodedata.name(c)) == c for c in map(chr, range(0, 0x20000, 37)) if unicodedata.name(c, "")))
print(codecs.decode(b"\\N{zombie}\\N{ABACUS}", "unicode_escape").encode())

SCRIPTS = ["".join(map(chr, range(start, start + 5))) for start in [*range(0x80, 0x3100, 3), *range(0x10400, 0x10450, 3)]]
show("scripts", lambda s: (s.lower(), s.title(), s.casefold(), s.isalpha(), s.isprintable(), s.isupper(), s.split()), SCRIPTS)
