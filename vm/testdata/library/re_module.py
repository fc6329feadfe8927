import re


def show(call, *args, **kwargs):
    try:
        print(repr(call(*args, **kwargs)))
    except Exception as error:
        print(type(error).__name__, error)


m = re.search(r"(?P<word>\w+)-(\d+)(x)?", "né à: café-42!")
print(m, m.span(), m.span("word"), m.start(2), m.end(3), m.regs, m.lastindex, m.lastgroup, m.pos, m.endpos)
print(m[0], m["word"], m.group(1, 2), m.groups(), m.groups(""), m.groupdict(), m.expand(r"\2\g<word>\n"))
show(m.group, 4)
show(m.group, "other")
print(m.re, m.re.groups, dict(m.re.groupindex), m.re.flags, m.string)

p = re.compile(r"^é|\bb", re.I | re.M)
print(p, p == re.compile(r"(?i)^é|\bb"), p is re.compile(r"^é|\bb", re.I | re.M), re.compile(p) is p)
print(p.match("aÉ", 1), p.search("é ab b", 1), p.search("é ab b", 1, 5), p.fullmatch("É"), p.match("b", 1, 0))
print(re.findall(r"\d", "a1b22"), re.findall(r"(a)(\d)?", "a1a"), re.findall(r"a(\d)?", "a1a"), re.findall("", "é"))
print([m.span() for m in re.finditer(r"\b|\w+", "日本 x")])
print(re.split(r"(,)|;", "a,b;c"), re.split(r"\s*", "a b"), re.split(",", "a,b,c", maxsplit=1))
print(re.sub(r"x*", "-", "axéc"), re.subn(r"(\w)(\w)", r"\2\1", "abcde", count=1), re.sub("a", lambda m: None, "bab"))
print(re.sub(r"\d+", lambda m: re.sub(r"\d", r"<\g<0>>", m[0]), "1 23"))
print(re.findall(rb"\w+", bytearray(b"ab \xe9 c")), re.sub(rb"a", rb"\n", b"bab"), re.escape("a.b c-é"), re.escape(b"*"))

show(re.match, "a", b"a")
show(re.match, b"a", "a")
show(re.match, "a", 1)
show(re.compile, 1)
show(re.compile, p, re.S)
show(re.compile, "a", re.L)
show(re.compile, "a\n(b")
show(re.compile, "(?<=a+)")
show(re.sub, "a", r"\2", "a")
show(re.sub, "a", r"\g<n>", "a")
show(re.sub, "a", lambda m: 1, "ba")
show(re.sub, "a", b"b", "a")
try:
    re.compile("é\n[")
except re.error as error:
    print(error.msg, repr(error.pattern), error.pos, error.lineno, error.colno)

lexer = re.Scanner([(r"\d+", lambda _, text: int(text)), (r"[a-z]+", "name"), (r"\s+", None)])
print(lexer.scan("x 12 yz?!"))
for phrases, text, flags in (
    ([r"(a)(b)?\1", r"(?P<n>c)(?P<m>d)x", r"y(?P<n>e)\1", " "], "aba cdx yee aa", 0),
    ([r"\w+", "."], "aé", 0),
    ([r"\w+", "."], "aé", re.UNICODE),
    (["(?i)a", "(?x) b c # d", r"(?u:\w)"], "aAbcé", 0),
    ([b"a", rb"\w"], b"ab?", 0),
):
    lexer = re.Scanner([(phrase, lambda s, _: (s.match.lastindex, s.match.groups())) for phrase in phrases], flags)
    print(lexer.scan(text), lexer.scanner.groups, lexer.scanner.groupindex, lexer.scanner.flags)
scanner = re.compile(r"\w").scanner("ab c")
print(scanner.match(), scanner.match(), scanner.search(), scanner.search())

# What follows a look-around decides where a search tries, also once it has failed often.
subject = "1a 22 x\n" * 12 + "\n3. ab\n\n 4. cé5"
for pattern in (r"(?:(?<=\n\n)|\A\n?) {0,3}\d+\.", r"(?=\w\w)\w[bé]", r"(?!a)[a-c]+", r"(?<![ \n])\d(?!\d)\Z", r"(?=(\d))\1\.",
                r"\d*(?=\d)2 ", r"\w+?(?!b)\w5", r"(?>(?=a)a|ab)\n", r"(?!(?=a)b)ab", r"(?<=é)(?=5)", r"(?=x)y"):
    print(pattern, [m.span() for m in re.finditer(pattern, subject)][-3:])
