# The encodings that shift between ASCII and two-byte codes.
import codecs

from outcomes import attempt

for name, text in ("hz", "a中文~}中 ~\n文"), ("iso2022_jp", "aあい~漢〜 \nう"):
    data = text.encode(name)
    print(data, data.decode(name) == text, "".encode(name))
    print([attempt((text[1] + "😀" + text[1]).encode, name, errors) for errors in ("strict", "replace", "ignore", "xmlcharrefreplace")])
    print(attempt("丂ｱ".encode, name, "replace"), attempt(b"a\xff".decode, name))
    for size in 1, 2, 5:
        pieces = [data[i : i + size] for i in range(0, len(data), size)]
        print("".join(codecs.iterdecode(pieces, name)) == text, b"".join(codecs.iterencode(text, name)).decode(name) == text)

# Each character that cannot be encoded is an error of its own.
codecs.register_error("star", lambda error: ("*", error.end))
print(["a😀😀b".encode(name, "star") for name in ("hz", "iso2022_jp", "gbk", "shift_jis", "latin-1", "cp1252")])
