# What is converted or searched a run at a time must not depend on where the runs start and end.
import codecs
import io
import zlib

state = 1


def pick(items):
    global state
    state = (state * 1103515245 + 12345) % 2**31
    return items[(state >> 8) % len(items)]


def texts(*alphabets):
    for size in [*range(20), 31, 32, 33, 63, 64, 65, 66, 130, 700]:
        for alphabet in alphabets:
            yield "".join(pick(alphabet) * pick([1, 1, 1, 2, 9]) for _ in range(size))


def show(label, results):
    print(label, zlib.crc32(ascii(list(results)).encode()))


def attempt(function, *args):
    try:
        return function(*args)
    except UnicodeError as error:
        return error.start, error.end, error.reason


cased = "abZ яЖёΣσς'ßÿµŉǅİıȺɐ́", "aЯб Σ.", "яЖ猫\U00010400é"
for method in "lower", "upper", "casefold", "swapcase", "title":
    show(method, (getattr(text, method)() for text in texts(*cased)))

spaced = "a \x85\xa0\xa1\xc2\xc3\u1680\u1681\u2000\u200a\u200b\u2028\u202f\u205f\u3000\u3001\u3040\u4000\U00010000", "猫。あ\u3000", "я \n"
for limit in -1, 1, 20:
    show("split", ((text.split(None, limit), text.rsplit(None, limit)) for text in texts(*spaced)))

for old, new in ("ш", "щ"), ("шш", "ая"), ("猫", "犬"), ("ab", "ba"), ("ш猫", "猫ш"), ("Ј", "ab"):
    show("search", ((text.replace(old, new), text.find(old), text.count(old), text.split(old), text.encode().replace(old.encode(), new.encode()))
                    for text in texts("шЈаab猫", "аааааааааааааааааЈш", "ЈЈЈЈЈЈЈЈЈЈЈЈЈЈЈЈЈЈЈЈЈЈЈЈЈЈш猫")))

for encoding in "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "utf-7":
    samples = list(texts("ab+ ", "aaaaaaé", "я\x7f\x80\u07ff\u0800\ud7ff\ue000\uffff\U00010000", "猫猫猫猫猫猫猫猫猫猫猫猫\ud800"))
    encoded = [text.encode(encoding, "surrogatepass") for text in samples]
    show(encoding, encoded)
    show(encoding, (attempt(data.decode, encoding, errors) for data in encoded for errors in ("strict", "replace", "surrogatepass")))
    if encoding != "utf-7":
        show(encoding, (attempt(data[:-1].decode, encoding) for data in encoded))

for encoding, letters in ("latin-1", "éÿ"), ("ascii", "z"), ("cp1251", "яЁ№"), ("cp1252", "€é"), ("shift_jis", "猫あｱ"), ("euc_jp", "猫あｱ"), ("gb18030", "猫\x80\U00010000"), ("hz", "猫~"):
    samples = list(texts("ab\0" + letters, "aaaaaaaaaaaa" + letters, letters * 9 + "\u0e01\U0001f600"))
    for errors in "strict", "replace", "ignore":
        show(encoding, (attempt(text.encode, encoding, errors) for text in samples))
    show(encoding, (text.encode(encoding, "ignore").decode(encoding) for text in samples))
for errors in "strict", "replace":
    show("undefined", (attempt(text.encode("latin-1").decode, "cp1252", errors) for text in texts("a\x80\xe9" * 9 + "\x81")))
    table = "ab\ufffe\U0001f600\ud800я猫"
    show("table", (attempt(codecs.charmap_decode, text.encode(), errors, table) for text in texts("\0\1\3\4\5\6", "\0\1\2\3\7")))

for keeps in True, False:
    def lines(text):
        reader = codecs.getreader("utf-8")(io.BytesIO(text.encode()))
        return [reader.readline(keepends=keeps) for _ in range(len(text.splitlines()) - 1)], reader.read()
    show("readline", map(lines, texts("ab\n", "яяяяяяяяяяяяяя\r\n\u2028", "a" * 40 + "\r\n")))
reader = codecs.getreader("utf-8")(io.BytesIO(b"one\ntwo"))
print(reader.getvalue(), reader.__getattr__("closed"), hasattr(reader, "absent"), hasattr(codecs.StreamWriter(io.BytesIO()), "tell"))

for data in b"", b"a", b"hello world", b"a" * 64, b"abcabcabcabd abcd abcde", bytes(range(200, 255)), "Größe größer".encode():
    packer = zlib.compressobj(9, zlib.DEFLATED, -15)
    print(zlib.compress(data).hex(), (packer.compress(data[:3]) + packer.copy().flush()).hex())
for text in texts("ab", "abcdefgh\xff"):
    data, packer = text.encode(), zlib.compressobj()
    pieces = packer.compress(data[:30]) + packer.flush(pick([zlib.Z_NO_FLUSH, zlib.Z_SYNC_FLUSH, zlib.Z_FULL_FLUSH])) + packer.compress(data[30:])
    assert zlib.decompress(pieces + packer.flush()) == zlib.decompress(zlib.compress(data)) == data
print(sum(b"\xff\x01\x80"), sum(bytearray(3)), sum(b"ab", 0.5))

for unit in "aé猫", b"abc", bytearray(b"abc"):
    long = unit * 5000
    print(type(long).__name__, len(long), long[7001:7005], (long + unit + long)[14998:15005])

# A page is decoded a word at a time only if it leaves all of ASCII as it is.
for changed in "a", "é", "\ufffe":
    page = "".join(map(chr, range(256))).replace("a", changed).replace("\x80", "€")
    show("page", (attempt(codecs.charmap_decode, text.encode("latin-1"), "strict", page) for text in texts("bcd" * 9 + "a\x80", "bc\x80\xe9")))
