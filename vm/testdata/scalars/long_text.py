"""Text that is long enough for the paths that take eight bytes, or an index, at a time."""
import io
import re
import unicodedata

wide = "Größe, αβγ\tи 42 日本語 \U0001F600 TEXT's.\n" * 40
chars = list(wide)
print(all(wide[i] == chars[i] and wide[i : i + 19] == "".join(chars[i : i + 19]) for i in range(len(wide))))
print([wide.find("日本", start) for start in range(0, 1300, 170)], wide.rfind("Größe"), wide.rindex("\U0001F600", 0, 700))
print(len(wide.strip("Gr\n.")), ascii(wide[3:70:3]), ascii(wide[40:0:-1]))

# A str that grows shares its index with what it grew from, but not with a sibling.
grown = wide
for n in range(60):
    before, grown = grown, grown + "é" * (n % 5) + "z"
    sibling = before + "日" * 40
    assert grown[len(before) - 20] == before[-20] and sibling[-30] == "日" and grown[-6:] == "".join(list(grown)[-6:])

for text in "they're @[`{ mIxEd-up wOrDs9z", "ΟΔΟΣ aΣ ǆx éa ß'n":
    for x in text, text.encode():
        print(ascii([x.title(), x.capitalize(), x.swapcase(), x.upper(), x.lower()]))
print(ascii("a long enough line\u2028another one of them\x85last\x1c".splitlines()))
print(ascii(" a\u2003b  c\xa0 d ".split(None, 2)), ascii(" a\u2003b  c\xa0 d ".rsplit(None, 2)))

for form in "NFC", "NFD", "NFKC", "NFKD":
    print(ascii(unicodedata.normalize(form, "xé\u0323 \u1100\u1161\u11a8가\u11a8 \u212b\ufb01 \u0f73\u0f71 \u09c7\u09be\U0001d15e!")))
for errors in "ignore", "replace", "surrogateescape":
    print(ascii(b"a\xe2\x82z\xff".decode("utf-8", errors)), "a\udc80\udcffz".encode("ascii", errors))
print((bytes(range(32, 129)) * 3).decode("cp1252")[-4:] == "}~\x7f€", re.findall(r"(?:\d|[,a]|\s)+", "x1, ab2"))

# A BytesIO shares memory with the bytes that it was given or gave, until it changes.
given = bytes(300)
stream = io.BytesIO(given)
stream.write(b"a")
first = stream.getvalue()
stream.write(b"b")
second = stream.getvalue()
view = stream.getbuffer()
third = stream.getvalue()
view[2] = 99
print(given[:3], first[:3], second[:3], third[:3], stream.getvalue()[:3])
