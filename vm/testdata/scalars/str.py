WIDE = "é€😀 \ud800a" * 9


class Name(str):
    pass


CASES = r"""
len(WIDE), WIDE[-2], WIDE[38], WIDE[:] == WIDE, WIDE[17:23], WIDE[40:33:-1], WIDE[::11], list(WIDE[:3])
WIDE.find("a", 20), WIDE.rfind("€", 0, -10), WIDE.count(""), "abc".find("", 4), ("x" * 500 + "ab" + "x" * 500).rfind("ab")
"abc".index("z")
"abc".startswith(("z", "b"), 1), "abc".endswith("b", 0, -1), "".startswith("", 1)
"abc".startswith(1)
" a\u2003b\x1c c ".split(), " a b c ".rsplit(None, 1), " a b c ".split(None, 1), "a,,b,".split(","), "aaa".rsplit("aa")
"a".split("")
"a\r\nb\x85c\u2028\n".splitlines(), "a\r\nb".splitlines(True), "a=b=c".rpartition("="), "a".partition("=")
"é€a€é".strip("€é"), "\xa0a\n".lstrip(), "abab".removeprefix("ab"), "-".join("é€"), "".join([])
"-".join(["a", 1])
"aé".replace("", "-"), "aaa".replace("a", "€", 2), "aba".replace("a", "c"), "aba".replace("a", "", count=1)
"a".center(4, "€"), "ab".center(5), "a".rjust(3), "-1".zfill(4), "é\tb\n\tc".expandtabs(4)
"ßǆ".upper(), "ΟΔΟΣ ΟΔΟΣ.".lower(), "ǆa it's".title(), "ßA".capitalize(), "aΣß".swapcase(), "ẞ".casefold()
"²".isdigit(), "²".isdecimal(), "½".isnumeric(), "".isalpha(), "".isprintable(), "A1".isupper(), "Ab Cd".istitle()
"abé".translate(str.maketrans("ab", "éa", "é")), "ab".translate({97: "xy"})
"it's", 'a"b\'', "\x7f\xa0é\ud800", "\ud83d" + "\ude00" == "😀", "\uffff" < "😀"
"a" * -1, 2 * "é", type(Name("a")[:]), type(Name("a").strip()), type(Name(1))
"a" + 1
"abc"[3]
1 in "a"
"""

for case in CASES.strip().splitlines():
    try:
        print(ascii(eval(case)))
    except Exception as error:
        print(type(error).__name__, ascii(str(error)))
