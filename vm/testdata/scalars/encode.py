import codecs

codecs.register_error("skip", lambda error: ("<%d>" % (error.end - error.start), error.end))

CASES = r"""
["é😀".encode(name) for name in ("UTF8", "utf-16", "utf-32-be", "utf-7", "utf-8-sig", "unicode_escape", "raw_unicode_escape")]
"é€".encode("cp1252"), "я".encode("koi8-r"), "日本".encode("shift_jis"), b"\xa4\x81".decode("latin9"), b"\xc6\xfc".decode("euc-jp")
["aé€".encode("ascii", name) for name in ("ignore", "replace", "backslashreplace", "xmlcharrefreplace", "namereplace", "skip")]
[b"a\xe2\x82b\xff".decode("utf-8", name) for name in ("ignore", "replace", "backslashreplace", "surrogateescape", "skip")]
"\udcff".encode("utf-8", "surrogateescape"), "\ud800".encode("utf-16-be", "surrogatepass"), b"\xed\xa0\x80".decode("utf-8", "surrogatepass")
b"\xfe\xff\x00a".decode("utf-16"), b"+AOk-a".decode("utf-7"), rb"\N{BULLET}\x41\101\n".decode("unicode_escape")
"a\ud800\ud801".encode()
b"\xf0\x9f".decode()
b"\x00\xd8a\x00".decode("utf-16-le")
b"\x81".decode("cp1252")
"a".encode("nope")
"a".encode("hex")
str(UnicodeTranslateError("é", 0, 1, "why")), UnicodeDecodeError("x", bytearray(b"a"), 0, 1, "why").object
codecs.encode("Hello", "rot13"), codecs.decode(b"61", "hex"), codecs.lookup("Latin-1").name, codecs.utf_8_decode(b"a\xc3")
list(codecs.iterencode("aé", "utf-16")), list(codecs.iterdecode([b"\xfe", b"\xff\x00", b"a"], "utf-16"))
"""

for case in CASES.strip().splitlines():
    try:
        print(ascii(eval(case)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))
